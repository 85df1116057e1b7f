"""Scoring models that answer once a minute, by the same scorer as a replay."""

from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from multiresident_engine.activity.possible import ACTIVITIES, possible
from multiresident_engine.activity.recognizer import FLOOR
from multiresident_engine.activity.verdict import Verdict
from multiresident_engine.home import MINUTE

from ..replay import Row
from ..scoring import f1_scores
from .examples import UNLABELLED, Examples


def decide(examples: Examples, probabilities: NDArray[np.floating]) -> NDArray[np.int8]:
    """Return (minutes, residents): the activities that the engine would settle on."""
    chances = (probabilities + FLOOR) * possible(examples.home)[examples.places]
    chances /= chances.sum(-1, keepdims=True)
    said = np.empty_like(examples.labels)
    for resident in range(said.shape[1]):
        verdict = Verdict()
        places, rows = examples.places[:, resident].tolist(), chances[:, resident].tolist()
        for minute, time in enumerate(examples.times.tolist()):
            if places[minute] != verdict.place:
                verdict.move(time - MINUTE // 2, places[minute])
            verdict.weigh(time, rows[minute], 1, tick=True)
            said[minute, resident] = verdict.activity
    return said


def timeline(examples: Examples, probabilities: NDArray[np.floating]) -> Iterator[Row]:
    """Yield the rows of a timeline that says what the engine would settle on."""
    said = decide(examples, probabilities)
    residents, places = list(examples.home.residents), examples.home.places
    changed = np.diff([said, examples.places], axis=1, prepend=UNLABELLED).any(0)
    for minute, resident in np.argwhere(changed):
        area = places[examples.places[minute, resident]]
        activity = ACTIVITIES[said[minute, resident]]
        time = int(examples.times[minute])
        yield Row(time, residents[resident], area, activity, 1.0, area, activity)


def confusion_matrix(
    group: Sequence[Examples], said: Sequence[NDArray[np.int8]]
) -> NDArray[np.int64]:
    """Return the labelled minutes by true and by guessed activity."""
    counts = np.zeros((len(ACTIVITIES), len(ACTIVITIES)), np.int64)
    for examples, guesses in zip(group, said, strict=True):
        known = examples.labels != UNLABELLED
        np.add.at(counts, (examples.labels[known], guesses[known]), 1)
    return counts


def macro_f1(counts: NDArray[np.int64]) -> float:
    """Return the mean F1 of the activities that occur in a confusion matrix."""
    return float(np.mean([*f1_scores(counts).values()]))
