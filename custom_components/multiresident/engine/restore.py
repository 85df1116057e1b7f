"""Makes an engine from as much of the saved state as is sound."""

import json
from typing import Any, NamedTuple

from .activity.model import Model
from .engine import Engine
from .home import MINUTE, SECOND, Change, Home
from .recording.playback import play
from .storage.parts import Part, Saved, StateError, reading

TRIAL = 15 * MINUTE  # long enough for every periodic task, and for a new home's first job
TRIAL_STEP = 2 * SECOND  # between one sensor's change and the next


class Restored(NamedTuple):
    """An engine, and what was wrong with each part that it lacks in whole or in part."""

    engine: Engine
    damage: dict[Part, Exception]


def restore(home: Home, model: Model, now: int, saved: Saved) -> Restored:
    """Return an engine without the parts that cannot be read."""
    sound: dict[Part, Any] = dict(saved)
    damage: dict[Part, Exception] = {}
    while True:
        try:
            engine = Engine(home, model, now, sound)
            for part in (Part.LEARNED, Part.PRESENT):
                # numpy takes a null for NaN, which would spread without anything being raised.
                if part in sound:
                    with reading(part, sound):
                        json.dumps(engine.dump(part), allow_nan=False)
        except StateError as error:
            damage[error.part] = error
            del sound[error.part]
        else:
            return Restored(engine, damage | engine.damage)


def recover(home: Home, model: Model, now: int, saved: Saved) -> Restored:
    """Return an engine to replace one that keeps failing, with positions unknown.

    What was learned is left out only if a trial fails with it and passes without it.
    """
    sound = {part: saved[part] for part in saved.keys() - {Part.PRESENT}}
    unlearned = {part: sound[part] for part in sound.keys() - {Part.LEARNED}}
    if (error := _trial(home, model, now, sound)) and not _trial(home, model, now, unlearned):
        engine, damage = restore(home, model, now, unlearned)
        return Restored(engine, damage | {Part.LEARNED: error})
    return restore(home, model, now, sound)


def _trial(home: Home, model: Model, now: int, saved: Saved) -> Exception | None:
    """Fire every sensor at an engine that is then thrown away, and return what it raised."""
    steps = [(key, state) for key in home.sensors for state in ("on", "off")] * 2
    changes = [Change(now + n * TRIAL_STEP, *step) for n, step in enumerate(steps, 1)]
    try:
        engine = Engine(home, model, now, saved)
        for _ in play(engine, changes, changes[-1].time + TRIAL):
            pass
        engine.dump()
    except Exception as error:
        return error
    return None
