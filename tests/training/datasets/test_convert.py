from datetime import datetime

import pytest
from click.testing import CliRunner

from multiresident_engine.home import Activity, Role, Sensor
from multiresident_training.cli import main
from multiresident_training.datasets.activities import ADLMR, ARAS, meaning
from multiresident_training.recording import read_recording

TWOR = """\
2009-02-02 07:00:00 M45 ON R1_sleep begin
2009-02-02 07:00:01 AD1-A 2.82231
2009-02-02 07:00:03 M45 OFFF
2009-02-02 07:10:00 M17 ON R2_prepare_dinner begin
2009-02-02 07:09:59 M17 OFF
2009-02-02 07:20:00 M31 ON Cleaning begin
2009-02-02 07:30:00 M31 ON R2_prepare_dinner end
2009-02-02 07:31:00 D01 OPEN Cleaning end
2009-02-02 07:32:00 D01 CLOSE R1_sleep end
2009-02-02 07:33:00 M31 OFF R2_groom end
"""


def at(clock, day="2009-02-02", offset="-08:00"):
    return round(datetime.fromisoformat(f"{day}T{clock}{offset}").timestamp() * 1000)


def spells(recording):
    return [(s.resident, s.start, s.end, s.area, s.activity) for s in recording.labels]


def history(recording, sensor):
    return [(c.time, c.state) for c in recording.changes if c.entity == f"binary_sensor.{sensor}"]


@pytest.fixture
def convert(tmp_path):
    """Write the files, convert their folder, and return what was said and what was written."""

    def convert(files, *options):
        for name, text in files.items():
            (tmp_path / "in" / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / "in" / name).write_text(text)
        arguments = ["convert", str(tmp_path / "in"), str(tmp_path / "out"), *options]
        result = CliRunner().invoke(main, arguments, catch_exceptions=False)
        return result.output, None if result.exit_code else read_recording(tmp_path / "out")

    return convert


def test_begin_and_end_become_spells_in_the_right_rooms(convert):
    said, recording = convert({"twor.2009/data": TWOR, "twor.2009/README": "About"})
    assert spells(recording) == [
        ("r1", at("07:00"), at("07:32"), "bedroom_1", Activity.SLEEPING),
        ("r2", at("07:10"), at("07:30"), "kitchen", Activity.COOKING),
    ]
    assert recording.home.sensors["binary_sensor.d01"] == Sensor("entry", Role.EXIT)
    assert "skipped 1 readings that are neither on nor off, of AD1-A" in said
    assert "skipped 1 labels that lack a begin or an end, first on line 10" in said
    assert "skipped 1 spells that name no resident: Cleaning" in said


def test_a_clock_that_steps_back_leaves_no_sensor_stuck_on(convert):
    _, recording = convert({"data.txt": TWOR})
    assert history(recording, "m17") == [(at("07:10"), "on"), (at("07:10") + 1, "off")]


def test_a_lost_off_is_put_back_so_that_the_next_detection_counts(convert):
    _, recording = convert({"data.txt": TWOR})
    assert history(recording, "m31")[:3] == [
        (at("07:20"), "on"),
        (at("07:20:05"), "off"),
        (at("07:30"), "on"),
    ]


def test_an_unknown_apartment_is_not_given_a_plan_unasked(convert):
    said, recording = convert({"data.txt": TWOR})
    assert list(recording.home.areas) == ["unplaced"]
    assert "move them in home.yaml" in said
    _, recording = convert({}, "--kyoto", "--overwrite")
    assert "bedroom_2" in recording.home.areas


def test_a_label_on_each_event_becomes_runs(convert):
    text = """\
2009-02-02 07:00:00 Kitchen Kitchen ON Cook_Lunch
2009-02-02 07:05:00 Kitchen Kitchen OFF Cook_Lunch
2009-02-02 07:06:00 LoungeChair LivingRoom ON Other_Activity
2009-02-02 07:07:00 LoungeChair LivingRoom OFF Other_Activity
2009-02-02 07:08:00 OutsideDoor FrontDoor OPEN Juggle
"""
    said, recording = convert({"data.txt": text})
    assert spells(recording) == [("r1", at("07:00"), at("07:05"), "kitchen", Activity.COOKING)]
    assert set(recording.home.sensors.values()) == {
        Sensor("kitchen", Role.MOTION),
        Sensor("livingroom", Role.MOTION),
        Sensor("outsidedoor", Role.EXIT),
    }
    assert "no known activity: Juggle" in said


ZENODO = """\
2009-02-02,07:00:00.512364,Kitchen,ON,Cook_Lunch="begin"
2009-02-02,07:01:00,Kitchen,OFF,Cook_Lunch
2009-02-02,07:05:00.000000,LoungeChair,ON,Cook_Lunch="end"
2009-02-02,07:06:00.000000,OutsideDoor,ON,Step_Out="begin"
2009-02-02,07:06:01.000000,OutsideDoor,OPEN
2009-02-02,07:06:02.000000,OutsideDoor,OFF,
2009-02-02,07:06:09.000000,OutsideDoor,CLOSE,Step_Out="end"
"""


@pytest.mark.parametrize(
    "text",
    [ZENODO, ZENODO.replace(",", ";").replace('Step_Out="end"', '"Step_Out=""end"""')],
    ids=["published", "from a spreadsheet"],
)
def test_the_form_on_zenodo_has_marks_and_one_name_for_a_door_and_its_room(convert, text):
    said, recording = convert({"hh101.csv": text, "README.txt": "About", "hh101.png": ""})
    assert "Note" not in said
    assert spells(recording) == [
        ("r1", at("07:00:00.512"), at("07:05"), "kitchen", Activity.COOKING),
        ("r1", at("07:06"), at("07:06:09"), None, Activity.OTHER),
    ]
    assert recording.home.sensors == {
        "binary_sensor.kitchen": Sensor("kitchen", Role.MOTION),
        "binary_sensor.loungechair": Sensor("livingroom", Role.MOTION),
        "binary_sensor.outsidedoor": Sensor("outsidedoor", Role.MOTION),
        "binary_sensor.outsidedoor_door": Sensor("outsidedoor", Role.EXIT),
    }
    assert history(recording, "outsidedoor_door") == [
        (at("07:06:01"), "on"),
        (at("07:06:09"), "off"),
    ]


def test_a_task_of_adlmr_runs_on_through_the_other_residents_events(convert):
    text = """\
2009-02-02 07:00:00 M17 ON 1 10
2009-02-02 07:01:00 M06 ON 2 5
2009-02-02 07:02:00 M17 OFF 1 10 2 5
"""
    _, recording = convert({"P01.txt": text, "P02.txt": text.replace("02-02", "02-03")})
    assert len(recording.labels) == 4
    assert spells(recording)[:2] == [
        ("r1", at("07:00"), at("07:02"), "kitchen", Activity.COOKING),
        ("r2", at("07:01"), at("07:02"), None, Activity.RELAXING),
    ]


def test_days_of_aras_keep_their_places_and_a_gap_is_no_evidence(convert):
    day = ("0 " * 20 + "11 2\n") * 2 + "0 " * 19 + "1 11 11\n"
    files = {"House A/DAY_3.txt": day, "House B/DAY_3.txt": day}
    said, recording = convert(files)
    assert recording is None
    assert "add --house a or b" in said
    _, recording = convert({}, "--house", "a")
    start = at("00:00", "2013-01-03", "+02:00")
    assert history(recording, "fo3") == [
        (start, "off"),
        (start + 2000, "on"),
        (start + 3000, "unavailable"),
    ]
    assert set(spells(recording)) == {
        ("r1", start, start + 3000, "living_room", Activity.SLEEPING),
        ("r2", start, start + 2000, "away", Activity.AWAY),
        ("r2", start + 2000, start + 3000, "bedroom", Activity.SLEEPING),
    }


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"a.txt": TWOR, "b.txt": TWOR}, "holds several recordings"),
        ({"a.png": "", "README": ""}, "holds neither"),
        ({"a.txt": "2009-02-02 07:00:00 T001 21.5"}, "nothing turns on or off"),
    ],
)
def test_what_is_not_one_recording_is_refused(convert, files, message):
    said, recording = convert(files)
    assert recording is None
    assert message in said


def test_a_home_that_may_have_been_edited_is_not_overwritten(convert):
    convert({"data.txt": TWOR})
    said, recording = convert({})
    assert recording is None
    assert "--overwrite" in said


@pytest.mark.parametrize(
    ("label", "activity"),
    [
        ("Wash_Dinner_Dishes", Activity.HOUSEWORK),
        ("Preparing Breakfast", Activity.COOKING),
        ("Having Breakfast", Activity.EATING),
        ("Wash_bathtub", Activity.HOUSEWORK),
        ("Go_To_Sleep", Activity.OTHER),
        ("Leave_Home", Activity.OTHER),
    ],
)
def test_a_label_is_not_taken_for_another_that_shares_a_word(label, activity):
    assert meaning(label)[0] is activity


def test_every_numbered_activity_has_a_meaning():
    assert (len(ARAS), len(ADLMR)) == (27, 15)
    assert [label for label in ARAS + ADLMR if not meaning(label)] == []


def test_a_real_session_converts_and_replays(shared, tmp_path):
    run = CliRunner().invoke
    assert (
        run(main, ["convert", f"{shared}/data/casas/adlmr/P06.txt", str(tmp_path)]).exit_code == 0
    )
    files = [str(tmp_path / name) for name in ("home.yaml", "history.csv")]
    assert run(main, ["replay", *files, "--timeline", str(tmp_path / "t.csv")]).exit_code == 0
    assert ",kitchen," in (tmp_path / "t.csv").read_text()
