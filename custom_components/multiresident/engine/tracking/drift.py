"""Letting everyone move for some ticks in which no sensor rises."""

from typing import Protocol

import numpy as np

from ..whereabouts import Array
from .movement import Transitions
from .states import LEVELS, Level, Outing

SMALL = 100
"""States up to which squaring a matrix is cheaper than taking the ticks one by one."""


class Drift(Protocol):
    """The same silent tick, any number of times."""

    def __call__(self, beliefs: Array, ticks: int) -> Array:
        """Return (people, rows, states) beliefs after one tick or more, not normalised."""


class Squaring:
    """For a small home: keeps the matrices of 1, 2, 4... ticks."""

    def __init__(self, matrix: Array, silence: Array) -> None:
        self._powers = [matrix * silence[:, None]]

    def __call__(self, beliefs: Array, ticks: int) -> Array:
        """Return the beliefs after some ticks."""
        powers = self._powers
        for bit in range(ticks.bit_length()):
            if bit == len(powers):
                powers.append(powers[-1] @ powers[-1])
            if ticks >> bit & 1:
                beliefs = beliefs @ powers[bit]
        return beliefs


class Stepping:
    """For a large home: never builds a matrix over all states."""

    def __init__(self, tick: Transitions, silence: Array) -> None:
        silence = silence.reshape(tick.leave.shape)
        within = [tick.change * silence[:, :, None], tick.leave[..., None], tick.vanish[..., None]]
        self._within = np.concatenate(within, axis=3).swapaxes(2, 3).copy()
        people, places, _ = tick.leave.shape
        self._arrive = (tick.arrive * silence[:, None, :, Level.WALKING]).swapaxes(1, 2).copy()
        self._vanish = np.ones((people, 1, places)) * silence[:, -1, Outing.JUST_OUT, None, None]

    def __call__(self, beliefs: Array, ticks: int) -> Array:
        """Return the beliefs after some ticks."""
        people, rows, states = beliefs.shape
        state = beliefs.swapaxes(1, 2).reshape(people, -1, LEVELS, rows)
        for _ in range(ticks):
            moved = self._within @ state
            state = moved[:, :, :LEVELS]
            state[:, :, Level.WALKING] += self._arrive @ moved[:, :, LEVELS]
            state[:, -1:, Outing.JUST_OUT] += self._vanish @ moved[:, :, LEVELS + 1]
        return np.ascontiguousarray(state.reshape(people, states, rows).swapaxes(1, 2))
