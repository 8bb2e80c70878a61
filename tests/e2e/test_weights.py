"""A weights file as a bot."""

import re
import shutil
import struct
import zipfile
import zlib

import pytest
from conftest import ROOT
from outside_bots import last_json

TRAINED = ROOT / "weights/ctf.weights"
# Each game's inputs and outputs, as docs/reference/weights.md gives them.
SHAPES = {"maze": (69, 5), "botmod": (73, 14), "ctf": (218, 13), "pipes": (171, 48)}


def undecided_weights(game):
    inputs, outputs = SHAPES[game]
    header = struct.pack("<8sI16s16s", b"TYWEIGHT", 1, game.encode(), b"policy-1")
    data = header + struct.pack("<III", 1, inputs, outputs) + bytes(outputs * (8 + inputs))
    return data + struct.pack("<I", zlib.crc32(data))


@pytest.mark.parametrize("game", SHAPES)
def test_a_file_written_from_the_manual_plays_without_a_fault(tileyard, game):
    (tileyard.folder / "it's mine.weights").write_bytes(undecided_weights(game))
    tileyard.env["PATH"] = "/nowhere"  # so there is no Python
    done = tileyard("bot", "check", game, "it's mine.weights", "--step-ms", 20000, "--seed", 1)
    assert "OK: it follows the protocol" in done.stdout


def test_play_refuses_weights_for_another_game_before_it_opens_a_screen(tileyard):
    done = tileyard("play", "maze", "--seat", f"player={TRAINED}", code=2)
    assert "are for ctf, not for maze" in done.stderr


def test_trained_weights_beat_the_rookie_and_repeat_their_game(tileyard):
    options = ["--seed", 1, "--step-ms", 20000]
    done = tileyard("match", "ctf", TRAINED, "rookie", "--games", 4, "--json", *options)
    assert last_json(done)["wins"] == [4, 0]
    tileyard("match", "ctf", TRAINED, "rookie", "--record", "won.replay", *options)
    tileyard("replay", "won.replay", "--bot", TRAINED, "--team", "red")


def test_a_tournament_takes_weights_alone_or_beside_the_script_that_made_them(tileyard):
    league = tileyard.folder / "league"
    league.mkdir()
    shutil.copy(TRAINED, league / "alone.weights")
    with zipfile.ZipFile(league / "zipped.zip", "w") as archive:
        archive.writestr("project/agent.weights", undecided_weights("ctf"))
        archive.writestr("project/train.py", "import torch\nprint(torch.ones(1))\n")
    (league / "cut.weights").write_bytes(TRAINED.read_bytes()[:999])
    options = ["--games", 2, "--step-ms", 20000, "--json"]
    done = tileyard("tournament", "ctf", league, "--db", "league.db", *options)
    points = {row["name"]: row["points"] for row in last_json(done)["standings"]}
    assert points == {"alone": 2, "zipped": 0}
    said = tileyard("tournament", "ctf", league, "--db", "league.db", *options[:-1]).stdout
    assert "damaged or cut short" in said
    assert re.search(r"Worth a look:\n  alone .* built-in .*\n\n", said)


def test_weights_for_another_game_are_bad_input(tileyard):
    done = tileyard("match", "pipes", TRAINED, "rookie", code=2)
    assert "are for ctf, not for pipes" in done.stderr


def test_running_weights_by_hand_says_what_to_do(tileyard):
    assert "tileyard match" in tileyard("bot", "run", TRAINED, stdin="hello\n", code=2).stderr
