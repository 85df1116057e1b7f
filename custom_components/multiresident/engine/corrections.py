"""What users have said, as records that lie over the timeline and never rewrite it."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import asdict, dataclass, replace

from .activity.lessons import Lessons
from .activity.snapshots import Inputs
from .estimates import Spell
from .home import AWAY, MINUTE, Activity, Home
from .reporting.timeline import cut, join, overlay
from .storage.schema import Section, Time

SAME_CORRECTION = 2 * MINUTE  # an area given this soon after an activity completes it

type SpellsOf = Callable[[str, int, int], list[Spell]]
"""Gives a resident's spells between two times."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Record:
    """One correction. All its effects follow from it, so without it they are gone."""

    id: str
    time: Time
    """When it was made."""
    resident: str
    span: tuple[Time, Time]
    """The time that it is about."""
    past: bool
    """Whether it lies over the timeline. One of the present changed the estimates themselves."""
    area: str | None = None
    activity: Activity | None = None
    other: str | None = None
    """Instead of an area or an activity: the resident with whom they exchange the span."""
    inputs: Inputs | None = None
    """What the model saw during the span, from which the activity is learned."""
    estimate_lost: bool = False
    """Whether release 0.1.0 made it, which wrote it into the timeline and kept no original."""

    def __post_init__(self) -> None:
        if self.span[0] > self.span[1]:
            raise ValueError("a correction ends before it starts")
        if not (self.area or self.activity or self.other):
            raise ValueError("a correction says nothing")

    def visits(self, timeline: SpellsOf) -> list[tuple[int, str, str]]:
        """Return when it puts whom in which area, given the timeline with it applied."""
        time = sum(self.span) // 2 if self.past else self.span[1]
        areas = {self.resident: self.area}
        if self.other:
            pair = self.resident, self.other
            areas = {key: spell.area for key in pair for spell in timeline(key, time, time + 1)}
        return [(time, key, area) for key, area in areas.items() if area and area != AWAY]


class Corrections:
    """The records, in the order that they were made. A later one lies over an earlier one.

    It keeps the recognizer's lessons in step with them.
    """

    def __init__(self, home: Home, lessons: Lessons, records: Iterable[Record]) -> None:
        self._lessons = lessons
        self._places = {None, *home.places}
        # Removing a resident removes what was said about them. An area can come back.
        self._records = [record for record in records if record.resident in home.residents]
        self._residents = {None, *home.residents}
        self._rows = [asdict(record) for record in self._records]
        """The records as plain data, so that a save copies none of them."""
        self._teach_all()

    def __iter__(self) -> Iterator[Record]:
        """Yield the records that apply to the home as it is."""
        return (r for r in self._records if r.area in self._places and r.other in self._residents)

    def just_said(self, time: int, resident: str) -> Activity | None:
        """Return the present activity that a resident has only just been given, with no area."""
        last = self._records[-1] if self._records else None
        if not last or last.resident != resident or last.past or last.area:
            return None
        return last.activity if 0 <= time - last.time <= SAME_CORRECTION else None

    def new_id(self, time: int) -> str:
        """Return an id that no record has."""
        taken, number = {record.id for record in self._records}, len(self._records) + 1
        while (candidate := f"{time:x}-{number}") in taken:
            number += 1
        return candidate

    def add(self, record: Record) -> None:
        """Keep a record."""
        self._records.append(record)
        self._rows.append(asdict(record))
        self._teach(record)

    def apply(self, estimated: SpellsOf, resident: str, start: int, end: int) -> list[Spell]:
        """Return a resident's spells from `start` to `end`, given how to get the estimated ones."""
        records = [r for r in self if r.past and r.span[0] < end and start < r.span[1]]
        involved = {resident, *(key for r in records if r.other for key in (r.resident, r.other))}
        spells = {key: estimated(key, start, end) for key in involved}
        for record in records:
            if record.resident not in involved:
                continue
            own = cut(spells[record.resident], *record.span)
            patches = {record.resident: own}
            if record.other:
                patches = {record.resident: cut(spells[record.other], *record.span)}
                patches[record.other] = own
            for key, patch in patches.items():
                spells[key] = overlay(spells[key], [_corrected(spell, record) for spell in patch])
        return join(spells[resident])

    def tracked_as(self, resident: str, time: int) -> str:
        """Return the name under which a resident was estimated at a time, before any exchange."""
        for record in reversed(list(self)):
            if record.other and record.span[0] <= time < record.span[1]:
                names = {record.resident: record.other, record.other: record.resident}
                resident = names.get(resident, resident)
        return resident

    def shift(self, start: int, end: int, step: int) -> None:
        """Move the latest records, which were made while the clock was wrong by `step`."""
        first = len(self._records)
        while first and start <= self._records[first - 1].time <= end:
            first -= 1
        for index, record in enumerate(self._records[first:], first):
            record = replace(record, time=record.time + step)
            if record.span[1] >= start:
                span = record.span[0] + step, record.span[1] + step
                inputs = record.inputs and record.inputs.shifted(step)
                record = replace(record, span=span, inputs=inputs)
            self._records[index], self._rows[index] = record, asdict(record)
        if first < len(self._records):
            self._teach_all()

    def dump(self) -> list[Section]:
        """Return the records as plain data."""
        return list(self._rows)

    def _teach(self, record: Record) -> None:
        if record.activity:
            self._lessons.add(record.resident, record.activity, record.span, record.inputs)

    def _teach_all(self) -> None:
        self._lessons.clear()
        for record in self:
            self._teach(record)


def _corrected(spell: Spell, record: Record) -> Spell:
    """Return a spell as a record has it. Being away and doing something at home never mix."""
    area, activity = record.area or spell.area, record.activity or spell.activity
    if record.area == AWAY or (record.activity is Activity.AWAY and not record.area):
        area, activity = AWAY, Activity.AWAY
    elif record.area and activity is Activity.AWAY:
        activity = None
    elif record.activity and area == AWAY:
        area = None
    return Spell(spell.start, spell.end, area, activity, record.id)
