"""One damaged value in the saved state stops nothing, and costs as little as it can."""

import json
from functools import cache

import pytest

from multiresident_engine.engine import Engine
from multiresident_engine.storage.parts import Part, StateError

from .damage import HOME, at, carry_on, engine_time, paths, restored, saved, with_value
from .story import model

KEYS = {*HOME.sensors, *HOME.places, *HOME.residents}
ROW = 12  # a longer list is no row of fields, but holds one kind of value


@cache
def sample(part):
    """Return the path to one of each kind of value in a part."""
    state = saved()

    def kind(path):
        steps = []
        for depth, key in enumerate(path):
            parent = at(state, path[:depth])
            alike = isinstance(parent, list) and (len(parent) > ROW or isinstance(parent[0], list))
            steps.append(None if alike or key in KEYS or "/" in str(key) else key)
        return *steps, type(at(state, path))

    return list({kind(path): path for path in paths(state[part], (part,))}.values())


def told(engine):
    """Return what users are told from the two parts that nothing can bring back."""
    return {
        Part.CORRECTIONS: [record.id for record in engine.corrections],
        Part.TIMELINE: [s for s in engine.timeline("anna", 0, engine.time) if not s.correction],
    }


@pytest.mark.parametrize("part", Part)
def test_a_null_is_noticed_or_does_no_harm(part):
    whole, refused = told(restored(saved()).engine), False
    for path in sample(part):
        state = with_value(path, None)
        try:
            Engine(HOME, model(), engine_time(), {part: state[part]})
        except StateError:
            if refused:  # Any other that is refused leaves the same engine as the first.
                continue
            refused = True
        engine, damage = restored(state)
        assert damage.keys() <= {part}, path
        if part is not Part.CORRECTIONS:
            assert told(engine)[Part.CORRECTIONS] == whole[Part.CORRECTIONS], path
        elif len(path) > 2:
            assert len(engine.corrections) >= len(whole[part]) - 1, path
        if part in (Part.LEARNED, Part.PRESENT):
            assert told(engine) == whole, path
        if not damage and at(saved(), path) is not None:
            carry_on(engine)


def test_a_correction_outlasts_damage_to_what_it_teaches():
    whole = restored(saved()).engine
    engine, damage = restored(with_value((Part.CORRECTIONS, "records", -1, "inputs"), 7))

    assert (told(engine), list(damage)) == (told(whole), [Part.CORRECTIONS])
    assert whole.corrections[-1].inputs
    assert not engine.corrections[-1].inputs


@pytest.mark.parametrize("section", ["days", "snapshots", "last_active"])
def test_the_timeline_outlasts_damage_to_what_is_saved_with_it(section):
    engine, damage = restored(with_value((Part.TIMELINE, section), 7))
    assert (told(engine), list(damage)) == (told(restored(saved()).engine), [Part.TIMELINE])


def test_unknown_keys_are_ignored():
    state = saved()
    for each in [at(state, path) for path in paths(state) if path]:
        # In a table, such as one of sensors, an unknown key has a value like the others'.
        if isinstance(each, dict) and each:
            each["colour"] = json.loads(json.dumps(next(iter(each.values()))))
    (engine, damage), whole = restored(state), restored(saved()).engine

    assert not damage
    assert (told(engine), engine.estimates) == (told(whole), whole.estimates)
    carry_on(engine)
