"""The window, by real key presses and clicks under Xvfb."""

import signal

import pytest
from PIL import Image, ImageChops
from short_games import MAZE, SHORT_GAMES, recorded_by
from waiting import wait_until
from xvfb import Window

KEY_NAMES = {"Enter": "Return", ",": "comma"}


@pytest.mark.parametrize("game", SHORT_GAMES, ids=lambda game: f"{game.name}-{game.ending}")
def test_each_game_is_played_to_its_end(tileyard, game):
    with Window(tileyard, *game.arguments(tileyard)) as window:
        game.play(lambda key: window.press(KEY_NAMES.get(key, key)), lambda: recorded_by(tileyard))
        window.wait_for_title(game.ending)
        window.press("ctrl+q")
        assert window.exit_code() == 0
        assert window.errors == ""


def test_the_maze_fills_a_square_window_as_render_draws_it(tileyard):
    tileyard("render", "maze", "--seed", 1, "--size", "720x720", "-o", "maze.png")
    middle = (0, 120, 720, 560)  # clear of the app's own buttons and tips
    with Image.open(tileyard.folder / "maze.png") as image:
        expected = image.convert("RGB").crop(middle)

    def matches(image):
        changes = ImageChops.difference(image.crop(middle), expected).convert("L").histogram()
        return sum(changes[:8]) > 0.9 * sum(changes)  # torches flicker

    with Window(tileyard, "play", "maze", "--seed", 1) as window:
        assert window.size == (720, 720)
        window.wait_for_picture(matches)


@pytest.mark.parametrize(("size", "in_game"), [(None, (720, 720)), ((900, 640), (900, 640))])
def test_the_window_turns_square_unless_the_user_sized_it(tileyard, size, in_game):
    with Window(tileyard, size=size) as window:
        window.choose("MacGyver")
        window.choose("Play$")
        window.press("Down")
        wait_until(lambda: "step:" in recorded_by(tileyard))
        assert window.size == in_game


def test_a_resized_window_is_painted_to_its_corner_and_takes_clicks(tileyard):
    with Window(tileyard, size=(1500, 1000)) as window:
        window.wait_for_picture(lambda image: image.getpixel((1499, 999)) == image.getpixel((0, 0)))
        window.click_on("Pipes in the Desert")
        window.wait_for_title("Pipes in the Desert")


def test_no_audio_device_is_no_error_and_sigterm_keeps_the_game(tileyard):
    silence = {"SDL_AUDIODRIVER": "alsa", "ALSA_CONFIG_PATH": str(tileyard.folder / "none")}
    with Window(tileyard, *MAZE.arguments(tileyard), env=silence) as window:
        window.press("Right")
        wait_until(lambda: "step: right" in recorded_by(tileyard))
        window.process.send_signal(signal.SIGTERM)
        assert window.exit_code() == 130
        assert window.errors == ""


def test_a_step_makes_a_sound(tileyard):
    heard = tileyard.folder / "sound.raw"
    recorder = {"SDL_AUDIODRIVER": "disk", "SDL_DISKAUDIOFILE": str(heard)}
    with Window(tileyard, *MAZE.arguments(tileyard), env=recorder) as window:
        wait_until(lambda: heard.exists() and heard.read_bytes())
        assert not any(heard.read_bytes())
        window.press("Right")
        wait_until(lambda: any(heard.read_bytes()))
