"""Why a resident is thought to be doing what they are."""

from collections.abc import Container, Iterator, Mapping
from dataclasses import dataclass
from enum import StrEnum

from ..activity.possible import ACTIVITIES
from ..activity.recognizer import Recognizer
from ..activity.verdict import Verdict
from ..estimates import Estimate
from ..evidence.sign_states import SignStates
from ..home import AWAY, Activity, Home, Role
from ..space.whereabouts import Whereabouts, track_of

TAUGHT_FROM = 1.5  # the factor on an activity's odds from which lessons are given as a reason
GOES_WITH = {
    Activity.SLEEPING: {Role.BED},
    Activity.COOKING: {Role.STOVE, Role.STORAGE, Role.TAP},
    Activity.EATING: {Role.SEAT},
    Activity.BATHING: {Role.SHOWER},
    Activity.PERSONAL_CARE: {Role.TOILET, Role.TAP},
    Activity.WORKING: {Role.DESK, Role.SEAT},
    Activity.RELAXING: {Role.TV, Role.SEAT},
}
"""The roles worth naming for an activity. The model itself cannot say which input decided."""


class ActivityGround(StrEnum):
    """A kind of reason for an activity."""

    CORRECTED = "corrected"
    """A user said so at `time`."""
    ERRAND = "errand"
    """They left `area` at `time`, and it goes on through a short errand."""
    PASSING = "passing"
    """They came into `area` at `time`, and have not settled."""
    SIGN = "sign"
    """The entity `sensor` shows a sign of it."""
    IN_USE = "in_use"
    """`sensor` is on, and goes with it."""
    TAUGHT = "taught"
    """Corrections have said so of times like this."""
    LIKELIEST = "likeliest"
    """The model finds it the likeliest in `area`."""
    KEPT = "kept"
    """It was the likeliest, and no other has led for long or by much."""
    UNSURE = "unsure"
    """It is the best guess in `area`, and too unlikely to show."""
    UNPLACED = "unplaced"
    """It is not shown, because their area is not."""


@dataclass(frozen=True, slots=True)
class ActivityReason:
    """One ground for an activity, with the particulars that `ActivityGround` lists for it."""

    ground: ActivityGround
    area: str | None = None
    sensor: str | None = None
    time: int | None = None


class ActivityReasons:
    """Reads the grounds from the recognizer's present, and keeps nothing."""

    def __init__(
        self,
        home: Home,
        recognizer: Recognizer,
        levels: Mapping[str, bool | None],
        signs: SignStates,
    ) -> None:
        self._home, self._recognizer, self._levels, self._signs = home, recognizer, levels, signs

    def explain(
        self,
        time: int,
        resident: str,
        estimate: Estimate,
        whereabouts: Whereabouts,
        said: Container[tuple[int, Activity | None, str | None]],
    ) -> list[ActivityReason]:
        """Return the grounds for a resident's activity, the most direct first.

        `said` has the time, the activity and the own activity of each correction.
        """
        if estimate.area == AWAY:
            return []
        if not (estimate.shown_area or estimate.shown_activity):
            return [ActivityReason(ActivityGround.UNPLACED)]
        places = zip(self._home.residents, whereabouts.best, strict=True)
        there = [key for key, place in places if self._home.places[place] == estimate.area]
        track = track_of(resident, there)
        verdict = self._recognizer.verdict(track)
        reasons = []
        if (verdict.corrected, estimate.activity, estimate.own) in said:
            reasons.append(ActivityReason(ActivityGround.CORRECTED, time=verdict.corrected))
        if verdict.site != verdict.place:
            return [*reasons, self._unsettled(verdict, estimate)]
        if reasons:
            return reasons
        reasons += self._showing(time, resident, estimate)
        if estimate.own:
            return reasons or [ActivityReason(ActivityGround.TAUGHT)]
        reasons += self._in_use(estimate)
        if self._is_taught(time, track, estimate):
            reasons.append(ActivityReason(ActivityGround.TAUGHT))
        return [*reasons, ActivityReason(self._standing(track, verdict), estimate.area)]

    def _unsettled(self, verdict: Verdict, estimate: Estimate) -> ActivityReason:
        if verdict.site is None or estimate.activity in (Activity.OTHER, Activity.AWAY):
            return ActivityReason(ActivityGround.PASSING, estimate.area, time=verdict.arrived)
        site = self._home.places[verdict.site]
        return ActivityReason(ActivityGround.ERRAND, site, time=verdict.left)

    def _showing(self, time: int, resident: str, estimate: Estimate) -> Iterator[ActivityReason]:
        home, states = self._home, self._signs
        if estimate.own:
            signs = [s for s in home.activities[estimate.own].signs if states.showing(time, s)]
        else:
            signs = [
                sign
                for sign in home.residents[resident].signs
                if sign.activity is estimate.activity and states.showing_by_hand(time, sign)
            ]
        for entity in dict.fromkeys(s.entity for s in signs if s.area in (None, estimate.area)):
            yield ActivityReason(ActivityGround.SIGN, sensor=entity)

    def _in_use(self, estimate: Estimate) -> Iterator[ActivityReason]:
        roles = GOES_WITH.get(estimate.activity, ())
        for key, sensor in self._home.sensors.items():
            if sensor.area == estimate.area and sensor.role in roles and self._levels[key]:
                yield ActivityReason(ActivityGround.IN_USE, sensor=key)

    def _is_taught(self, time: int, track: str, estimate: Estimate) -> bool:
        lessons, activity = self._recognizer.lessons, ACTIVITIES.index(estimate.activity)
        return estimate.area in lessons and any(
            each.area == estimate.area and lessons.boost(track, each)[activity] >= TAUGHT_FROM
            for each in self._recognizer.snapshots[track].during(time, time + 1)
        )

    def _standing(self, track: str, verdict: Verdict) -> ActivityGround:
        if not verdict.sure:
            return ActivityGround.UNSURE
        chances = self._recognizer.probabilities[list(self._home.residents).index(track)]
        leads = chances.argmax() == verdict.activity
        return ActivityGround.LIKELIEST if leads else ActivityGround.KEPT
