"""What the shipped model makes of ordinary days, each drawn several times."""

from itertools import groupby
from random import Random

import pytest

from multiresident_engine.engine import Engine
from multiresident_engine.estimates import Correction
from multiresident_engine.home import Activity, Role, Sensor

from ..story import ALONE, Story, fitted, model

pytestmark = pytest.mark.parametrize("seed", range(4))


def shown(story, start, end, step=1 / 12):
    """Return Anna's activity at every step between two minutes."""
    minutes = (start + step * n for n in range(round((end - start) / step)))
    return [story.at(minute).estimates["anna"].shown_activity for minute in minutes]


def starts(activities):
    """Return them as triggers would fire."""
    return [activity for activity, _ in groupby(filter(None, activities))]


def sit(story, chance, start, end, room="lounge", pauses=(0.5, 6)):
    while (start := start + chance.uniform(*pauses)) < end:
        story.pulse(start, room)


def test_one_meal_with_errands_starts_cooking_once(seed):
    chance = Random(seed)
    story, minute = Story(ALONE, hold=chance.choice((15, 30, 60))), 20
    sit(story, chance, 0, 20)
    story.walk(20, "lounge", "hall", "kitchen")
    for room in chance.sample(("lounge", "bathroom", "bedroom"), 3):
        leaves = minute + chance.uniform(4, 7)
        back = leaves + chance.uniform(0.5, 1.9)
        story.busy(minute + 0.2, leaves, "kitchen", every=12)
        story.walk(leaves, "kitchen", "hall", room)
        story.busy(leaves + 0.2, back, room)
        story.walk(minute := back, room, "hall", "kitchen")
    story.busy(minute + 0.2, minute + 4, "kitchen", every=12)
    assert starts(shown(story, 23, minute + 4)) == [Activity.COOKING]


def test_fetching_things_from_the_kitchen_is_not_cooking(seed):
    chance = Random(seed)
    story = Story(ALONE, hold=chance.choice((15, 30, 60)))
    for minute in range(0, 90, 15):
        sit(story, chance, minute + 2, minute + 15)
        back = minute + 15 + chance.uniform(0.3, 1.5)
        story.walk(minute + 15, "lounge", "hall", "kitchen")
        story.busy(minute + 15.2, back, "kitchen", every=10)
        story.walk(back, "kitchen", "hall", "lounge")
    assert not {Activity.COOKING, Activity.HOUSEWORK} & set(shown(story, 10, 95))


def test_a_day_on_the_sofa_is_relaxing(seed):
    chance = Random(seed)
    home = fitted(ALONE, without=["lounge"], sofa=Sensor("lounge", Role.SEAT))
    story, doing = Story(home, start="2026-03-02T08:00"), []
    for minute in range(0, 13 * 60, 260):
        sits = minute + chance.uniform(10, 30)
        story.walk(minute, "hall", "kitchen")
        story.busy(minute + 0.2, sits, "kitchen")
        story.walk(sits, "kitchen", "hall")
        story.use(sits + 0.2, "sofa", seconds=(minute + 259.6 - sits) * 60)
        doing += shown(story, sits + 1, minute + 259, step=1)
    assert doing.count(Activity.RELAXING) > 0.85 * len(doing)


def test_a_still_evening_on_the_sofa_is_not_sleep(seed):
    story = Story(start="2026-03-02T21:00")
    story.settle()
    story.walk(10, "bedroom", "hall", "lounge")
    story.busy(10.2, 15, "lounge")
    sit(story, Random(seed), 15, 190, pauses=(1, 20))
    doing = shown(story, 15, 190, step=1)
    assert Activity.SLEEPING not in doing
    assert doing.count(Activity.RELAXING) > 0.85 * len(doing)


def test_a_trip_out_of_the_bedroom_ends_sleep_at_once(seed):
    story, up = Story(ALONE, start="2026-03-02T23:00"), Random(seed).uniform(120, 420)
    story.settle()
    story.busy(10, up, "bedroom", every=40 * 60)
    story.walk(up, "bedroom", "hall", "bathroom")
    assert shown(story, up - 1, up - 0.5, 0.5) == [Activity.SLEEPING]
    assert Activity.SLEEPING not in shown(story, up + 0.2, up + 0.5)


def test_a_user_who_moves_someone_ends_the_errand_too(seed):
    story, end = Story(ALONE), 10 + seed
    story.busy(0, end, "kitchen", every=12)
    assert story.at(end).estimates["anna"].activity is Activity.COOKING
    story.engine.correct(story.time(end), Correction("anna", "bathroom"))
    assert story.engine.estimates["anna"].activity is not Activity.COOKING


def test_a_correction_does_not_follow_them_to_bed(seed):
    story = Story(ALONE, start="2026-03-02T22:30")
    story.busy(0, 12, "lounge", every=50 + seed)
    story.walk(12, "lounge", "hall", "bedroom")
    story.busy(12.2, 14, "bedroom", every=15)
    story.at(10).correct(story.time(10), Correction("anna", None, Activity.RELAXING))
    assert story.at(35).estimates["anna"].activity is Activity.SLEEPING


def test_putting_the_names_right_leaves_each_room_its_activity(seed):
    story = Story()
    story.settle()
    story.walk(10, "spare", "hall", "lounge")
    story.busy(10.2, 40, "lounge", every=50 + seed)
    story.walk(12, "bedroom", "hall", "kitchen")
    story.busy(12.2, 40, "kitchen", every=12)
    engine = story.at(25)
    anna, ben = (estimate[:2] for estimate in engine.estimates.values())
    engine.correct(story.time(25), Correction("ben", "kitchen"))
    assert [estimate[:2] for estimate in engine.estimates.values()] == [ben, anna]
    assert not [each for each in engine.take_transitions() if each.resident is None]


def test_a_second_engine_hands_over_what_they_are_doing(seed):
    story = Story(ALONE, start="2026-03-02T23:00")
    story.settle()
    story.busy(10, 200, "bedroom", every=2400)
    past = story.at(180 + seed)
    engine = Engine(ALONE, model(), past.time)
    engine.adopt(past)
    assert engine.estimates["anna"].shown_activity is Activity.SLEEPING
