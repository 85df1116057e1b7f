"""Homes as the exact filter takes them."""

from typing import NamedTuple

import jax
import numpy as np
from numpy.typing import NDArray

from multiresident_engine.evidence.detectors import detectors_of
from multiresident_engine.evidence.likelihood import TRAITS, Coverage
from multiresident_engine.home import Home
from multiresident_engine.learning.doorways import Doorways
from multiresident_engine.parameters import Assumptions
from multiresident_engine.tracking.movement import People
from multiresident_engine.tracking.setting import coverage_of, floor_of, people_of

from ..recording import Recording
from .exact import Setting
from .observed import adapt
from .steps import PEOPLE, Steps, steps_of

PLACES, DETECTORS = 12, 32
"""The most of each. Detectors are padded to that, so that the filter is compiled less often."""


class Example(NamedTuple):
    """One home."""

    setting: Setting
    steps: Steps


def fits(home: Home) -> bool:
    """Return whether a home is small enough."""
    sizes = len(home.residents), len(home.places), len(detectors_of(home))
    return all(size <= most for size, most in zip(sizes, (PEOPLE, PLACES, DETECTORS), strict=True))


def example_of(recording: Recording, *, adapted: bool) -> Example:
    """Return a recording of one or two, with what the home learns from it or without."""
    home, assumed = recording.home, Assumptions()
    learned = adapt(recording)
    if not adapted:
        learned.traits.certainty[:, np.array(TRAITS) != "hold"] = 0
        holds = [hold._replace(exact=False) for hold in learned.holds]
        learned = learned._replace(graph=Doorways(home).graph(), holds=holds)
    floor = floor_of(home, learned.graph)
    people: People = jax.tree.map(lambda own: own[:PEOPLE], people_of(home, assumed, 1))
    coverage = coverage_of(home, detectors_of(home), floor, learned.traits, assumed)
    # In a home of one, the second person is there but is noticed by nothing.
    for table in (coverage.noticed, people.claims, people.intruding):
        table[len(home.residents) :] = 0
    steps, count = steps_of(recording, learned), len(learned.holds)

    def detectors[T: np.generic](table: NDArray[T], axis: int = 0) -> NDArray[T]:
        return np.insert(table, [count] * (DETECTORS - count), 0, axis=axis)

    padded = Coverage(
        detectors(coverage.kinds),
        detectors(coverage.place_kinds),
        detectors(coverage.inside),
        detectors(coverage.nearby),
        detectors(coverage.traits),
        detectors(coverage.certainty),
        detectors(coverage.borrowed[:PEOPLE], 1),
        detectors(coverage.noticed[:PEOPLE], 1),
    )
    setting = Setting(floor, people._replace(restless=np.ones_like(people.restless)), padded)
    return Example(setting, steps._replace(silent=detectors(steps.silent, 1)))
