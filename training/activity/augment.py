"""Changes to training windows that leave their labels true, so that no home is learned by heart."""

import math

import numpy as np

from multiresident_engine.activity.channels import LOCAL, SHARED, WIDTH
from multiresident_engine.activity.features import GROUPS, SPARE_ROOMS
from multiresident_engine.home import Kind

from .corpus import Floats

INTO_LIVING = {Kind.OFFICE: 0.5, Kind.DINING: 0.3, Kind.BEDROOM: 0.15}
"""The chance that a window's home lacks such a room, and does in the living room what it is for."""
JITTER_HOURS = 1.5
"""The spread of the shift given to every routine."""
ANY_SHIFT = 0.15
"""The share of windows moved to any time of day, as a night worker's are."""
DROP_CHANNEL = 0.15
"""The chance that a window loses the sensors of one role."""
DROP_GROUP = {"setting": 0.3, "spots": 0.25, "company": 0.2}
"""The chance that a window loses a group of features by which its home could be recognised."""


def augment(features: Floats, rng: np.random.Generator) -> None:
    """Alter a batch of (minutes, windows, FEATURES) in place."""
    _merge_rooms(features, rng)
    _shift_clock(features, rng)
    _drop(features, rng)


def _merge_rooms(features: Floats, rng: np.random.Generator) -> None:
    kinds = dict(zip(Kind, np.moveaxis(features[..., GROUPS["kind"]], -1, 0), strict=False))
    for kind, chance in INTO_LIVING.items():
        merged = rng.random(features.shape[1]) < chance
        kinds[Kind.LIVING] += kinds[kind] * merged
        kinds[kind] *= ~merged
        if kind in SPARE_ROOMS:
            features[..., GROUPS["setting"].start + SPARE_ROOMS.index(kind)] *= ~merged


def _shift_clock(features: Floats, rng: np.random.Generator) -> None:
    count = features.shape[1]
    hours = np.where(
        rng.random(count) < ANY_SHIFT, rng.uniform(0, 24, count), rng.normal(0, JITTER_HOURS, count)
    )
    clock, spots = GROUPS["clock"].start, GROUPS["spots"].start
    for column, turns in ((clock, 1), (clock + 2, 2), (spots, 1)):
        sine, cosine = features[..., column], features[..., column + 1]
        turned = (cosine + 1j * sine) * np.exp(1j * hours * turns * math.tau / 24)
        sine[:], cosine[:] = turned.imag, turned.real


def _drop(features: Floats, rng: np.random.Generator) -> None:
    count = features.shape[1]
    keep = np.ones(features.shape[1:], np.float32)
    for group, channels in (("local", LOCAL), ("shared", SHARED)):
        keep[:, GROUPS[group]] = (rng.random((count, len(channels))) > DROP_CHANNEL).repeat(
            WIDTH, 1
        )
    for group, chance in DROP_GROUP.items():
        keep[:, GROUPS[group]] = rng.random((count, 1)) > chance
    features *= keep
