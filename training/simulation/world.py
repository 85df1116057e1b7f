"""Everything that really happens in a scenario, for the sensors to see."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from multiresident_engine.home import Change, Role

from . import visitors
from .people import cast, spare_bedroom
from .routines import follow, live
from .scenario import TODDLER, Scenario
from .tasks import Stay

type Span = tuple[float, float]


class World:
    """The lives of a scenario's residents, visitors and pet."""

    def __init__(self, scenario: Scenario) -> None:
        self.scenario = scenario
        self.adults = cast(scenario)
        self.residents = live(scenario, self.adults)
        first, spare = self.adults[0], spare_bedroom(scenario, self.adults)
        self.cot = spare or first.bedroom
        if scenario.toddler:
            self.residents[TODDLER] = follow(self.residents[first.name], self.cot)
        self.people = dict(self.residents)
        if scenario.guests:
            room = None if scenario.toddler else spare
            self.people["guest"] = visitors.guest(scenario, self.residents.values(), room)
        if scenario.carer:
            self.people["carer"] = visitors.carer(scenario, first.bedroom)
        self.pet = visitors.pet(scenario) if scenario.pets else []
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


def merge(spans: Iterable[Span]) -> list[Span]:
    """Return the union of spans, in order."""
    merged: list[Span] = []
    for start, end in sorted(spans):
        if merged and start <= merged[-1][1] + 1:
            merged[-1] = merged[-1][0], max(end, merged[-1][1])
        elif end > start + 1:
            merged.append((start, end))
    return merged


def without(spans: Iterable[Span], holes: Iterable[Span]) -> Iterator[Span]:
    """Yield what is left of the union of some spans after taking others out."""
    cuts = merge(holes)[::-1]
    for start, end in merge(spans):
        while cuts and cuts[-1][0] < end:
            yield start, cuts[-1][0]
            start = max(start, cuts[-1][1])
            if cuts[-1][1] > end:
                break
            cuts.pop()
        yield start, end


def switch(entity: str, spans: Iterable[Span], on: str = "on", off: str = "off") -> list[Change]:
    """Return the changes of an entity that has always been off, except during these spans."""
    changes = [Change(0, entity, off)]
    for start, end in merge(spans):
        changes += Change(int(start), entity, on), Change(int(end), entity, off)
    return changes
