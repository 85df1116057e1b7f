"""`multiresident benchmark days`."""

from dataclasses import replace

import pytest
from click.testing import CliRunner

from multiresident_engine.days.dates import date_of
from multiresident_engine.home import HOUR
from multiresident_training.benchmarks.days.planted import WATCHED, planted
from multiresident_training.benchmarks.days.run import resume, run
from multiresident_training.benchmarks.days.tables import HOUSEHOLDS
from multiresident_training.benchmarks.days.truth import true_nights
from multiresident_training.cli import main
from multiresident_training.recording import write_recording
from multiresident_training.simulation import simulate

SCENARIO = replace(HOUSEHOLDS["alone"], days=2.7)


@pytest.fixture(scope="module")
def usual():
    return simulate(SCENARIO)


def night(recording, day):
    return true_nights(recording, WATCHED).get(date_of(recording.home, SCENARIO.at(day, 0)))


def test_each_change_is_in_the_planted_life(usual):
    late, no_kitchen, trips, out = (
        planted(SCENARIO, plant, [2])
        for plant in ("up_late", "no_kitchen", "night_trips", "out_all_night")
    )
    assert night(late, 2).woke_up >= night(usual, 1).woke_up + 26 * HOUR - 1000
    morning = range(night(usual, 2).woke_up, SCENARIO.at(2, 14))
    assert "kitchen" not in {label.area for label in no_kitchen.labels if label.start in morning}
    assert night(trips, 2).night_trips == night(usual, 2).night_trips + 3
    assert (night(out, 1), night(out, 2)) == (night(usual, 1), None)


def test_a_run_goes_on_from_a_saved_state(usual):
    start, date = SCENARIO.at(0, 0.5), date_of(usual.home, SCENARIO.at(0, 0))
    first = run(replace(usual, changes=[c for c in usual.changes if c.time <= start]), [start - 1])
    assert resume(usual, first.states[start - 1], start, start + HOUR).found == {
        (WATCHED, date): set()
    }


def test_the_command_scores_a_recording(tmp_path):
    write_recording(simulate(replace(SCENARIO, days=1.5)), tmp_path / "flat")
    result = CliRunner().invoke(main, ["benchmark", "days", str(tmp_path / "flat")])
    errors, verdicts = (
        [cell.strip() for cell in line.split("|")[2:-1]]
        for line in result.output.splitlines()
        if line.startswith("| flat")
    )
    nights, known, sleep, woke_up, _ = map(float, errors)
    assert (nights, known, verdicts) == (1, 1, ["0", "0", "0"])
    assert sleep <= 45
    assert woke_up <= 10
