"""Keeps the estimates, changing each only when the evidence has clearly moved."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

from ..estimates import Doing, Estimate, Fault, Household, Status, Subject, counts_as
from ..evidence.detectors import Detector
from ..home import AWAY, Activity, Home, Role
from ..parameters import Calibration
from .calibration import Calibrator
from .movements import Movements
from .readout import Readout
from .transitions import Transitions
from .unexplained import UnexplainedPresence

OWN_PLACE = 0.3  # probability by which the place given to another must lead a resident's own
SHOW_FROM = 0.58  # an area is shown from this confidence on,
HIDE_BELOW = 0.54  # and until this one, which is just more than a toss between two names gives
UNWATCHED = 0.75  # of the confidence in an area whose sensors are all at fault
CONFIDENCE_STEP = 0.05
KEEPERS = (Role.SEAT, Role.BED, Role.PRESENCE, Role.COUNT)  # they stay on for someone still


class Reporter:
    """Everything that users see, and the transitions that follow from it."""

    def __init__(
        self, home: Home, calibration: Calibration, levels: Mapping[str, bool | None]
    ) -> None:
        self._home = home
        self._levels = levels
        self._keepers = {key: s.area for key, s in home.sensors.items() if s.role in KEEPERS}
        unknown = Estimate(home.places[0], Activity.OTHER, 0.0, None, None, None)
        self.estimates: Mapping[str, Estimate] = dict.fromkeys(home.residents, unknown)
        self.household = Household(
            people=dict.fromkeys(home.areas, 0),
            occupied=frozenset(),
            people_home=0,
            activities=frozenset(),
            everyone_asleep=None,
            last_active=None,
            unexplained_presence=False,
            status=Status.LEARNING,
            faults={},
        )
        self._calibrated = Calibrator(calibration, home)
        self.transitions = Transitions()
        self._doing: dict[str, list[str]] = {}
        """What each track's last sure activity counts as, whether or not its name is right."""
        self._being: dict[str, str] = {}
        """Each track's last counted place."""
        self._movements = Movements(home)
        self._detections: list[tuple[int, int, Sequence[float]]] = []
        """Those that wait for the next report to say where they have put everyone."""
        self._visitor_moved = 0.0
        """The visitor's largest share in one of those."""
        self._unexplained = UnexplainedPresence(home)
        self._given: tuple[object, ...] = ()
        self._inputs: object = None

    def detected(self, time: int, chances: Sequence[float], detector: Detector) -> None:
        """Note a movement, given each resident's share in it and then the visitor's."""
        residents = len(self._home.residents)
        if not detector.kind.bears_weight:
            self._visitor_moved = max(self._visitor_moved, chances[residents])
        self._detections.append((time, detector.place, chances[:residents]))

    def last_active(self) -> list[tuple[str | None, int]]:
        """Return when each resident last moved and, as None, when any did."""
        return list(self._movements.last.items())

    def recall(self, last_active: Iterable[tuple[str | None, int]]) -> None:
        """Take in an earlier `last_active`, for those who have not moved since."""
        self._movements.recall(last_active)

    def redate(self, dated: Callable[[int], int]) -> None:
        """Move the last movements, or a clock's error would pass for days without any."""
        self._movements.last = {key: dated(time) for key, time in self.last_active()}

    def report(
        self,
        time: int,
        readout: Readout,
        activities: list[Doing],
        status: Status,
        faults: Mapping[str, Fault],
    ) -> None:
        """Bring the estimates up to date."""
        whereabouts = readout.whereabouts
        for detection in self._detections:
            self._movements.detected(*detection, whereabouts.places.tolist())
        self._detections.clear()
        self._unexplained.review(readout, self._visitor_moved)
        self._visitor_moved = 0
        moved, unexplained = self._movements.last.copy(), self._unexplained.on
        given = (whereabouts, activities, status, faults, moved, unexplained)
        if self._given and whereabouts is self._given[0] and given[1:] == self._given[1:]:
            return
        self._given = given
        places: list[list[float]] = whereabouts.places.tolist()
        best = whereabouts.best
        for place in self._unwatched(faults):
            for own in places:
                own[place] *= UNWATCHED
        estimates = {
            key: self._estimate(key, index, best, places[index], activities)
            for index, key in enumerate(self._home.residents)
        }
        if estimates != self.estimates:
            self._publish(time, estimates)

        visiting = readout.visitor[:-1]
        guest = visiting.index(max(visiting)) if unexplained and max(visiting) > 0.5 else None
        held = {area for key, area in self._keepers.items() if self._levels[key]}
        inputs = (readout.counts, readout.occupied, held, guest, best, *given[1:])
        if inputs != self._inputs:
            self._inputs = inputs
            self._sum_up(time, readout, activities, held, guest, status, faults)

    def _unwatched(self, faults: Mapping[str, Fault]) -> set[int]:
        """Return the places whose every sensor is at fault."""
        if not faults:
            return set()
        sensors = self._home.sensors
        areas = {sensors[key].area for key in faults}
        areas -= {sensor.area for key, sensor in sensors.items() if key not in faults}
        return set(map(self._home.places.index, areas))

    def _estimate(
        self,
        key: str,
        index: int,
        best: tuple[int, ...],
        places: list[float],
        activities: list[Doing],
    ) -> Estimate:
        # Of two who may be in the kitchen, it can be the best guess for each.
        likeliest = max(best, key=places.__getitem__)
        if places[likeliest] > places[best[index]] + OWN_PLACE:
            index = best.index(likeliest)
        last, area = self.estimates[key], self._home.places[best[index]]
        chance = self._calibrated(places[best[index]])
        activity, sure, own = activities[index]
        threshold = HIDE_BELOW if last.shown_area == area else SHOW_FROM
        shown_area = area if chance >= threshold else None
        if sure and not shown_area:
            # Two people asleep in two rooms are asleep, whichever is which.
            alike = [
                (p, a) for p, a in zip(best, activities, strict=True) if a.activity is activity
            ]
            sure = self._likely(places, {p for p, _ in alike}, last.shown_activity is activity)
            if sure and own:
                same = {place for place, other in alike if other.own == own}
                own = own if self._likely(places, same, last.shown_own == own) else None
        confidence = last.confidence
        if area != last.area or abs(chance - confidence) > CONFIDENCE_STEP:
            confidence = round(round(chance / CONFIDENCE_STEP) * CONFIDENCE_STEP, 2)
        shown = activity if sure else None
        moved = self._movements.last.get(key)
        return Estimate(area, activity, confidence, shown_area, shown, moved, own)

    def _likely(self, places: list[float], among: set[int], shown: bool) -> bool:
        """Return whether a resident is surely enough in one of some places to show what follows."""
        chance = self._calibrated(sum(places[place] for place in among))
        return chance >= (HIDE_BELOW if shown else SHOW_FROM)

    def _publish(self, time: int, estimates: Mapping[str, Estimate]) -> None:
        for key, estimate in estimates.items():
            area, activity, last = estimate.shown_area, estimate.shown_activity, self.estimates[key]
            own = estimate.shown_own
            if (area, activity, own) != (last.shown_area, last.shown_activity, last.shown_own):
                if area:
                    self.transitions.note(time, key, Subject.AREA, [area])
                if activity:
                    self.transitions.note(time, key, Subject.ACTIVITY, counts_as(activity, own))
        self.estimates = estimates

    def _sum_up(
        self,
        time: int,
        readout: Readout,
        activities: list[Doing],
        held: set[str],
        guest: int | None,
        status: Status,
        faults: Mapping[str, Fault],
    ) -> None:
        home, counts, best = self._home, readout.counts, readout.whereabouts.best
        asleep: set[bool | None] = set()
        placed, busy = len(self._being), len(self._doing)
        for key, place, (activity, sure, own) in zip(home.residents, best, activities, strict=True):
            known = sure and place in counts
            if place in counts:
                self._being[key] = home.places[place]
            if known:
                self._doing[key] = counts_as(activity, own)
            if not (known and home.places[place] == AWAY):
                asleep.add(activity is Activity.SLEEPING if known else None)
        doing = frozenset(value for values in self._doing.values() for value in values)
        # A count can waver while someone sits still. Nobody has left a room that stays occupied,
        # or whose seat or radar stays on, unless that is on a visitor's account.
        kept = self.transitions.known(None, Subject.AREA).intersection(
            area
            for place, area in enumerate(home.areas)
            if (place in readout.occupied or area in held) and place != guest
        )
        for subject, values, first in (
            (Subject.AREA, kept.union(self._being.values()), len(self._being) > placed),
            (Subject.ACTIVITY, doing, len(self._doing) > busy),
        ):
            if values:
                self.transitions.note(time, None, subject, values, first)
        household = Household(
            people={area: counts.get(i, 0) + (i == guest) for i, area in enumerate(home.areas)},
            occupied=frozenset(home.places[place] for place in readout.occupied),
            people_home=len(home.residents) - counts.get(len(home.areas), 0),
            activities=doing,
            everyone_asleep=False if False in asleep or not asleep else None not in asleep or None,
            last_active=self._movements.last.get(None),
            unexplained_presence=self._unexplained.on,
            status=status,
            faults=faults,
        )
        if household != self.household:
            self.household = household

    def dump(self) -> dict[str, Any]:
        """Return what `load` needs."""
        return {
            "estimates": {
                key: e._asdict()
                | {
                    "activity": e.activity.value,
                    "shown_activity": e.shown_activity and e.shown_activity.value,
                }
                for key, e in self.estimates.items()
            },
            "unexplained": self._unexplained.on,
            "stranger": self._unexplained.moved,
            "movements": self._movements.dump(),
            "being": dict(self._being),
            "doing": {key: str(values[-1]) for key, values in self._doing.items()},
            "transitions": self.transitions.dump(),
        }

    def load(self, saved: dict[str, Any]) -> None:
        """Take back the saved present, as far as its residents and areas still exist."""
        home, estimates = self._home, dict(self.estimates)
        for key, fields in saved["estimates"].items():
            if key in estimates and fields["area"] in home.places:
                shown = fields["shown_activity"] and Activity(fields["shown_activity"])
                typed = {"activity": Activity(fields["activity"]), "shown_activity": shown}
                own = fields.get("own") if fields.get("own") in home.activities else None
                estimates[key] = Estimate(**fields | typed | {"own": own})
        self.estimates = estimates
        self._unexplained.on, self._unexplained.moved = saved["unexplained"], saved["stranger"]
        self._movements.load(saved.get("movements", {}))
        being = saved["being"].items()
        self._being = {
            k: place for k, place in being if k in home.residents and place in home.places
        }
        self._doing = {
            key: counts_as(*home.resolve(doing))
            for key, doing in saved["doing"].items()
            if key in home.residents and doing in home.activity_keys
        }
        values = {*home.places, *home.activity_keys}
        self.transitions.load(saved["transitions"], {*home.residents}, values)
