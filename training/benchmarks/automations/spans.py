"""Stretches of time, each from its start up to its end."""

from collections.abc import Iterable, Sequence

from ...simulation.world import merge as merged
from ...simulation.world import without

__all__ = ["Span", "covers", "length", "meets", "merged", "while_in", "within", "without"]

type Span = tuple[int, int]


def within(spans: Sequence[Span], bounds: Iterable[Span]) -> list[Span]:
    """Return the parts of some spans that lie in one of some others."""
    return without(spans, without(spans, bounds))


def length(spans: Iterable[Span]) -> int:
    """Return the time that the spans take, which must not overlap."""
    return sum(end - start for start, end in spans)


def covers(spans: Sequence[Span], time: int) -> bool:
    """Return whether a moment lies in one of the spans."""
    return any(start <= time < end for start, end in spans)


def meets(spans: Sequence[Span], span: Span) -> bool:
    """Return whether a span overlaps one of some others."""
    return any(start < span[1] and span[0] < end for start, end in spans)


def while_in(state: str, states: Iterable[tuple[int, str]], end: int) -> list[Span]:
    """Return when something was in a state, given each state that it took, in order."""
    spans, since = [], None
    for time, taken in states:
        if taken == state and since is None:
            since = time
        elif taken != state and since is not None:
            spans.append((since, time))
            since = None
    return spans if since is None else [*spans, (since, end)]
