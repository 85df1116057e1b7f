"""The tables of `benchmark teaching`: what corrections and fine-tuning add in a left-out home."""

from dataclasses import replace
from random import Random

import numpy as np

from multiresident_engine.activity.model import load_model
from multiresident_engine.activity.possible import ACTIVITIES, possible
from multiresident_engine.formats import Label
from multiresident_engine.home import AWAY, DAY, Activity

from ...markdown import Cell, table
from ...recording import Recording
from ...replay import Row, read_model
from ...scoring import score
from ...simulation import simulate
from ..baselines import fit_crf, fit_hmm
from ..corpus import balanced
from ..evaluate import timeline
from ..examples import record
from ..network import export, warm_start
from ..sources import FAMILIES, unseen_scenarios
from ..tuning import tune
from .study import Study

CORRECTIONS = 20
TUNED_HOMES = ("aras-a", "aras-b")
TUNED_DAYS, SCORED_FROM_DAY = 15, 17


def corrections(study: Study) -> str:
    """Give labelled spells of each home's first half as corrections, and score the second."""
    rows: list[list[Cell]] = []
    gains = []
    for family in FAMILIES:
        model = study.model(family)
        for name, recording in study.cases(family).items():
            middle = _middle(recording)
            given = draw(recording, middle, Random(f"{study.seed}/{name}"))
            before, after = (
                _f1(recording, study.timeline(recording, model, spells), middle)
                for spells in ([], given)
            )
            gains.append(after - before)
            rows.append([name, before, after, f"{gains[-1]:+.3f}"])
    return table(
        f"f1 on the second half, after {CORRECTIONS} corrections drawn at random from the first.",
        ["Left-out home", "Uncorrected", "Corrected", "Gain"],
        [*rows, ["mean", None, None, f"{np.mean(gains):+.3f}"]],
    )


def draw(recording: Recording, before: int, random: Random) -> list[Label]:
    """Return spells at home to give as corrections, whether or not the model had them wrong."""
    spells = [s for s in recording.labels if s.end <= before and s.activity and s.area != AWAY]
    return random.sample(spells, min(CORRECTIONS, len(spells)))


def wrong_correction(study: Study) -> str:
    """Mislabel the longest waking spell of each simulated home's first half."""
    model, rows = read_model(), list[list[Cell]]()
    for scenario in unseen_scenarios():
        recording = simulate(scenario)
        home, middle = recording.home, _middle(recording)
        resting = Activity.AWAY, Activity.SLEEPING, None
        spell = max(
            (s for s in recording.labels if s.end <= middle and s.activity not in resting),
            key=lambda s: s.end - s.start,
        )
        fits = possible(home)[home.places.index(str(spell.area))]
        others = [a for a, fit in zip(ACTIVITIES, fits, strict=True) if fit and a != spell.activity]
        wrong = replace(spell, activity=Random(scenario.seed).choice(others))
        before, after = (
            _f1(recording, study.timeline(recording, model, spells), middle)
            for spells in ([], [wrong])
        )
        rows.append([f"{spell.activity} called {wrong.activity}", before, f"{after - before:+.3f}"])
    title = "Simulated: the shipped model's f1 on the second half, after one wrong correction."
    return table(title, ["Mistake", "Uncorrected", "Change"], rows)


def fine_tuning(study: Study) -> str:
    """Fine-tune the left-out model on the first days of each ARAS house, and score the last."""
    rows: list[list[Cell]] = []
    for name in TUNED_HOMES:
        recording, model = study.references[name], study.model(name)
        first, examples = recording.changes[0].time, record(recording, study.cache)
        early = [examples.select(examples.times < first + TUNED_DAYS * DAY)]
        data, _ = export(tune(warm_start(model), early, study.seed), examples.features)
        rng = np.random.default_rng(study.seed)
        timelines = [
            study.timeline(recording, model),
            study.timeline(recording, load_model(data)),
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
