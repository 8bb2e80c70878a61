"""`render` and `replay`, and the menu where there is no screen."""

import json
import subprocess

import pytest
from conftest import GAMES
from PIL import Image, ImageChops
from short_games import MAZE


@pytest.fixture
def replay(tileyard):
    (tileyard.folder / "corridor.level").write_text(MAZE.level)
    words = ["--level", "corridor.level", "--script", "-", "--record", "won.replay"]
    tileyard("run", "maze", *words, stdin="right\n" * 7)
    return tileyard.folder / "won.replay"


def picture(tileyard, *arguments):
    tileyard("render", *arguments, "-o", "out.png")
    with Image.open(tileyard.folder / "out.png") as image:
        return image.convert("RGB")


def differ(a, b):
    return ImageChops.difference(a, b).getbbox() is not None


@pytest.mark.parametrize("game", GAMES)
def test_each_game_is_drawn_at_the_size_asked_with_no_display(tileyard, game):
    image = picture(tileyard, game, "--seed", 1, "--size", "641x483")
    assert image.size == (641, 483)
    assert image.getcolors(maxcolors=500) is None, "so few colours are boxes, not sprites"


def test_a_picture_follows_its_seed(tileyard):
    first, again, other = (picture(tileyard, "maze", "--seed", seed) for seed in (1, 1, 2))
    assert not differ(first, again)
    assert differ(first, other)


def test_a_replay_is_pictured_at_its_last_step_or_the_one_asked(tileyard, replay):
    last = picture(tileyard, replay)
    assert not differ(last, picture(tileyard, replay, "--step", 7))
    assert differ(last, picture(tileyard, replay, "--step", 2))
    assert picture(tileyard, "corridor.level").size == last.size


def test_a_gif_moves_between_the_steps(tileyard, replay):
    tileyard("render", replay, "-o", "-a 100%: film.gif", "--size", "200x120", "--step", 2)
    with Image.open(tileyard.folder / "-a 100%: film.gif") as film:
        frames = set()
        for index in range(film.n_frames):
            film.seek(index)
            frames.add(film.convert("RGB").tobytes())
        assert film.size == (200, 120)
    assert len(frames) > 8
    assert not list(tileyard.folder.glob("*.part*"))


def test_an_mp4_of_odd_size_is_one_that_players_take(tileyard, replay):
    tileyard("render", replay, "-o", "film.mp4", "--size", "161x101", "--speed", 4)
    probe = ["ffprobe", "-v", "error", "-show_streams", "-of", "json", tileyard.folder / "film.mp4"]
    stream = json.loads(subprocess.run(probe, capture_output=True, check=True).stdout)["streams"][0]
    assert (stream["width"], stream["height"], stream["pix_fmt"]) == (162, 102, "yuv420p")
    assert 2 < float(stream["duration"]) < 2.2


def test_without_ffmpeg_the_old_film_is_kept(tileyard, replay):
    (tileyard.folder / "film.gif").write_text("GIF89a old")
    done = tileyard("render", replay, "-o", "film.gif", code=1, env={"PATH": str(tileyard.home)})
    assert "films need ffmpeg" in done.stderr
    assert (tileyard.folder / "film.gif").read_text() == "GIF89a old"


@pytest.mark.parametrize(
    ("words", "advice"),
    [
        ("render won.replay", ".png, .gif or .mp4"),
        ("render won.replay -o a.jpg", ".png, .gif or .mp4"),
        ("render won.replay -o a.png --step 8", "7"),
        ("render won.replay -o a.png --size 800", "WIDTHxHEIGHT"),
        ("render won.replay -o a.png --size 99999x600", "8192"),
        ("render missing.level -o a.png", "missing.level"),
        ("replay corridor.level", "corridor.level:1:"),
        ("play maze --ui widow", "window or terminal"),
        ("play ctf --seat rad=human", 'did you mean "red'),
        ("play ctf --seat red1", "SEAT=human"),
        ("play ctf --seat blue=rokie", "rookie"),
        ("edit new.level --game chess", "unknown game"),
    ],
)
def test_bad_input_is_told_what_would_be_right(tileyard, replay, words, advice):
    assert advice in tileyard(*words.split(), code=2).stderr


def test_verify_tells_good_from_diverging_from_malformed(tileyard, replay):
    assert "7 steps, won" in tileyard("replay", replay, "--verify").stdout
    text = replay.read_text()
    before, _, after = text.partition("right")
    replay.write_text(before + "right" + after.replace("right", "left", 1))
    assert "won.replay:" in tileyard("replay", replay, "--verify", code=1).stderr
    replay.write_text(text.replace("right", "sideways", 1))
    assert "sideways" in tileyard("replay", replay, "--verify", code=2).stderr


def test_with_no_screen_a_replay_is_printed(tileyard, replay):
    printed = tileyard("replay", replay).stdout
    assert printed.count("right") == 7
    assert "needle" in printed.lower()
    assert printed.endswith("Result after 7 steps: won\n")


@pytest.mark.parametrize(
    "env", [{}, {"SDL_VIDEODRIVER": "offscreen"}, {"DISPLAY": "not a display"}]
)
def test_with_no_screen_the_menu_prints_a_match_and_play_fails(tileyard, env):
    env = env | {"ASAN_OPTIONS": "detect_leaks=0"} if env else env  # it would blame SDL's D-Bus
    printed = tileyard(env=env).stdout
    assert "Result after" in printed
    assert "tileyard --help" in printed
    assert "no display" in tileyard("play", "maze", code=1, env=env).stderr
    assert not list(tileyard.home.iterdir()), "a game that was never shown was saved"
