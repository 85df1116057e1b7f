"""The speed benchmark measures the homes it says it does. No time is asserted."""

from dataclasses import replace

import numpy as np
from click.testing import CliRunner

from multiresident_training.benchmarks import speed
from multiresident_training.cli import main
from multiresident_training.recording import write_recording
from multiresident_training.simulation import simulate


def test_added_sensors_fire_and_go_off_again():
    crowded = speed.crowd(simulate(replace(speed.FORTY_SENSORS, days=1)), 100)
    assert len(crowded.home.sensors) == 100
    states = [change.state for change in crowded.changes if change.entity == "pir_0"]
    assert states[:4] == ["on", "off", "on", "off"]


def test_memory_includes_each_array_once_even_behind_a_view():
    array = np.zeros(100_000, np.uint8)
    assert 100_000 < speed.size_of({"views": [array[:1], array[1:]]}) < 101_000


def test_the_command_prints_a_row_for_each_home(tmp_path):
    write_recording(simulate(replace(speed.FORTY_SENSORS, days=0.2)), tmp_path / "mine")
    arguments = ["benchmark", "speed", str(tmp_path / "mine"), "--days", "0.1", "--months", "0"]
    result = CliRunner().invoke(main, arguments)
    rows = [[cell.strip() for cell in line.split("|")[1:3]] for line in result.output.splitlines()]
    assert result.exit_code == 0
    assert all(row in rows for row in (["mine", "40"], ["2", "400"], ["6", "200"]))
