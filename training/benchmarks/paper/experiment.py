"""Fit one model on one split, and label every row of the episodes held out."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from .catalogue import OURS, ModelSpec, Settings
from .episodes import Episode
from .features import pool
from .model import Integers, Model, Steps
from .protocols import Dataset, Split
from .scores import Score, score


@dataclass(frozen=True)
class Experiment:
    """A model and the data to try it on."""

    spec: ModelSpec
    dataset: Dataset
    episodes: Mapping[int, Episode]

    @property
    def stride(self) -> int:
        """The rows from one of the model's steps to the next."""
        return self.spec.step if self.dataset.each_second else 1

    def steps(self, episode: Episode) -> Steps:
        """Return an episode as the model sees it."""
        rows = np.arange(0, len(episode.labels), self.stride)
        inputs = self.dataset.enrich if self.spec.name == OURS else pool
        symbols = None if self.dataset.each_second else episode.observations.argmax(axis=1)
        return Steps(inputs(episode, rows), episode.labels[rows], symbols)

    def fit(self, split: Split, settings: Settings, seed: int) -> Model:
        """Return the model, trained without sight of the test episodes."""
        model = self.spec.build(self.spec, settings, seed)
        training = [self.episodes[n] for n in split.training]
        if self.spec.name == OURS:
            training = self.dataset.augment(training, np.random.default_rng(seed))
        validation = [self.episodes[n] for n in split.validation]
        model.fit([*map(self.steps, training)], [*map(self.steps, validation)])
        return model

    def label(self, model: Model, number: int) -> Integers:
        """Return a label for every row: that of the latest step at or before it."""
        episode = self.episodes[number]
        rows = np.arange(len(episode.labels))
        return model.predict(self.steps(episode).inputs)[rows // self.stride]

    def score(self, guesses: Mapping[int, Integers]) -> Score:
        """Score the labels of some episodes, given by number."""
        numbers = sorted(guesses)
        return score([self.episodes[n].labels for n in numbers], [guesses[n] for n in numbers])

    def validate(self, split: Split, settings: Settings) -> Score:
        """Return the score on the validation episodes, with the first seed."""
        model = self.fit(split, settings, seed=0)
        return self.score({number: self.label(model, number) for number in split.validation})
