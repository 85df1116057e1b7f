"""Plays recorded changes through an engine just as they would have come live."""

from collections.abc import Iterable, Iterator

from ..engine import Engine
from ..home import DAY, Change

LONGEST_SILENCE = 7 * DAY  # after this, nothing more happens until the next change

type Step = tuple[Change | None, str | None]
"""The change taken in, or None when only time passed, and the resident it was taken to be."""


def play(engine: Engine, changes: Iterable[Change], until: int | None = None) -> Iterator[Step]:
    """Drive an engine through changes in time order and on to `until`, learning inline."""
    for change in changes:
        yield from _wait(engine, change.time)
        yield change, engine.observe(change)
    if until is not None:
        yield from _wait(engine, until)
        engine.advance(until)


def _wait(engine: Engine, time: int) -> Iterator[Step]:
    time = min(time, engine.time + LONGEST_SILENCE)
    while (wake := engine.wake) <= time:
        engine.advance(wake)
        if job := engine.take_job():
            engine.learn(job())
        yield None, None
