"""Which mistake a user's word on one resident is put down to."""

import numpy as np
import pytest

from multiresident_engine.parameters import shipped_parameters
from multiresident_engine.space.states import LEVELS, Level
from multiresident_engine.tracking import placement
from multiresident_engine.tracking.hypotheses import Axes, Hypotheses

LOUNGE, BEDROOM, KITCHEN, AWAY = PLACES = range(4)
ANNA, BEN, VISITOR = range(3)


def corrected(place, weights, *cases, ben=Level.DORMANT):
    """Return (people, places) after Anna is put in a place, given everyone's in each hypothesis."""
    beliefs = np.zeros((3, len(cases), len(PLACES) * LEVELS))
    for index, places in enumerate(cases):
        for person, own in enumerate(places):
            beliefs[person, index, own * LEVELS + (ben if person == BEN else Level.BUSY)] = 1
    faults, axes = np.ones((len(cases), 1, 1)), Axes(1, len(PLACES), LEVELS)
    hypotheses = Hypotheses(np.array(weights), beliefs, faults, axes, 10)
    placement.allow_for_correction(hypotheses, shipped_parameters().assumed, ANNA, [BEN], place, 2)
    hypotheses.weigh(placement.likelihood(hypotheses, {ANNA: place}, placement.AGAINST_USER))
    return hypotheses.weights @ hypotheses.by_place()


@pytest.mark.parametrize(("doubt", "place"), [(0.05, BEDROOM), (0.5, LOUNGE)])
def test_a_sleeper_is_moved_only_if_the_names_were_in_real_doubt(doubt, place):
    cases = (LOUNGE, BEDROOM, AWAY), (BEDROOM, LOUNGE, AWAY)
    assert corrected(BEDROOM, [1 - doubt, doubt], *cases)[BEN, place] > 0.75


@pytest.mark.parametrize(("said", "place"), [(KITCHEN, LOUNGE), (BEDROOM, KITCHEN)])
def test_someone_awake_is_moved_only_out_of_the_place_that_is_named(said, place):
    assert corrected(said, [1.0], (LOUNGE, KITCHEN, AWAY), ben=Level.BUSY)[BEN, place] > 0.75


def test_a_visitor_in_the_place_that_is_named_turns_out_to_be_her():
    cases = (LOUNGE, BEDROOM, KITCHEN), (KITCHEN, BEDROOM, AWAY)
    assert corrected(KITCHEN, [0.9, 0.1], *cases)[VISITOR, AWAY] > 0.9
