"""Where each resident was and what they did, for the last 14 days that were observed.

It is kept as runs: stretches that were observed without a break and by one clock. Age is counted
along the runs, so neither a wrong clock nor a month switched off costs any of it.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from operator import itemgetter
from typing import Annotated, NamedTuple

from ..estimates import Estimate, Jump, Spell
from ..home import DAY, HOUR, Activity, Home
from ..schema import SKIP_DAMAGED, Section, Time

KEPT = 14 * DAY
WRONG_CLOCK = HOUR  # a smaller step back is the clock being adjusted, and the run goes on
WRONG_FOR = DAY  # a clock that was kept for longer, up to a restart, is taken to have been right

type Entry = tuple[Time, str | None, str | None]
"""From when an area and an activity were shown. The garbage collector ignores plain tuples.

An own activity stands after its built-in one, as in `relaxing/gaming`, which outlasts its removal.
"""
_time = itemgetter(0)


class Shown(NamedTuple):
    """What the timeline says of a resident at some time. None is unknown."""

    area: str | None
    activity: Activity | None
    own: str | None


def shown_of(estimate: Estimate) -> Shown:
    """Return what is sure enough to show."""
    return Shown(estimate.shown_area, estimate.shown_activity, estimate.shown_own)


@dataclass(slots=True)
class Run:
    """A stretch of observation, and each resident's entries in it."""

    start: Time
    end: Time
    entries: Annotated[dict[str, Annotated[list[Entry], SKIP_DAMAGED]], SKIP_DAMAGED]
    moved: Annotated[int, SKIP_DAMAGED] = 0
    """By how much it has been moved, with those after it, if that may have been a mistake."""

    def __post_init__(self) -> None:
        if self.end < self.start:
            raise ValueError("a run ends before it starts")
        for entries in self.entries.values():
            entries.sort(key=_time)
            for activity in {activity for _, _, activity in entries}:
                _split(activity)

    def moved_back_by(self, step: int) -> bool:
        """Return whether a step of the clock takes back the one that moved it.

        Steps of hours must match within minutes, or many a suspension would pass for one.
        """
        slack = WRONG_CLOCK * min(abs(step), WRONG_FOR) // WRONG_FOR
        return abs(self.moved + step) < slack

    def dump(self) -> Section:
        """Return the run as plain data that shares its entries."""
        entries = {key: list(own) for key, own in self.entries.items()}
        return {"start": self.start, "end": self.end, "entries": entries, "moved": self.moved}


def _append(entries: list[Entry], time: int, shown: Shown) -> None:
    entry = shown.area, _joined(shown.activity, shown.own)
    if entry != (entries[-1][1:] if entries else (None, None)):
        entries.append((time, *entry))


def _joined(activity: Activity | None, own: str | None) -> str | None:
    return f"{activity}/{own}" if own else activity and activity.value


def _split(text: str | None) -> tuple[Activity | None, str | None]:
    if text is None:
        return None, None
    activity, _, own = text.partition("/")
    if activity not in Activity:
        raise ValueError("an entry has an unknown activity")
    return Activity(activity), own or None


def spells_of(entries: list[Entry], start: int, end: int) -> list[Spell]:
    """Return the spells that fill the time from `start` to `end`, unknown before any entry."""
    first = bisect_right(entries, start, key=_time)
    _, area, activity = entries[first - 1] if first else (start, None, None)
    within = entries[first : bisect_left(entries, end, key=_time)]
    return [
        Spell(since, until, area, built_in, own=own)
        for (since, area, activity), (until, _, _) in pairwise(
            [(start, area, activity), *within, (end, None, None)]
        )
        if until > since
        for built_in, own in [_split(activity)]
    ]


def cut(spells: Iterable[Spell], start: int, end: int) -> list[Spell]:
    """Return what lies between two times."""
    return [
        spell
        if start <= spell.start and spell.end <= end
        else replace(spell, start=max(spell.start, start), end=min(spell.end, end))
        for spell in spells
        if max(spell.start, start) < min(spell.end, end)
    ]


def overlay(spells: list[Spell], patch: list[Spell]) -> list[Spell]:
    """Return spells with a stretch of them replaced."""
    if not patch:
        return spells
    before = cut(spells, spells[0].start, patch[0].start)
    return [*before, *patch, *cut(spells, patch[-1].end, spells[-1].end)]


def join(spells: Iterable[Spell]) -> list[Spell]:
    """Join neighbours that differ in nothing but time."""
    joined: list[Spell] = []
    for spell in spells:
        if joined and joined[-1].same_as(spell):
            joined[-1] = replace(joined[-1], end=spell.end)
        else:
            joined.append(spell)
    return joined


class Timeline:
    """The runs in the order that they were observed. The last is still going on."""

    def __init__(self, home: Home, time: int, runs: Iterable[Run] = ()) -> None:
        self._home = home
        self._places = frozenset(home.places)
        self._runs = [self._fitted(run) for run in runs]
        self._noted: object = None
        self.redated = self._redate(time)
        """How a wrong clock was set right between the last run and `time`, if it was."""
        self._go_on(time)

    @property
    def start(self) -> int:
        """The earliest time that is kept."""
        return min(run.start for run in self._runs)

    @property
    def behind(self) -> bool:
        """Whether the clock has lately gone back, so that it is likely to be wrong."""
        kept_for = 0
        for run, before in pairwise(reversed(self._runs)):
            if (kept_for := kept_for + run.end - run.start) >= WRONG_FOR:
                break
            if run.start + WRONG_CLOCK < before.end:
                return True
        return False

    def covers(self, time: int) -> bool:
        """Return whether a time was observed and is still kept."""
        return any(run.start <= time <= run.end for run in self._runs)

    def observed_until(self, time: int) -> int:
        """Return until when observation went on without a break from a time."""
        for run in self._runs:
            if run.start <= time <= run.end:
                time = run.end
        return time

    def note(self, time: int, estimates: Mapping[str, Estimate]) -> None:
        """Take in what is shown at a time."""
        self.extend(time)
        if estimates is self._noted:
            return
        self._noted, run = estimates, self._runs[-1]
        for key, estimate in estimates.items():
            _append(run.entries[key], run.end, shown_of(estimate))

    def rewrite(self, resident: str, changes: Sequence[tuple[int, Shown]]) -> None:
        """Replace the end of a resident's present run, from the first of some changes on."""
        entries = self._runs[-1].entries[resident]
        del entries[bisect_left(entries, changes[0][0], key=_time) :]
        for time, shown in dict(changes).items():
            _append(entries, time, shown)

    def extend(self, time: int) -> None:
        """Note that observation has gone on until a time."""
        run = self._runs[-1]
        run.end = max(run.end, time)

    def spells(self, resident: str, start: int, end: int) -> list[Spell]:
        """Return the spells that fill the time from `start` to `end`, unknown between runs."""
        *earlier, current = self._runs
        spells = [Spell(start, end, None, None)]
        # Runs overlap only if a clock was wrong, which it was more likely for the shorter.
        for run in [*sorted(earlier, key=lambda run: run.end - run.start), current]:
            since, until = max(start, run.start), end if run is current else min(end, run.end)
            if since < until:
                spells = overlay(spells, spells_of(run.entries[resident], since, until))
        return [s if s.area in self._places else replace(s, area=None) for s in spells]

    def jump(self, step: int) -> tuple[int, int] | None:
        """Follow a jump of the clock. If the clock had been wrong, return for which stretch.

        That stretch is moved by the step.
        """
        if (first := self._first_misdated(step)) is None:
            self._go_on(self._runs[-1].end + step)
            return None
        return self._move(first, step)

    def trim(self) -> None:
        """Forget what was observed before the last `KEPT`."""
        excess = sum(run.end - run.start for run in self._runs) - KEPT
        while excess > 0:
            run = self._runs[0]
            if (length := run.end - run.start) <= excess:
                del self._runs[0]
            else:
                run.start += excess
                for entries in run.entries.values():
                    del entries[: max(bisect_right(entries, run.start, key=_time) - 1, 0)]
            excess -= length

    def adopt(self, past: Timeline) -> None:
        """Take in what another timeline has of the time before this one."""
        start = self.start
        self._runs[:0] = [
            Run(run.start, min(run.end, start), run.entries)
            for run in past._runs
            if run.start < start
        ]
        self.trim()

    def dump(self) -> list[Section]:
        """Return the runs as plain data."""
        return [run.dump() for run in self._runs]

    def _go_on(self, time: int) -> None:
        """Begin a new run at a time, unless the last one reaches up to it."""
        self._noted = None
        if self._runs and 0 <= self._runs[-1].end - time < WRONG_CLOCK:
            return
        self._runs = [run for run in self._runs if run.end > run.start]
        self._runs.append(self._fitted(Run(time, time, {})))

    def _first_misdated(self, step: int) -> int | None:
        """Return the first of the latest runs whose clock was wrong by a step, if it was.

        It was if it had run behind the run before, or ahead of where it is now, and they fit after
        that run once they are moved. It also was if the step takes back the one that moved them.
        """
        runs, kept_for = self._runs, 0
        if abs(step) < WRONG_CLOCK:
            return None
        for first in reversed(range(len(runs))):
            run = runs[first]
            if run.moved_back_by(step):
                return first
            kept_for += run.end - run.start if run is not runs[-1] else 0
            if first and kept_for < WRONG_FOR:
                before = runs[first - 1].end
                if run.start + step >= before and (run.start < before or step < 0):
                    return first
        return None

    def _move(self, first: int, step: int) -> tuple[int, int]:
        """Move the runs from one on, and return the stretch that they had filled."""
        runs = self._runs[first:]
        stretch = min(run.start for run in runs), max(run.end for run in runs)
        # One that began before the last had ended was surely misdated, unlike one after a gap.
        surely = first and runs[0].start < self._runs[first - 1].end
        moved = step if runs[0].moved_back_by(step) else 0 if surely else runs[0].moved + step
        for run in runs:
            run.start, run.end = run.start + step, run.end + step
            run.moved = moved if run is runs[0] else 0
            run.entries = {
                key: [(time + step, area, activity) for time, area, activity in own]
                for key, own in run.entries.items()
            }
        return stretch

    def _redate(self, time: int) -> Jump | None:
        """Move what was saved under a wrong clock so that it ends at a start under a right one.

        No jump was seen, so it takes more to show this: a short stretch that is days away, between
        two that are close together.
        """
        step = time - self._runs[-1].end if self._runs else 0
        if abs(step) < WRONG_FOR or not (first := self._first_misdated(step)):
            return None
        if self._runs[first].moved_back_by(step) or time < self._runs[first - 1].end + WRONG_FOR:
            return Jump(step, self._move(first, step))
        return None

    def _fitted(self, run: Run) -> Run:
        entries = {
            key: [
                (time, area, self._current(text)) for time, area, text in run.entries.get(key, ())
            ]
            for key in self._home.residents
        }
        return replace(run, entries=entries)

    def _current(self, text: str | None) -> str | None:
        """Return an entry's activity by what the own activities refine now, if they remain."""
        activity, own = _split(text)
        if own in self._home.activities and own:
            return _joined(*self._home.resolve(own))
        return _joined(activity, None)
