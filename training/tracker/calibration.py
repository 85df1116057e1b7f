"""Fits how often the device's filter is right, given how sure it is."""

import math
from collections.abc import Iterable

import numpy as np
from sklearn.linear_model import LogisticRegression

from multiresident_engine.engine import Engine
from multiresident_engine.parameters import Calibration, Parameters
from multiresident_engine.reporting.calibration import logit
from multiresident_engine.whereabouts import Array

from ..recording import Recording
from ..replay import replay

SAMPLES = 4
"""Moments of each spell, so that a night counts for no more than a visit to the kitchen."""


def outcomes(parameters: Parameters, recording: Recording) -> Array:
    """Return rows of the household's size, the filter's logit, and whether it was right."""
    home, times, guesses = recording.home, [], []

    def watch(engine: Engine) -> None:
        times.append(engine.time)
        guesses.append([(own.argmax(), own.max()) for own in engine.whereabouts.places])

    replay(home, recording.changes, parameters=parameters, watch=watch)
    steps, rows = np.array(times), []
    for spell in recording.labels:
        if spell.area and times[0] <= spell.start:
            moments = spell.start + (np.arange(SAMPLES) + 0.5) / SAMPLES * (spell.end - spell.start)
            for step in np.searchsorted(steps, moments, side="right") - 1:
                place, chance = guesses[step][list(home.residents).index(spell.resident)]
                rows.append((len(home.residents), logit(chance), home.places[place] == spell.area))
    return np.array(rows, float).reshape(-1, 3)


def calibrate(homes: Iterable[Array]) -> Calibration:
    """Return the scaling that best fits the `outcomes` of some homes."""
    sizes, logits, right = np.concatenate(list(homes)).T
    doublings = np.array([math.log2(size) for size in sizes])
    features = np.column_stack([logits, logits * doublings, np.ones(len(sizes)), doublings])
    weights = LogisticRegression(fit_intercept=False).fit(features, right).coef_[0]
    return Calibration(slope=weights[:2], offset=weights[2:])
