"""The cases are fair to right programs and catch wrong ones. They run within this process."""

import functools

import pytest
from conftest import GAMES, PROGRAM
from solutions import Suite, first_failed, load, slip, slips_of, source_of


@functools.cache
def suite_of(game, seed, *flags):
    return Suite(PROGRAM, game, seed, *flags)


@pytest.mark.parametrize("game", GAMES)
def test_the_right_solution_passes_every_case_and_each_seed_has_its_own(game):
    first, second = suite_of(game, 1), suite_of(game, 2)
    assert first_failed(first.cases + second.cases, load(source_of(game))) is None
    repeated = {case.input for case in first.cases} & {case.input for case in second.cases}
    assert len(repeated) < len(first.cases) / 3


@pytest.mark.parametrize("game", GAMES)
def test_each_slip_is_caught_without_luck_in_its_own_stage_and_not_before(game):
    slips = list(slips_of(game))
    assert len(slips) >= 25
    for stage, description, source in slips:
        caught = first_failed(suite_of(game, 1).aimed, load(source))
        assert caught and caught.stage == stage, description
        again = [case for case in suite_of(game, 2).aimed if case.stage == stage]
        assert first_failed(again, load(source)), description


@pytest.mark.parametrize("game", GAMES)
def test_no_case_can_be_passed_without_changing_the_state(game):
    for case in suite_of(game, 1).cases:
        assert case.allowed or any(line != case.expected[0] for line in case.expected), case.input


@pytest.mark.parametrize(
    ("game", "settings", "last_year"),
    [
        ("maze", ["guard_reach=2"], ('int(keys["guard_reach"])', "1")),
        (
            "botmod",
            ["skis_ice=4", "power=90"],
            ("int(self.keys[f", 'int((self.keys|{"skis_ice":1})[f'),
        ),
        ("ctf", ["lives=4", "gun_charge=2"], ('self.option("lives"))', "2)")),
        ("pipes", ["actions=3", "pipe_every=2"], ('self.option("actions")', "2")),
    ],
)
def test_a_courses_options_are_in_every_case_and_fail_an_old_answer(game, settings, last_year):
    suite = suite_of(game, 1, *(f"--set={setting}" for setting in settings))
    assert suite.stages == suite_of(game, 1).stages
    for setting in settings:
        assert all(f"\n{setting.replace('=', ': ')}\n" in case.input for case in suite.cases)
    assert first_failed(suite.cases, load(source_of(game))) is None
    assert first_failed(suite.cases, load(source_of(game).replace(*last_year)))


def test_rules_whose_cases_a_courses_options_spoil_are_found_again():
    suite = suite_of("botmod", 1, "--set=skis_ice=4", "--set=power=90")
    for stage, description, source in slips_of("botmod"):
        if description in ("the power goes below 0", "running out on the winning move loses"):
            assert first_failed([c for c in suite.cases if c.stage == stage], load(source))


def test_a_course_that_blocks_shots_still_has_shots_in_the_early_stages():
    suite = suite_of("ctf", 1, "--set=walls_block_shots=on")
    caught = first_failed(suite.aimed, load(slip("ctf", "a shot takes one charge")))
    assert caught.stage == "shoot"
