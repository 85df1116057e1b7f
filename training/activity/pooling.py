"""Users' exports as training examples, with each minute counted once."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from ..recording import Recording
from .examples import UNLABELLED, Examples, record


def pool(exports: Sequence[Recording]) -> list[Recording]:
    """Return the exports oldest first, each with the labels of all exports of its home.

    A spell may be corrected after its history was exported. The newest word on a minute stands.
    """
    ordered = sorted(exports, key=lambda each: (each.changes[-1].time, -each.changes[0].time))
    return [
        replace(
            export,
            labels=[
                spell
                for other in ordered
                if _same_home(export, other)
                for spell in other.labels
                if spell.resident in export.home.residents
            ],
        )
        for export in ordered
    ]


def record_once(exports: Sequence[Recording]) -> Iterator[Examples]:
    """Yield the examples of each export, without the minutes that an earlier one has covered."""
    for index, export in enumerate(exports):
        examples = record(export)
        fresh = np.ones(len(examples.times), np.bool_)
        for earlier in exports[:index]:
            if _same_home(export, earlier):
                first, last = earlier.changes[0].time, earlier.changes[-1].time
                fresh &= (examples.times <= first) | (examples.times > last)
        if fresh.any():
            yield examples.select(fresh)


def count_spells(group: Sequence[Examples]) -> int:
    """Return how many separate stretches of one activity are labelled."""
    labels = [each.labels for each in group]
    starts = [
        (np.diff(own, axis=0, prepend=UNLABELLED) != 0) & (own != UNLABELLED) for own in labels
    ]
    return sum(int(own.sum()) for own in starts)


def _same_home(first: Recording, second: Recording) -> bool:
    one, other = first.home, second.home
    return bool(one.sensors.keys() & other.sensors and one.residents.keys() & other.residents)
