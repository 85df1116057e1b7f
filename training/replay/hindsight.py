"""The timeline as `get_timeline` has it a day later, with the best guesses behind it."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import groupby
from operator import attrgetter, itemgetter
from typing import NamedTuple

import numpy as np
from scipy.optimize import linear_sum_assignment

from multiresident_engine.engine import Engine
from multiresident_engine.estimates import Spell
from multiresident_engine.home import DAY, Activity
from multiresident_engine.reporting.reporter import CONFIDENCE_STEP
from multiresident_engine.tracking.ancestry import Generation

from .rows import Row


class _Smoothed(NamedTuple):
    time: int
    chances: Sequence[list[float]]
    """(residents, places)"""


class Hindsight:
    """Copies each day's spells out of an engine, which keeps only the latest weeks."""

    def __init__(self, engine: Engine) -> None:
        self._engine, self._until = engine, engine.time
        self._spells: dict[str, list[Spell]] = {key: [] for key in engine.home.residents}
        self._smoothed = [_Smoothed(engine.time, engine.whereabouts.places.tolist())]
        engine.smoother.on_smoothed = self._note

    def watch(self) -> None:
        """Copy what has been over for a day, once there is a day of it."""
        if self._engine.time - self._until >= 2 * DAY:
            self._copy(self._engine.time - DAY)

    def rows(self, live: Sequence[Row]) -> list[Row]:
        """Return the whole timeline. An activity that is unknown is guessed as it was `live`."""
        self._copy(self._engine.time + 1)
        guesses = [(time, chances, _best_places(chances)) for time, chances in self._smoothed]
        rows = []
        for index, (key, spells) in enumerate(self._spells.items()):
            merged = _merged(
                {time: (chances[index], best[index]) for time, chances, best in guesses},
                {spell.start: spell for spell in spells},
                {row.time: row for row in live if row.resident == key},
            )
            own = (self._row(*each) for each in merged)
            rows += [next(alike) for _, alike in groupby(own, itemgetter(slice(1, None)))]
        return sorted(rows, key=attrgetter("time"))

    def _note(self, generations: Sequence[Generation]) -> None:
        del self._smoothed[bisect_left(self._smoothed, generations[0].time, key=itemgetter(0)) :]
        self._smoothed += [_Smoothed(each.time, each.chances) for each in generations]

    def _copy(self, until: int) -> None:
        for key, spells in self._spells.items():
            spells += self._engine.timeline(key, self._until, until)
        self._until = until

    def _row(self, time: int, guess: tuple[list[float], int], spell: Spell, live: Row) -> Row:
        (chances, best), places = guess, self._engine.home.places
        area = spell.area or places[best]
        chance = self._engine.smoother.calibrated(chances[places.index(area)])
        confidence = round(round(chance / CONFIDENCE_STEP) * CONFIDENCE_STEP, 2)
        activity, own = (live.activity, live.own) if area == live.area else (Activity.OTHER, None)
        if spell.activity:
            activity, own = spell.activity, spell.own
        return Row(time, live.resident, area, activity, confidence, spell.area, spell.activity, own)


def _best_places(chances: Sequence[list[float]]) -> list[int]:
    """Return a place for each resident: first the places by the expected counts, then the names."""
    table, places = np.array(chances), []
    wanting = table.sum(axis=0)
    for _ in table:
        places.append(place := int(wanting.argmax()))
        wanting[place] -= 1
    return [places[index] for index in linear_sum_assignment(table[:, places], maximize=True)[1]]


def _merged[G](
    guesses: dict[int, G], spells: dict[int, Spell], live: dict[int, Row]
) -> Iterator[tuple[int, G, Spell, Row]]:
    """Yield each time at which any of the three changes, with the latest of each."""
    guess, spell, row = guesses[min(guesses)], Spell(0, 0, None, None), live[min(live)]
    for time in sorted({*guesses, *spells, *live}):
        guess, spell, row = guesses.get(time, guess), spells.get(time, spell), live.get(time, row)
        yield time, guess, spell, row
