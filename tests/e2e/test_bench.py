import json

import pytest
from conftest import GAMES


def test_bench_gives_figures_for_every_game(tileyard):
    report = json.loads(tileyard("bench", "--json", "--ms", 1, "--batch", 8).stdout)
    assert report["batch"] == 8
    for game in GAMES:
        figures = report["games"][game]
        assert figures["plain_steps_per_second"] > 0
        assert 0 < figures["steps_per_second"] <= figures["steps_per_second_without_sampling"]
    ctf = report["games"]["ctf"]
    assert ctf["agent_steps_per_second"] == pytest.approx(6 * ctf["steps_per_second"], abs=6)


def test_bench_prints_a_table_of_one_game(tileyard):
    rows = tileyard("bench", "pipes", "--ms", 1, "--portable").stdout.splitlines()
    assert [row.split()[0] for row in rows if row.startswith(tuple(GAMES))] == ["pipes"]


@pytest.mark.parametrize("wrong", [["chess"], ["--ms", "0"], ["--batch", "many"]])
def test_bench_refuses_wrong_arguments(tileyard, wrong):
    done = tileyard("bench", *wrong, code=2)
    assert wrong[0] in done.stderr and not done.stdout
