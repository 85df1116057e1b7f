"""Own activities in `replay`, `train` and their benchmark."""

import csv
import re
from itertools import pairwise

import pytest
from click.testing import CliRunner

from multiresident_engine.home import SECOND, Activity
from multiresident_engine.recording.formats import Label, truth_csv
from multiresident_training.activity import baselines, tuning
from multiresident_training.benchmarks.activity.own import HOBBIES
from multiresident_training.cli import main
from multiresident_training.recording import read_recording, write_recording
from multiresident_training.replay import Row
from multiresident_training.scoring.own import find_own
from multiresident_training.simulation import Routine, Scenario
from multiresident_training.simulation.hobbies import simulate_hobbies


@pytest.fixture(scope="module")
def pianist():
    """Return a recording of the first seed at which she plays on each of its days."""
    recordings = (
        simulate_hobbies(
            Scenario(
                seed=seed, residents=1, plan="flat", days=3, routines=(Routine.RETIRED,), walks=True
            ),
            {"piano": HOBBIES["piano"]},
        )
        for seed in range(50)
    )
    return next(each for each in recordings if sum(bool(s.own) for s in each.labels) == 3)


@pytest.fixture
def folder(pianist, tmp_path):
    write_recording(pianist, tmp_path / "export")
    return tmp_path / "export"


def run(*arguments):
    result = CliRunner().invoke(main, list(map(str, arguments)))
    assert result.exit_code == 0, result.output
    return result.output


def test_sessions_fit_into_a_life_and_its_files(pianist, folder):
    assert all(one.end == other.start for one, other in pairwise(pianist.labels))
    assert {(s.area, s.activity) for s in pianist.labels if s.own} == {("living_room", "relaxing")}
    assert read_recording(folder).labels == pianist.labels


def test_the_scores_count_labelled_time_only():
    def said(second, own):
        return Row(second * SECOND, "anna", "den", Activity.OTHER, 1, "den", Activity.OTHER, own)

    labels = [
        Label("anna", 0, 100 * SECOND, None, Activity.OTHER, "yoga"),
        Label("anna", 100 * SECOND, 200 * SECOND, None, Activity.OTHER),
    ]
    found = find_own(["yoga", "darts"], labels, [said(0, None), said(50, "yoga")])
    assert found["yoga"].scores == pytest.approx((1 / 3, 1 / 2, 0.4))
    assert found["darts"].scores == (None, None, None)


def test_replay_learns_it_from_corrections_and_shows_and_scores_it(pianist, folder, tmp_path):
    given, timeline = tmp_path / "given.csv", tmp_path / "timeline.csv"
    given.write_text(truth_csv([spell for spell in pianist.labels if spell.own][:2]))
    plot = tmp_path / "days.svg"
    output = run("replay", folder, "--corrections", given, "--timeline", timeline, "--plot", plot)

    assert re.search(r"\| export +\| piano +\| \d\.\d\d", output)
    assert "piano" in {row["shown_activity"] for row in csv.DictReader(timeline.open())}
    assert "piano" in plot.read_text()


def test_train_says_how_well_its_labels_teach_it(folder, tmp_path, monkeypatch):
    # The figure is that of the starting model, so the others need hardly be trained.
    monkeypatch.setattr(tuning, "MOST_STEPS", 10)
    monkeypatch.setattr(baselines, "WINDOWS", 10)
    output = run("train", folder, "-o", tmp_path / "ours.onnx")
    assert float(re.search(r"piano +relaxing +3 +(\d\.\d\d)", output)[1]) > 0.3
    assert b"piano" not in (tmp_path / "ours.onnx").read_bytes()


def test_the_benchmark_prints_its_table():
    output = run("benchmark", "own", "--households", 1, "--days", 9)
    assert float(re.search(r"\| all .*\| (\d\.\d\d) +\| \d\.\d\d +\|$", output)[1]) > 0.3
