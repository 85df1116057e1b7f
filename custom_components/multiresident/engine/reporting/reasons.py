"""Why a resident is thought to be where they are."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict
from typing import Any

from ..estimates import Ground, Reason
from ..home import AWAY, MINUTE, Change, Home
from ..schema import Section, decode
from ..space.whereabouts import Whereabouts
from ..tracking.tracker import Tracker

STAYED_FROM = 2 * MINUTE  # since the last detection, from which the silence is worth mentioning
ELSEWHERE_FOR = 10 * MINUTE  # after which a detection in another area says little of this one
PLAUSIBLE = 0.35  # the share in a detection from which it is given as a reason
HABIT_FROM = 1.3  # times an even share of the visits to an area at this hour
MIXED_UP_FROM = 0.15  # probability of being where another resident is placed


class Reasons:
    """Remembers the latest evidence of each kind on each resident."""

    def __init__(self, home: Home) -> None:
        self._home = home
        self._latest: dict[str, dict[Ground, Reason]] = {key: {} for key in home.residents}

    def note(self, resident: str, reason: Reason) -> None:
        """Note a detection, a correction or a room tracker's word."""
        # What once put them in another area is no reason for when they are next there.
        same = {g: old for g, old in self._latest[resident].items() if old.area == reason.area}
        self._latest[resident] = same | {reason.ground: reason}

    def detected(self, time: int, chances: Sequence[float], sensor: str) -> None:
        """Note a sensor's detection for those residents who may well have caused it."""
        area = self._home.sensors[sensor].area
        for resident, chance in zip(self._home.residents, chances, strict=False):
            if chance >= PLAUSIBLE:
                self.note(resident, Reason(Ground.DETECTED, area, sensor, time))

    def heard(self, change: Change) -> None:
        """Forget what a room tracker said, once it says something else."""
        for key, resident in self._home.residents.items():
            if change.entity == resident.tracker:
                self._latest[key].pop(Ground.TRACKER, None)

    def swap(self, first: str, second: str) -> None:
        """Exchange two residents' evidence."""
        self._latest[first], self._latest[second] = self._latest[second], self._latest[first]

    def explain(
        self,
        time: int,
        resident: str,
        tracker: Tracker,
        whereabouts: Whereabouts,
        tallies: Iterable[Reason],
        area: str,
    ) -> list[Reason]:
        """Return the grounds for a resident's being in an area, the most direct first."""
        index, here = list(self._home.residents).index(resident), self._home.places.index(area)
        reasons = [*self._grounds(time, resident, area, tracker), *tallies]
        if phone := tracker.phones.get(resident):
            ground = Ground.PHONE_HOME if phone.at_home else Ground.PHONE_AWAY
            reasons.append(Reason(ground, time=phone.since))
        if not reasons:
            reasons.append(self._latest[resident].get(Ground.DETECTED, Reason(Ground.NO_SIGN)))
        if reasons[0].ground is Ground.NO_SIGN:
            return reasons
        if area in self._home.residents[resident].areas:
            reasons.append(Reason(Ground.OWN_AREA, area))
        elif area != AWAY and self._is_habit(time, index, here, tracker):
            reasons.append(Reason(Ground.HABIT, area))
        for other, place in zip(self._home.residents, whereabouts.best, strict=True):
            elsewhere = place != whereabouts.best[index]
            if elsewhere and whereabouts.places[index, place] > MIXED_UP_FROM:
                reasons.append(Reason(Ground.MIXED_UP, other=other))
        return reasons

    def _is_habit(self, time: int, resident: int, area: int, tracker: Tracker) -> bool:
        shares = tracker.knowledge.habits.shares(self._home.hour(time))
        return bool(shares[resident, area] * len(shares) >= HABIT_FROM)

    def _grounds(self, time: int, resident: str, area: str, tracker: Tracker) -> Iterator[Reason]:
        latest = self._latest[resident]
        seen = latest.get(Ground.DETECTED)
        yield from (reason for reason in latest.values() if reason.area == area)
        if seen and area == AWAY:
            yield Reason(Ground.LEFT, time=seen.time)
        elif seen and seen.area != area:
            if time - (seen.time or time) < ELSEWHERE_FOR:
                yield seen
        elif seen and time - (seen.time or time) >= STAYED_FROM:
            yield Reason(Ground.STAYED, area, time=seen.time)
        own = self._home.residents[resident].sensors
        for key, began in tracker.observer.held():
            if self._home.sensors[key].area == area:
                yield Reason(Ground.HELD, area, key, began)
        if seen and seen.area == area and seen.sensor in own:
            yield Reason(Ground.OWN_SENSOR, area, seen.sensor)

    def dump(self) -> dict[str, Any]:
        """Return what `load` needs."""
        return {
            key: [asdict(reason) | {"ground": ground.value} for ground, reason in latest.items()]
            for key, latest in self._latest.items()
        }

    def load(self, section: Section) -> None:
        """Take back the evidence whose resident and sensor still exist."""
        saved = decode(dict[str, list[Reason]], section)
        for key in self._latest.keys() & saved.keys():
            for reason in saved[key]:
                if reason.sensor is None or reason.sensor in self._home.sensors:
                    self.note(key, reason)
