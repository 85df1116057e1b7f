"""What holds for any home and any stream of changes."""

import json
from dataclasses import replace
from itertools import pairwise

import numpy as np
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from multiresident_engine.engine import STALE_AFTER, Engine
from multiresident_engine.estimates import Correction
from multiresident_engine.home import (
    DAY,
    HOUR,
    MINUTE,
    Activity,
    Change,
    Home,
    Kind,
    OwnActivity,
    Resident,
    Role,
    Sensor,
)
from multiresident_engine.recording.playback import play
from multiresident_engine.restore import restore

from .story import model

START = 1_774_740_000_000  # a few hours before the clocks go forward in Berlin
GAPS = (0, 1, 300, 2000, 7000, 40_000, 3 * MINUTE, 17 * MINUTE)
STATES = ("on", "on", "off", "off", "unavailable", "home", "not_home", "cleaning", "a0", "12", "90")

# Shrinking a history takes minutes and tells little.
seeded = settings(derandomize=True, deadline=None, max_examples=20, phases=[Phase.generate])


@st.composite
def homes(draw):
    kinds = draw(st.lists(st.sampled_from(Kind), min_size=1, max_size=5))
    areas = {f"a{n}": kind for n, kind in enumerate(kinds)}
    area, level = st.sampled_from(list(areas)), st.sampled_from([None, None, None, 20.0])
    role = st.just(Role.MOTION) | st.sampled_from(Role)
    fitted = draw(st.lists(st.builds(Sensor, area, role, level, level), min_size=1, max_size=10))
    sensors = {f"s{n}": sensor for n, sensor in enumerate(fitted)}
    resident = st.builds(
        Resident,
        areas=st.lists(area, max_size=1).map(tuple),
        sensors=st.lists(st.sampled_from(list(sensors)), max_size=1).map(tuple),
        person=st.sampled_from([None, "p0", "p1"]),
        tracker=st.sampled_from([None, "tag"]),
        never_alone=st.booleans(),
    )
    first, *others = draw(st.lists(resident, min_size=1, max_size=4))
    return Home(
        time_zone="Europe/Berlin",
        residents={f"r{n}": r for n, r in enumerate([replace(first, never_alone=False), *others])},
        areas=areas,
        sensors=sensors,
        neighbours=tuple(draw(st.lists(st.tuples(area, area), max_size=4))),
        pets=draw(st.booleans()),
        vacuums=("robot",),
        activities=draw(st.sampled_from([{}, {"gaming": OwnActivity(Activity.RELAXING)}])),
    )


@st.composite
def histories(draw, gaps=GAPS):
    """Draw a home, and what happens in it: changes, and now and then a correction."""
    home, random, time, events = draw(homes()), draw(st.randoms(use_true_random=True)), START, []
    for _ in range(120):
        time += random.choice(gaps)
        if random.random() < 0.04:
            span = random.choice([None, (time - HOUR, time - MINUTE)])
            area, activity = random.choice([*home.places, None]), random.choice(list(Activity))
            resident = random.choice(list(home.residents))
            events.append((time, Correction(resident, area, activity, span)))
        else:
            entity = random.choice([*sorted(home.entities), "stranger"])
            events.append((time, Change(time, entity, random.choice(STATES))))
    return home, events


def _said(engine, events):
    said = []
    for time, event in events:
        if isinstance(event, Change):
            steps = play(engine, [event])
            said += [(engine.time, mover, engine.estimates, engine.household) for _, mover in steps]
        else:
            said += [(engine.time, engine.estimates) for _ in play(engine, [], time)]
            engine.correct(time, event)
    return said


def _saved(engine):
    return json.loads(json.dumps(engine.dump(), allow_nan=False))


@seeded
@given(histories(gaps=(*GAPS * 3, -500, -HOUR, -400 * DAY, 400 * DAY)))
def test_probabilities_are_sound_whatever_happens_and_whatever_the_clock_does(history):
    home, events = history
    engine = Engine(home, model(), START)
    for time, event in events:
        engine.observe(event) if isinstance(event, Change) else engine.correct(time, event)
        if job := engine.take_job():
            engine.learn(job())
        for chances in (engine.whereabouts.places, engine.recognizer.probabilities):
            assert (chances >= 0).all()
            assert np.allclose(chances.sum(axis=1), 1)
        household = engine.household
        assert 0 <= household.people_home <= len(home.residents)
        assert (
            sum(household.people.values()) <= len(home.residents) + household.unexplained_presence
        )
        assert engine.time < engine.wake <= engine.time + MINUTE
    assert all(engine.explain(resident) for resident in home.residents)
    restored = Engine(home, model(), engine.time, _saved(engine))
    assert restored.corrections == engine.corrections
    assert len(engine.corrections) == sum(isinstance(event, Correction) for _, event in events)
    assert not restored.damage
    for resident in home.residents:
        spells = engine.timeline(resident, 0, engine.time)
        assert restored.timeline(resident, 0, engine.time) == spells
        assert all(a.start < a.end == b.start for a, b in pairwise(spells))


@seeded
@given(histories(), st.integers(0, 119), st.sampled_from([False, False, True]))
def test_saving_and_restoring_at_any_moment_changes_nothing_later(history, cut, guest_mode):
    home, events = history
    engine = Engine(home, model(), START)
    engine.guest_mode = guest_mode
    _said(engine, events[:cut])
    restored = Engine(home, model(), engine.time, _saved(engine))
    assert _said(restored, events[cut:]) == _said(engine, events[cut:])


@seeded
@given(histories(), homes())
def test_state_opens_in_any_other_home(history, other):
    home, events = history
    engine = Engine(home, model(), START)
    _said(engine, events[:60])
    moved = Engine(other, model(), engine.time + MINUTE, _saved(engine))
    _said(moved, [event for event in events[60:] if isinstance(event[1], Change)])
    assert all(estimate.area in other.places for estimate in moved.estimates.values())


@settings(seeded, max_examples=15)
@given(histories())
def test_extra_calls_change_nothing(history):
    home, events = history
    left_alone, pestered = (Engine(home, model(), START) for _ in range(2))
    for time, event in events:
        if isinstance(event, Change):
            for engine in (left_alone, pestered):
                while time - engine.time > engine.longest_step:
                    engine.advance(engine.time + engine.longest_step)
            pestered.advance((pestered.time + time) // 2)
            assert pestered.observe(event) == left_alone.observe(event)
    assert pestered.dump() == left_alone.dump()


class Life:
    """An engine to which anything happens, and a separate account of what it must then say."""

    def __init__(self, homes, random):
        self.homes, self.random = homes, random
        self.engine = Engine(homes[0], model(), START)
        self.said = {}
        """By id: the corrections that stand, each with the residents and area that it names."""
        self.watched = 0

    def step(self):
        steps = (self.changes, self.correct, self.undo, self.regret)
        rarer = (self.restart, self.reconfigure, self.wrong_clock)
        self.random.choice([*steps * 2, *rarer])()
        self.check()

    def wait(self, gap):
        self.watched += gap
        for _ in play(self.engine, [], self.engine.time + gap):
            pass

    def changes(self):
        for _ in range(8):
            self.wait(self.random.choice(GAPS[:-1]))
            entity = self.random.choice(sorted(self.engine.home.entities))
            self.engine.observe(Change(self.engine.time, entity, self.random.choice(STATES)))

    def correct(self, past=None):
        engine, choice, time = self.engine, self.random.choice, self.engine.time
        span = time - choice([5, 20, 90]) * MINUTE, time - choice([0, 1, 4]) * MINUTE
        span = span if (choice([True, False]) if past is None else past) else None
        one, other = (choice(list(engine.home.residents)) for _ in range(2))
        if one != other and choice([True, False]):
            engine.swap(time, one, other, span)
            self.said[engine.corrections[-1].id] = {one, other}, None
            return
        area = choice([*engine.home.areas, None])
        activity, own = engine.home.resolve(choice(engine.home.activity_keys[1:]))
        engine.correct(time, Correction(one, area, activity, span, own))
        self.said[engine.corrections[-1].id] = {one}, area
        if span:
            spells = engine.timeline(one, *span)
            assert {(s.activity, s.own) for s in spells} == {(activity, own)}
            assert not area or {s.area for s in spells} == {area}

    def undo(self):
        if records := self.engine.corrections:
            key = self.random.choice(records).id
            assert self.engine.undo(self.engine.time, key)
            assert not self.engine.undo(self.engine.time, key)
            del self.said[key]

    def regret(self):
        """A correction of the past that is undone leaves no trace."""
        before = self.timelines()
        self.correct(past=True)
        self.engine.undo(self.engine.time, self.said.popitem()[0])
        assert self.timelines() == before

    def start(self, home, time):
        self.engine, damage = restore(home, model(), time, _saved(self.engine))
        assert not damage

    def restart(self):
        old, pause = self.engine, self.random.choice([0, MINUTE, 2 * HOUR, 3 * DAY])
        self.watched += pause if pause <= STALE_AFTER else 0
        before = self.timelines()
        self.start(old.home, old.time + pause)
        assert self.engine.corrections == old.corrections
        assert self.timelines(old.time) == before

    def reconfigure(self):
        self.start(home := self.random.choice(self.homes), self.engine.time)
        # What was said of a resident goes with them, but a swap can outlast one of its two.
        self.said = {key: own for key, own in self.said.items() if own[0] & home.residents.keys()}

    def wrong_clock(self):
        """It goes wrong and is set right, each either while running or while stopped."""

        def set_clock(step):
            if self.random.choice([True, False]):
                self.start(self.engine.home, self.engine.time + step)
            else:
                self.engine.advance(self.engine.time + step)

        self.wait(MINUTE)
        time, before, made = self.engine.time, self.timelines(), self.engine.corrections
        set_clock(error := self.random.choice([-3000, -7, 7, 3000]) * DAY)
        for _ in range(self.random.choice([1, 2])):
            set_clock(0)
            self.changes()
            self.wait(MINUTE)
            self.correct(past=False)
        set_clock(-error)
        assert self.timelines(time) == before
        assert self.engine.corrections[: len(made)] == made
        assert all(time < r.time <= self.engine.time for r in self.engine.corrections[len(made) :])

    def timelines(self, until=None):
        """Return each resident's known spells."""
        spells = {
            key: self.engine.timeline(key, 0, until or self.engine.time)
            for key in self.engine.home.residents
        }
        return {key: [s for s in own if s.area or s.activity] for key, own in spells.items()}

    def check(self):
        engine, home = self.engine, self.engine.home
        shown = [record.id for record in engine.corrections]
        assert shown == [key for key in self.said if key in shown]
        for key, (residents, area) in self.said.items():
            if len(residents) == 1:
                assert (key in shown) == (area in (None, *home.areas))
        assert np.allclose(engine.whereabouts.places.sum(axis=1), 1)
        assert (engine.household.last_active or 0) <= engine.time
        for key, spells in self.timelines().items():
            assert engine.estimates[key].area in home.places
            assert all(a.start < a.end <= b.start for a, b in pairwise(spells))
            assert sum(s.end - s.start for s in spells if not s.correction) <= self.watched
            assert engine.days.today()[key].midnight <= engine.time


@settings(seeded, max_examples=12)
@given(st.lists(homes(), min_size=2, max_size=2), st.randoms(use_true_random=True))
def test_nothing_is_lost_or_invented_in_any_mix_of_what_can_happen(homes, random):
    life = Life(homes, random)
    for _ in range(40):
        life.step()
