"""`multiresident compose`, as a user runs it."""

from dataclasses import replace

import pytest
from click.testing import CliRunner

from multiresident_engine.home import Role
from multiresident_training.cli import main
from multiresident_training.composition import compose, draw
from multiresident_training.recording import read_recording, write_recording
from multiresident_training.simulation import Scenario, simulate


def run(folder, *options, into="out"):
    arguments = ["compose", str(folder / "source"), str(folder / into), *options]
    return CliRunner().invoke(main, arguments, catch_exceptions=False)


def test_it_writes_the_recording_and_overwrites_only_when_told(alone, source, tmp_path):
    write_recording(alone, tmp_path / "source")
    assert "Composed anna, ben, cleo" in run(tmp_path, "--residents=3", "--days=2").stdout
    assert read_recording(tmp_path / "out") == compose(source, draw(0, 3, 2))
    assert "add --overwrite" in run(tmp_path, "--seed=1").stderr
    assert "is the source" in run(tmp_path, "--overwrite", into="source").stderr

    options = "--seed=1 --days=1 --overwrite --hold=7 --together=1 --pets --no-guests --no-walks"
    assert run(tmp_path, *options.split()).exit_code == 0
    drawn = draw(1, days=1)
    pirs = {area: replace(pir, hold=7) for area, pir in drawn.pirs.items()}
    changed = replace(drawn, pirs=pirs, together=1, pets=True, guests=False, walks=False)
    assert read_recording(tmp_path / "out") == compose(source, changed)


def without_motion(recording):
    sensors = {k: replace(s, role=Role.DOOR) for k, s in recording.home.sensors.items()}
    return replace(recording, home=replace(recording.home, sensors=sensors))


def without_detections(recording):
    return replace(recording, changes=[c for c in recording.changes if c.state == "off"])


@pytest.mark.parametrize(
    ("scenario", "damage", "cause"),
    [
        (Scenario(days=1), replace, "has 2 residents"),
        (Scenario(days=1, residents=1), without_motion, "no sensor with the role motion"),
        (Scenario(days=1, residents=1), replace, "needs 2 whole days"),
        (Scenario(days=4, residents=1), without_detections, "and it has 0"),
        (Scenario(days=4, residents=1), replace, "6 residents need as many whole days"),
    ],
)
def test_a_source_that_will_not_do_is_refused(scenario, damage, cause, tmp_path):
    write_recording(damage(simulate(scenario)), tmp_path / "source")
    result = run(tmp_path, "--residents=6")
    assert result.exit_code == 1
    assert cause in result.stderr
    assert not (tmp_path / "out").exists()
