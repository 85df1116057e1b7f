"""Fits how often the device's filter is right, given how sure it is."""

from collections.abc import Iterable

import numpy as np
from sklearn.linear_model import LogisticRegression

from multiresident_engine.engine import Engine
from multiresident_engine.parameters import Calibration, Parameters
from multiresident_engine.reporting.calibration import logit, terms
from multiresident_engine.space.whereabouts import Array

from ..recording import Recording
from ..replay import replay

SAMPLES = 4
"""Moments of each spell, so that a night counts for no more than a visit to the kitchen."""


def outcomes(parameters: Parameters, recording: Recording) -> Array:
    """Return rows of the filter's logit, whether it was right, and the home's terms."""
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
                rows.append((logit(chance), home.places[place] == spell.area, *terms(home)))
    return np.array(rows, float).reshape(-1, 2 + len(terms(home)))


def calibrate(homes: Iterable[Array]) -> Calibration:
    """Return the scaling that best fits the `outcomes` of some homes."""
    logits, right, own = np.split(np.concatenate(list(homes)), [1, 2], axis=1)
    model = LogisticRegression(fit_intercept=False).fit(np.hstack([logits * own, own]), right[:, 0])
    return Calibration(*np.split(model.coef_[0], 2))
