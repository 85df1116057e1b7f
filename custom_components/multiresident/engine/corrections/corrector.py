"""Applies corrections to the present, the timeline and what is learned, and undoes them."""

from collections.abc import Mapping, Sequence

from ..activity.recognizer import Recognizer
from ..activity.snapshots import Inputs
from ..activity.verdict import CORRECTION_HOLDS
from ..estimates import Correction, Estimate, Spell
from ..home import MINUTE, Activity
from ..learning.learner import Learner
from ..separation.tracks import Visit
from ..space.whereabouts import track_of
from .overrides import Overrides
from .records import Corrections, Record, tracked_as
from .restorations import Restorations

LOOK_BACK = 30 * MINUTE  # the most of the spell so far that a correction of the present is about
IN_USE = 0.5  # the warmth above which a sensor has just shown someone


class Corrector:
    """Each correction is a record, by whose id all that followed from it can be found again."""

    def __init__(
        self,
        records: Corrections,
        overrides: Overrides,
        estimated: Restorations,
        recognizer: Recognizer,
        learner: Learner,
    ) -> None:
        self.records, self.overrides = records, overrides
        self._estimated, self._recognizer, self._learner = estimated, recognizer, learner
        estimated.keep_copies(records.swaps)

    def correct(self, time: int, said: Correction, estimates: Mapping[str, Estimate]) -> Record:
        """Take a user's word on a resident's area or activity."""
        before = self.overrides.areas
        if span := said.span:
            inputs = self._inputs(list(self.records), said, span)
        else:
            said = self.records.completed(time, said, self._recognizer.can_happen)
            inputs = self.overrides.correct(time, said, estimates)
            spells = self.timeline(said.resident, time - LOOK_BACK, time)
            span = min(time - MINUTE, spells[-1].start if spells else time), time
        after = self.overrides.areas
        moved = tuple(key for key in after if key != said.resident and after[key] != before[key])
        self._anchor(record := self.records.add(time, said, span, inputs, moved=moved))
        return record

    def label(self, time: int, said: Correction) -> None:
        """Take a label entity's word on a spell that has ended."""
        self.records.add_label(time, said, self._recognizer.snapshots[said.resident])

    def swap(self, time: int, first: str, second: str, span: tuple[int, int] | None) -> Record:
        """Take a user's word that two residents are taken for each other, or were."""
        said = Correction(first, span=span)
        record = self.records.add(time, said, span or (time, time), other=second)
        if span:
            self._estimated.copy(record)
            self._anchor(record)
            return record
        self.overrides.swap(time, first, second)
        self._learner.separator.swap(first, second, record.id)
        for key in record.residents:
            self._learner.separator.anchor(time, key, self.overrides.areas[key], record.id)
        return record

    def undo(self, time: int, correction: str) -> Record | None:
        """Remove the record with an id and all that rests on it, and return it if there is one."""
        records = list(self.records)
        index = next((n for n, record in enumerate(records) if record.id == correction), None)
        if index is None:
            return None
        record, separator = records.pop(index), self._learner.separator
        self.records.remove(record)
        self._estimated.keep_copies(self.records.swaps)
        separator.retract(record.id)
        self._learner.due = True
        if record.estimate_lost:
            self._estimated.erase(record)
            if record.area:
                # Its anchor was at the middle of a past spell, or at the end of the present one.
                visit = Visit(record.area, sum(record.span) // 2, record.span[1])
                separator.retract_visit(record.resident, visit)
        elif not record.past:
            self._undo_present(time, record, [each for each in records[index:] if not each.past])
        if record.past:
            self._review(records, index, record)
        self._recognizer.stir()
        return record

    def timeline(self, resident: str, start: int, end: int) -> list[Spell]:
        """Return a resident's spells between two times, with the corrections over them."""
        if end <= start:
            return []
        spells = self.records.apply(self._estimated.spells, resident, start, end)
        if start <= self._estimated.start and spells[0].same_as(Spell(start, end, None, None)):
            del spells[0]
        return spells

    def teach(self, learner: Learner, since: int = 0) -> None:
        """Go on with a learner that knows no corrections, and give it those from a time on."""
        self._learner = learner
        for record in self.records:
            if record.span[1] >= since:
                self._anchor(record)

    def shift(self, misdated: tuple[int, int] | None, step: int) -> None:
        """Follow a jump of the clock, given the stretch for which it had been wrong, if any."""
        self.overrides.forget()
        if misdated:
            self.records.shift(*misdated, step)
            self._estimated.shift(*misdated, step)

    def _inputs(
        self, earlier: Sequence[Record], said: Correction | Record, span: tuple[int, int]
    ) -> Inputs | None:
        """Return what the model saw during a past spell, under whichever name that was."""
        if not said.activity:
            return None
        time, snapshots = sum(span) // 2, self._recognizer.snapshots
        named = tracked_as(earlier, said.resident, time)
        area = self._estimated.before(named, time + 1).area
        there = [
            key for key, own in snapshots.items() if area in {s.area for s in own.during(*span)}
        ]
        return self._recognizer.inputs(track_of(named, there), said.activity, span, said.area)

    def _anchor(self, record: Record) -> None:
        """Tell the learner whose visit a correction says that it was."""
        for visit in record.visits(self.timeline):
            self._learner.separator.anchor(*visit, record.id)

    def _review(self, records: Sequence[Record], first: int, undone: Record) -> None:
        """Learn again from the records from `first` on that were made on top of an undone one."""
        inputs = {}
        for index, record in enumerate(records[first:], first):
            middle = sum(record.span) // 2
            if not (record.past and undone.span[0] <= middle < undone.span[1]):
                continue
            if record.other:
                self._learner.separator.retract(record.id)
                self._anchor(record)
            elif undone.other and record.activity and record.resident in undone.residents:
                inputs[record.id] = self._inputs(records[:index], record, record.span)
        self.records.relearn(inputs)

    def _lapsed(self, time: int, record: Record, resident: str) -> int:
        """Return when a resident's estimate stopped resting on a correction, or after `time`.

        Once it is no longer held, that is when they move on or a sensor bears it out. No sensor
        bears out a name, being away, or lying still.
        """
        made, held = record.time, record.time + CORRECTION_HOLDS
        if time < held:
            return held
        first, *rest = self._estimated.spells(resident, made, time + 1)
        stayed = first.area == self._estimated.before(resident, made).area
        if stayed and not record.other and record.activity is not Activity.SLEEPING:
            return held
        ends = [spell.start for spell in rest if spell.area != first.area]
        if not record.other:
            snapshots = self._recognizer.snapshots[resident]
            for each in snapshots.during(held, min(ends, default=time)):
                inputs = snapshots.inputs([each])
                sensors = inputs.sensors[each.area]
                if any(inputs.warmth(each.area, key)[0] > IN_USE for key in sensors):
                    ends += [each.time] if each.time >= held else []
        return max(held, min(ends, default=time + 1))

    def _undo_present(self, time: int, record: Record, later: Sequence[Record]) -> None:
        """Take back what a correction did to the estimates, as far as no `later` one took over."""
        overrides, estimated, made = self.overrides, self._estimated, record.time
        since = [each for each in later if {*each.residents} & {*record.residents}]
        lapsed = min(self._lapsed(time, record, key) for key in record.residents)
        stands = not since and time < lapsed
        if record.other:
            until = min([time, lapsed, *(each.time for each in since)])
            estimated.exchange(record.resident, record.other, made, until)
        else:
            was = estimated.before(record.resident, made).area
            shown = {spell.area for spell in estimated.spells(record.resident, made, time + 1)}
            for key in {record.resident, *record.moved}.intersection(overrides.residents):
                taken_over = (each.time for each in later if key in (*each.residents, *each.moved))
                estimated.revert(key, made, min(time, self._lapsed(time, record, key), *taken_over))
        if not later and overrides.rewind(time, record):
            return
        overrides.forget()
        if record.other:
            if stands:
                overrides.exchange(record.resident, record.other)
            return
        if record.activity and not any(each.activity for each in since):
            overrides.release_activity(time, record)
        if not since:
            still_there = stands and len(shown) == 1 and was not in shown
            overrides.release_area(time, record.resident, was if still_there else None)
