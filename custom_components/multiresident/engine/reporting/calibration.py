"""From the filter's probabilities to how often it is right."""

import math

from ..parameters import Calibration

LEAST = 1e-4
"""Probabilities are kept this far from 0 and 1, beyond which the filter's digits mean nothing."""


def logit(probability: float) -> float:
    """Return the logarithm of the odds."""
    probability = min(max(probability, LEAST), 1 - LEAST)
    return math.log(probability / (1 - probability))


class Calibrator:
    """Platt scaling, whose slope and offset go with the size of the household."""

    def __init__(self, fitted: Calibration, residents: int) -> None:
        size = (1, math.log2(residents))
        self._slope, self._offset = float(fitted.slope @ size), float(fitted.offset @ size)

    def __call__(self, probability: float) -> float:
        """Return how often an area that the filter gives this probability is right."""
        return 1 / (1 + math.exp(-self._slope * logit(probability) - self._offset))
