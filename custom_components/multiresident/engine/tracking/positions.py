"""The hypotheses at a start: from nothing, or from what was saved."""

from typing import Any

import numpy as np

from ..home import Home
from ..whereabouts import Array
from .hypotheses import Hypotheses
from .states import States

HYPOTHESES_PER_PERSON = 4  # more cost time and gain nothing
AWAY_AT_FIRST = 0.1  # of an area's share, so that a silent start sends nobody out


def unknown(home: Home, states: States, people: int) -> Hypotheses:
    """Return everyone anywhere at all, but for the visitor, who has not come."""
    anywhere = 1 / np.bincount(states.place)[states.place]
    anywhere[states.away] *= AWAY_AT_FIRST
    anywhere[list(states.on.values())] = 0
    beliefs = np.tile(anywhere / anywhere.sum(), (1, people, 1))
    beliefs[:, len(home.residents)] = states.only(states.out)
    return _hypotheses(np.ones(1), beliefs, states)


def dump(home: Home, states: States, hypotheses: Hypotheses) -> dict[str, Any]:
    """Return what `load` needs."""
    return {
        "residents": list(home.residents),
        "states": list(states.names),
        "weights": hypotheses.weights.tolist(),
        "faith": hypotheses.faith.tolist(),
        "beliefs": hypotheses.beliefs.tolist(),
    }


def load(home: Home, states: States, people: int, saved: dict[str, Any]) -> Hypotheses:
    """Return everyone where they were, as far as the same people and states still exist."""
    beliefs = old = np.array(saved["beliefs"], float)
    as_saved = (saved["residents"], saved["states"], old.shape[1:])
    if as_saved != (list(home.residents), states.names, (people, states.count)):
        carried = np.equal.outer(saved["states"], states.names)
        beliefs = unknown(home, states, people).beliefs.repeat(len(old), axis=0)
        for person, key in enumerate(home.residents):
            if key in saved["residents"]:
                kept = old[:, saved["residents"].index(key)] @ carried
                lost = np.maximum(1 - kept.sum(axis=1, keepdims=True), 0)
                beliefs[:, person] = kept + lost * beliefs[:, person]
    weights, faith = np.array([saved["weights"], saved["faith"]], float)
    if not np.isclose(weights @ beliefs.sum(axis=2), 1).all():
        raise ValueError("the probabilities do not sum to one")
    hypotheses = _hypotheses(weights, beliefs, states)
    hypotheses.faith = faith
    return hypotheses


def _hypotheses(weights: Array, beliefs: Array, states: States) -> Hypotheses:
    return Hypotheses(weights, beliefs, states.node, HYPOTHESES_PER_PERSON * beliefs.shape[1])
