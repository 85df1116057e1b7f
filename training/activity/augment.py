"""Changes to training windows that leave their labels true, so that no home is learned by heart."""

import math

import numpy as np

from multiresident_engine.activity.channels import LOCAL, READINGS, SHARED
from multiresident_engine.activity.features import FEATURE_NAMES, GROUPS

from .corpus import Floats

EAT_IN_OFFICE = 0.3
"""The chance that a window's dining room is called an office, as a table often serves for both."""
JITTER_HOURS = 1.5
"""The spread of the shift given to every routine."""
ANY_SHIFT = 0.04
"""The share of windows moved to any time of day, as a night worker's are."""
DROP_CHANNEL = 0.15
"""The chance that a window loses the sensors of one role."""
DEAF_CHANNEL = 0.1
"""The chance that it has them, and they notice nothing."""
DROP_GROUP = {"setting": 0.3, "spots": 0.25, "company": 0.2}
"""The chance that a window loses a group of features by which its home could be recognised."""


def augment(features: Floats, rng: np.random.Generator) -> None:
    """Alter a batch of (minutes, windows, FEATURES) in place."""
    _rename_dining_room(features, rng)
    _shift_clock(features, rng)
    _drop(features, rng)


def _rename_dining_room(features: Floats, rng: np.random.Generator) -> None:
    renamed = rng.random(features.shape[1]) < EAT_IN_OFFICE
    for name in ("kind.{}", "setting.has_{}"):
        dining, office = (
            features[..., FEATURE_NAMES.index(name.format(kind))] for kind in ("dining", "office")
        )
        np.maximum(office, dining * renamed, out=office)
        dining *= ~renamed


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
        least = [DROP_CHANNEL + DEAF_CHANNEL * (reading != "working") for reading in READINGS]
        keep[:, GROUPS[group]] = (rng.random((count, len(channels), 1)) > least).reshape(count, -1)
    for group, chance in DROP_GROUP.items():
        keep[:, GROUPS[group]] = rng.random((count, 1)) > chance
    features *= keep
