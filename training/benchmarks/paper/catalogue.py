"""The rows of the table: how each model is built, and the settings it is selected from."""

import json
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from itertools import product
from pathlib import Path
from typing import Any

from .model import Model

type Settings = Mapping[str, Any]

CHOICES = Path(__file__).with_name("choices.json")
"""The validation accuracy of every point of every grid, by dataset and model."""
OURS = "ours"


@dataclass(frozen=True, kw_only=True)
class ModelSpec:
    """One model."""

    name: str
    family: str
    separate: bool
    """Whether each resident has a label of their own, instead of one label for the pair."""
    grid: Mapping[str, Sequence[float]]
    grid_for_seconds: Mapping[str, Sequence[float]] | None = None
    """The grid where rows are seconds, if it is another."""
    build: Callable[[ModelSpec, Settings, int], Model]
    step: int = 60
    """Seconds between steps where rows are seconds. A minute keeps a fit to seconds, not hours."""

    @property
    def looks_ahead(self) -> bool:
        """Whether a label depends on later rows, as it does with Viterbi decoding."""
        return self.build is not _network

    @property
    def seeded(self) -> bool:
        """Whether training is random."""
        return self.build is _network

    def candidates(self, each_second: bool) -> list[Settings]:
        """Return the points of the grid for a dataset whose rows are seconds, or events."""
        grid = (self.grid_for_seconds if each_second else None) or self.grid
        return [dict(zip(grid, point, strict=True)) for point in product(*grid.values())]


# Each builder imports its own model, so that listing the models loads neither JAX nor SciPy.
def _hmm(spec: ModelSpec, settings: Settings, seed: int) -> Model:
    from .hmm import FactorialHmm, Hmm

    return (FactorialHmm if spec.separate else Hmm)(**settings)


def _crf(spec: ModelSpec, settings: Settings, seed: int) -> Model:
    from .crf import Crf
    from .fcrf import FactorialCrf

    return FactorialCrf(**settings) if spec.separate else Crf(**settings)


def _network(spec: ModelSpec, settings: Settings, seed: int) -> Model:
    from ...activity.cells import CELLS
    from .committee import Committee
    from .network import Network

    kind = Committee if spec.name == OURS else Network
    return kind(CELLS[spec.family], spec.separate, seed, **settings)


def _both(family: str, prefix: str, **rest: Any) -> list[ModelSpec]:
    return [
        ModelSpec(name=family, family=family, separate=False, **rest),
        ModelSpec(name=prefix + family, family=family, separate=True, **rest),
    ]


def _field(name: str, separate: bool, event_iterations: int) -> ModelSpec:
    penalties = {"penalty": (0.1, 1.0)}
    grid = {**penalties, "iterations": (event_iterations,)}
    return ModelSpec(
        name=name,
        family="crf",
        separate=separate,
        build=_crf,
        grid=grid,
        grid_for_seconds=penalties,
    )


_NETWORKS = {"units": (50, 100), "rate": (0.003, 0.01)}
# One point each, found on more validation data than the paper's: see docs/research/benchmarks.md.
_OURS = {"members": (3,), "output_dropout": (0.3,), "averaging": (0.8,)}
_OURS_EVENTS = {
    "rounds": (20,),
    "units": (100,),
    "rate": (0.01,),
    "decay": (0.3,),
    "tolerance": (0.6,),
    "forecasting": (0.3,),
}
_OURS_SECONDS = {
    "rounds": (30,),
    "units": (64,),
    "rate": (0.005,),
    "decay": (0.1,),
    "input_dropout": (0.2,),
    "amnesia": (0.03,),
    "sharing": (0.5,),
}

MODELS = {
    spec.name: spec
    for spec in (
        *_both("hmm", "f", build=_hmm, grid={"smoothing": (1e-6, 1e-4, 1e-2)}, step=1),
        # A hundred iterations leave either far from converged on adlmr.
        _field("crf", separate=False, event_iterations=1000),
        _field("fcrf", separate=True, event_iterations=300),
        *_both("rnn", "m", build=_network, grid=_NETWORKS),
        *_both("gru", "m", build=_network, grid=_NETWORKS),
        *_both("lstm", "m", build=_network, grid=_NETWORKS),
        ModelSpec(
            name=OURS,
            family="gru",
            separate=False,
            build=_network,
            grid=_OURS | _OURS_EVENTS,
            grid_for_seconds=_OURS | _OURS_SECONDS,
            step=20,
        ),
    )
}


type Choices = dict[str, dict[str, list[dict[str, Any]]]]


def read_choices() -> Choices:
    """Return the committed outcome of selection."""
    choices: Choices = json.loads(CHOICES.read_text(encoding="utf-8"))
    return choices


def best(points: Sequence[Mapping[str, Any]]) -> Settings:
    """Return the settings that did best in validation, and the first of them in a tie."""
    settings: Settings = max(points, key=lambda point: point["all"])["settings"]
    return settings
