"""Replay never looks ahead."""

from itertools import pairwise

import pytest

from multiresident_engine.home import Activity
from multiresident_training.recording import Label
from multiresident_training.replay import replay


@pytest.mark.parametrize("share", [0.1, 0.7])
def test_a_history_cut_short_gives_the_same_up_to_the_cut(recording, whole, share):
    cut = recording.changes[int(len(recording.changes) * share)].time
    short = replay(recording.home, [c for c in recording.changes if c.time <= cut])
    assert len(short.timeline) > 2
    assert short.timeline == [row for row in whole.timeline if row.time <= cut]
    assert short.events == [event for event in whole.events if event.time <= cut]


def test_the_timeline_has_a_row_in_order_for_each_change_and_no_other(recording, whole):
    assert [row.time for row in whole.timeline] == sorted(row.time for row in whole.timeline)
    for resident, estimate in whole.engine.estimates.items():
        rows = [row for row in whole.timeline if row.resident == resident]
        assert rows[0].time == recording.changes[0].time
        assert (rows[-1].area, rows[-1].activity) == (estimate.area, estimate.activity)
        assert all(one[1:] != other[1:] for one, other in pairwise(rows))


def test_every_on_is_an_event(recording, whole):
    ons = [(change.time, change.entity) for change in recording.changes if change.state == "on"]
    assert [event[:2] for event in whole.events] == ons
    assert {event.resident for event in whole.events} >= set(recording.home.residents)


def test_a_correction_is_given_only_once_its_spell_has_ended(recording, whole):
    meal = next(spell for spell in recording.labels if spell.activity is Activity.EATING)
    blank = Label(meal.resident, meal.start, meal.end, None, None)
    future = Label(meal.resident, whole.end, whole.end + 1, "kitchen", None)
    taught = replay(recording.home, recording.changes, corrections=[future, blank, meal])
    assert taught.corrected == 1
    (given,) = taught.engine.corrections
    assert (given.area, given.activity) == (meal.area, meal.activity)
    assert given.span == (meal.start, meal.end)
    before = [row for row in whole.timeline if row.time < meal.end]
    assert [row for row in taught.timeline if row.time < meal.end] == before
