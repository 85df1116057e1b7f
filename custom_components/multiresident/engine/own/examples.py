"""Where and at what time of day each resident has been said to do each own activity."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from math import exp
from statistics import fmean

from ..activity.snapshots import Inputs, Snapshot
from ..home import DAY, HOUR, MINUTE, Home, Role

EDGE = 15 * MINUTE
"""How far beyond its times of day an example still counts: about how punctual people are."""
NEAR = 90 * MINUTE
"""Examples further from a time of day are of another session, and say nothing about this one."""
PRIOR = 0.5
"""Examples' worth of doubt, so that a single one counts only close to its own times."""
AGAINST = 2.0
"""What an example of something else counts for. Users confirm more readily than they deny."""
OTHER_DAYS = 0.5
"""What a weekday's example counts for at the weekend, and the other way round."""
HALF_LIFE = 60 * DAY
"""By which an example counts for less than the newest. Nothing fades while nothing new is said."""
MISSING, EXTRA = 0.9, 0.3
"""The share of its weight that an example loses for a sensor that was in use then and is not now,
and for one that is in use only now, perhaps by someone else."""
LASTING = frozenset(
    {Role.PRESENCE, Role.BED, Role.SEAT, Role.DESK, Role.STOVE, Role.SHOWER, Role.TV}
)
"""The roles that stay on for as long as something is in use."""

_SATURDAY = 5


@dataclass(frozen=True, slots=True)
class _Example:
    own: str | None
    """None if they were doing a built-in activity and nothing more particular."""
    span: tuple[int, int]
    said: int
    use: Mapping[str, float]
    """The share of the time for which each lasting sensor in the area was in use."""


def main_area(snapshots: Sequence[Snapshot], end: int) -> str:
    """Return the area in which most of a spell was spent, given its snapshots and its end."""
    stays = Counter[str]()
    times = pairwise([*(each.time for each in snapshots), end])
    for snapshot, (since, until) in zip(snapshots, times, strict=True):
        stays[snapshot.area] += until - since
    return max(stays, key=stays.__getitem__)


class Examples:
    """Spells that users have named. They are never saved, since the corrections give them."""

    def __init__(self, home: Home) -> None:
        self._home = home
        self._lasting = {
            area: [key for key, s in home.sensors.items() if s.area == area and s.role in LASTING]
            for area in home.areas
        }
        self.clear()

    def clear(self) -> None:
        """Forget every example."""
        self._examples: dict[str, dict[str, list[_Example]]] = {
            resident: defaultdict(list) for resident in self._home.residents
        }
        """By resident and area."""
        self._first: dict[str, dict[str, int]] = {resident: {} for resident in self._home.residents}
        """When each resident was first said to do each own activity that they have examples of."""
        self._until = dict.fromkeys(self._home.residents, 0)
        """When the last of each resident's examples ends."""
        self._answers: dict[str, tuple[object, dict[str, float]]] = {}

    def add(
        self,
        time: int,
        resident: str,
        own: str | None,
        span: tuple[int, int],
        area: str | None,
        inputs: Inputs | None,
    ) -> None:
        """Learn what was said at a time of a spell, in place of what was said of it before."""
        areas = self._examples[resident]
        # Until an own activity is known, its built-in one is the only name for it, and no denial.
        if not (own or self._first[resident]):
            return
        # Spells mostly come in order of time, and then there is nothing to replace or to review.
        if overlaps := span[0] < self._until[resident]:
            for examples in areas.values():
                examples[:] = [part for example in examples for part in _outside(example, span)]
        self._until[resident] = max(self._until[resident], span[1])
        if not area and inputs and inputs.snapshots:
            area = main_area(inputs.snapshots, span[1])
        if area in self._lasting and area:
            use = {
                key: fmean(warmth)
                for key in self._lasting[area]
                if inputs and (warmth := inputs.warmth(area, key))
            }
            areas[area].append(_Example(own, span, time, use))
            if own:
                first = self._first[resident]
                first[own] = min(time, first.get(own, time))
        self._answers.pop(resident, None)
        if overlaps:
            self._review(resident)

    def remove(self, resident: str, time: int) -> None:
        """Forget what was said of a resident at a time."""
        for examples in self._examples[resident].values():
            examples[:] = [example for example in examples if example.said != time]
        self._review(resident)

    def forget(self, resident: str) -> None:
        """Forget all that was said of a resident."""
        self._examples[resident].clear()
        self._until[resident] = 0
        self._review(resident)

    def knows(self, resident: str, own: str) -> bool:
        """Return whether a resident has been said to do an own activity."""
        return own in self._first[resident]

    def support(
        self, time: int, resident: str, area: str, levels: Mapping[str, bool | None]
    ) -> Mapping[str, float]:
        """Return the share of the examples from about this hour that speak for each activity."""
        if not (examples := self._examples[resident].get(area)):
            return {}
        minute = time - time % MINUTE
        on = {key: level for key in self._lasting[area] if (level := levels[key]) is not None}
        question, answer = self._answers.get(resident, (None, {}))
        if question != (minute, area, on):
            answer = self._support(minute, examples, self._first[resident], on)
            self._answers[resident] = (minute, area, on), answer
        return answer

    def _review(self, resident: str) -> None:
        first: dict[str, int] = {}
        for examples in self._examples[resident].values():
            for example in examples:
                if example.own:
                    first[example.own] = min(example.said, first.get(example.own, example.said))
        self._first[resident] = first
        self._answers.pop(resident, None)

    def _support(
        self, time: int, examples: list[_Example], first: dict[str, int], on: dict[str, bool]
    ) -> dict[str, float]:
        hour, weekend = self._home.hour(time), self._weekend(time)
        near = [
            (each, gap)
            for each in examples
            # Naming a spell that has just ended must not start it again.
            if (gap := self._gap(each.span, hour)) < NEAR
            and not (each.span[1] <= each.said and time < each.span[1] + NEAR)
        ]
        newest = max((each.said for each, _ in near), default=time)
        votes = []
        for each, gap in near:
            weight = 2 ** ((each.said - newest) / HALF_LIFE)
            weight *= 1 if self._weekend(each.span[0]) == weekend else OTHER_DAYS
            votes.append((each, weight, weight * exp(-((gap / EDGE) ** 2)) * _likeness(each, on)))
        support = {}
        for own in sorted({each.own for each, _ in near if each.own}):
            against = sum(v for each, _, v in votes if each.own != own and each.said >= first[own])
            total = sum(weight for each, weight, _ in votes if each.own == own)
            agreeing = sum(vote for each, _, vote in votes if each.own == own)
            support[own] = agreeing / (total + AGAINST * against + PRIOR)
        return support

    def _gap(self, span: tuple[int, int], hour: float) -> float:
        """Return how far an hour of the day is from a span's times of day."""
        since_start = (hour - self._home.hour(span[0])) * HOUR % DAY
        return max(min(since_start - (span[1] - span[0]), DAY - since_start), 0)

    def _weekend(self, time: int) -> bool:
        return self._home.local(time).weekday() >= _SATURDAY


def _likeness(example: _Example, on: dict[str, bool]) -> float:
    likeness = 1.0
    for key, use in example.use.items():
        if key in on:
            likeness *= 1 - (EXTRA * (1 - use) if on[key] else MISSING * use)
    return likeness


def _outside(example: _Example, span: tuple[int, int]) -> list[_Example]:
    """Return what is left of an example beside a span, unless that is very short."""
    start, end = example.span
    if span[0] <= example.said < min(span[1], end):
        return []  # It was said of the present, and the rest of it was only supposed.
    if span[1] <= start or end <= span[0]:
        return [example]
    parts = (start, span[0]), (span[1], end)
    return [replace(example, span=part) for part in parts if part[1] - part[0] >= EDGE]
