"""More ARAS days to train on, each with one resident from one day and the other from another.

A couple who always leave and sleep together teach a network that one of them at home means both.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from ...datasets.activities import ARAS
from ...datasets.aras import ACTIVITIES
from .episodes import Episode
from .model import RESIDENTS, Floats

AWAY = ARAS.index("Going Out") + 1
REAL, MIXED, ALONE = 3, 4, 1
"""For each recorded day: copies of it, mixed days, and days alone for each resident."""
SHIFT = 7200
"""The most seconds by which a new day runs early or late, lest the clock stand in for sensors."""
DOUBT = 60
"""Seconds of silence added to each activity, so that a rare one does not claim a sensor."""
ITERATIONS = 200
"""Enough for one resident's bed to be explained away as the other's."""
TINY = 1e-9


def recombine(days: Sequence[Episode], random: np.random.Generator) -> list[Episode]:
    """Return the days themselves, and new ones made of their residents' shares."""
    rates = sensor_rates(days)
    shares = [_share_out(day, rates, random) for day in days]

    def compose(sources: dict[int, int]) -> Episode:
        """Take each resident from the day given. One who has none is out."""
        seconds = min((days[day].seconds for day in sources.values()), key=len)
        sensors = np.zeros((len(seconds), rates.shape[-1]), bool)
        labels = np.full((len(seconds), RESIDENTS), AWAY)
        for resident, day in sources.items():
            sensors |= shares[day][resident, : len(seconds)]
            labels[:, resident] = days[day].labels[: len(seconds), resident]
        shift = random.integers(-SHIFT, SHIFT)
        sensors = np.roll(sensors, shift, axis=0)
        return Episode(seconds, sensors, sensors, np.roll(labels, shift, axis=0))

    numbers = range(len(days))
    mixed = [{0: day, 1: int(random.integers(len(days)))} for day in numbers for _ in range(MIXED)]
    alone = [{resident: day} for day in numbers for resident in range(RESIDENTS)] * ALONE
    return [*days] * REAL + [compose(sources) for sources in mixed + alone]


def sensor_rates(days: Sequence[Episode]) -> Floats:
    """Return the share of time [residents, activities, sensors] for which each keeps a sensor on.

    The two residents' shares add up to what was seen. They are fitted by expectation maximisation.
    """
    labels = np.concatenate([day.labels for day in days])
    sensors = np.concatenate([day.sensors for day in days])
    size = ACTIVITIES + 1
    pairs = labels @ np.array([size, 1])
    seconds = np.bincount(pairs, minlength=size**2).reshape(size, size, 1)
    counts = [np.bincount(pairs[on], minlength=size**2) for on in sensors.T]
    on_time = np.stack(counts, axis=-1).reshape(size, size, -1)
    exposure = np.stack([seconds.sum(axis=1), seconds.sum(axis=0)]) + DOUBT
    rates = np.ones((RESIDENTS, size, len(counts)))
    rates[:, AWAY] = 0
    for _ in range(ITERATIONS):
        ratio = on_time / (rates[0][:, None] + rates[1] + TINY)
        rates *= np.stack([ratio.sum(axis=1), ratio.sum(axis=0)]) / exposure
    return rates


def _share_out(day: Episode, rates: Floats, random: np.random.Generator) -> NDArray[np.bool_]:
    """Return the sensors [residents, rows, sensors], with an owner drawn for each spell on."""
    shares = np.zeros((RESIDENTS, *day.sensors.shape), bool)
    for sensor, on in enumerate(day.sensors.T):
        for start, end in np.flatnonzero(np.diff(on, prepend=False, append=False)).reshape(-1, 2):
            odds = rates[range(RESIDENTS), day.labels[start:end], sensor].sum(axis=0) + TINY
            shares[random.choice(RESIDENTS, p=odds / odds.sum()), start:end, sensor] = True
    return shares
