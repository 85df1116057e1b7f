"""How well a timeline finds the own activities."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from multiresident_engine.recording.formats import Label

from .. import markdown
from .averages import ratio
from .scores import moments

if TYPE_CHECKING:
    from ..replay import Row


@dataclass(frozen=True)
class Found:
    """Counts of labelled moments."""

    true: int = 0
    shown: int = 0
    right: int = 0

    def __add__(self, other: Found) -> Found:
        return Found(self.true + other.true, self.shown + other.shown, self.right + other.right)

    @property
    def scores(self) -> tuple[float | None, float | None, float | None]:
        """Precision, recall and F1."""
        f1 = ratio(2 * self.right, self.true + self.shown) if self.true else None
        return ratio(self.right, self.shown), ratio(self.right, self.true), f1


def find_own(
    keys: Iterable[str], labels: Iterable[Label], timeline: Sequence[Row]
) -> dict[str, Found]:
    """Compare the activity sensors' states with every spell that has an activity."""
    found = dict.fromkeys(keys, Found())
    spells = [spell for spell in labels if spell.activity and spell.start < spell.end]
    for resident in {spell.resident for spell in spells} if found else ():
        rows = [row for row in timeline if row.resident == resident]
        times = np.array([row.time for row in rows])
        states = np.array(["", *(row.shown_state or "" for row in rows)])
        for spell in (each for each in spells if each.resident == resident):
            shown = states[np.searchsorted(times, moments(spell), side="right")]
            for key in found:
                hits, true = int((shown == key).sum()), spell.own == key
                found[key] += Found(true * len(shown), hits, true * hits)
    return found


def own_table(homes: Mapping[str, Mapping[str, Found]]) -> str | None:
    """Return the scores of each home's own activities, if any of them is labelled."""
    rows = [
        [home, key, *each.scores]
        for home, found in homes.items()
        for key, each in found.items()
        if each.true
    ]
    columns = ("home", "activity", "precision", "recall", "f1")
    return markdown.table("Own activities:", columns, rows) if rows else None
