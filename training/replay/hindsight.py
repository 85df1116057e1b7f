"""The timeline as `get_timeline` has it a day later."""

from collections.abc import Iterator, Sequence
from heapq import merge
from itertools import groupby
from operator import attrgetter

from multiresident_engine.engine import Engine
from multiresident_engine.estimates import Spell
from multiresident_engine.home import DAY, Activity
from multiresident_engine.reporting.reporter import SHOW_FROM

from .rows import Row


class Hindsight:
    """Copies each day's spells out of an engine, which keeps only the latest weeks."""

    def __init__(self, engine: Engine) -> None:
        self._engine, self._until = engine, engine.time
        self._spells: dict[str, list[Spell]] = {key: [] for key in engine.home.residents}

    def watch(self) -> None:
        """Copy what has been over for a day, once there is a day of it."""
        if self._engine.time - self._until >= 2 * DAY:
            self._copy(self._engine.time - DAY)

    def rows(self, live: Sequence[Row]) -> list[Row]:
        """Return the whole timeline. Where it is unknown, the best guess is the `live` one."""
        self._copy(self._engine.time + 1)
        each = (
            _rows(spells, [row for row in live if row.resident == key])
            for key, spells in self._spells.items()
        )
        return list(merge(*each, key=attrgetter("time")))

    def _copy(self, until: int) -> None:
        for key, spells in self._spells.items():
            spells += self._engine.timeline(key, self._until, until)
        self._until = until


def _rows(spells: list[Spell], live: list[Row]) -> Iterator[Row]:
    """Yield one resident's rows."""
    starts, said = {spell.start: spell for spell in spells}, {row.time: row for row in live}
    spell, row, rows = Spell(0, 0, None, None), live[0], []
    for time in sorted({*starts, *said}):
        spell, row = starts.get(time, spell), said.get(time, row)
        rows.append(_combined(time, spell, row))
    return (next(alike) for _, alike in groupby(rows, lambda each: each[1:]))


def _combined(time: int, spell: Spell, live: Row) -> Row:
    area = spell.area or live.area
    activity, own, confidence = live.activity, live.own, live.confidence
    if area != live.area:
        activity, own, confidence = Activity.OTHER, None, 0
    if spell.activity:
        activity, own = spell.activity, spell.own
    confidence = max(confidence, SHOW_FROM) if spell.area else min(confidence, SHOW_FROM)
    return Row(time, live.resident, area, activity, confidence, spell.area, spell.activity, own)
