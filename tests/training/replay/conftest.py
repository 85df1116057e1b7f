"""A short simulated recording, and its replay."""

import pytest

from multiresident_training.replay import replay
from multiresident_training.simulation import Clues, Scenario, simulate


@pytest.fixture(scope="package")
def recording():
    return simulate(Scenario(days=1, clues=Clues.PERSON))


@pytest.fixture(scope="package")
def whole(recording):
    return replay(recording.home, recording.changes)
