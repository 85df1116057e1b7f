"""Households in which several awkward things come together, watched minute by minute."""

from dataclasses import replace

import pytest

from multiresident_engine.estimates import Fault
from multiresident_engine.home import MINUTE, Resident, Role, Sensor

from .story import ALONE, FLAT, PHONES, Story, fitted

DAY = 24 * 60


def _share(engine, area, hour):
    """Return whose a visit to an area is, by the habits that have been learned."""
    return engine.knowledge.habits.shares(hour)[:, list(engine.home.areas).index(area)]


@pytest.mark.parametrize("vacuum", ["docked", "cleaning"], ids=["cat", "vacuum"])
def test_a_tour_of_the_empty_home_teaches_nothing(vacuum):
    def day(tours):
        story = Story(replace(PHONES, vacuums=("vacuum.robot",)), start="2026-03-02T08:00")
        story.settle()
        for minute, name, room in ((11, "anna", "bedroom"), (14, "ben", "spare")):
            story.set(0, f"person.{name}", "home")
            story.leave(minute, room)
            story.set(minute + 2, f"person.{name}", "not_home")
        story.set(39, "vacuum.robot", vacuum)
        for minute in tours:
            story.walk(minute, "lounge", "hall", "kitchen", "kitchen", "hall", "bedroom")
        assert {story.shown(minute) for minute in range(30, 250)} == {("away", "away")}
        tracks = story.engine.tracks()
        active = [each.last_active for each in story.engine.estimates.values()]
        return active, story.engine.knowledge.graph, [t.visits for t in tracks]

    assert day(range(40, 160, 10)) == day(())


def test_a_still_reader_is_not_taken_for_the_other_who_moves_about():
    story = Story()
    story.settle()
    story.walk(11, "bedroom", "hall", "lounge")
    story.busy(11.3, 13, "lounge")
    story.walk(20, "spare", "hall", "kitchen")
    story.busy(20.3, 60, "kitchen")
    story.walk(60, "kitchen", "hall", "spare")
    story.busy(60.3, 140, "spare", every=90)
    assert {story.people(minute).get("lounge") for minute in range(13, 135)} == {1}


def test_two_parents_a_toddler_and_a_dog_get_through_the_night():
    parents = {name: replace(r, areas=("bedroom",)) for name, r in PHONES.residents.items()}
    cleo = Resident(areas=("spare",), never_alone=True)
    story = Story(replace(FLAT, residents=parents | {"cleo": cleo}, pets=True), "2026-03-02T19:00")
    for name in parents:
        story.set(0, f"person.{name}", "home")
    story.busy(0, 30, "kitchen")
    story.busy(0, 200, "lounge")
    story.walk(30, "kitchen", "hall", "spare")
    story.busy(30.3, 45, "spare")
    story.walk(45, "spare", "hall", "lounge")
    story.busy(60, 660, "spare", every=1300)
    for minute in (190, 200):
        story.walk(minute, "lounge", "hall", "bedroom")
    story.busy(190.3, 210, "bedroom", every=40)
    story.busy(225, 660, "bedroom", every=1100)
    for minute in range(270, 650, 45):
        story.walk(minute, "lounge", "hall", "kitchen", "kitchen", "kitchen", "hall", "lounge")

    households = [story.at(minute).household for minute in range(660)]
    evening, night = (
        [h.everyone_asleep for h in hs] for hs in (households[:200], households[240:])
    )
    assert {household.people_home for household in households} == {3}
    assert True not in evening
    assert False not in night
    assert night.count(True) > 0.9 * len(night)


def test_a_sitter_whom_overlapping_zones_lose_for_minutes_is_one_person_throughout():
    zones = {"whole": "lounge", "sofa": "lounge", "table": "kitchen"}
    home = fitted(
        replace(FLAT, neighbours=(*FLAT.neighbours, ("kitchen", "lounge"))),
        without=("kitchen", "lounge"),
        **{zone: Sensor(area, Role.PRESENCE) for zone, area in zones.items()},
    )
    story = Story(home)
    story.settle()
    story.busy(10, 60, "spare", every=200)
    story.walk(12, "bedroom", "hall")
    for zone, minute in (("whole", 12.15), ("sofa", 12.2)):
        story.set(minute, zone, "on")
        story.set(30, zone, "off")
        story.set(35, zone, "on")
    story.use(20, "table", seconds=20)
    # At the very moment that the table's zone comes on, she may well have gone there.
    for minute in (*range(13, 20), *range(21, 60)):
        assert story.people(minute) == {"lounge": 1, "spare": 1}, minute


def test_a_carer_who_comes_every_morning_is_nobodys_habit_or_movement():
    beds = {"bedroom": "left", "spare": "right"}
    home = fitted(FLAT, **{bed: Sensor(room, Role.BED) for room, bed in beds.items()})
    story, mornings = Story(home, start="2026-03-02T06:00"), range(0, 4 * DAY, DAY)
    for bed in beds.values():
        story.set(1, bed, "on")
    for six in mornings:
        story.arrive(six + 120, "kitchen")
        story.busy(six + 120.3, six + 150, "kitchen")
        story.leave(six + 150, "kitchen")
        for room, up in (("bedroom", six + 240), ("spare", six + 270)):
            story.set(up - 0.2, beds[room], "off")
            story.walk(up, room, "hall", "lounge")
            story.busy(up + 0.3, up + 720, "lounge", every=200)
            story.walk(up + 720, "lounge", "hall", room)
            story.set(up + 721, beds[room], "on")

    for six in mornings:
        before = [each.last_active for each in story.at(six + 119).estimates.values()]
        assert story.shown(six + 140) == story.shown(six + 170) == ("bedroom", "spare")
        assert [each.last_active for each in story.engine.estimates.values()] == before
    assert _share(story.at(4 * DAY), "kitchen", 8) == pytest.approx(0.5, abs=0.03)


def test_a_sensor_with_a_flat_battery_no_longer_says_that_its_room_is_empty():
    story = Story(ALONE, start="2026-03-02T06:00")
    for minute in range(0, 900, 20):
        seen = ["kitchen"] if minute < 600 else []
        story.walk(minute, "lounge", "hall", *seen)
        if seen:
            story.busy(minute + 0.3, minute + 10, "kitchen", every=60)
        story.walk(minute + 10, *seen, "hall", "lounge")
        story.busy(minute + 10.3, minute + 20, "lounge", every=60)
    assert "kitchen" not in story.people(608)
    assert story.people(888) == {"kitchen": 1}
    assert story.engine.household.faults == {"kitchen": Fault.SILENT}


@pytest.mark.parametrize(("past_seven", "cook"), [(2, "anna"), (62, "ben")])
def test_a_habit_keeps_its_hour_on_the_wall_when_the_clocks_go_forward(past_seven, cook):
    story = Story(start="2026-03-23T00:00")
    for midnight in range(0, 6 * DAY, DAY):
        for room, minute in (("bedroom", midnight + 7 * 60), ("spare", midnight + 8 * 60)):
            story.busy(minute, minute + 2, room)
            story.walk(minute + 2, room, "hall", "kitchen")
            story.busy(minute + 2.3, minute + 10, "kitchen")
            story.walk(minute + 10, "kitchen", "hall", room)
            story.busy(minute + 10.3, minute + 12, room)
    # Ben now comes at the hour that, in UTC, has been Anna's.
    sunday = 6 * DAY + 6 * 60
    assert story.home.hour(story.time(sunday)) == 7
    story.walk(sunday + past_seven, "hall", "kitchen")
    story.busy(sunday + past_seven + 0.3, sunday + past_seven + 8, "kitchen")
    assert story.at(sunday + past_seven + 1).estimates[cook].area == "kitchen"


def test_the_first_up_of_a_couple_is_learned_from_whose_phone_then_leaves():
    both = {key: Resident(areas=("bedroom",), person=f"person.{key}") for key in ("anna", "ben")}
    story = Story(replace(PHONES, residents=both), start="2026-03-02T00:00")
    story.set(0, "person.anna", "home")
    story.set(0, "person.ben", "home")
    for midnight in range(0, 8 * DAY, DAY):
        story.busy(midnight, midnight + 6 * 60, "bedroom", every=1400)
        for up in (midnight + 6 * 60, midnight + 9 * 60):
            story.walk(up, "bedroom", "hall", "bathroom")
            story.walk(up + 4, "bathroom", "hall", "kitchen")
            story.busy(up + 4.3, up + 15, "kitchen", every=47)
            story.walk(up + 15, "kitchen", "hall", "lounge")
            story.busy(up + 15.3, up + 30, "lounge", every=170)
        story.leave(midnight + 6.5 * 60, "lounge")
        story.set(midnight + 6.5 * 60 + 2, "person.ben", "not_home")
        story.busy(midnight + 9.5 * 60, midnight + 22 * 60, "lounge", every=170)
        story.set(midnight + 18 * 60 - 1, "person.ben", "home")
        story.arrive(midnight + 18 * 60, "lounge")
        for minute in (22 * 60, 22 * 60 + 5):
            story.walk(midnight + minute, "lounge", "hall", "bedroom")

    def bens_chance(day):
        return story.at(day * DAY + 6 * 60 + 10).whereabouts.places[
            1, story.home.places.index("kitchen")
        ]

    assert bens_chance(0) == pytest.approx(0.5, abs=0.1)
    assert bens_chance(7) > 0.8


def test_a_dull_routine_never_turns_a_resident_into_a_visitor():
    story = Story(ALONE, start="2026-03-02T06:00")
    for minute in range(0, 900, 20):
        story.walk(minute, "lounge", "hall", "kitchen")
        story.busy(minute + 0.3, minute + 10, "kitchen", every=60)
        story.walk(minute + 10, "kitchen", "hall", "lounge")
        story.busy(minute + 10.3, minute + 20, "lounge", every=60)
    assert story.people(888) == {"kitchen": 1}
    assert story.time(888) - story.engine.estimates["anna"].last_active < 6 * MINUTE
