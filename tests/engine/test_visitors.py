"""People who do not live here."""

import json
from dataclasses import replace

import pytest

from multiresident_engine.engine import Engine
from multiresident_engine.home import Kind, Role, Sensor

from .story import ALONE, ANNA, AREAS, FLAT, Story, fitted, model

WITH_GUEST_ROOM = replace(
    FLAT,
    areas=AREAS | {"guest_room": Kind.BEDROOM},
    sensors=FLAT.sensors | {"guest_room": Sensor("guest_room", Role.MOTION)},
    neighbours=(*FLAT.neighbours, ("hall", "guest_room")),
)
DAY = 24 * 60


def _carer_calls(home, hold=30):
    """Anna is in bed, while someone lets themselves in and works in the kitchen."""
    story = Story(home, start="2026-03-02T06:00", hold=hold)
    story.busy(0, 3, "bedroom")
    story.busy(0, 100, "bedroom", every=1300)
    story.arrive(100, "kitchen")
    story.busy(100.3, 130, "kitchen")
    story.leave(130, "kitchen")
    return story


def test_a_carer_does_not_refresh_the_last_activity_of_someone_on_a_bed_sensor():
    story = _carer_calls(fitted(ALONE, bed=Sensor("bedroom", Role.BED)))
    story.set(3, "bed", "on")
    before = story.at(99).estimates["anna"].last_active
    assert story.at(120).household.unexplained_presence
    anna = story.at(140).estimates["anna"]
    assert (anna.shown_area, anna.last_active) == ("bedroom", before)


@pytest.mark.parametrize("hold", [30, 90])
def test_a_carer_is_not_the_sleeper_in_a_home_with_only_pirs(hold):
    story = _carer_calls(ALONE, hold)
    story.busy(108, 200, "bedroom", every=1400)
    assert story.shown(125) == ("bedroom",)
    assert story.engine.household.unexplained_presence
    # Her last turn in bed, and none of the carer's movements since.
    assert story.engine.estimates["anna"].last_active <= story.time(109)
    assert story.shown(150) == ("bedroom",)
    assert not story.engine.household.unexplained_presence


def test_a_carers_round_of_the_rooms_is_not_the_resident_who_sits_still():
    story = Story(ALONE, start="2026-03-02T08:00", hold=60)
    story.busy(0, 3, "bedroom")
    story.walk(3, "bedroom", "hall", "lounge")
    story.busy(3.3, 120, "lounge", every=610)
    story.arrive(60, "bedroom")
    for start, room, following in ((60.3, "bedroom", "bathroom"), (68, "bathroom", "kitchen")):
        story.busy(start, start + 7, room)
        story.walk(start + 7.3, room, "hall", following)
    story.busy(75.6, 90, "kitchen")
    story.leave(90, "kitchen")
    areas = [story.at(minute).estimates["anna"].area for minute in range(61, 110)]
    # When both have just moved, only the next PIR to go off says which of them walked on.
    assert areas.count("lounge") >= len(areas) - 1


def _weekend(room, hold=30):
    """A guest comes on Friday evening and sleeps in `room` for two nights."""
    story = Story(WITH_GUEST_ROOM, start="2026-03-06T21:00", hold=hold)
    story.arrive(15, "lounge")
    story.busy(15.3, 88, "lounge", every=45)
    story.busy(0, 90, "bedroom", every=54)
    story.busy(0, 90, "spare", every=49)
    for night in (90, 90 + DAY):
        story.walk(night - 2, "lounge", *(["hall", room] if room != "lounge" else []))
        for each, every in (("bedroom", 1340), ("spare", 1270), (room, 1410)):
            story.busy(night, night + 510, each, every=every)
    story.walk(610, *([room, "hall"] if room != "lounge" else []), "lounge")
    story.busy(610.3, DAY + 88, "lounge", every=97)
    story.busy(600, DAY + 90, "bedroom", every=113)
    story.busy(605, DAY + 90, "spare", every=131)
    story.busy(DAY + 600, DAY + 620, room, every=45)
    story.busy(DAY + 600, DAY + 800, "bedroom", every=54)
    story.busy(DAY + 603, DAY + 800, "spare", every=49)
    return story


@pytest.mark.parametrize("guest_mode", [False, True])
@pytest.mark.parametrize(("room", "hold"), [("lounge", 30), ("guest_room", 90)])
def test_a_guest_who_stays_for_a_weekend_is_no_resident(room, hold, guest_mode):
    story = _weekend(room, hold)
    story.engine.guest_mode = guest_mode
    story.leave(DAY + 620, room)
    for minute in range(60, DAY + 620, 60):
        assert story.shown(minute) == ("bedroom", "spare"), minute
        household = story.engine.household
        assert (household.unexplained_presence, household.people_home) == (True, 2), minute
    story.at(DAY + 630).guest_mode = False
    assert story.people(DAY + 700) == {"bedroom": 1, "spare": 1}
    assert not story.engine.household.unexplained_presence


def test_a_restart_in_the_night_does_not_forget_the_guest():
    story = _weekend("guest_room")
    saved = json.loads(json.dumps(story.at(200).dump()))
    story.engine = Engine(story.home, model(), story.time(202), saved)
    assert story.people(590) == {"bedroom": 1, "spare": 1, "guest_room": 1}


def test_a_guest_whose_leaving_goes_unseen_is_forgotten_within_hours():
    story = _weekend("guest_room")
    assert story.at(DAY + 620).household.unexplained_presence
    assert not story.at(DAY + 620 + 5 * 60).household.unexplained_presence


@pytest.mark.parametrize("guests", [True, False])
def test_guest_mode_pauses_learning(guests):
    story = Story()
    story.engine.guest_mode = guests
    for minute in range(0, 120, 10):
        story.walk(minute, "kitchen", "hall", "lounge")
    story.at(130).guest_mode = False
    assert any(story.at(150).knowledge.graph.crossings.values()) != guests


def test_whoever_comes_into_the_empty_home_and_stays_is_no_visitor():
    story = Story(ALONE, start="2026-03-02T08:00", hold=60)
    story.settle()
    story.leave(10, "bedroom")
    story.arrive(200, "kitchen")
    story.busy(200.3, 230, "kitchen")
    assert story.at(230).whereabouts.places[0, -1] < 0.001


def _someone_comes_in():
    """Anna has gone out with her phone. At minute 22 the door opens, and the lounge is in use."""
    home = replace(ALONE, residents={"anna": replace(ANNA, person="person.anna")})
    story = Story(home, start="2026-03-02T10:00")
    story.set(0.01, "person.anna", "home")
    story.busy(0, 10, "lounge")
    story.leave(10, "lounge")
    story.set(11.5, "person.anna", "not_home")
    story.arrive(22, "lounge")
    story.busy(22.5, 60, "lounge", every=40)
    return story


def test_the_home_is_never_empty_while_it_is_in_doubt_who_is_in():
    story = _someone_comes_in()
    households = [story.at(minute).household for minute in range(23, 60)]
    shown = [(household.people_home, household.unexplained_presence) for household in households]
    assert (shown[0], shown[-1]) == ((1, False), (0, True))
    assert (0, False) not in shown


def test_a_resident_whose_phone_is_slow_is_never_unexplained():
    story = _someone_comes_in()
    story.set(27, "person.anna", "home")
    assert not any(story.at(step / 10).household.unexplained_presence for step in range(220, 400))
