"""Floors under the accuracy, a little below what it is. Raise them when it improves."""

from dataclasses import asdict, replace

import pytest

from multiresident_engine.home import DAY
from multiresident_training.recording import read_recording
from multiresident_training.replay import replay
from multiresident_training.scoring import score
from multiresident_training.simulation import Clues, Scenario, simulate

SIMULATED = {
    "area": 0.76,
    "who": 0.57,
    "f1": 0.52,
    "occupied": 0.94,
    "counts": 0.92,
    "sure_right": 0.95,
}
MOST_BLIPS = 3
REFERENCE = {
    "kyoto-2010-sparse": {"area": 0.92, "who": 0.82, "sure_right": 0.97, "f1": 0.7},
    "composed-flatmates": {
        "area": 0.9,
        "who": 0.85,
        "occupied": 0.94,
        "counts": 0.92,
        "found": 0.86,
        "f1": 0.67,
    },
}


def below(floors, recording, hindsight=False):
    """Return the scores of a recording's first three days that are under their floors."""
    end = recording.changes[0].time + 3 * DAY
    recording = replace(
        recording,
        changes=[change for change in recording.changes if change.time < end],
        labels=[spell for spell in recording.labels if spell.end < end],
    )
    result = replay(recording.home, recording.changes, hindsight=hindsight)
    scores = asdict(score(recording, result.timeline, households=result.households))
    assert hindsight or scores["blips"] <= MOST_BLIPS
    return {name: scores[name] for name, floor in floors.items() if scores[name] < floor}


def test_a_simulated_couple():
    couple = Scenario(seed=-7, days=3, couple=True, clues=Clues.PERSON)
    assert below(SIMULATED, simulate(couple)) == {}


@pytest.mark.parametrize("name", REFERENCE)
def test_a_reference_home(shared, name):
    assert below(REFERENCE[name], read_recording(shared / "homes" / name)) == {}


def test_hindsight(shared):
    recording = read_recording(shared / "homes" / "kyoto-2010-sparse")
    assert below({"area": 0.92, "who": 0.87, "f1": 0.7}, recording, hindsight=True) == {}
