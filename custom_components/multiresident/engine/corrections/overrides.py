"""What a correction of the present does to the estimates, and how that is taken back."""

from collections import deque
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from copy import copy
from dataclasses import asdict
from typing import NamedTuple

from ..activity.recognizer import Recognizer
from ..activity.snapshots import Inputs
from ..activity.verdict import Verdict
from ..estimates import Correction, Estimate, Ground, Reason
from ..evidence.phone import Phone
from ..home import Activity, Home
from ..own.refiner import Refiner
from ..reporting.readout import Readout
from ..reporting.reasons import Reasons
from ..schema import Section
from ..tracking.hypotheses import Hypotheses
from ..tracking.placement import PINNED_FOR, Pin
from ..tracking.tracker import Tracker
from .records import Record

CHECKPOINTS = 10  # more corrections than anyone takes back in a row


class _Checkpoint(NamedTuple):
    """The present just before a correction. It is not saved."""

    time: int
    hypotheses: Hypotheses
    pins: Mapping[str, Pin]
    phones: Mapping[str, Phone]
    readout: Section
    verdicts: Section
    refiner: Section
    reasons: Section


class _Override(NamedTuple):
    before: _Checkpoint
    areas: Mapping[str, str]
    """Where it left everyone."""


class Overrides:
    """Puts a user's word into the tracker, the recognizer and the refiner together."""

    def __init__(
        self,
        home: Home,
        tracker: Tracker,
        readout: Readout,
        recognizer: Recognizer,
        refiner: Refiner,
        reasons: Reasons,
    ) -> None:
        self._home, self._tracker, self._readout = home, tracker, readout
        self._recognizer, self._refiner, self.reasons = recognizer, refiner, reasons
        self.residents = list(home.residents)
        self._latest = deque[_Override](maxlen=CHECKPOINTS)

    @property
    def areas(self) -> dict[str, str]:
        """The best guess at where each resident is."""
        best = zip(self.residents, self._readout.whereabouts.best, strict=True)
        return {key: self._home.places[place] for key, place in best}

    def correct(
        self, time: int, said: Correction, estimates: Mapping[str, Estimate]
    ) -> Inputs | None:
        """Show what was said, and return the inputs from which to learn its activity.

        With no area they stay where they are, unless the activity cannot happen there.
        """
        resident, activity = said.resident, said.activity
        index, area = self.residents.index(resident), said.area or estimates[resident].area
        if activity and not (said.area or self._recognizer.can_happen(activity, area)):
            area = self._readout.likeliest_for(index, activity)
        with self._undoable(time):
            self._place(time, resident, area)
            self.reasons.note(resident, Reason(Ground.CORRECTED, area, time=time))
            self._refiner.correct(time, resident, area, activity, said.own)
            whereabouts = self._readout.whereabouts
            return (
                self._recognizer.correct(time, whereabouts, index, activity) if activity else None
            )

    def swap(self, time: int, first: str, second: str) -> None:
        """Exchange two residents."""
        with self._undoable(time):
            self.exchange(first, second)

    def rewind(self, time: int, record: Record) -> bool:
        """Go back to just before the latest correction, and return whether that was possible.

        It is while the correction is recent, and neither anyone nor their phone has moved since.
        """
        if not self._latest:
            return False
        before, areas = self._latest.pop()
        unmoved = (areas, before.phones) == (self.areas, self._tracker.phones)
        if not (unmoved and before.time == record.time and time - record.time < PINNED_FOR):
            return False
        moved = (key for key, area in areas.items() if area != before.readout["best"][key])
        changed = {*record.residents, *moved}
        self._tracker.put_back(before.hypotheses, before.pins)
        self._readout.forget()
        self._readout.load(before.readout)
        self._readout.read()
        self._load_verdicts({key: before.verdicts[key] for key in changed})
        self._refiner.load({key: before.refiner[key] for key in changed})
        self._load_reasons({key: before.reasons[key] for key in changed})
        return True

    def forget(self) -> None:
        """Give up going back to before any of the corrections so far."""
        self._latest.clear()

    def exchange(self, first: str, second: str) -> None:
        """Exchange two residents, with no way back but to do so again."""
        self._tracker.swap(first, second)
        self._swap_activities(first, second)
        self._readout.swap(*map(self.residents.index, (first, second)))
        self._readout.read()
        self.reasons.swap(first, second)

    def release_area(self, time: int, resident: str, back_to: str | None) -> None:
        """Leave it to the sensors where a resident is, perhaps starting from another place."""
        if back_to:
            self._place(time, resident, back_to)
        self._tracker.pins.pop(resident, None)
        reasons = self.reasons.dump()[resident]
        self._load_reasons({resident: [r for r in reasons if r["ground"] != Ground.CORRECTED]})

    def release_activity(self, time: int, record: Record) -> None:
        """Leave it to the model what a resident is doing, if a correction still decides that."""
        self._refiner.release(record.resident, record.time)
        own = self._recognizer.dump()["residents"][record.resident]
        if (held := own["verdict"])["corrected"] == record.time:
            fresh = Verdict(held["place"], held["arrived"], settled=True, since=time)
            self._load_verdicts({record.resident: own | {"verdict": asdict(fresh)}})

    @contextmanager
    def _undoable(self, time: int) -> Iterator[None]:
        tracker = self._tracker
        before = _Checkpoint(
            time,
            copy(tracker.hypotheses),
            dict(tracker.pins),
            dict(tracker.phones),
            self._readout.dump(),
            self._recognizer.dump()["residents"],
            self._refiner.dump(),
            self.reasons.dump(),
        )
        yield
        self._latest.append(_Override(before, self.areas))

    def _place(self, time: int, resident: str, area: str) -> None:
        doing = zip(self.residents, self._recognizer.activities, strict=True)
        asleep = [key for key, (activity, sure) in doing if sure and activity is Activity.SLEEPING]
        before = self.areas
        self._tracker.place(time, resident, area, certain=True, asleep=asleep)
        self._readout.forget()
        self._readout.read()
        after = self.areas
        for other in self.residents:
            if after[resident] == before[other] != before[resident] == after[other]:
                self._swap_activities(resident, other)
                break
        self._recognizer.settle(time, self._readout.whereabouts, self.residents.index(resident))

    def _swap_activities(self, first: str, second: str) -> None:
        self._recognizer.swap(*map(self.residents.index, (first, second)))
        self._refiner.swap(first, second)

    def _load_verdicts(self, residents: Section) -> None:
        self._recognizer.load(self._recognizer.dump() | {"residents": residents, "stirred": True})

    def _load_reasons(self, residents: Section) -> None:
        for key in residents:
            # A reason for no area displaces those for any, to which `load` would only add.
            self.reasons.note(key, Reason(Ground.NO_SIGN))
        self.reasons.load(residents)
