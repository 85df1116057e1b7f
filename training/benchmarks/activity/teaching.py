"""The tables of `benchmark teaching`: what corrections and fine-tuning add in a left-out home."""

from dataclasses import replace
from random import Random
from statistics import fmean

import numpy as np

from multiresident_engine.activity.model import load_model
from multiresident_engine.activity.possible import ACTIVITIES, possible
from multiresident_engine.home import AWAY, DAY, Activity
from multiresident_engine.recording.formats import Label

from ...activity.baselines import fit_crf, fit_hmm
from ...activity.corpus import balanced
from ...activity.evaluate import timeline
from ...activity.examples import record
from ...activity.network import export, warm_start
from ...activity.sources import FAMILIES
from ...activity.tuning import tune
from ...markdown import Cell, table
from ...recording import Recording
from ...replay import Row
from ...scoring import score
from .leave_one_out import LeaveOneOut

CORRECTIONS, DRAWS = 20, 5
TUNED_HOMES = ("aras-a", "aras-b")
TUNED_DAYS, SCORED_FROM_DAY = 15, 17


def corrections(folds: LeaveOneOut) -> str:
    """Give spells of each home's first half as corrections, right or wrong, and score the rest."""
    rows: list[list[Cell]] = []
    means = []
    for family in FAMILIES:
        model = folds.model(family)
        for name, recording in folds.cases(family).items():
            middle, random = _middle(recording), Random(f"{folds.seed}/{name}")
            spells = [
                s for s in recording.labels if s.end <= middle and s.activity and s.area != AWAY
            ]
            true, wrong = _mistake(recording, spells, random)
            draws = [random.sample(spells, min(CORRECTIONS, len(spells))) for _ in range(DRAWS)]
            before, *scores = (
                _f1(recording, folds.timeline(recording, model, given), middle)
                for given in ([], [wrong], *draws)
            )
            harm, *gains = (after - before for after in scores)
            means.append(fmean(gains))
            spread = f"{means[-1]:+.3f} ({min(gains):+.2f} to {max(gains):+.2f})"
            mistake = f"{harm:+.3f} ({true.activity} called {wrong.activity})"
            rows.append([name, before, spread, mistake])
    return table(
        f"f1 on the second half, and its change after {CORRECTIONS} corrections in the first, as "
        f"the mean of {DRAWS} draws, or after one wrong correction.",
        ["Left-out home", "Uncorrected", "Corrected", "One mistake"],
        [*rows, ["mean", None, f"{fmean(means):+.3f}", None]],
    )


def _mistake(recording: Recording, spells: list[Label], random: Random) -> tuple[Label, Label]:
    """Return the longest waking spell, and the same as another activity that can happen there."""
    home = recording.home
    waking = (s for s in spells if s.area and s.activity is not Activity.SLEEPING)
    spell = max(waking, key=lambda s: s.end - s.start)
    fits = possible(home)[home.places.index(str(spell.area))]
    others = [a for a, fit in zip(ACTIVITIES, fits, strict=True) if fit and a != spell.activity]
    return spell, replace(spell, activity=random.choice(others))


def fine_tuning(folds: LeaveOneOut) -> str:
    """Fine-tune the left-out model on the first days of each ARAS house, and score the last."""
    rows: list[list[Cell]] = []
    for name in TUNED_HOMES:
        recording, model = folds.references[name], folds.model(name)
        first, examples = recording.changes[0].time, record(recording, folds.cache)
        early = [examples.select(examples.times < first + TUNED_DAYS * DAY)]
        data, _ = export(tune(warm_start(model), early, folds.seed), examples.features)
        rng = np.random.default_rng(folds.seed)
        timelines = [
            folds.timeline(recording, model),
            folds.timeline(recording, load_model(data)),
            *(
                [*timeline(examples, chain.predict(examples.features))]
                for chain in (fit_hmm(balanced(early), rng), fit_crf(balanced(early), rng))
            ),
        ]
        since = first + (SCORED_FROM_DAY - 1) * DAY
        rows.append([name, *(_f1(recording, said, since) for said in timelines)])
    return table(
        f"f1 from day {SCORED_FROM_DAY} on, after training on days 1-{TUNED_DAYS}.",
        ["Home", "Left-out model", "Fine-tuned", "HMM", "CRF"],
        rows,
    )


def _middle(recording: Recording) -> int:
    return (recording.changes[0].time + recording.changes[-1].time) // 2


def _f1(recording: Recording, said: list[Row], since: int) -> float:
    return score(recording, said, since).f1 or 0.0
