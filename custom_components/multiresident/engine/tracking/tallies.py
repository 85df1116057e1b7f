"""From signs and counts to the tracker's tallies, and from those to trust."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from ..estimates import Reason
from ..evidence.headcount import headcounts
from ..evidence.sign_states import Heard, SignStates
from ..evidence.signals import Signals
from ..evidence.tally import Interval, Source, Tally
from ..evidence.trust import Trust
from ..home import SECOND, Home
from ..schema import Section, decode
from .signs import area_signs
from .tracker import Tracker


class _Said(NamedTuple):
    value: int
    since: int
    observed: int


@dataclass(frozen=True, slots=True)
class _Present:
    states: dict[str, Heard]
    said: dict[str, _Said]


class Tallies:
    """Reads the signs and the counts, gives the tracker their tallies, and learns from those."""

    def __init__(self, home: Home, signals: Signals, trust: Trust) -> None:
        self._home, self._signals, self._trust = home, signals, trust
        self.signs = SignStates(home)
        self.sources: list[Source] = [*area_signs(home), *headcounts(home)]
        self._said: dict[str, _Said] = {}

    def review(self, time: int, tracker: Tracker, *, live: bool = True, learn: bool) -> bool:
        """Tally what has changed or has stood for a while, and return whether anything did."""
        any_taken = False
        for slot, source in enumerate(self.sources, len(tracker.detectors)):
            value, said = source.value(time, self._signals, self.signs), self._said.get(source.key)
            if value is None:
                self._said.pop(source.key, None)
                continue
            same = said if said and said.value == value else None
            if same and time - same.observed < source.every:
                continue
            self._said[source.key] = _Said(value, same.since if same else time, time)
            interval = Interval(None, value, 0)
            if said and (live or same):
                interval = Interval(said.value, value, (time - said.observed) / SECOND)
            posterior = tracker.tally(time, self._tally(slot, source, interval))
            if learn:
                source.learn(interval, posterior, self._trust)
            any_taken = True
        return any_taken

    def reasons(self, resident: str, area: str) -> Iterator[Reason]:
        """Yield the signs and counts that speak for a resident's being in an area."""
        for source in self.sources:
            said = self._said.get(source.key)
            if not (said and said.value and source.area == area):
                continue
            if reason := source.reason(resident, said.since):
                yield reason

    def shift(self, step: int) -> None:
        """Keep every duration as it is when the clock jumps."""
        self.signs.shift(step)
        for key, (value, since, observed) in self._said.items():
            self._said[key] = _Said(value, since + step, observed + step)

    def dump(self) -> Section:
        """Return what `load` needs."""
        return {"states": self.signs.dump(), "said": dict(self._said)}

    def load(self, section: Section) -> None:
        """Take back what the sources that remain last said."""
        saved, keys = decode(_Present, section), {source.key for source in self.sources}
        self.signs.load(saved.states)
        self._said = {key: said for key, said in saved.said.items() if key in keys}

    def _tally(self, slot: int, source: Source, interval: Interval) -> Tally:
        place = self._home.places.index(source.area)
        table = source.likelihood(interval, self._trust)
        return Tally(slot, place, source.at_the_door, source.worths(interval), table)
