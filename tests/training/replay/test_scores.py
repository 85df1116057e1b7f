"""`multiresident replay` on a recording's folder or zip, with its scores."""

import csv
import shutil
from dataclasses import replace
from pathlib import Path

import pytest
from click.testing import CliRunner

from multiresident_engine.home import (
    DAY,
    MINUTE,
    Activity,
    Change,
    Home,
    Kind,
    Resident,
    Role,
    Sensor,
)
from multiresident_engine.recording.formats import stamp
from multiresident_training.cli import main
from multiresident_training.recording import Label, Mover, Recording, write_recording
from multiresident_training.replay import Event, replay
from multiresident_training.scoring import pairing, score

START = 1_768_478_400_007
ROOMS = {"kitchen": Kind.KITCHEN, "hall": Kind.HALL, "office": Kind.OFFICE}
HOME = Home(
    time_zone="UTC",
    residents={"anna": Resident(areas=("office",)), "ben": Resident(person="person.ben")},
    areas=ROOMS,
    sensors={f"binary_sensor.{room}": Sensor(room, Role.MOTION) for room in ROOMS},
    neighbours=(("kitchen", "hall"), ("hall", "office")),
)
ONS = [Change(START + n * 20_000, list(HOME.sensors)[n // 6], "on") for n in range(18)]
CHANGES = [
    Change(START - 1, "person.ben", "not_home"),
    *(c for on in ONS for c in (on, Change(on.time + 9000, on.entity, "off"))),
]
LABELS = [
    Label("anna", START, START + 2 * MINUTE, "kitchen", Activity.COOKING),
    Label("anna", START + 4 * MINUTE, START + 5 * MINUTE, "office", Activity.WORKING),
]
RECORDING = Recording(HOME, CHANGES, LABELS)
MOVERS = "time,entity_id,resident,session\n" + "".join(
    f"{stamp(on.time)},{on.entity},anna,\n" for on in ONS
)


@pytest.fixture(autouse=True)
def flat(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_recording(RECORDING, Path("flat"))


def run(line):
    return CliRunner().invoke(main, ["replay", *line.split()], catch_exceptions=False)


def scores(line):
    assert run(f"{line} --scores scores.csv").exit_code == 0
    return list(csv.DictReader(Path("scores.csv").read_text().splitlines()))


def test_it_prints_the_scores_below_the_summary():
    expected = score(RECORDING, replay(HOME, CHANGES).timeline)
    summary, table = run("flat").stdout.split("Against the truth:")
    header, _, row = (line.replace("|", " ").split() for line in table.strip().splitlines())
    printed = dict(zip(header, row, strict=True))
    assert "Status at the end" in summary
    assert (printed["area"], printed["f1"]) == (f"{expected.area:.2f}", f"{expected.f1:.2f}")
    assert run("flat/home.yaml flat/history.csv").stdout.strip() == summary.strip()


def test_a_folder_and_its_zip_score_the_same_in_one_table():
    Path("flat/movers.csv").write_text(MOVERS)
    shutil.make_archive("export", "zip", "flat")
    folder, archive = scores("flat export.zip")
    assert archive == folder | {"home": "export.zip"}
    assert float(folder["pairing"]) > 0.5


@pytest.mark.parametrize(
    ("setting", "home"),
    [
        ("neighbours", replace(HOME, neighbours=())),
        ("person", replace(HOME, residents=HOME.residents | {"ben": Resident()})),
    ],
)
def test_without_a_setting_is_as_if_the_home_lacked_it(setting, home):
    write_recording(replace(RECORDING, home=home), Path("bare"))
    for line in (
        f"flat --without {setting} --timeline a",
        "bare --timeline b",
        "flat --timeline c",
    ):
        run(line)
    assert Path("a").read_text() == Path("b").read_text() != Path("c").read_text()


def test_truth_from_outside_the_history_is_not_scored():
    late = Label("ben", START + DAY, START + 2 * DAY, "kitchen", Activity.EATING)
    write_recording(replace(RECORDING, labels=[*LABELS, late]), Path("longer"))
    assert "outside the history are not scored (1 in all)" in run("longer").stderr
    flat, longer = scores("flat longer")
    assert longer == flat | {"home": "longer"}


def test_the_plot_has_the_truth_and_the_confusion_matrix():
    assert "f1" in run("flat --plot days.svg").stdout
    picture = Path("days.svg").read_text()
    for part in ("truth above, estimate below", "Confusion matrix", "cooking (2 min, F1"):
        assert part in picture


def test_pairing_forgives_names_but_not_a_wrong_or_missing_mover():
    movers = [Mover(n, "m", "ab"[n % 2], "one") for n in range(16)]
    events = [Event(n, "m", "ba"[n % 2]) for n in range(16)]
    assert pairing(movers, events) == 1
    assert pairing(movers, [*events[:14], Event(14, "m", "a")]) == 14 / 16
    assert pairing([*movers[:15], movers[15]._replace(session="two")], events) is None


@pytest.mark.parametrize(
    ("right", "wrong", "cause"),
    [
        (".007Z", "Z", "line 2: the history has no `on` of this sensor at this time"),
        ("anna", "ana", "line 2: 'ana' is not a resident of the home; did you mean 'anna'"),
    ],
)
def test_movers_that_do_not_fit_are_refused(right, wrong, cause):
    Path("flat/movers.csv").write_text(MOVERS.replace(right, wrong))
    assert cause in run("flat").stderr


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("flat/home.yaml", "neither a folder nor a zip"),
        ("flat flat/history.csv", "history.csv is neither a folder nor a zip"),
        ("flat flat --plot days.png", "take one recording"),
        ("flat --timeline flat/truth.csv", "would be overwritten"),
        ("flat/home.yaml flat/history.csv --scores s.csv", "nothing to score"),
    ],
)
def test_a_mistake_is_explained(line, cause):
    result = run(line)
    assert result.exit_code
    assert cause in result.stderr
