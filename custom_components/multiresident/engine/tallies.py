"""From signs and counts to the tracker's tallies, and from those to trust."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from .estimates import Ground, Reason
from .evidence.count import Counter, counters
from .evidence.sign_states import Heard, SignStates
from .evidence.signals import Signals
from .evidence.signs import AreaSign, area_signs
from .evidence.tally import Interval, Source, Tally
from .home import SECOND, Home
from .learning.trust import Trust
from .storage.schema import Section, decode
from .tracking.tracker import Tracker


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
        self.sources: list[AreaSign | Counter] = [*area_signs(home), *counters(home)]
        self._said: dict[str, _Said] = {}

    def review(self, time: int, tracker: Tracker, *, live: bool = True, learn: bool) -> bool:
        """Tally what has changed or has stood for a while, and return whether anything did."""
        any_taken = False
        for slot, source in enumerate(self.sources, len(tracker.detectors)):
            value, said = self._value(time, source), self._said.get(source.key)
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
            if source.area != area or not (said and said.value):
                continue
            if isinstance(source, Counter):
                yield Reason(Ground.COUNTED, area, source.sensors[0], said.since)
            elif source.resident == resident:
                yield Reason(Ground.SIGN, area, source.signs[0].entity, said.since)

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

    def _value(self, time: int, source: AreaSign | Counter) -> int | None:
        values: list[int | None]
        if isinstance(source, Counter):
            values = [self._signals.number(key) for key in source.sensors]
        else:
            values = [self.signs.showing(time, sign) for sign in source.signs]
        return max((int(value) for value in values if value is not None), default=None)

    def _tally(self, slot: int, source: Source, interval: Interval) -> Tally:
        place, table = (
            self._home.places.index(source.area),
            source.likelihood(interval, self._trust),
        )
        return Tally(slot, place, source.at_the_door, source.worths(interval), table)
