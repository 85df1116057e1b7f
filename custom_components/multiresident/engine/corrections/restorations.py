"""The estimated timeline, without what corrections that were undone had written into it.

A correction of the present changes the estimates themselves, and release 0.1.0 overwrote those of
the past. Removing the record brings back neither.
"""

from collections.abc import Container, Iterable
from dataclasses import asdict, dataclass, replace

from ..estimates import Spell
from ..home import Activity, Home
from ..reporting.timeline import Timeline, cut, overlay
from ..schema import Section, Time
from .records import Record


@dataclass(frozen=True, slots=True)
class Restoration:
    """What stands for a resident's estimate between two times. By default, that it is unknown."""

    resident: str
    start: Time
    end: Time
    area: str | None = None
    activity: Activity | None = None
    own: str | None = None
    swap: str | None = None
    """The id of the past swap for which this is a copy. It counts once the resident is removed."""


class Restorations:
    """They lie over the estimates and under every correction, and are kept as long as the first."""

    def __init__(self, home: Home, timeline: Timeline, saved: Iterable[Restoration]) -> None:
        self._timeline, self._residents = timeline, home.residents
        self._kept = [
            _fitted(each, home) for each in saved if each.swap or each.resident in home.residents
        ]

    @property
    def start(self) -> int:
        """The earliest time that has estimates."""
        return self._timeline.start

    def spells(self, resident: str, start: int, end: int) -> list[Spell]:
        """Return the spells that fill the time from `start` to `end`."""
        removed = resident not in self._residents
        spells = (
            [Spell(start, end, None, None)]
            if removed
            else self._timeline.spells(resident, start, end)
        )
        for each in self._kept:
            if each.resident == resident and (removed or not each.swap):
                spell = Spell(each.start, each.end, each.area, each.activity, own=each.own)
                spells = overlay(spells, cut([spell], start, end))
        return spells

    def before(self, resident: str, time: int) -> Spell:
        """Return what was shown of a resident up to a time."""
        return self.spells(resident, time - 1, time)[0]

    def erase(self, record: Record) -> None:
        """Leave the time of a correction unknown."""
        self._kept.append(Restoration(record.resident, *record.span))

    def revert(self, resident: str, start: int, end: int) -> None:
        """Carry on what was shown before a change at `start`, while that stood and up to `end`."""
        if (end := min(end, self._timeline.observed_until(start))) <= start:
            return
        was, spells = self.before(resident, start), self.spells(resident, start, end)
        if (first := spells[0]).same_as(was):
            return
        moved = first.area != was.area
        over = (s for s in spells if (s.area != first.area if moved else not s.same_as(first)))
        end = next((spell.start for spell in over), end)
        self._kept.append(Restoration(resident, start, end, was.area, was.activity, was.own))

    def exchange(self, first: str, second: str, start: int, end: int) -> None:
        """Give two residents each other's estimates between two times."""
        self._kept += [
            Restoration(key, spell.start, spell.end, spell.area, spell.activity, spell.own)
            for key, other in ((first, second), (second, first))
            for spell in (self.spells(other, start, end) if start < end else ())
        ]

    def copy(self, swap: Record) -> None:
        """Keep the estimates that a past swap exchanges, so that they outlast either resident."""
        self._kept += [
            Restoration(key, s.start, s.end, s.area, s.activity, s.own, swap.id)
            for key in swap.residents
            for s in self.spells(key, *swap.span)
        ]

    def keep_copies(self, swaps: Container[str]) -> None:
        """Forget the copies of all but some swaps."""
        self._kept = [each for each in self._kept if not each.swap or each.swap in swaps]

    def trim(self) -> None:
        """Forget those that the timeline no longer reaches back to."""
        self._kept = [each for each in self._kept if each.end > self.start]

    def shift(self, start: int, end: int, step: int) -> None:
        """Move those of a stretch in which the clock was wrong by `step`."""
        self._kept = [
            replace(each, start=each.start + step, end=each.end + step)
            if start <= each.start <= end
            else each
            for each in self._kept
        ]

    def dump(self) -> list[Section]:
        """Return them as plain data."""
        return [asdict(each) for each in self._kept]


def _fitted(restoration: Restoration, home: Home) -> Restoration:
    """Return one without an area or an own activity that has been removed."""
    area, activity, own = restoration.area, restoration.activity, restoration.own
    activity, own = home.resolve(own) if own and own in home.activities else (activity, None)
    area = area if area in home.places else None
    return replace(restoration, area=area, activity=activity, own=own)
