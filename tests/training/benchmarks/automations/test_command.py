"""`benchmark automations`. It moves the clock, so a run has a process of its own."""

import subprocess
import sys
from dataclasses import replace
from datetime import datetime
from pathlib import Path

import pytest
from click.testing import CliRunner

from multiresident_training.benchmarks.automations.households import HOUSEHOLDS
from multiresident_training.cli import main
from multiresident_training.recording import write_recording
from multiresident_training.simulation import simulate

ROOT = Path(__file__).parents[4]
ISOLATED = (
    "from testbed.isolation import isolate; isolate();"
    "from multiresident_training.cli import main; main()"
)


def benchmark(*arguments):
    command = [sys.executable, "-c", ISOLATED, "benchmark", "automations", *arguments]
    return subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=False)


def test_a_day_goes_through_all_the_blueprints(tmp_path):
    evening = datetime.fromisoformat("2026-01-05T16:00")
    home = replace(HOUSEHOLDS["alone"], start=evening, days=0.25)
    write_recording(simulate(home), tmp_path / "evening")
    options = ("--home=evening", "--home=alone", "--days=1", "--households=1")
    done = benchmark(tmp_path, *options)
    assert done.returncode == 0, done.stderr
    cells = [[c.strip() for c in line.split("|")[1:-1]] for line in done.stdout.splitlines()]
    rows = [row[1:] for row in cells if row[:1] in (["evening"], ["alone"])]
    ours, short, long, cooking, _, music, timer, heating, _, _, care = rows
    assert float(ours[1]) < float(short[1])
    assert 0 < float(ours[2]) < float(long[2])
    assert cooking[1] == "1 of 1"
    assert int(music[1].removesuffix("%")) > 80
    assert float(music[4]) < float(timer[4])
    assert (heating[4], heating[7]) == ("0", "0")
    assert care[3:5] == ["0.0", "0.0"]


@pytest.mark.parametrize("name", ["automations", "care"])
def test_without_the_extra_it_says_what_to_install(monkeypatch, name):
    monkeypatch.setitem(sys.modules, "time_machine", None)
    result = CliRunner().invoke(main, ["benchmark", name])
    assert result.exit_code == 1
    assert "pip install -e '.[automations]'" in result.output


@pytest.mark.parametrize(
    ("arguments", "problem"),
    [
        (["--blueprint=room_lights"], "room_lights needs a FOLDER"),
        (["--home=palace"], "palace is neither in FOLDER nor one of alone"),
        ([str(ROOT / "docs")], "has no home named composed-*"),
    ],
)
def test_it_says_what_it_cannot_play(arguments, problem):
    result = CliRunner().invoke(main, ["benchmark", "automations", *arguments])
    assert result.exit_code == 1
    assert problem in result.output
