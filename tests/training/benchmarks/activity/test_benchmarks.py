"""The rebuild and the benchmarks, on a few simulated hours in place of each reference home."""

import shutil
from dataclasses import replace
from datetime import datetime

import pytest
from click.testing import CliRunner

from multiresident_engine.activity.model import load_model
from multiresident_engine.home import Activity
from multiresident_training.activity import baselines, shipped, sources, tuning
from multiresident_training.benchmarks.activity import teaching
from multiresident_training.benchmarks.activity.leave_one_out import LeaveOneOut
from multiresident_training.cli import main
from multiresident_training.recording import read_recording, write_recording
from multiresident_training.simulation import Clues, Routine, Scenario, simulate


@pytest.fixture(autouse=True)
def in_miniature(monkeypatch):
    monkeypatch.setattr(shipped, "REFITS", 3)
    monkeypatch.setattr(shipped, "SIMULATED_HOMES", 1)
    monkeypatch.setattr(shipped, "MEMBERS", 1)
    monkeypatch.setattr(teaching, "DRAWS", 2)
    monkeypatch.setattr(shipped, "SCHEDULE", replace(shipped.SCHEDULE, steps=20))
    monkeypatch.setattr(sources, "UNSEEN_DAYS", 0.25)
    monkeypatch.setattr(sources, "STRETCH_DAYS", 0.05)
    monkeypatch.setattr(baselines, "WINDOWS", 10)
    monkeypatch.setattr(tuning, "MOST_STEPS", 20)
    monkeypatch.setattr("multiresident_training.benchmarks.activity.homes.KITS", {"PIRs": set()})


@pytest.fixture(scope="module")
def homes(tmp_path_factory):
    folder = tmp_path_factory.mktemp("homes")
    evening = Scenario(
        days=0.1,
        start=datetime.fromisoformat("2026-01-05T18:00"),
        routines=(Routine.RETIRED,),
        clues=Clues.PERSON,
    )
    for seed, name in enumerate(name for names in sources.FAMILIES.values() for name in names):
        write_recording(simulate(replace(evening, seed=seed)), folder / name)
    return folder


@pytest.fixture(scope="module")
def cache(tmp_path_factory):
    return tmp_path_factory.mktemp("cache")


def run(*arguments):
    result = CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.output


def test_every_home_is_scored_beside_the_baselines(homes, cache, tmp_path):
    output = run("benchmark", "homes", homes, "--cache", cache, "--models", tmp_path)
    for text in ("kyoto-2009", "aras-b without person", "HMM f1", "CRF f1", "To getting up"):
        assert text in output
    assert len({load_model(file.read_bytes()).digest for file in tmp_path.iterdir()}) == 4


def test_teaching_is_measured_three_ways(homes, cache):
    output = run("benchmark", "teaching", homes, "--cache", cache)
    for text in ("20 corrections", "one wrong correction", "Fine-tuned"):
        assert text in output


def test_the_labels_of_a_left_out_home_do_not_reach_its_model(homes, cache, tmp_path):
    shutil.copytree(homes, tmp_path, dirs_exist_ok=True)
    recording = read_recording(homes / "kyoto-2009")
    labels = [replace(spell, activity=Activity.OTHER) for spell in recording.labels]
    write_recording(replace(recording, labels=labels), tmp_path / "kyoto-2009")
    honest, relabelled = LeaveOneOut(homes, 0, cache), LeaveOneOut(tmp_path, 0, cache)
    assert honest.file("kyoto") == relabelled.file("kyoto")
    assert honest.file("single") != relabelled.file("single")


def test_a_rebuild_gives_the_same_file_for_the_same_seed(homes, cache, tmp_path):
    run("train", "--rebuild", homes, "-o", tmp_path / "one.onnx", "--cache", cache)
    run("train", "--rebuild", homes, "-o", tmp_path / "two.onnx")
    assert (tmp_path / "one.onnx").read_bytes() == (tmp_path / "two.onnx").read_bytes()
