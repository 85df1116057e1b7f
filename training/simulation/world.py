"""Everything that really happens in a home, for the sensors to see."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace

from multiresident_engine.home import Change, Role

from .setting import BaseScenario
from .tasks import Stay

type Span = tuple[float, float]


class World:
    """The lives of a household's residents, visitors and pet."""

    def __init__(
        self,
        scenario: BaseScenario,
        residents: dict[str, list[Stay]],
        visitors: dict[str, list[Stay]],
        pet: list[Stay],
    ) -> None:
        self.scenario = scenario
        self.residents = residents
        self.people = residents | visitors
        self.pet = pet
        self._by_area: dict[str, list[tuple[str, Stay]]] = defaultdict(list)
        for name, life in self.people.items():
            for stay in life:
                self._by_area[stay.area].append((name, stay))

    def stays(self, area: str, using: Role | None = None, who: str | None = None) -> list[Stay]:
        """Return people's stays in an area: all, or those that use a thing, or one person's."""
        return [
            stay
            for name, stay in self._by_area[area]
            if who in (None, name) and (using is None or using in stay.task.uses)
        ]


def merge[T: (int, float)](spans: Iterable[tuple[T, T]], gap: int = 1) -> list[tuple[T, T]]:
    """Return the union of spans, in order, with those joined that are no more than `gap` apart.

    A span of a millisecond or less is dropped, so that no two changes of a sensor share a time.
    """
    merged: list[tuple[T, T]] = []
    for start, end in sorted(spans):
        if merged and start <= merged[-1][1] + gap:
            merged[-1] = merged[-1][0], max(end, merged[-1][1])
        elif end > start + 1:
            merged.append((start, end))
    return merged


def without[T: (int, float)](
    spans: Iterable[tuple[T, T]], holes: Iterable[tuple[T, T]]
) -> list[tuple[T, T]]:
    """Return what is left of the union of some spans after taking others out."""
    parts, cuts = [], merge(holes)[::-1]
    for start, end in merge(spans):
        while cuts and cuts[-1][0] < end:
            parts.append((start, cuts[-1][0]))
            start = max(start, cuts[-1][1])
            if cuts[-1][1] > end:
                break
            cuts.pop()
        parts.append((start, end))
    return [(start, end) for start, end in parts if start < end]


def switch(entity: str, spans: Iterable[Span], on: str = "on", off: str = "off") -> list[Change]:
    """Return the changes of an entity that has always been off, except during these spans."""
    changes = [Change(0, entity, off)]
    for start, end in merge(spans):
        changes += Change(int(start), entity, on), Change(int(end), entity, off)
    return changes


def during(history: list[Change], begin: int, end: int) -> Iterator[Change]:
    """Yield an entity's state at the beginning of a period, and its changes within it."""
    yield replace([change for change in history if change.time <= begin][-1], time=begin)
    yield from (change for change in history if begin < change.time <= end)
