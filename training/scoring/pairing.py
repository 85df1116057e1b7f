"""How well detections are told apart by who moved, whatever the names."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from operator import eq
from typing import TYPE_CHECKING

from ..recording import Mover
from .averages import mean

if TYPE_CHECKING:
    from ..replay import Event

WINDOW = 16
"""Detections. Within so few, a swap of names is an error; across more, it is forgiven."""


def pairing(movers: Sequence[Mover], events: Iterable[Event]) -> float | None:
    """Return the mean agreement in every window of a session, with people numbered as they move."""
    said = {(event.time, event.entity): event.resident for event in events}
    sessions = defaultdict(list)
    for mover in movers:
        sessions[mover.session].append(mover)
    windows = (
        own[end - WINDOW : end] for own in sessions.values() for end in range(WINDOW, len(own) + 1)
    )
    return mean(
        _agreement([m.resident for m in window], [said.get((m.time, m.entity)) for m in window])
        for window in windows
    )


def _agreement(real: Sequence[str], guessed: Sequence[str | None]) -> float:
    return sum(map(eq, _numbered(real), _numbered(guessed), strict=True)) / len(real)


def _numbered(names: Sequence[str | None]) -> list[int | None]:
    order = list(dict.fromkeys(filter(None, names)))
    return [order.index(name) if name else None for name in names]
