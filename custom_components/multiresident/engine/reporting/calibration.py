"""From the filter's probabilities to how often it is right."""

import math

from ..evidence.kinds import kind_of
from ..home import Home
from ..parameters import Calibration

LEAST = 1e-3
"""Probabilities are kept this far from 0 and 1, beyond which the filter's digits mean nothing."""


def logit(probability: float) -> float:
    """Return the logarithm of the odds."""
    probability = min(max(probability, LEAST), 1 - LEAST)
    return math.log(probability / (1 - probability))


def terms(home: Home) -> tuple[float, float, float]:
    """Return 1, the doublings of the residents, and the share of areas where no sensor sees."""
    watched = {sensor.area for sensor in home.sensors.values() if kind_of(sensor).sees}
    return 1, math.log2(len(home.residents)), 1 - len(watched) / len(home.areas)


class Calibrator:
    """Platt scaling, whose slope and offset go with the kind of home."""

    def __init__(self, fitted: Calibration, home: Home) -> None:
        own = terms(home)
        self._slope, self._offset = float(fitted.slope @ own), float(fitted.offset @ own)

    def __call__(self, probability: float) -> float:
        """Return how often an area that the filter gives this probability is right."""
        return 1 / (1 + math.exp(-self._slope * logit(probability) - self._offset))
