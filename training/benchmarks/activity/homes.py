"""The tables of `benchmark homes`: how the model does in homes it has never seen."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from math import inf
from statistics import median

import numpy as np
from numpy.typing import NDArray

from multiresident_engine.activity.possible import ACTIVITIES
from multiresident_engine.home import Activity

from ...activity.evaluate import timeline
from ...activity.examples import record
from ...activity.sources import FAMILIES, unseen_scenarios
from ...markdown import Cell, table
from ...recording import Recording
from ...replay import Row, read_model
from ...scoring import confusion, f1_scores, score
from ...simulation import Kit, simulate
from .delays import to_get_up, to_start
from .leave_one_out import LeaveOneOut

KITS = {
    "PIRs": {Kit.EXIT},
    "mmWave": {Kit.EXIT, Kit.MMWAVE},
    "PIRs, bed": {Kit.EXIT, Kit.BED},
    "every role": set(Kit) - {Kit.ZONES, Kit.MMWAVE, Kit.HUMIDITY},
}
"""The sensors with which the same simulated lives are replayed."""
PROMPT = 5
"""Seconds within which getting up should show."""

type Run = tuple[Recording, list[Row]]


def left_out(folds: LeaveOneOut) -> Iterator[str]:
    """Yield the tables for the reference homes, each scored by models trained without it."""
    rows: list[list[Cell]] = []
    runs: dict[str, Run] = {}
    for family in FAMILIES:
        model, chains = folds.model(family), folds.baselines(family)
        for name, recording in folds.cases(family, also_without_phones=True).items():
            said = folds.timeline(recording, model)
            if name in FAMILIES[family]:
                runs[name] = recording, said
            gru, examples = score(recording, said), record(recording, folds.cache)
            baselines = [
                score(recording, [*timeline(examples, probabilities)]).f1
                for probabilities in (chain.predict(examples.features) for chain in chains)
            ]
            changes = f"{gru.changes:.0f}"
            rows.append([name, gru.f1, *baselines, gru.activity, gru.unknown, changes])
    header = ["Left-out home", "GRU f1", "HMM f1", "CRF f1", "activity", "unknown", "changes"]
    yield table("Leave one home out. The last three columns are the GRU's.", header, rows)
    yield from _by_activity({name: confusion(*run) for name, run in runs.items()})
    groups = {name: [run] for name, run in runs.items()} | {"all": list(runs.values())}
    yield _delays("Delays in the left-out homes.", groups)


def by_sensors(folds: LeaveOneOut) -> Iterator[str]:
    """Yield the tables for simulated homes that the shipped model was not trained on."""
    model = read_model()
    runs = {
        name: [
            (
                recording := simulate(replace(each, kit=frozenset(kit))),
                folds.timeline(recording, model),
            )
            for each in unseen_scenarios()
        ]
        for name, kit in KITS.items()
    }
    columns = [_f1(np.sum([confusion(*run) for run in own], axis=0)) for own in runs.values()]
    yield table(
        "Simulated: the shipped model's F1 for the same lives, by the sensors installed.",
        ["Activity", *KITS],
        zip(ACTIVITIES, *columns, strict=True),
    )
    yield _delays("Simulated: the shipped model's delays.", runs)


def _by_activity(counts: dict[str, NDArray[np.int64]]) -> Iterator[str]:
    columns = [_f1(own) for own in counts.values()]
    total = np.sum(list(counts.values()), axis=0)
    precision, recall = (_ratios(total.diagonal(), total.sum(axis)) for axis in (0, 1))
    yield table(
        "Precision and recall over all left-out homes' labelled time, and F1 in each.",
        ["Activity", "Precision", "Recall", *counts],
        zip(ACTIVITIES, precision, recall, *columns, strict=True),
    )
    yield table(
        "What each true activity (row) was taken for, in percent of its time.",
        ["", *ACTIVITIES],
        (
            [activity, *(f"{100 * share:.0f}" if share else "" for share in row / row.sum())]
            for activity, row in zip(ACTIVITIES, total, strict=True)
            if row.any()
        ),
    )


def _delays(title: str, runs: dict[str, list[Run]]) -> str:
    rows = []
    for name, own in runs.items():
        starts = [
            [delay for run in own for delay in to_start(*run, activity)]
            for activity in (Activity.COOKING, Activity.SLEEPING)
        ]
        ups = [delay for run in own for delay in to_get_up(*run)]
        prompt = f"{sum(delay <= PROMPT for delay in ups)} of {len(ups)}"
        rows.append([name, *map(_median, starts), _median(ups, count=False), prompt])
    header = ["", "To cooking", "To sleeping", "To getting up", f"Up within {PROMPT} s"]
    return table(f"{title} Medians over the spells that were shown at all.", header, rows)


def _median(delays: Sequence[float], *, count: bool = True) -> str | None:
    if not (shown := [delay for delay in delays if delay < inf]):
        return None
    return f"{median(shown):.0f} s" + f" ({len(shown)} of {len(delays)})" * count


def _f1(counts: NDArray[np.int64]) -> list[float | None]:
    """Return each activity's F1, or None where it does not occur."""
    return [*map(f1_scores(counts).get, range(len(counts)))]


def _ratios(parts: Iterable[int], wholes: Iterable[int]) -> list[float | None]:
    return [float(a / b) if b else None for a, b in zip(parts, wholes, strict=True)]
