"""Ordinary days, and the things that go wrong in them."""

from dataclasses import replace
from itertools import accumulate
from random import Random

import pytest

from multiresident_engine.estimates import Fault, Ground, Status
from multiresident_engine.home import Activity, Resident, Role, Sensor

from .story import ALONE, ANNA, BEN, COUPLE, FLAT, PHONES, Story, fitted

NIGHT = "2026-03-02T23:00"


def test_each_is_followed_from_their_own_room():
    story = Story()
    story.settle()
    story.walk(12, "spare", "hall", "kitchen")
    story.busy(12.3, 20, "kitchen")
    story.walk(15, "bedroom", "hall", "bathroom")
    story.busy(15.3, 20, "bathroom")
    assert story.shown(10) == ("bedroom", "spare")
    assert story.shown(12.2) == ("bedroom", "kitchen")
    assert story.shown(19) == ("bathroom", "kitchen")


def _one_after_the_other(hold, until):
    """Ben crosses the hall 20 s after Anna, and both stay busy in the rooms they go to."""
    story = Story(hold=hold)
    story.settle()
    story.walk(20, "bedroom", "hall", "kitchen")
    story.walk(20.33, "spare", "hall", "bathroom")
    story.busy(20.3, until, "kitchen")
    story.busy(20.6, until, "bathroom")
    return story


@pytest.mark.parametrize("hold", [5, 60, 90, 180])
def test_a_long_hold_never_makes_a_third_person(hold):
    story = _one_after_the_other(hold, until=26)
    households = [story.at(20 + step / 12).household for step in range(72)]
    assert max(sum(household.people.values()) for household in households) == 2
    assert not any(household.unexplained_presence for household in households)


@pytest.mark.parametrize("hold", [5, 60, 90, 180])
def test_two_may_cross_the_hall_on_one_detection(hold):
    story = _one_after_the_other(hold, until=32)
    assert story.people(30) == {"kitchen": 1, "bathroom": 1}
    assert not story.engine.household.unexplained_presence


def test_a_doorway_that_spills_moves_nobody():
    story = Story(ALONE)
    story.busy(0, 5, "lounge", every=45)
    story.pulse(6, "lounge")
    story.pulse(6 + 0.5 / 60, "hall")
    assert [story.shown(minute) for minute in (6.1, 7, 8)] == [("lounge",)] * 3


@pytest.mark.parametrize("seed", range(3))
def test_a_hall_that_only_ever_echoes_the_kitchen_drives_nobody_out_of_the_next_room(seed):
    story, chance = Story(PHONES, hold=10), Random(seed)
    for phone in ("person.anna", "person.ben"):
        story.set(0, phone, "home")
    story.settle()
    story.walk(10, "bedroom", "hall", "kitchen")
    for minute in accumulate((chance.uniform(1, 7) for _ in range(40)), initial=10):
        story.pulse(minute, "spare")
    for second in accumulate((chance.uniform(11, 25) for _ in range(450)), initial=620):
        story.pulse(second / 60, "kitchen")
        if chance.random() < 0.4:
            story.pulse((second + 0.5) / 60, "hall")
    assert [story.shown(minute) for minute in range(30, 120)].count(("kitchen", "spare")) >= 80


def test_a_pir_and_a_radar_firing_together_are_one_person():
    story = Story(fitted(FLAT, radar=Sensor("lounge", Role.PRESENCE)))
    story.settle()
    story.walk(12, "bedroom", "hall", "lounge")
    story.set(12.14, "radar", "on")
    story.busy(12.3, 60, "lounge", every=90)
    assert story.people(60) == {"lounge": 1, "spare": 1}


def test_lone_pulses_in_the_lounge_wake_nobody():
    story = Story(start=NIGHT)
    story.settle()
    story.busy(60, 300, "lounge", every=12 * 60)
    story.at(55)
    story.transitions.clear()
    assert story.shown(300) == ("bedroom", "spare")
    assert story.engine.household.everyone_asleep
    assert story.transitions == []


@pytest.mark.parametrize("pets", [False, True])
def test_a_cat_brings_nobody_home(pets):
    story = Story(replace(PHONES, pets=pets), start="2026-03-02T08:00")
    story.settle()
    for minute, name, room in ((11, "anna", "bedroom"), (14, "ben", "spare")):
        story.set(0, f"person.{name}", "home")
        story.leave(minute, room)
        story.set(minute + 2, f"person.{name}", "not_home")
    for minute in range(40, 160, 10):
        story.walk(minute, "lounge", "hall", "kitchen", "kitchen", "hall", "bedroom")
    before = story.at(30).household.last_active
    learned = story.engine.knowledge.graph
    assert {story.at(minute).household.people_home for minute in range(31, 170)} == {0}
    assert story.engine.household.last_active == before
    assert story.engine.knowledge.graph == learned


def test_a_robot_vacuum_is_nobody():
    story = Story(replace(FLAT, vacuums=("vacuum.robot",)))
    story.settle()
    story.set(11, "vacuum.robot", "cleaning")
    story.walk(12, "hall", "kitchen")
    story.busy(12.2, 20, "kitchen")
    assert story.shown(19) == ("bedroom", "spare")
    assert not story.engine.household.unexplained_presence


def _go_to_bed_together(story):
    story.arrive(0, "kitchen")
    story.busy(0.3, 15, "kitchen")
    story.busy(2, 25, "lounge", every=40)
    story.walk(15, "kitchen", "hall", "bedroom")
    story.busy(15.3, 32, "bedroom", every=40)
    story.walk(25, "lounge", "hall", "bedroom")


def test_one_of_a_couple_gets_up_in_the_night_and_nobody_knows_which():
    story = Story(COUPLE, start=NIGHT)
    _go_to_bed_together(story)
    story.walk(240, "bedroom", "bedroom", "hall", "bathroom")
    story.busy(240.3, 243, "bathroom")
    story.walk(243, "bathroom", "hall", "bedroom")
    assert story.people(239) == {"bedroom": 2}
    assert story.people(242) == {"bedroom": 1, "bathroom": 1}
    assert story.shown(242) == (None, None)
    assert Ground.MIXED_UP in [reason.ground for reason in story.engine.explain("anna")]
    assert story.people(450) == {"bedroom": 2}
    assert story.shown(450) == ("bedroom", "bedroom")


def test_a_reader_who_never_trips_the_pir_stays_on_the_sofa():
    story = Story(ALONE)
    story.settle()
    story.walk(11, "bedroom", "hall", "lounge")
    story.busy(11.3, 13, "lounge")
    assert [story.people(minute) for minute in (30, 70, 135)] == [{"lounge": 1}] * 3


def test_a_phone_that_drops_out_at_night_leaves_the_sleeper_in_bed():
    story = Story(PHONES, start=NIGHT)
    story.settle()
    story.set(0, "person.anna", "home")
    story.set(200, "person.anna", "not_home")
    story.set(203, "person.anna", "home")
    assert {story.shown(minute)[0] for minute in (199, 200.1, 202.9, 204, 260)} == {"bedroom"}


def test_a_phone_left_at_home_does_not_keep_its_owner_there():
    story = Story(PHONES, start="2026-03-02T08:00")
    story.settle()
    story.set(0, "person.anna", "home")
    story.leave(11, "bedroom")
    assert story.at(120).estimates["anna"].area == "away"


def test_a_phone_that_arrives_late_does_not_keep_its_owner_out():
    story = Story(PHONES)
    story.set(0, "person.anna", "not_home")
    story.set(0, "person.ben", "home")
    story.busy(0, 60, "spare", every=50)
    story.arrive(40, "kitchen")
    story.busy(40.3, 60, "kitchen")
    story.set(45, "person.anna", "home")
    assert story.shown(39) == ("away", "spare")
    assert story.at(42).estimates["anna"].area == "kitchen"
    assert story.shown(47) == ("kitchen", "spare")


def test_a_room_tracker_names_one_of_a_couple():
    home = replace(COUPLE, residents={"anna": Resident(tracker="sensor.tag"), "ben": Resident()})
    story = Story(home)
    story.busy(0, 20, "kitchen")
    story.busy(0, 20, "lounge")
    story.set(10, "sensor.tag", "lounge")
    assert story.shown(9) == (None, None)
    assert story.shown(12) == ("lounge", "kitchen")


def test_a_sensor_of_ones_own_names_one_of_a_couple():
    home = fitted(COUPLE, wardrobe=Sensor("bedroom", Role.STORAGE))
    story = Story(
        replace(home, residents={"anna": Resident(), "ben": Resident(sensors=("wardrobe",))})
    )
    story.busy(0, 20, "kitchen")
    story.busy(0, 20, "bedroom")
    story.use(10, "wardrobe")
    assert story.shown(12) == ("kitchen", "bedroom")


def test_a_visitor_is_not_a_resident():
    story = Story()
    story.busy(0, 90, "bedroom")
    story.busy(0, 90, "spare")
    story.arrive(20, "kitchen")
    story.busy(20.3, 50, "kitchen")
    story.leave(50, "kitchen")
    assert story.shown(40) == ("bedroom", "spare")
    household = story.engine.household
    assert (household.unexplained_presence, household.people_home) == (True, 2)
    assert household.people["kitchen"] == 1
    assert not story.at(80).household.unexplained_presence


def test_a_toddler_goes_out_and_comes_home_with_the_parents():
    child = Resident(areas=("spare",), never_alone=True)
    parent = replace(ANNA, person="person.anna")
    story = Story(replace(FLAT, residents={"anna": parent, "cleo": child}))
    story.set(0, "person.anna", "home")
    story.settle()
    story.leave(11, "bedroom")
    story.set(13, "person.anna", "not_home")
    story.arrive(100, "kitchen")
    story.set(101, "person.anna", "home")
    story.busy(100.3, 130, "kitchen")
    assert story.at(20).household.people_home == 0
    assert story.at(115).household.people_home == 2


def test_a_dog_that_roams_at_night_wakes_nobody():
    story = Story(replace(FLAT, pets=True), start=NIGHT)
    story.settle()
    story.busy(0, 10, "lounge", every=70)
    story.busy(30, 400, "bedroom", every=1100)
    story.busy(35, 400, "spare", every=1300)
    for minute in range(70, 400, 45):
        story.walk(minute, "lounge", "hall", "kitchen", "kitchen", "kitchen", "hall", "lounge")
    households = [story.at(minute).household for minute in range(60, 400)]
    assert {(h.people_home, h.everyone_asleep) for h in households} == {(2, True)}


def test_overlapping_radar_zones_count_one_person_once():
    home = fitted(
        replace(FLAT, neighbours=(*FLAT.neighbours, ("kitchen", "lounge"))),
        without=("kitchen", "lounge"),
        whole=Sensor("lounge", Role.PRESENCE),
        table=Sensor("kitchen", Role.PRESENCE),
    )
    story = Story(home)
    story.settle()
    story.walk(12, "bedroom", "hall")
    story.set(12.15, "whole", "on")
    story.set(12.2, "table", "on")
    story.set(30, "table", "off")
    story.set(30.5, "table", "on")
    assert story.people(60) == {"kitchen": 1, "spare": 1}


def test_someone_who_vanishes_from_the_hall_is_in_the_room_without_a_sensor():
    story = Story(fitted(ALONE, without=("bathroom",)))
    story.settle()
    story.walk(11, "bedroom", "hall")
    story.walk(31, "hall", "bedroom")
    assert [story.shown(minute) for minute in (14, 22, 30.5)] == [("bathroom",)] * 3
    assert story.shown(31.5) == ("bedroom",)


@pytest.mark.parametrize("without", [(), ("front_door",)])
def test_silence_alone_never_means_away(without):
    story = Story(fitted(FLAT, without=without), start=NIGHT)
    story.settle()
    assert {story.at(hour * 60).household.people_home for hour in range(1, 13)} == {2}


def test_someone_who_lies_still_in_the_kitchen_has_not_gone_out():
    story = Story(ALONE, start="2026-03-02T12:00", hold=60)
    story.settle()
    story.walk(10, "bedroom", "hall", "kitchen")
    story.busy(10.2, 30, "kitchen")
    assert "away" not in {story.shown(minute)[0] for minute in range(30, 270, 10)}


def test_going_out_by_the_front_door_does():
    story = Story()
    story.settle()
    story.leave(11, "spare")
    assert story.shown(20) == ("bedroom", "away")
    assert story.engine.estimates["ben"].shown_activity is Activity.AWAY


def test_a_closed_door_holds_a_person_in():
    def chance_of_staying(door):
        story = Story(fitted(FLAT, door=Sensor("bedroom", Role.DOOR)))
        story.set(0, "door", door)
        story.busy(0, 11.05, "bedroom", every=10)
        story.busy(0, 11.05, "spare", every=10)
        story.walk(11.1, "hall", "kitchen")
        return story.at(11.2).whereabouts.places[0, story.home.places.index("bedroom")]

    assert chance_of_staying("off") > 0.7 > 0.6 > chance_of_staying("on")


def test_a_room_whose_sensor_is_down_is_not_empty_and_can_be_crossed():
    story = Story()
    story.settle()
    story.busy(10, 140, "spare", every=200)
    story.set(15, "bedroom", "unavailable")
    story.set(15, "hall", "unavailable")
    story.busy(100, 110, "kitchen")
    before = story.at(11).estimates["anna"].confidence
    anna = story.at(40).estimates["anna"]
    assert anna.area == "bedroom"
    assert anna.confidence < before
    assert story.engine.household.status is Status.DEGRADED
    assert story.engine.household.faults == {"bedroom": Fault.DOWN, "hall": Fault.DOWN}
    assert story.at(109).estimates["anna"].area == "kitchen"


def test_a_stuck_pir_stops_holding_anyone():
    story = Story(replace(FLAT, residents={"anna": ANNA, "ben": BEN}))
    story.set(5, "hall", "on")
    story.busy(0, 720, "bedroom", every=100)
    story.busy(0, 720, "spare", every=110)
    assert story.people(60) == {"bedroom": 1, "spare": 1}
    assert story.at(720).household.faults == {"hall": Fault.STUCK}


def test_a_busy_sensor_that_falls_silent_is_named():
    story = Story(ALONE)
    for minute in range(0, 1200, 20):
        story.walk(minute, "lounge", *(["hall"] if minute < 600 else []), "kitchen")
        story.walk(minute + 10, "kitchen", *(["hall"] if minute < 600 else []), "lounge")
    story.pulse(1210, "hall")
    assert story.at(700).household.faults == {}
    assert story.at(1200).household.faults == {"hall": Fault.SILENT}
    assert story.at(1211).household.faults == {}
