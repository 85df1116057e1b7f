"""The recipe of the shipped model, which the benchmark follows with one home left out."""

import hashlib
import inspect
from collections.abc import Mapping
from pathlib import Path
from random import Random

import numpy as np

from ..recording import Recording
from ..terminal import progress
from .augment import augment
from .cache import Cache
from .committee import merged
from .corpus import Corpus, balanced, join
from .examples import record, without_misplaced
from .network import Schedule, export, fit, untrained
from .sources import FAMILIES, refits, varied_home
from .usual import favour_usual

REFITS = 9
"""Refitted stretches of each family of homes."""
SIMULATED = "simulated"
SIMULATED_HOMES = 96
SIMULATED_WEIGHT = 6
"""What all the simulated homes weigh, when each real one weighs 1. They bring the common sense that
four real ones cannot, but their lives are only as true as the simulator."""
MEMBERS = 3
"""GRUs that are trained apart and then run as one."""
SCHEDULE = Schedule(steps=1500, rate=0.008, decay=0.1)


def gather(references: Mapping[str, Recording], seed: int, cache: Cache) -> dict[str, Corpus]:
    """Return the training data of each family of homes, and that of the simulated ones."""

    def corpus(title: str, recordings: list[Recording], weight: float, household: int) -> Corpus:
        with progress() as bar:
            shown = bar.track(recordings, description=title)
            group = [without_misplaced(record(each, cache), each.labels) for each in shown]
        return balanced(group, weight, household)

    corpora = {}
    for household, (family, names) in enumerate(FAMILIES.items(), 1):
        parts = []
        for name in names:
            random = Random(f"{seed}/{name}")
            refitted = list(refits(references[name], REFITS // len(names), random))
            parts.append(corpus(name, [references[name]], 0.5 / len(names), household))
            parts.append(corpus(f"{name}, refitted", refitted, 0.5 / len(names), household))
        corpora[family] = join(parts)
    homes = [varied_home(seed * SIMULATED_HOMES + n) for n in range(SIMULATED_HOMES)]
    corpora[SIMULATED] = corpus("simulated homes", homes, SIMULATED_WEIGHT, 0)
    return corpora


def build(corpus: Corpus, seed: int, cache: Cache) -> tuple[bytes, float]:
    """Train a model from nothing, and return what `export` does."""

    def train() -> tuple[bytes, float]:
        favoured = favour_usual(corpus)
        rngs = [np.random.default_rng(seed * MEMBERS + n) for n in range(MEMBERS)]
        members = [fit(untrained(rng), favoured, SCHEDULE, rng, augment) for rng in rngs]
        return export(merged(members), corpus.features[:, None])

    parts = Corpus, favour_usual, augment, fit, merged, build
    code = [Path(inspect.getfile(part)).read_text() for part in parts]
    data = [hashlib.sha256(array.data).hexdigest() for array in (corpus.features, corpus.targets)]
    return cache.get((code, data, seed), train)
