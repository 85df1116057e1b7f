"""The features that the engine really produces from a recording, and their labels."""

from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray
from threadpoolctl import threadpool_limits

from multiresident_engine.activity.features import FEATURES
from multiresident_engine.activity.possible import ACTIVITIES
from multiresident_engine.engine import Engine
from multiresident_engine.home import Home
from multiresident_engine.recording.formats import Label
from multiresident_engine.recording.playback import play
from multiresident_engine.space.whereabouts import Array, Whereabouts

from ..recording import Recording
from ..replay import read_model
from .cache import NO_CACHE, Cache

UNLABELLED = -1


@dataclass(frozen=True)
class Examples:
    """A recording, minute by minute."""

    home: Home
    times: NDArray[np.int64]
    """(minutes)"""
    places: NDArray[np.int8]
    """(minutes, residents): where the tracker put them."""
    features: NDArray[np.float16]
    """(minutes, residents, FEATURES)"""
    labels: NDArray[np.int8]
    """(minutes, residents): positions in `ACTIVITIES`, or `UNLABELLED`."""

    def select(self, minutes: NDArray[np.bool_]) -> Examples:
        """Return the given minutes."""
        return Examples(
            self.home,
            self.times[minutes],
            self.places[minutes],
            self.features[minutes],
            self.labels[minutes],
        )

    def labelled_only(self, minutes: NDArray[np.bool_]) -> Examples:
        """Return a copy that keeps the labels of the given minutes and no others."""
        return replace(self, labels=np.where(minutes[:, None], self.labels, np.int8(UNLABELLED)))


def record(recording: Recording, cache: Cache = NO_CACHE) -> Examples:
    """Play a recording through the engine."""
    arrays = cache.get((recording.home, recording.changes), lambda: _play(recording))
    return Examples(recording.home, *arrays, _label(recording.home, arrays[0], recording.labels))


def without_misplaced(examples: Examples, spells: list[Label]) -> Examples:
    """Return a copy with no label wherever the tracker had the resident in the wrong place.

    Such a minute's features are of somewhere else: a sleeper who is mistaken for their partner on
    the sofa would teach that a still evening there is sleep.
    """
    home, labels = examples.home, examples.labels.copy()
    for spell in spells:
        if spell.area:
            cells = _cells(home, examples.times, spell)
            labels[cells][examples.places[cells] != home.places.index(spell.area)] = UNLABELLED
    return replace(examples, labels=labels)


def _play(recording: Recording) -> tuple[NDArray[np.int64], NDArray[np.int8], NDArray[np.float16]]:
    times, places, features = [], [], []

    def keep(time: int, whereabouts: Whereabouts, seen: Array) -> None:
        times.append(time)
        places.append(whereabouts.best)
        features.append(seen.astype(np.float16))

    # No feature depends on the model's answers, so it does not matter which model runs.
    engine = Engine(recording.home, read_model(), recording.changes[0].time)
    engine.recognizer.on_tick = keep
    with threadpool_limits(1):
        for _ in play(engine, recording.changes):
            engine.take_transitions()
    shape = len(times), len(recording.home.residents)
    return (
        np.array(times, np.int64),
        np.array(places, np.int8).reshape(shape),
        np.array(features, np.float16).reshape(*shape, FEATURES),
    )


def _label(home: Home, times: NDArray[np.int64], spells: list[Label]) -> NDArray[np.int8]:
    """Give each minute the activity of the last spell in the list that covers it."""
    labels = np.full((len(times), len(home.residents)), UNLABELLED, np.int8)
    for spell in spells:
        if spell.activity:
            labels[_cells(home, times, spell)] = ACTIVITIES.index(spell.activity)
    return labels


def _cells(home: Home, times: NDArray[np.int64], spell: Label) -> tuple[slice, int]:
    """Return the index of a spell in an array of (minutes, residents)."""
    first, last = np.searchsorted(times, (spell.start, spell.end))
    return slice(first, last), list(home.residents).index(spell.resident)
