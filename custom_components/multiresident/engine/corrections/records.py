"""What users have said, as records that lie over the timeline and never rewrite it."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from typing import Annotated

from ..activity.lessons import Lesson, Lessons
from ..activity.snapshots import Inputs, SnapshotBuffer
from ..activity.verdict import CORRECTION_HOLDS
from ..estimates import Correction, Spell
from ..home import AWAY, MINUTE, Activity, Home
from ..own.examples import Examples
from ..own.labels import labelled_stay
from ..reporting.timeline import cut, join, overlay
from ..schema import SKIP_DAMAGED, Section, Time

SAME_CORRECTION = 2 * MINUTE  # an area given this soon after an activity completes it
PRESENT_SINCE = 10 * MINUTE  # how far back a correction of the present is an example
LABELS_KEPT = 20  # of one resident and activity: some weeks' worth, at a bounded cost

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
    own: str | None = None
    """The own activity that refines `activity`."""
    other: str | None = None
    """Instead of an area or an activity: the resident with whom they exchange the span."""
    moved: tuple[str, ...] = ()
    """The others whom a correction of the present put in another area."""
    inputs: Annotated[Inputs | None, SKIP_DAMAGED] = None
    """What the model saw during the span, from which the activity is learned."""
    estimate_lost: bool = False
    """Whether release 0.1.0 made it, which wrote it into the timeline and kept no original."""
    label: bool = False
    """Whether a label entity said it. Then it is an example for own activities, and no more."""

    def __post_init__(self) -> None:
        if self.span[0] > self.span[1]:
            raise ValueError("a correction ends before it starts")
        if not (self.area or self.activity or self.other):
            raise ValueError("a correction says nothing")

    @property
    def residents(self) -> tuple[str, ...]:
        """Whom it is about."""
        return (self.resident, self.other) if self.other else (self.resident,)

    def visits(self, timeline: SpellsOf) -> list[tuple[int, str, str]]:
        """Return when it puts whom in which area, given the timeline with it applied."""
        time = sum(self.span) // 2 if self.past else self.span[1]
        areas = {self.resident: self.area}
        if self.other:
            areas = {key: s.area for key in self.residents for s in timeline(key, time, time + 1)}
        return [(time, key, area) for key, area in areas.items() if area and area != AWAY]


class Corrections:
    """The records, in the order that they were made. A later one lies over an earlier one.

    It keeps the recognizer's lessons and the own activities' examples in step with them.
    """

    def __init__(
        self, home: Home, lessons: Lessons, examples: Examples, records: Iterable[Record]
    ) -> None:
        self._home, self._lessons, self._examples = home, lessons, examples
        self._places = {None, *home.places}
        # Removing a resident removes what was said about them, but not the time that another
        # has from them by a swap. An area can come back.
        self._records = [
            _current(record, home)
            for record in records
            if home.residents.keys() & (record.residents if record.past else {record.resident})
        ]
        self._rows = [asdict(record) for record in self._records]
        """The records as plain data, so that a save copies none of them."""
        self._teach_all()

    def __iter__(self) -> Iterator[Record]:
        """Yield the corrections that apply to the home as it is."""
        return (record for record in self._records if self._applies(record) and not record.label)

    @property
    def swaps(self) -> set[str]:
        """The ids of the swaps, with those of which one resident has been removed."""
        return {record.id for record in self._records if record.other}

    def completed(
        self, time: int, said: Correction, can_happen: Callable[[Activity, str], bool]
    ) -> Correction:
        """Return a present area with the activity that was given just before it, if that fits."""
        present = (
            r for r in reversed(self._records) if not r.past and said.resident in r.residents
        )
        if not (last := next(present, None)) or last.area or said.activity:
            return said
        recent = 0 <= time - last.time <= SAME_CORRECTION
        if recent and last.activity and said.area and can_happen(last.activity, said.area):
            return replace(said, activity=last.activity, own=last.own)
        return said

    def add(
        self,
        time: int,
        said: Correction,
        span: tuple[int, int],
        inputs: Inputs | None = None,
        *,
        other: str | None = None,
        moved: tuple[str, ...] = (),
        label: bool = False,
    ) -> Record:
        """Keep what was said about a span, or that it is exchanged with the resident `other`."""
        record = Record(
            id=self._new_id(time),
            time=time,
            resident=said.resident,
            span=span,
            past=said.span is not None,
            area=said.area,
            activity=said.activity,
            own=said.own,
            other=other,
            moved=moved,
            inputs=inputs,
            label=label,
        )
        self._records.append(record)
        self._rows.append(asdict(record))
        self._teach(record)
        return record

    def add_label(self, time: int, said: Correction, snapshots: SnapshotBuffer) -> None:
        """Keep a spell that a label entity named, in place of the oldest of too many like it."""
        if not (self._home.activities and said.span) or said.activity is Activity.AWAY:
            return
        if not (stay := labelled_stay(snapshots, said.span)):
            return
        self.add(time, replace(said, area=stay.area), stay.span, stay.inputs, label=True)
        alike = [
            index
            for index, r in enumerate(self._records)
            if r.label
            and (r.resident, r.activity, r.own) == (said.resident, said.activity, said.own)
        ]
        for index in reversed(alike[:-LABELS_KEPT]):
            self._examples.remove(said.resident, self._records[index].time)
            del self._records[index], self._rows[index]

    def remove(self, record: Record) -> None:
        """Forget a record, with its lesson and its example, and bring back those it replaced."""
        index = self._records.index(record)
        del self._records[index], self._rows[index]
        if lesson := self._taught.pop(record.id, None):
            self._lessons.remove(lesson)
            self._examples.forget(record.resident)
            for each in filter(self._applies, self._records):
                if each.resident == record.resident:
                    self._add_example(each)

    def relearn(self, inputs: Mapping[str, Inputs | None]) -> None:
        """Learn from other inputs for the records with some ids."""
        for index, record in enumerate(self._records):
            if record.id in inputs:
                record = replace(record, inputs=inputs[record.id])
                self._records[index], self._rows[index] = record, asdict(record)
        if inputs:
            self._teach_all()

    def apply(self, estimated: SpellsOf, resident: str, start: int, end: int) -> list[Spell]:
        """Return a resident's spells from `start` to `end`, given how to get the estimated ones."""
        records = [
            r
            for r in self._records
            if r.past and r.span[0] < end and start < r.span[1]
            if r.area in self._places and not r.label
        ]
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

    def _new_id(self, time: int) -> str:
        taken, number = {record.id for record in self._records}, len(self._records) + 1
        while (candidate := f"{time:x}-{number}") in taken:
            number += 1
        return candidate

    def _applies(self, record: Record) -> bool:
        return record.area in self._places and all(
            key in self._home.residents for key in record.residents
        )

    def _teach(self, record: Record) -> None:
        if record.activity and not record.label:
            lesson = self._lessons.add(record.resident, record.activity, record.span, record.inputs)
            self._taught[record.id] = lesson
        self._add_example(record)

    def _add_example(self, record: Record) -> None:
        if not record.activity:
            return
        resident, (start, end), inputs = record.resident, record.span, record.inputs
        if not record.past:
            start, end = max(start, end - PRESENT_SINCE), end + CORRECTION_HOLDS
        self._examples.add(record.time, resident, record.own, (start, end), record.area, inputs)

    def _teach_all(self) -> None:
        self._taught: dict[str, Lesson] = {}
        self._lessons.clear()
        self._examples.clear()
        for record in filter(self._applies, self._records):
            self._teach(record)


def tracked_as(records: Sequence[Record], resident: str, time: int) -> str:
    """Return the name under which a resident was estimated at a time, before any exchange."""
    for record in reversed(records):
        if record.past and record.other and record.span[0] <= time < record.span[1]:
            names = {record.resident: record.other, record.other: record.resident}
            resident = names.get(resident, resident)
    return resident


def _current(record: Record, home: Home) -> Record:
    """Return a record by what its own activity refines now, or without one that was removed."""
    if not record.own:
        return record
    if own := home.activities.get(record.own):
        return replace(record, activity=own.refines)
    return replace(record, own=None)


def _corrected(spell: Spell, record: Record) -> Spell:
    """Return a spell as a record has it. Being away and doing something at home never mix."""
    area, activity = record.area or spell.area, record.activity or spell.activity
    if record.area == AWAY or (record.activity is Activity.AWAY and not record.area):
        area, activity = AWAY, Activity.AWAY
    elif record.area and activity is Activity.AWAY:
        activity = None
    elif record.activity and area == AWAY:
        area = None
    own = record.own if record.activity else spell.own
    own = None if activity in (None, Activity.AWAY) else own
    return Spell(spell.start, spell.end, area, activity, record.id, own)
