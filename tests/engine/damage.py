"""A saved state with something in every section, and every way of damaging one value in it."""

import json
from dataclasses import replace
from functools import cache

from multiresident_engine.estimates import Correction
from multiresident_engine.home import MINUTE, Activity, Change, OwnActivity, Role, Sensor, Sign
from multiresident_engine.recording.playback import play
from multiresident_engine.restore import restore

from .story import PHONES, Story, fitted, model

HOME = replace(
    fitted(
        PHONES,
        bed=Sensor("bedroom", Role.BED),
        radar=Sensor("lounge", Role.PRESENCE),
        targets=Sensor("lounge", Role.COUNT),
        door=Sensor("bathroom", Role.DOOR),
        damp=Sensor("bathroom", Role.SHOWER, rise=8),
        hob=Sensor("kitchen", Role.STOVE, above=30),
    ),
    residents={
        "anna": replace(
            PHONES.residents["anna"],
            tracker="tag",
            signs=(Sign("charger", "on", "bedroom", Activity.SLEEPING),),
        ),
        "ben": PHONES.residents["ben"],
    },
    vacuums=("robot",),
    activities={"gaming": OwnActivity(Activity.RELAXING, (Sign("console", "on", "lounge"),))},
)


def _round(story, minute):
    """Anna goes through the flat and uses everything in it, in ten minutes."""
    story.walk(minute, "bedroom", "hall", "kitchen", "hall", "bathroom", "hall", "lounge")
    story.busy(minute + 1, minute + 8, "lounge", every=50)
    story.busy(minute, minute + 10, "spare", every=70)
    story.walk(minute + 9, "lounge", "hall", "bedroom")
    for entity, start, end, on, off in (
        ("bed", 9.3, 10, "on", "off"),
        ("charger", 9.4, 10, "on", "off"),
        ("hob", 0.15, 0.2, "900", "0"),
        ("door", 0.25, 0.3, "on", "off"),
        ("damp", 0.26, 5, "70", "50"),
        ("radar", 0.4, 9.2, "on", "off"),
        ("targets", 0.4, 9.1, "1", "0"),
        ("console", 1, 8, "on", "off"),
        ("tag", 1, 9.5, "lounge", "bedroom"),
        ("robot", 2, 3, "cleaning", "docked"),
    ):
        story.set(minute + start, entity, on)
        story.set(minute + end, entity, off)


def use(engine):
    """Make a correction of each kind, and take two back."""
    time = engine.time
    span = time - 25 * MINUTE, time - 5 * MINUTE
    engine.correct(time, Correction("ben", "kitchen"))
    engine.advance(time := time + MINUTE)
    engine.undo(time, engine.corrections[-1].id)
    engine.swap(time, "anna", "ben", span)
    engine.swap(time, "anna", "ben")
    engine.undo(time, engine.corrections[-1].id)
    engine.correct(time, Correction("ben", None, Activity.RELAXING, span, "gaming"))
    engine.correct(time, Correction("anna", "lounge", Activity.WORKING))


@cache
def _lived():
    """Return the state just after a midnight, its time, and the changes that come next."""
    story = Story(HOME, start="2026-03-02T23:00")
    for key in HOME.residents:
        story.set(0, f"person.{key}", "home")
    for minute in range(0, 90, 10):
        _round(story, minute)
    story.set(70, "front_door", "unavailable")
    use(story.at(72))
    engine = story.at(75.5)
    return (
        json.dumps(engine.dump()),
        engine.time,
        [c for c in story.changes() if c.time > engine.time],
    )


def saved():
    return json.loads(_lived()[0])


def engine_time():
    return _lived()[1]


def restored(state):
    return restore(HOME, model(), engine_time(), state)


def carry_on(engine):
    """Do all that can be done with an engine, and check that what it saves can be read."""
    changes = [*_lived()[2], Change(_lived()[2][-1].time, "person.ben", "not_home")]
    for _ in play(engine, changes):
        pass
    for record in engine.corrections:
        engine.undo(engine.time, record.id)
    use(engine)
    for key in HOME.residents:
        assert engine.explain(key)
        assert engine.timeline(key, 0, engine.time)
        engine.explain_activity(key)
    assert engine.days.today().keys() == HOME.residents.keys()
    assert engine.advice()
    state = json.loads(json.dumps(engine.dump(), allow_nan=False))
    assert not restore(HOME, model(), engine.time, state).damage


def paths(data, path=()):
    """Yield the path to each value."""
    yield path
    if isinstance(data, dict | list):
        for key in data if isinstance(data, dict) else range(len(data)):
            yield from paths(data[key], (*path, key))


def at(data, path):
    for key in path:
        data = data[key]
    return data


def with_value(path, value):
    """Return the saved state with one value set."""
    state = saved()
    at(state, path[:-1])[path[-1]] = value
    return state
