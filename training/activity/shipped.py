"""The recipe of the shipped model, which the benchmark follows with one home left out."""

import hashlib
import inspect
from collections.abc import Mapping
from pathlib import Path
from random import Random

import numpy as np

from ..recording import Recording
from ..simulation import simulate
from ..terminal import progress
from .augment import augment
from .cache import Cache
from .corpus import Corpus, balanced, join
from .examples import record
from .network import Schedule, export, fit, untrained
from .sources import FAMILIES, refits, scenario

REFITS = 9
"""Refitted stretches of each family of homes."""
SIMULATED = "simulated"
SIMULATED_HOMES = 24
SIMULATED_WEIGHT = 1.5
"""What all the simulated homes weigh, when each real one weighs 1. They alone have some of the
sensors and routines, but their lives are only as true as the simulator."""
SCHEDULE = Schedule(steps=1200, rate=0.005, decay=0.1)


def gather(references: Mapping[str, Recording], seed: int, cache: Cache) -> dict[str, Corpus]:
    """Return the training data of each family of homes, and that of the simulated ones."""

    def corpus(title: str, recordings: list[Recording], weight: float) -> Corpus:
        with progress() as bar:
            shown = bar.track(recordings, description=title)
            return balanced([record(each, cache) for each in shown], weight)

    corpora = {}
    for family, names in FAMILIES.items():
        parts = []
        for name in names:
            random = Random(f"{seed}/{name}")
            refitted = list(refits(references[name], REFITS // len(names), random))
            parts.append(corpus(name, [references[name]], 0.5 / len(names)))
            parts.append(corpus(f"{name}, refitted", refitted, 0.5 / len(names)))
        corpora[family] = join(parts)
    homes = [simulate(scenario(seed * SIMULATED_HOMES + n)) for n in range(SIMULATED_HOMES)]
    corpora[SIMULATED] = corpus("simulated homes", homes, SIMULATED_WEIGHT)
    return corpora


def build(corpus: Corpus, seed: int, cache: Cache) -> tuple[bytes, float]:
    """Train a model from nothing, and return what `export` does."""

    def train() -> tuple[bytes, float]:
        rng = np.random.default_rng(seed)
        weights = fit(untrained(rng), corpus, SCHEDULE, rng, augment)
        return export(weights, corpus.features[:, None])

    code = [Path(inspect.getfile(part)).read_text() for part in (Corpus, augment, fit, build)]
    data = [hashlib.sha256(array.data).hexdigest() for array in (corpus.features, corpus.targets)]
    return cache.get((code, data, seed), train)
