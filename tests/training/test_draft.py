"""`multiresident draft`, and the command's version."""

from importlib.metadata import version
from pathlib import Path

import pytest
from click.testing import CliRunner

from multiresident_engine.home import HOUR, Change, Kind, Resident, Role, Sensor
from multiresident_engine.recording.formats import history_csv
from multiresident_training.cli import main
from multiresident_training.recording import read_home

START = 1_768_478_400_007
STATES = {"sensor": "12.5", "person": "home"}
PROPOSED = {
    "binary_sensor.upstairs_hall_motion": Sensor("upstairs_hall", Role.MOTION),
    "binary_sensor.front_door_contact": Sensor("upstairs_hall", Role.EXIT),
    "binary_sensor.motion_kitchen": Sensor("kitchen", Role.MOTION),
    "binary_sensor.fridge_door": Sensor("kitchen", Role.STORAGE),
    "binary_sensor.annas_office_radar_has_target": Sensor("annas_office", Role.PRESENCE),
    "binary_sensor.tv_room_occupancy": Sensor("tv_room", Role.MOTION),
    "binary_sensor.bedroom_2_ben_bed": Sensor("bedroom_2", Role.BED),
    "binary_sensor.sovrum_motion": Sensor("sovrum", Role.MOTION),
    "binary_sensor.0x00158d_input": Sensor("unplaced", Role.MOTION),
    "sensor.kitchen_hob_power": Sensor("kitchen", Role.STOVE, above=30),
    "sensor.master_bath_humidity": Sensor("master_bath", Role.SHOWER, rise=5),
    "media_player.tv_room_tv": Sensor("tv_room", Role.TV),
}
LEFT_OUT = [
    "binary_sensor.annas_office_radar_has_moving_target",
    "binary_sensor.kitchen_window_contact",
    "binary_sensor.front_door_battery",
    "binary_sensor.garden_motion",
    "binary_sensor.doorbell_motion",
    "sensor.kitchen_humidity",
    "media_player.kitchen_speaker",
    "light.kitchen",
]
EVERYTHING = [*PROPOSED, *LEFT_OUT, "person.anna", "person.ben", "person.no"]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def run(line):
    return CliRunner().invoke(main, line.split(), catch_exceptions=False)


def download(entities, *more):
    changes = [Change(START, e, STATES.get(e.partition(".")[0], "off")) for e in entities]
    Path("history.csv").write_text(history_csv([*changes, *more]))


def draft(options=""):
    assert run(f"draft history.csv -o home.yaml {options}").exit_code == 0
    return read_home(Path("home.yaml"))


def marked():
    lines = Path("home.yaml").read_text().splitlines()
    return {line.split(":")[0].strip() for line in lines if "# CHECK" in line}


def test_it_guesses_a_home_that_replays_and_marks_what_it_could_not_guess():
    download(EVERYTHING)
    home = draft("--time-zone europe/berlin")
    assert home.time_zone == "Europe/Berlin"
    assert home.sensors == PROPOSED
    assert home.areas["master_bath"] is Kind.BATHROOM
    assert home.residents == {
        "anna": Resident(areas=("annas_office",), person="person.anna"),
        "ben": Resident(sensors=("binary_sensor.bedroom_2_ben_bed",), person="person.ben"),
        "no": Resident(person="person.no"),
    }
    assert marked() == {
        *("'no'", "sovrum", "unplaced", "sensor.kitchen_hob_power"),
        *(f"binary_sensor.{n}" for n in ("front_door_contact", "fridge_door", "0x00158d_input")),
    }
    assert all(entity in Path("home.yaml").read_text() for entity in LEFT_OUT)
    assert run("replay home.yaml history.csv").exit_code == 0


def test_long_spells_tell_a_radar_and_nothing_tells_the_zone_or_the_residents():
    entity = "binary_sensor.lounge_occupancy"
    download([], *(Change(START + n * HOUR, entity, ("on", "off")[n % 2]) for n in range(4)))
    assert draft().sensors[entity].role is Role.PRESENCE
    assert marked() == {"time_zone", "resident_1"}


@pytest.mark.parametrize(
    ("entity", "area"),
    [
        ("sensor.study_radar_target_count", "study"),
        ("sensor.kitchen_person_count", "kitchen"),
        ("sensor.ld2450_target_count", "unplaced"),
    ],
)
def test_a_count_is_proposed_without_the_rest_of_its_device(entity, area):
    download([entity, "sensor.people_in_space", "sensor.garden_person_count"])
    assert draft().sensors == {entity: Sensor(area, Role.COUNT)}


def test_the_integrations_own_estimates_are_no_sensors():
    ours = ["binary_sensor.household_hall_occupancy", "sensor.household_hall_people"]
    ours.append("binary_sensor.household_hall_occupancy_2")  # A floor that is named like an area.
    download([*ours, "binary_sensor.household_everyone_asleep", "binary_sensor.hall_motion"])
    assert list(draft().sensors) == ["binary_sensor.hall_motion"]


def test_it_proposes_a_lock_a_count_a_desk_and_one_button_of_a_remote():
    expected = {
        "binary_sensor.hall_motion": Sensor("hall", Role.MOTION),
        "lock.nuki": Sensor("hall", Role.LOCK),
        "binary_sensor.study_radar_presence": Sensor("study", Role.PRESENCE),
        "sensor.study_radar_target_count": Sensor("study", Role.COUNT),
        "sensor.study_pc_power": Sensor("study", Role.DESK, above=30),
        "event.study_dimmer_button_1": Sensor("study", Role.BUTTON),
        "binary_sensor.kitchen_camera_person": Sensor("kitchen", Role.MOTION),
    }
    others = [
        "event.study_dimmer_button_2",
        "event.hall_doorbell_button",
        "lock.car",
        "sensor.study_radar_moving_target_count",
        "binary_sensor.kitchen_camera_motion",
        "binary_sensor.kitchen_camera_pet",
    ]
    download([*expected, *others])
    assert draft().sensors == expected
    assert run("replay home.yaml history.csv").exit_code == 0


@pytest.mark.parametrize(("state", "is_offered"), [("on", False), ("manual:on", True)])
def test_a_light_is_offered_only_if_the_history_says_who_switched_it(state, is_offered):
    download(PROPOSED, Change(START, "light.kitchen", state))
    assert "light.kitchen" not in draft().sensors
    assert ("role: light" in Path("home.yaml").read_text()) is is_offered


def test_a_download_from_a_spreadsheet_gives_the_same_draft():
    download(EVERYTHING)
    clean = run("draft history.csv").stdout
    header, *rows = Path("history.csv").read_text().upper().replace(",", ";").splitlines()
    Path("history.csv").write_text("\r\n".join(["\ufeffMy home", header, *reversed(rows)]))
    assert run("draft history.csv").stdout == clean != ""


@pytest.mark.parametrize(
    ("entities", "options", "cause"),
    [
        (LEFT_OUT[1:], "", "no entity that seems to tell of people"),
        ([*PROPOSED, *(f"person.p{n}" for n in range(9))], "", "1 to 8 residents"),
        (PROPOSED, "--time-zone Europe/Berln", "did you mean 'Europe/Berlin'"),
        (PROPOSED, "-o history.csv", "history.csv exists"),
    ],
)
def test_a_mistake_is_explained(entities, options, cause):
    download(entities)
    result = run(f"draft history.csv {options}")
    assert result.exit_code
    assert cause in result.stderr


def test_the_command_tells_its_version():
    assert run("--version").stdout.endswith(f"version {version('multiresident')}\n")
