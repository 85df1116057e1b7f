"""Leave-one-home-out: models that have never seen the home they are scored on."""

from collections.abc import Sequence
from functools import cached_property
from pathlib import Path

import numpy as np

from multiresident_engine.activity.model import Model, load_model
from multiresident_engine.recording.formats import Label

from ...activity import shipped
from ...activity.baselines import Chain, fit_crf, fit_hmm
from ...activity.cache import Cache
from ...activity.corpus import Corpus, join
from ...activity.sources import FAMILIES, read_references, without_phones
from ...recording import Recording
from ...replay import Row, replay


class LeaveOneOut:
    """The reference homes in a folder, and what is trained and replayed on them."""

    def __init__(self, folder: Path, seed: int, cache: Path | None) -> None:
        self.references = read_references(folder)
        self.seed = seed
        self.cache = Cache(cache)
        self._files: dict[str, bytes] = {}

    def cases(self, family: str, *, also_without_phones: bool = False) -> dict[str, Recording]:
        """Return the recordings of a family, by name."""
        cases = {}
        for name in FAMILIES[family]:
            recording = cases[name] = self.references[name]
            if also_without_phones and (bare := without_phones(recording)).home != recording.home:
                cases[f"{name} without person"] = bare
        return cases

    def file(self, left_out: str) -> bytes:
        """Return the ONNX file of the shipped model's recipe, followed without one family."""
        if left_out not in self._files:
            self._files[left_out] = shipped.build(self._without(left_out), self.seed, self.cache)[0]
        return self._files[left_out]

    def model(self, left_out: str) -> Model:
        """Return that file's model."""
        return load_model(self.file(left_out))

    def baselines(self, left_out: str) -> tuple[Chain, Chain]:
        """Return an HMM and a CRF that learned from the same data."""
        data, rng = self._without(left_out), np.random.default_rng(self.seed)
        return fit_hmm(data, rng), fit_crf(data, rng)

    def timeline(
        self, recording: Recording, model: Model, corrections: Sequence[Label] = ()
    ) -> list[Row]:
        """Return what `multiresident replay` says."""
        home, changes = recording.home, recording.changes
        return self.cache.get(
            (home, changes, model.digest, list(corrections)),
            lambda: replay(home, changes, model, corrections=corrections).timeline,
        )

    def _without(self, left_out: str) -> Corpus:
        return join([data for family, data in self._corpora.items() if family != left_out])

    @cached_property
    def _corpora(self) -> dict[str, Corpus]:
        return shipped.gather(self.references, self.seed, self.cache)
