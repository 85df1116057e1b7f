"""What was shown of each resident, for as far back as a bounded list reaches."""

from bisect import bisect_left, bisect_right, insort
from itertools import pairwise
from operator import itemgetter
from typing import Any

from ..estimates import Correction, Spell
from ..home import Activity, Home

ENTRIES = 2000  # for each resident: over a week at the busiest

type Entry = tuple[int, str | None, str | None]
"""A time, an area and an activity, as plain values that the garbage collector leaves alone."""
_start = itemgetter(0)


class Journal:
    """For each resident, the times from which an area and an activity were shown."""

    def __init__(self, home: Home) -> None:
        self._home = home
        self._entries: dict[str, list[Entry]] = {key: [] for key in home.residents}

    def note(self, resident: str, time: int, area: str | None, activity: Activity | None) -> None:
        """Add an entry, in its place even if the clock has stepped back."""
        entries = self._entries[resident]
        insort(entries, (time, area, activity and activity.value), key=_start)
        del entries[:-ENTRIES]

    def spells(self, resident: str, start: int, end: int) -> list[Spell]:
        """Return the spells between two times, cut to fit."""
        entries = self._entries[resident]
        first = max(bisect_right(entries, start, key=_start) - 1, 0)
        within = entries[first : bisect_left(entries, end, key=_start)]
        spells: list[Spell] = []
        for (since, area, activity), (until, _, _) in pairwise([*within, (end, None, None)]):
            since = max(since, start)
            if until > since:
                if spells and (spells[-1].area, spells[-1].activity) == (area, activity):
                    since = spells.pop().start
                spells.append(Spell(since, until, area, Activity(activity) if activity else None))
        return spells

    def amend(self, correction: Correction, start: int, end: int) -> None:
        """Overwrite a past stretch with a user's word."""
        resident, entries = correction.resident, self._entries[correction.resident]
        old = self.spells(resident, start, end)
        if not old or old[0].start > start:
            old.insert(0, Spell(start, end, None, None))
        resumed = bisect_right(entries, end, key=_start)
        _, area, activity = entries[resumed - 1] if resumed else (end, None, None)
        del entries[bisect_left(entries, start, key=_start) : resumed]
        for spell in old:
            said = (correction.area or spell.area, correction.activity or spell.activity)
            self.note(resident, spell.start, *said)
        insort(entries, (end, area, activity), key=_start)

    def dump(self) -> dict[str, Any]:
        """Return what `load` needs."""
        return {key: list(entries) for key, entries in self._entries.items()}

    def load(self, saved: dict[str, Any]) -> None:
        """Take in saved entries that are older than any already here."""
        places = set(self._home.places)
        for key, entries in self._entries.items():
            entries[:0] = [
                (time, area if area in places else None, activity and Activity(activity).value)
                for time, area, activity in saved.get(key, ())
                if not entries or time < entries[0][0]
            ]
