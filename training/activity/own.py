"""Finding out how well the labels of a household's exports teach its own activities."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from typing import NamedTuple

from multiresident_engine.activity.model import Model
from multiresident_engine.home import Activity, Change
from multiresident_engine.recording.formats import Label

from ..recording import Recording
from ..replay import replay
from ..scoring.own import Found, find_own


class OwnResult(NamedTuple):
    """How one own activity fares."""

    refines: Activity
    spells: int
    """How many are labelled with it, on any day."""
    found: Found
    """On the held-out days."""


def validate_own(
    exports: Sequence[Recording], model: Model, held_out: date
) -> dict[str, OwnResult]:
    """Teach the device's engine with the labels before a day, and score it on the rest.

    The exports are those of `pool`. They are played as one history of the newest one's home.
    """
    home, labels = exports[-1].home, _latest(exports[-1].labels)
    labels = [s if s.own in home.activities else replace(s, own=None) for s in labels]
    early = [spell for spell in labels if home.local(spell.start).date() < held_out]
    late = [spell for spell in labels if home.local(spell.start).date() >= held_out]
    found = dict.fromkeys(home.activities, Found())
    if any(spell.own for spell in late):
        result = replay(home, _one_history(exports), model, labels=early)
        found = find_own(home.activities, late, result.timeline)
    return {
        key: OwnResult(own.refines, sum(spell.own == key for spell in labels), found[key])
        for key, own in home.activities.items()
    }


def _latest(labels: list[Label]) -> list[Label]:
    """Return each spell once, with the last word on it."""
    return list({(spell.resident, spell.start): spell for spell in labels}.values())


def _one_history(exports: Sequence[Recording]) -> list[Change]:
    home, changes = exports[-1].home, list[Change]()
    for export in exports:
        covered = changes[-1].time if changes else -1
        changes += [c for c in export.changes if c.time > covered and c.entity in home.entities]
    return changes
