"""A simulated person who lives alone stands in for a real recording."""

import pytest

from multiresident_training.composition import cut_source
from multiresident_training.simulation import Routine, Scenario, simulate


@pytest.fixture(scope="package")
def alone():
    return simulate(Scenario(residents=1, days=12, hold=2, routines=(Routine.RETIRED,), walks=True))


@pytest.fixture(scope="package")
def source(alone):
    return cut_source(alone)
