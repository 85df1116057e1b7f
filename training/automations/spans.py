"""Stretches of time, each from its start up to its end."""

from collections.abc import Iterable, Sequence

type Span = tuple[int, int]


def merged(spans: Iterable[Span], gap: int = 0) -> list[Span]:
    """Return the spans in order, with those joined that are no more than `gap` apart."""
    joined: list[Span] = []
    for start, end in sorted(spans):
        if joined and start - joined[-1][1] <= gap:
            joined[-1] = joined[-1][0], max(end, joined[-1][1])
        else:
            joined.append((start, end))
    return joined


def without(spans: Iterable[Span], holes: Iterable[Span]) -> list[Span]:
    """Return the parts of some spans that lie in no hole."""
    parts, cuts = [], merged(holes)
    for start, end in merged(spans):
        for first, last in cuts:
            if first < end and start < last:
                parts.append((start, first))
                start = last
        parts.append((start, end))
    return [(start, end) for start, end in parts if start < end]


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
