"""Letting everyone move for some ticks in which no sensor rises."""

from typing import Protocol

import numpy as np

from ..space.states import LEVELS, Level, Outing
from ..space.whereabouts import Array
from .movement import Transitions

SMALL = 8 * LEVELS
"""States up to which a matrix over all of them is cheap enough."""
LONGEST_STRIDE = 16
"""Ticks. On the way nobody is seen, so a longer one would be a place to hide."""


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


class Striding:
    """For a large home: never builds a matrix over all states.

    Within a place it is exact. Whoever sets off arrives at the end of a stride of several ticks,
    and the strides shrink to one tick, so that those late arrivals have time to walk on or settle.
    """

    def __init__(self, tick: Transitions, silence: Array) -> None:
        silence = silence.reshape(tick.leave.shape)
        people, places, _ = tick.leave.shape
        # Having set off and having vanished are two more levels, which nobody leaves.
        within = np.tile(np.eye(LEVELS + 2), (people, places, 1, 1))
        within[:, :, :LEVELS, :LEVELS] = tick.change.swapaxes(2, 3) * silence[..., None]
        within[:, :, LEVELS, :LEVELS], within[:, :, LEVELS + 1, :LEVELS] = tick.leave, tick.vanish
        self._powers = [within]
        self._arrive = tick.arrive.swapaxes(1, 2) * silence[:, :, Level.WALKING, None]
        self._vanish = np.ones((people, 1, places)) * silence[:, -1, Outing.JUST_OUT, None, None]

    def __call__(self, beliefs: Array, ticks: int) -> Array:
        """Return the beliefs after some ticks."""
        people, rows, states = beliefs.shape
        state, powers = beliefs.swapaxes(1, 2).reshape(people, -1, LEVELS, rows), self._powers
        while ticks:
            bit = min(max(2 * ticks // 3, 1), LONGEST_STRIDE).bit_length() - 1
            while bit >= len(powers):
                powers.append(powers[-1] @ powers[-1])
            moved = powers[bit][..., :LEVELS] @ state
            state = moved[:, :, :LEVELS]
            state[:, :, Level.WALKING] += self._arrive @ moved[:, :, LEVELS]
            state[:, -1:, Outing.JUST_OUT] += self._vanish @ moved[:, :, LEVELS + 1]
            ticks -= 1 << bit
        return np.ascontiguousarray(state.reshape(people, states, rows).swapaxes(1, 2))
