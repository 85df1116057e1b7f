"""Averages over scored moments, which are None where there is nothing to average."""

from collections.abc import Iterable

from multiresident_engine.home import SECOND

STEP = 5 * SECOND
"""The time between the moments that are scored."""


def mean(values: Iterable[float]) -> float | None:
    """Return the mean, if there are any values."""
    numbers = list(values)
    return ratio(sum(numbers), len(numbers))


def ratio(part: float, whole: float) -> float | None:
    """Return a share, if there is a whole."""
    return float(part / whole) if whole else None
