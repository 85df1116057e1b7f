"""The most probable path through a chain, which depends on the steps to come."""

import numpy as np

from .model import Floats, Integers


def viterbi(start: Floats, transitions: Floats, scores: Floats) -> Integers:
    """Return the states [steps] with the greatest sum of log scores.

    `start` is [states], `transitions` [from, to] and `scores` [steps, states].
    """
    arrivals = np.ascontiguousarray(transitions.T)
    states = np.arange(len(start))
    origins = np.zeros(scores.shape, np.int16)
    best = start + scores[0]
    for step in range(1, len(scores)):
        candidates = arrivals + best
        origins[step] = origin = candidates.argmax(axis=1)
        best = candidates[states, origin] + scores[step]
    path = np.empty(len(scores), np.intp)
    path[-1] = best.argmax()
    for step in range(len(scores) - 1, 0, -1):
        path[step - 1] = origins[step, path[step]]
    return path
