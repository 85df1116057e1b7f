"""Fine-tuning a model on one household's labels, and finding out whether that helped."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from datetime import date

import numpy as np
from numpy.typing import NDArray

from ..errors import InputError
from .baselines import fit_crf, fit_hmm
from .corpus import BALANCE, balanced, end_to_end
from .evaluate import confusion_matrix, decide, macro_f1
from .examples import UNLABELLED, Examples
from .network import Schedule, Weights, fit, predict
from .pooling import count_spells

LEAST_SPELLS = 10
LEAST_ACTIVITIES = 2
LEAST_DAYS = 2
"""One to learn from and one to check on."""
HELD_OUT = 0.25
"""The share of labelled days, the last ones, on which the models are compared."""
GAIN = 0.01
"""The least rise in F1 that is called better."""
PSEUDO_LABEL_SPELLS = 30
"""Where nothing is labelled, the starting model's own answers weigh as much as this many spells, so
that a handful of corrections cannot make it forget everything else."""
STEPS_PER_SPELL, LEAST_STEPS, MOST_STEPS = 1, 100, 600
"""Few labels are soon learned by heart."""
RATE, DECAY = 0.008, 0.2
"""Those of `Schedule`."""

START, TUNED, HMM, CRF = "start", "tuned", "HMM", "CRF"

type Predictor = Callable[[NDArray[np.float16]], NDArray[np.floating]]


@dataclass(frozen=True)
class Validation:
    """How models that learned from the earlier days did on the later ones."""

    learned_from: list[date]
    held_out: list[date]
    counts: dict[str, NDArray[np.int64]]
    """Each model's confusion matrix, in minutes."""

    @property
    def better(self) -> bool:
        """Whether fine-tuning clearly beat the model it started from."""
        return macro_f1(self.counts[TUNED]) >= macro_f1(self.counts[START]) + GAIN


def tune(start: Weights, group: Sequence[Examples], seed: int) -> Weights:
    """Return the weights fine-tuned on every label.

    Misplaced minutes count too, since in one home the tracker makes the same mistakes again.
    """
    spells = count_spells(group)
    corpus = balanced(group, spells)
    unlabelled = end_to_end(each.labels for each in group) == UNLABELLED
    answers = end_to_end(predict(start, each.features) for each in group)
    # Balanced as labels are, or the pseudo-labels would hold nothing but sleep and absence.
    guesses = answers.argmax(1)
    weights = np.bincount(guesses)[guesses] ** (BALANCE - 1)
    pseudo_labels = answers * (PSEUDO_LABEL_SPELLS * unlabelled * weights / weights.sum())[:, None]
    steps = min(max(STEPS_PER_SPELL * spells, LEAST_STEPS), MOST_STEPS)
    return fit(
        start,
        replace(corpus, targets=corpus.targets + pseudo_labels.astype(np.float32)),
        Schedule(steps, RATE, DECAY),
        np.random.default_rng(seed),
    )


def validate(start: Weights, group: Sequence[Examples], seed: int) -> Validation:
    """Fine-tune without the last days and score on them, or refuse if the labels are too few."""
    dates = [np.array([each.home.local(t).date() for t in each.times.tolist()]) for each in group]
    days = sorted(
        {
            day
            for each, own in zip(group, dates, strict=True)
            for day in own[(each.labels != UNLABELLED).any(1)]
        }
    )
    _refuse_too_few(group, len(days))
    split = len(days) - max(round(HELD_OUT * len(days)), 1)
    sides = [(each, own < days[split]) for each, own in zip(group, dates, strict=True)]
    # Left in without labels, the last days would be learned as the starting model has them.
    early = [each.select(before) for each, before in sides if before.any()]
    late = [each.labelled_only(~before) for each, before in sides]
    tuned, rng = tune(start, early, seed), np.random.default_rng(seed)
    models: dict[str, Predictor] = {
        START: lambda features: predict(start, features),
        TUNED: lambda features: predict(tuned, features),
        HMM: fit_hmm(balanced(early), rng).predict,
        CRF: fit_crf(balanced(early), rng).predict,
    }
    counts = {
        name: confusion_matrix(late, [decide(each, model(each.features)) for each in late])
        for name, model in models.items()
    }
    return Validation(days[:split], days[split:], counts)


def _refuse_too_few(group: Sequence[Examples], days: int) -> None:
    spells = count_spells(group)
    activities = len({label for each in group for label in np.unique(each.labels)} - {UNLABELLED})
    if spells < LEAST_SPELLS or activities < LEAST_ACTIVITIES or days < LEAST_DAYS:
        raise InputError(
            f"too few labels: training needs at least {LEAST_SPELLS} spells of "
            f"{LEAST_ACTIVITIES} activities over {LEAST_DAYS} days, and the history covers "
            f"{spells} of {activities} over {days}. Correct more spells, and export again"
        )
