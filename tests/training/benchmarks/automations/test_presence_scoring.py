"""The scoring of follow me and of the empty house, on cases worked out by hand."""

from dataclasses import replace

from multiresident_engine.home import HOUR, MINUTE, Change, Home, Kind, Resident, Role, Sensor
from multiresident_training.benchmarks.automations import empty_house, follow_me
from multiresident_training.benchmarks.automations.run import Run
from multiresident_training.recording import Recording

from .test_scoring import life, spans

HOME = Home(
    time_zone="UTC",
    residents={"anna": Resident(person="person.anna")},
    areas={"hall": Kind.HALL},
    sensors={"binary_sensor.hall": Sensor("hall", Role.MOTION)},
)


def phone(*states):
    return [Change(hour * HOUR, "person.anna", state) for hour, state in enumerate(states)]


def test_music_is_wanted_while_its_owner_is_awake_and_alone():
    there = [
        *life("anna", (0, 60, "den", "relaxing"), (60, 80, "den", "sleeping")),
        *life("anna", (90, 91, "den", "other"), (200, 210, "den", "relaxing")),
        *life("ben", (20, 30, "den", "relaxing")),
    ]
    played = spans((1, 10), (25, 40), (70, 85), (200, 210))
    assert follow_me.tally(played, "anna", there, spans((0, 100)))._asdict() == {
        "wanted": 50 * MINUTE,
        "followed": 19 * MINUTE,
        "on_others": 5 * MINUTE,
        "for_nobody": 5 * MINUTE,
        "starts": 3,
        "wrong": 1,
        "on_sleepers": 1,
        "cuts": 2,
    }


def test_an_empty_house_is_judged_by_its_outings_and_by_whom_it_chills():
    empty = spans((0, 60), (100, 110), (200, 300))
    cold = spans((3, 20), (30, 62), (150, 170))
    assert empty_house.tally(cold, empty)._asdict() == {
        "outings": 2,
        "delays": [3 * MINUTE],
        "wasted": 123 * MINUTE,
        "chills": spans((150, 170)),
        "false_returns": 1,
    }


def test_a_phone_is_left_at_home_on_every_fourth_outing():
    changes = phone("home", *["not_home", "home"] * 3, "not_home", "work", "home", "not_home")
    recording = Recording(HOME, changes, [])
    assert empty_house.forgetful(recording) == replace(
        recording, changes=changes[:7] + changes[10:]
    )


def test_the_phones_alone_are_fooled_by_one_left_at_home():
    labels = life("anna", (0, 60, "hall", "other"), (60, 120, "away", "away"))
    notes = {empty_house.TOPIC: [(63 * MINUTE, "empty"), (70 * MINUTE, "empty")]}
    run = Run(Recording(HOME, phone("home", "home", "home"), labels), notes)
    lines = empty_house.report("", {"flat": [run]}).splitlines()[-2:]
    ours, phones = ([cell.strip() for cell in line.split("|")[3:-1]] for line in lines)
    assert ours == ["1 of 1", "3.0 min", "0.1 of 1.0", "0", "0.0", "0", "1"]
    assert phones == ["0 of 1", "-", "1.0 of 1.0", "0", "0.0", "0", "-"]
