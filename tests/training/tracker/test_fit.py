"""Fitting the tracker."""

from dataclasses import replace

import numpy as np
import pytest
from click.testing import CliRunner

from multiresident_engine.parameters import SHIPPED, parse_parameters, shipped_parameters
from multiresident_training.cli import main
from multiresident_training.recording import write_recording
from multiresident_training.simulation import Routine, Scenario, simulate
from multiresident_training.tracker.calibration import calibrate
from multiresident_training.tracker.descent import descend, log_probability
from multiresident_training.tracker.examples import example_of
from multiresident_training.tracker.export import parameter_file
from multiresident_training.tracker.initial import initial

SEED = "70"
"""Its homes have six areas, as the loft has. Compiling the filter for each size takes long."""


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    folder = tmp_path_factory.mktemp("alone")
    alone = Scenario(residents=1, days=12, hold=2, routines=(Routine.RETIRED,), walks=True)
    write_recording(simulate(alone), folder)
    return folder


def _example(seed):
    return example_of(simulate(Scenario(seed=seed, days=1, plan="loft", walks=True)), adapted=True)


def test_descent_mends_a_wrong_rate():
    start = initial()
    deaf = start.sensors["motion"]._replace(rise=start.sensors["motion"].rise - 4)
    start = start._replace(sensors={**start.sensors, "motion": deaf})
    examples, held_out = [_example(seed) for seed in range(2)], _example(2)

    *_, fitted = descend(start, examples, [2, 2], 30, seed=1)

    assert fitted.sensors["motion"].rise[0] > deaf.rise[0] + 0.3
    assert log_probability(fitted, held_out) > log_probability(start, held_out) + 0.05


def test_the_shipped_parameters_beat_their_start_in_a_new_home():
    example = _example(-1)
    assert log_probability(shipped_parameters(), example) > log_probability(initial(), example)


def test_the_shipped_file_is_as_the_fit_writes_it():
    assert parameter_file(shipped_parameters()) == SHIPPED.read_text()


def test_calibration_finds_that_a_crowd_is_too_sure():
    random = np.random.default_rng(0)
    sizes, logits = random.choice([1, 2, 4], 20_000), random.uniform(-2, 6, 20_000)
    right = random.random(20_000) < 1 / (1 + np.exp(-logits * (1 - 0.2 * np.log2(sizes))))
    terms = np.ones(20_000), np.log2(sizes), random.random(20_000)
    fitted = calibrate([np.column_stack([logits, right, *terms])])
    assert [*fitted.slope, *fitted.offset] == pytest.approx([1, -0.2, 0, 0, 0, 0], abs=0.12)


def test_the_command_writes_a_file_that_loads_and_reports_on_held_out_homes(
    source, tmp_path, monkeypatch
):
    monkeypatch.setattr("multiresident_training.tracker.sources.DAYS", 1.5)
    output = tmp_path / "parameters.json"
    arguments = ["fit", str(source), "--output", str(output), "--homes", "1", "--updates", "3"]
    result = CliRunner().invoke(main, [*arguments, "--seed", SEED])

    assert result.exit_code == 0, result.output
    assert "Fitting: 3 of 3" in result.stderr
    assert "| composed" in result.stdout
    written = parse_parameters(output.read_text())
    assert not np.allclose(written.movement.leave, initial().movement.leave, atol=0.01)


@pytest.mark.parametrize(
    ("residents", "labelled", "cause"), [(3, True, "too large"), (2, False, "no truth.csv")]
)
def test_a_recording_that_cannot_be_fitted_on_is_refused(
    source, tmp_path, residents, labelled, cause
):
    recording = simulate(Scenario(residents=residents, days=1))
    write_recording(recording if labelled else replace(recording, labels=[]), tmp_path / "home")
    output = tmp_path / "parameters.json"
    result = CliRunner().invoke(
        main, ["fit", str(source), str(tmp_path / "home"), "--output", str(output)]
    )
    assert result.exit_code == 1
    assert cause in result.stderr
    assert not output.exists()
