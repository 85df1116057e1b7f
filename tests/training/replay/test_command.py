"""`multiresident replay`, as a user runs it."""

import csv
import subprocess
import sys
from dataclasses import replace
from datetime import datetime
from itertools import pairwise
from pathlib import Path

import pytest
from click.testing import CliRunner

from multiresident_engine.activity.model import SHIPPED
from multiresident_engine.home import HOUR
from multiresident_training.cli import main
from multiresident_training.recording import Recording, write_recording
from multiresident_training.replay import replay
from multiresident_training.replay.tables import timeline_csv

NAME = "=[bold]$x^$"
"""A formula to a spreadsheet, markup to the terminal and broken mathematics to the plot."""


@pytest.fixture
def morning(recording, tmp_path, monkeypatch):
    """Put the first hours of the recording in the working directory."""
    anna, ben = recording.home.residents.values()
    home = replace(recording.home, residents={"anna": anna, NAME: ben})
    end = recording.changes[0].time + 9 * HOUR
    changes = [change for change in recording.changes if change.time < end]
    labels = [spell for spell in recording.labels if spell.resident == "anna"]
    morning = Recording(home, changes, labels)
    write_recording(morning, tmp_path)
    monkeypatch.chdir(tmp_path)
    return morning


def run(*options):
    arguments = ["replay", "home.yaml", "history.csv", *options]
    return CliRunner().invoke(main, arguments, catch_exceptions=False)


def rows(name):
    return list(csv.DictReader(Path(name).read_text().splitlines()))


def test_it_writes_the_timeline_and_the_events(morning):
    result = run("--timeline", "out/timeline.csv", "--events", "events.csv")
    assert (result.exit_code, result.output) == (0, "")
    timeline, events = rows("out/timeline.csv"), rows("events.csv")
    columns = "time,resident,area,activity,confidence,shown_area,shown_activity"
    assert ",".join(timeline[0]) == columns
    assert {row["resident"] for row in timeline} == {"anna", f"'{NAME}"}
    for row in timeline:
        assert row["shown_area"] in (row["area"], "unknown")
        assert row["shown_activity"] in (row["activity"], "unknown")
        assert 0 <= float(row["confidence"]) <= 1
    assert list(events[0]) == ["time", "entity_id", "resident"]
    times = [round(datetime.fromisoformat(row["time"]).timestamp() * 1000) for row in events]
    assert times == [change.time for change in morning.changes if change.state == "on"]


def test_it_writes_each_change_of_the_households_entities(morning):
    assert run("--household", "household.csv").output == ""
    written = rows("household.csv")
    assert list(written[0]) == ["time", "key", "value"]
    assert [row["time"] for row in written] == sorted(row["time"] for row in written)
    keys = {f"{kind}.{area}" for kind in ("occupancy", "people") for area in morning.home.areas}
    keys |= {"people_home", "everyone_asleep", "unexplained_presence", "last_active"}
    values = {key: [row["value"] for row in written if row["key"] == key] for key in keys}
    assert {row["key"] for row in written} == keys
    assert all(before != after for own in values.values() for before, after in pairwise(own))
    assert set(values["occupancy.kitchen"]) == {"on", "off"}
    assert {"0", "1"} <= set(values["people.kitchen"])
    assert datetime.fromisoformat(values["last_active"][-1]).tzinfo


def test_writing_files_loads_no_library_for_drawing_or_training(morning):
    code = (
        "import sys; from multiresident_training.cli import main;"
        "main('replay home.yaml history.csv --timeline t.csv'.split(), standalone_mode=False);"
        "print(*sys.modules)"
    )
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"rich", "matplotlib", "jax", "networkx", "scipy", "sklearn"} & set(loaded)


def test_the_options_reach_the_engine(morning):
    options = ["--no-clustering", "--corrections=truth.csv", f"--model={SHIPPED}"]
    result = run("--timeline=timeline.csv", *options)
    assert "corrections are blank or end outside the history" in result.stderr
    expected = replay(morning.home, morning.changes, corrections=morning.labels, habits=False)
    assert Path("timeline.csv").read_text() == timeline_csv(expected.timeline)


def test_with_nothing_to_write_it_prints_a_summary(morning):
    summary = run().stdout
    for part in ("from 2026-01-05 00:00", NAME, "bedroom_1", "sleeping", " h ", "Status"):
        assert part in summary


def test_it_draws_the_days(morning):
    assert run("--plot", "days.svg").exit_code == 0
    picture = Path("days.svg").read_text()
    for part in (f"{NAME}: area", "anna: activity", "Mon 05 Jan", "bedroom_2", "sleeping"):
        assert part in picture


def test_it_points_out_an_entity_that_the_history_lacks(morning, tmp_path):
    changes = [change for change in morning.changes[:30] if change.entity != "person.ben"]
    write_recording(replace(morning, changes=changes), tmp_path)
    assert "has no rows for person.ben" in run().stderr


@pytest.mark.parametrize(
    ("option", "cause"),
    [
        ("--events=history.csv", "would be overwritten"),
        ("--events=timeline.csv", "would be overwritten"),
        ("--household=home.yaml", "would be overwritten"),
        ("--plot=days.doc", "must end in .png"),
        ("--model=truth.csv", "truth.csv is not a usable model"),
        ("--corrections=history.csv", "history.csv, line 1: the header needs"),
        ("--events=truth.csv/events.csv", "cannot write"),
    ],
)
def test_a_mistake_is_explained_and_nothing_is_written(morning, tmp_path, option, cause):
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    result = run("--timeline=timeline.csv", option)
    assert result.exit_code == 1
    assert cause in result.stderr
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before
