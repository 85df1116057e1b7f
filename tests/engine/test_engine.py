"""Corrections, transitions, restarts and clocks."""

import gc
import json
from dataclasses import replace

import pytest

from multiresident_engine.engine import Engine
from multiresident_engine.estimates import Correction, Ground, Status, Subject
from multiresident_engine.home import DAY, HOUR, MINUTE, Activity, Change, Kind, Role, Sensor
from multiresident_engine.recording.playback import play
from multiresident_engine.restore import restore
from multiresident_engine.storage.parts import Part, StateError

from .story import COUPLE, FLAT, Story, fitted, model


def _apart(home=COUPLE):
    story = Story(home)
    story.busy(0, 60, "kitchen")
    story.busy(0, 60, "lounge")
    story.at(10)
    return story


def _restart(story, minute, home=None):
    saved = json.loads(json.dumps(story.engine.dump(), allow_nan=False))
    story.engine = Engine(home or story.home, model(), story.time(minute), saved)
    return story.engine


def _learned(engine):
    graph, traits, holds, habits = engine.knowledge
    return graph, [table.tolist() for table in traits], holds, habits.shares(19).tolist()


def test_a_correction_names_both_at_once():
    story = _apart()
    story.engine.correct(story.time(10), Correction("ben", area="kitchen"))
    assert story.shown(10) == story.shown(25) == ("lounge", "kitchen")
    assert Ground.CORRECTED in [reason.ground for reason in story.engine.explain("ben")]


def test_a_second_correction_does_not_undo_the_first():
    story = _apart()
    for resident in ("anna", "ben"):
        story.engine.correct(story.time(10), Correction(resident, area="bedroom"))
    assert story.shown(10) == story.shown(15) == ("bedroom", "bedroom")


def test_a_corrected_resident_can_walk_on():
    story = Story()
    story.settle()
    story.walk(13, "lounge", "hall", "kitchen")
    story.at(11).correct(story.time(11), Correction("anna", area="lounge"))
    assert story.shown(12.5)[0] == "lounge"
    assert story.shown(13.3)[0] == "kitchen"


def test_correcting_only_the_activity_moves_them_to_where_it_can_happen():
    story = _apart()
    story.engine.correct(story.time(10), Correction("anna", activity=Activity.BATHING))
    anna = story.engine.estimates["anna"]
    assert (anna.shown_area, anna.shown_activity) == ("bathroom", Activity.BATHING)


def test_correcting_the_past_shows_in_the_timeline_and_leaves_the_present():
    story = Story()
    story.settle()
    span = (story.time(3), story.time(6))
    story.at(10).correct(story.time(10), Correction("anna", "lounge", Activity.WORKING, span))
    spells = story.engine.timeline("anna", story.time(2), story.time(10))
    assert [(s.start, s.end) for s in spells if s.area != "bedroom"] == [span]
    assert story.shown(10)[0] == "bedroom"
    (kept,) = _restart(story, 600).corrections
    assert (kept.area, kept.activity, kept.span) == ("lounge", Activity.WORKING, span)


def test_swapping_exchanges_two_residents():
    story = _apart()
    story.engine.correct(story.time(10), Correction("ben", area="kitchen"))
    story.engine.swap(story.time(10), "anna", "ben")
    assert story.shown(12) == ("kitchen", "lounge")


def test_anyone_enters_an_area_while_the_names_are_unknown():
    story = _apart()
    story.walk(60, "kitchen", "hall", "bathroom")
    story.busy(60.2, 65, "bathroom")
    story.busy(60, 65, "lounge")
    story.at(59)
    story.transitions.clear()
    story.at(64)
    moves = [t for t in story.transitions if t.subject is Subject.AREA]
    assert {t.resident for t in moves} == {None}
    assert [t.after for t in moves if t.after][-1] == ("bathroom",)


def test_a_bridge_restart_changes_nothing():
    plain, restarted = _apart(FLAT), _apart(FLAT)
    for sensor in FLAT.sensors:
        restarted.set(20, sensor, "unavailable")
        restarted.set(20.15, sensor, "on" if sensor in ("kitchen", "lounge") else "off")
    assert restarted.at(30).dump() == plain.at(30).dump()


def test_a_flapping_sensor_is_one_long_detection():
    story = Story()
    story.settle()
    engine, detections = story.at(10), 0
    for tenth in range(36_000):
        change = Change(story.time(11) + tenth * 100, "spare", "off" if tenth % 2 else "on")
        detections += engine.observe(change) is not None
    assert detections < 6
    assert len(engine.timeline("ben", story.time(11), story.time(71))) < 10


def test_a_short_restart_keeps_everyone_in_place_and_fires_nothing():
    story = Story(start="2026-03-02T23:00")
    story.settle()
    before = story.at(180).estimates
    engine = _restart(story, 182)
    for step, sensor in enumerate(FLAT.sensors):
        engine.observe(Change(story.time(182), sensor, "unavailable"))
        story.set(182.1 + step / 7, sensor, "off")
    story.transitions.clear()
    assert story.shown(190) == ("bedroom", "spare")
    assert [e.shown_activity for e in engine.estimates.values()] == [
        e.shown_activity for e in before.values()
    ]
    assert story.transitions == []


@pytest.mark.parametrize("later", [0, 1])
def test_a_restart_as_a_new_hold_is_taken_up_changes_nothing(later):
    story = Story(hold=45)
    story.walk(1, "bedroom", "hall", "kitchen")
    first_fall = next(change for change in story.changes() if change.state == "off")
    before = [change for change in story.changes() if change.time <= first_fall.time]
    after, time = story.changes()[len(before) :], first_fall.time + later
    list(play(story.engine, before, time))
    restarted = Engine(FLAT, model(), time, json.loads(json.dumps(story.engine.dump())))
    assert restarted.knowledge.holds == story.engine.knowledge.holds
    for engine in (story.engine, restarted):
        list(play(engine, after, story.time(3)))
    assert restarted.whereabouts.places == pytest.approx(story.engine.whereabouts.places, abs=1e-4)


def test_after_hours_off_positions_are_unknown_but_learning_is_kept():
    story = Story()
    story.settle()
    for minute in range(12, 40, 4):
        story.walk(minute, "bedroom", "hall", "kitchen", "hall", "bedroom")
    learned = _learned(story.at(60))
    assert learned != _learned(Story().engine)
    engine = _restart(story, 540)
    assert [e.shown_area for e in engine.estimates.values()] == [None, None]
    assert _learned(engine) == learned
    assert engine.timeline("anna", story.time(100), story.time(500))[0].area is None


def test_a_changed_home_keeps_what_remains():
    story = Story()
    story.settle()
    story.at(10)
    home = fitted(FLAT, without=("lounge",), sofa=Sensor("hall", Role.SEAT))
    areas = {"study": Kind.OFFICE} | {a: k for a, k in FLAT.areas.items() if a != "lounge"}
    residents = {"ben": FLAT.residents["ben"]}
    home = replace(home, areas=areas, residents=residents, neighbours=())
    assert _restart(story, 10.5, home).estimates["ben"].shown_area == "spare"


def test_a_snapshot_of_a_busy_week_sets_off_no_garbage_collection():
    story = Story()
    for minute in range(0, 7 * 24 * 60, 15):
        story.walk(minute, "bedroom", "hall", "kitchen")
        story.walk(minute + 7, "kitchen", "hall", "bedroom")
    engine = story.at(7 * 24 * 60)
    gc.collect()
    before = gc.get_stats()
    saved = engine.dump()
    assert gc.get_stats() == before
    assert len(json.dumps(saved)) > 200_000


@pytest.mark.parametrize("part", Part)
def test_a_damaged_part_is_named_and_costs_no_other(part):
    story = Story()
    story.settle()
    story.at(20).correct(story.time(20), Correction("anna", "lounge"))
    saved = story.engine.dump() | {part: {"time": "yesterday"}}
    with pytest.raises(StateError, match=f"{part} is damaged"):
        Engine(FLAT, model(), story.time(20), saved)

    engine, damage = restore(FLAT, model(), story.time(20), saved)

    assert list(damage) == [part]
    assert bool(engine.corrections) == (part is not Part.CORRECTIONS)
    assert bool(engine.timeline("ben", 0, story.time(20))) == (part is not Part.TIMELINE)
    assert bool(engine.estimates["anna"].shown_area) == (part is not Part.PRESENT)


@pytest.mark.parametrize("jump", [-HOUR, -3000 * DAY, 3000 * DAY])
def test_a_jump_of_the_clock_moves_nobody(jump):
    story = Story()
    story.settle()
    engine, now = story.at(10), story.time(10) + jump
    engine.advance(now)
    assert now < engine.wake <= now + MINUTE
    assert [e.shown_area for e in engine.estimates.values()] == ["bedroom", "spare"]
    for step, sensor in enumerate(("spare", "hall", "kitchen")):
        engine.observe(Change(now + MINUTE + 4000 * step, sensor, "on"))
    assert engine.estimates["ben"].shown_area == "kitchen"


def test_a_failed_job_degrades_the_status_until_one_succeeds():
    story = Story()
    story.at(1).job_failed()
    assert story.engine.household.status is Status.DEGRADED
    assert _restart(story, 2).household.status is Status.DEGRADED
    assert story.at(16).household.status is Status.LEARNING


def test_a_second_engine_hands_over_what_it_learned_and_where_everyone_is():
    past = Story()
    past.settle()
    live = Engine(FLAT, model(), past.time(10))
    live.adopt(past.at(10))
    assert [e.shown_area for e in live.estimates.values()] == ["bedroom", "spare"]
    assert live.timeline("ben", past.time(5), past.time(6))[0].area == "spare"
    assert live.take_transitions() == []


def test_a_swap_stands_when_a_second_engine_hands_over():
    live, past = _apart().engine, _apart().engine
    before = [estimate.area for estimate in live.estimates.values()]
    live.swap(live.time, "anna", "ben")
    live.adopt(past)
    assert [estimate.area for estimate in live.estimates.values()] == before[::-1] != before


def test_an_engine_that_has_seen_more_keeps_what_it_learned():
    long, short = Story(), Story()
    learned = long.at(60).dump(Part.LEARNED)
    long.engine.adopt(short.at(10))
    assert long.engine.dump(Part.LEARNED) == learned


def test_anyone_enters_an_area_while_another_resident_is_unplaced():
    story = Story()
    story.busy(0, 10, "bedroom", every=50)
    story.walk(11, "bedroom", "hall", "kitchen")
    story.busy(11.3, 15, "kitchen")
    story.at(14)
    assert ("kitchen",) in [t.after for t in story.transitions if t.resident is None]


def test_a_silent_start_sends_nobody_out_and_fires_nothing():
    story = Story(start="2026-03-03T02:00")
    assert {story.at(minute).household.people_home for minute in range(0, 240, 10)} == {2}
    assert story.transitions == []


def test_a_leap_of_two_hours_leaves_sleepers_in_bed_and_tells_of_nothing():
    story = Story(start="2026-03-02T23:00")
    story.settle()
    engine = story.at(30)
    engine.advance(story.time(150.5))
    assert [each.shown_area for each in engine.estimates.values()] == ["bedroom", "spare"]
    assert (engine.time, engine.wake) == (story.time(150.5), story.time(151))
    assert engine.take_transitions() == []


def test_hours_that_pass_in_one_call_make_no_sensor_stuck():
    story = Story()
    story.settle()
    engine = story.at(10)
    engine.observe(Change(story.time(10), "kitchen", "on"))
    engine.advance(story.time(10 * 60))
    assert not engine.household.faults


def test_first_states_are_no_movement_when_the_clock_is_behind_the_saved_state():
    story = Story()
    story.settle()
    story.at(10)
    engine = _restart(story, -600)
    assert engine.observe(Change(story.time(-600), "kitchen", "on")) is None
    assert engine.take_transitions() == []


def test_hours_that_pass_in_one_call_fire_nothing():
    story = Story()
    story.settle()
    story.at(10).advance(story.time(20 * 60))
    assert all(t.time >= story.time(19 * 60) for t in story.engine.take_transitions())
