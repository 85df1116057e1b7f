"""What residents' signs and counts tell, and that a wrong one does no harm."""

import json
from dataclasses import replace
from random import Random

import pytest

from multiresident_engine.engine import Engine
from multiresident_engine.estimates import Ground
from multiresident_engine.home import Activity, HomeError, Resident, Role, Sensor, Sign
from multiresident_engine.recording.playback import play

from .story import ALONE, ANNA, COUPLE, FLAT, Story, fitted, model

TABLET = Sign("tablet", "playing", "lounge")


def signed(home, *signs, who="anna"):
    residents = {**home.residents, who: replace(home.residents[who], signs=signs)}
    return replace(home, residents=residents)


def one_goes_to_the_lounge(home):
    story = Story(home)
    story.set(0, "tablet", "idle")
    story.busy(0, 30, "kitchen")
    story.walk(10, "hall", "lounge")
    story.busy(10.2, 30, "lounge", every=70)
    story.set(11, "tablet", "Playing")
    return story


@pytest.mark.parametrize(("who", "areas"), [("anna", "lounge kitchen"), ("ben", "kitchen lounge")])
def test_a_sign_names_one_of_two_who_have_no_other_clue(who, areas):
    assert one_goes_to_the_lounge(COUPLE).shown(20) == (None, None)
    story = one_goes_to_the_lounge(signed(COUPLE, TABLET, who=who))
    assert story.shown(20) == tuple(areas.split())
    reasons = [(each.ground, each.sensor) for each in story.engine.explain(who)]
    assert (Ground.SIGN, "tablet") in reasons


def test_a_tablet_left_playing_keeps_nobody_in_the_room():
    story = Story(signed(FLAT, TABLET))
    story.set(0, "tablet", "idle")
    story.settle()
    story.busy(10, 240, "spare", every=200)
    story.walk(10, "bedroom", "hall", "lounge")
    story.set(11, "tablet", "playing")
    story.busy(11, 40, "lounge", every=70)
    story.walk(40, "lounge", "hall", "bedroom")
    story.busy(41, 50, "bedroom", every=50)
    assert story.shown(30) == ("lounge", "spare")
    assert {story.shown(minute) for minute in range(42, 240, 10)} == {("bedroom", "spare")}


def test_a_sign_that_comes_on_by_itself_is_soon_disbelieved():
    story = Story(signed(ALONE, TABLET))
    story.set(0, "tablet", "idle")
    story.busy(0, 300, "kitchen", every=45)
    for minute in range(20, 300, 30):
        story.set(minute, "tablet", "playing")
        story.set(minute + 10, "tablet", "idle")
    doubts = [story.at(minute).whereabouts.places[0, 1] for minute in (50.01, 170.01)]
    assert doubts[1] < 0.6 * doubts[0] < 0.1


def test_a_lock_code_says_which_of_two_has_come_home():
    code = Sign("lock", "Ben", "hall", attribute="changed_by")
    story = Story(signed(COUPLE, code, who="ben"))
    story.set(0, code.source, "none")
    for minute in (10, 25):
        story.busy(minute - 10, minute, "kitchen")
        story.leave(minute, "kitchen")
    story.set(199.9, code.source, "Ben")
    story.set(200.9, code.source, "none")
    story.arrive(200, "kitchen")
    story.busy(200.3, 210, "kitchen")
    assert story.shown(205)[1] == "kitchen"


def sitting_in_the_lounge(home):
    story = Story(home, start="2026-03-02T20:00")
    story.busy(0, 90, "lounge", every=150)
    story.set(30, "laptop", "on")
    story.set(60, "laptop", "off")
    return [story.at(minute).estimates["anna"].shown_activity for minute in (25, 45, 85)]


def test_a_sign_for_an_activity_counts_while_it_shows():
    laptop = Sign("laptop", "on", activity=Activity.WORKING)
    assert sitting_in_the_lounge(ALONE) == ["relaxing"] * 3
    assert sitting_in_the_lounge(signed(ALONE, laptop)) == ["relaxing", "working", "relaxing"]
    assert sitting_in_the_lounge(signed(ALONE, replace(laptop, area="spare"))) == ["relaxing"] * 3


@pytest.mark.parametrize("seed", range(3))
def test_a_sign_for_work_stays_trusted_where_the_model_expects_none(seed):
    chance, days = Random(seed), range(0, 3 * 1440, 1440)
    home = signed(ALONE, Sign("laptop", "on", activity=Activity.WORKING))
    story = Story(fitted(home, tv=Sensor("lounge", Role.TV)), start="2026-03-02T18:00")
    for day in days:
        story.arrive(day, "lounge")
        story.busy(day + 0.2, day + 300, "lounge", every=chance.randrange(90, 240))
        story.use(day + 5, "tv", seconds=290 * 60)
        story.use(day + chance.uniform(60, 90), "laptop", seconds=120 * 60)
        story.walk(day + 300, "lounge", "hall", "bedroom")
        story.busy(day + 300.2, day + 780, "bedroom", every=2400)
        story.leave(day + 780, "bedroom")
    story.use(days[-1] + 400, "laptop", seconds=200 * 60)
    minutes = [day + minute for day in days for minute in (50, 150, 280, 500)]
    doing = [story.at(minute).estimates["anna"].shown_activity for minute in minutes]
    assert doing == ["relaxing", "working", "relaxing", "sleeping"] * len(days)


def two_may_be_in_the_lounge(number):
    story = Story(fitted(FLAT, heads=Sensor("lounge", Role.COUNT)))
    story.settle()
    story.set(0, "heads", "0")
    story.walk(10, "bedroom", "hall", "lounge")
    story.set(10.2, "heads", "1")
    story.busy(10.2, 60, "lounge")
    # The spare room's PIR misses Ben, or else Anna has only been to the hall.
    story.walk(20, "hall")
    story.set(20.1, "heads", number)
    return story


@pytest.mark.parametrize(("number", "people"), [("1", 1), ("2", 2), ("2.0", 2)])
def test_a_count_settles_how_many_are_in_a_room(number, people):
    assert two_may_be_in_the_lounge(number).people(22)["lounge"] == people


@pytest.mark.parametrize("number", ["1e308", "-1", "nan", "many"])
def test_a_count_that_is_no_number_of_people_is_no_evidence(number):
    places = two_may_be_in_the_lounge(number).at(30).whereabouts.places
    assert places == pytest.approx(two_may_be_in_the_lounge("unknown").at(30).whereabouts.places)


def test_a_count_that_sticks_invents_nobody():
    story = Story(fitted(ALONE, heads=Sensor("lounge", Role.COUNT)))
    story.set(0, "heads", "1")
    story.busy(0, 20, "lounge", every=70)
    story.walk(20, "lounge", "hall", "bedroom")
    story.busy(21, 30, "bedroom", every=50)
    for minute in range(25, 300, 25):
        assert story.people(minute) == {"bedroom": 1}


def test_a_party_does_not_draw_in_a_resident_who_is_elsewhere():
    story = Story(fitted(FLAT, heads=Sensor("lounge", Role.COUNT)))
    story.engine.guest_mode = True
    story.settle()
    story.walk(10, "bedroom", "hall", "lounge")
    story.set(10.2, "heads", "1")
    story.arrive(12, "lounge")
    story.busy(10.3, 90, "lounge")
    story.busy(10, 90, "spare", every=300)
    for turn in range(25):
        story.set(12.3 + 3 * turn, "heads", "4345"[turn % 4])
    assert "lounge" not in {story.shown(minute)[1] for minute in range(16, 90, 5)}


def test_a_count_that_is_a_rooms_only_sensor_shows_movement_and_holds_a_sleeper():
    story = Story(fitted(ALONE, ["bedroom"], heads=Sensor("bedroom", Role.COUNT)))
    story.set(0, "heads", "0")
    story.busy(0, 20, "kitchen")
    story.walk(20, "kitchen", "hall")
    story.set(20.15, "heads", "1")
    story.set(300, "heads", "0")
    story.set(305, "heads", "1")
    assert {story.shown(minute) for minute in range(21, 300, 30)} == {("bedroom",)}
    assert story.at(306).household.last_active == story.time(305)


@pytest.mark.parametrize(
    ("state", "named"), [("1.0", True), ("manual:1", True), ("automated:1", False)]
)
def test_a_sign_matches_any_spelling_but_not_what_home_assistant_switched(state, named):
    story = one_goes_to_the_lounge(signed(COUPLE, Sign("lamp", "1", "lounge")))
    story.set(0, "lamp", "0")
    story.set(11, "lamp", state)
    assert (story.shown(20) == ("lounge", "kitchen")) is named


def test_a_restart_changes_nothing_of_what_signs_and_counts_say():
    home = fitted(signed(COUPLE, TABLET), heads=Sensor("lounge", Role.COUNT))
    story = one_goes_to_the_lounge(home)
    story.set(10.2, "heads", "1")
    saved = json.loads(json.dumps(story.at(15).dump()))
    restored = Engine(home, model(), story.time(15), saved)
    later = [change for change in story.changes() if story.time(15) < change.time <= story.time(25)]
    list(play(restored, later, story.time(25)))
    assert not restored.damage
    assert restored.whereabouts.places == pytest.approx(story.at(25).whereabouts.places)


@pytest.mark.parametrize(
    ("sign", "problem"),
    [
        (Sign("tablet", "on"), "neither an area nor an activity"),
        (Sign("tablet", "on", "attic"), "'attic', which is not under areas"),
        (Sign("tablet", "on", activity=Activity.AWAY), "being away"),
    ],
)
def test_a_sign_that_says_nothing_usable_is_refused(sign, problem):
    with pytest.raises(HomeError, match=problem):
        replace(FLAT, residents={"anna": ANNA, "ben": Resident(signs=(sign,))})
