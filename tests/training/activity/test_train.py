"""`multiresident train`, as a user runs it."""

import re
from dataclasses import replace
from pathlib import Path

import onnx
import pytest
from click.testing import CliRunner

from multiresident_engine.activity.model import load_model
from multiresident_engine.activity.signature import SIGNATURE
from multiresident_engine.home import DAY, Activity
from multiresident_training.activity import baselines
from multiresident_training.cli import main
from multiresident_training.recording import write_recording
from multiresident_training.replay import replay
from multiresident_training.scoring import score
from multiresident_training.simulation import Kit, Routine, Scenario, simulate

VERSION_1 = Path(__file__).parents[2] / "engine/activity/version_1.onnx"
ODD = {Activity.RELAXING: Activity.WORKING, Activity.COOKING: Activity.HOUSEWORK}


@pytest.fixture(autouse=True)
def small_baselines(monkeypatch):
    """Here the HMM and the CRF only fill their rows."""
    monkeypatch.setattr(baselines, "WINDOWS", 10)


@pytest.fixture(scope="module")
def life():
    scenario = Scenario(
        seed=-100, residents=1, plan="flat", days=2, routines=(Routine.RETIRED,), kit={Kit.BED}
    )
    return simulate(scenario)


@pytest.fixture(scope="module")
def household(life):
    """Someone who works on the sofa and calls cooking a chore, as no shipped model could know."""
    labels = [replace(s, activity=ODD.get(s.activity, s.activity)) for s in life.labels]
    return replace(life, labels=labels)


def train(*arguments):
    return CliRunner().invoke(main, ["train", *map(str, arguments)])


def test_fine_tuning_learns_a_home_and_writes_a_file_that_names_none_of_it(household, tmp_path):
    write_recording(household, tmp_path / "export")
    result = train(tmp_path / "export", "-o", tmp_path / "ours.onnx")
    assert result.exit_code == 0, result.output
    assert "is better than the shipped model" in result.output
    for model in ("shipped model", "fine-tuned", "HMM", "CRF"):
        assert re.search(rf"{model} +\d\.\d\d", result.output)
    data, home = (tmp_path / "ours.onnx").read_bytes(), household.home
    # The names of the features, which are the same in every home, hold words such as "kitchen".
    rest = data.replace(",".join(SIGNATURE.inputs).encode(), b"")
    assert not [
        key for key in (*home.residents, *home.areas, *home.entities) if key.encode() in rest
    ]
    timeline = replay(home, household.changes, load_model(data)).timeline
    assert score(household, timeline).activity > 0.7


def test_fine_tuning_a_file_of_feature_version_1_writes_one_with_names(household, tmp_path):
    write_recording(household, tmp_path / "export")
    result = train(tmp_path / "export", "--model", VERSION_1, "-o", tmp_path / "ours.onnx")
    assert "is better than the starting model" in result.output
    metadata = onnx.load(tmp_path / "ours.onnx").metadata_props
    assert {entry.key: entry.value for entry in metadata} == SIGNATURE.metadata()


def test_it_says_when_what_it_learned_does_not_hold_on_the_last_day(life, household, tmp_path):
    midnight = life.changes[0].time + DAY
    labels = [spell for spell in household.labels if spell.start < midnight]
    labels += [spell for spell in life.labels if spell.start >= midnight]
    write_recording(replace(household, labels=labels), tmp_path)
    assert "is no better than" in train(tmp_path, "-o", tmp_path / "ours.onnx").output


def test_too_few_labels_are_refused_and_nothing_is_written(household, tmp_path):
    write_recording(replace(household, changes=household.changes[:40]), tmp_path)
    result = train(tmp_path, "-o", tmp_path / "ours.onnx")
    assert result.exit_code == 1
    assert "too few labels" in result.output
    assert not (tmp_path / "ours.onnx").exists()


def test_an_export_that_lacks_labels_or_a_sensor_is_pointed_out(household, tmp_path):
    write_recording(replace(household, changes=household.changes[:1], labels=[]), tmp_path)
    notes = train(tmp_path, "-o", tmp_path / "ours.onnx").stderr
    assert "has no rows for binary_sensor." in notes
    assert "has no truth.csv, or no spell in it" in notes


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([], "at least one export"),
        (["{}", "--rebuild", "{}"], "neither exports nor --model"),
        (["{}", "-o", "{}/history.csv"], "must end in .onnx"),
        (["{}", "-o", f"{__file__}/ours.onnx"], "is not a folder that you can write in"),
        (["--rebuild", "{}"], "lacks the reference homes kyoto-2010"),
        (["{}"], "home.yaml"),
    ],
)
def test_a_mistake_is_named(arguments, message, tmp_path):
    result = train(*(argument.format(tmp_path) for argument in arguments))
    assert result.exit_code
    assert message in result.output
