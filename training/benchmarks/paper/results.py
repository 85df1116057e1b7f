"""Results, kept on disk as they come, and their means over seeds."""

import json
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from statistics import fmean, stdev

from ...errors import InputError
from ...recording import write_files
from ...recording.files import read_text
from .catalogue import MODELS, Settings
from .protocols import DATASETS, PAPER
from .published import PUBLISHED, Published
from .scores import Score

MEASURES = ("r1", "r2", "all", "macro_f1")


@dataclass(frozen=True)
class Run:
    """Everything that a result depends on, but for the code."""

    dataset: str
    protocol: str
    model: str
    seed: int
    settings: Settings
    data: str
    """A digest of the episodes."""


@dataclass(frozen=True)
class Result:
    """How a run did on the test episodes."""

    run: Run
    score: Score
    cpu_seconds: float
    """To train and to predict."""


class Results:
    """A folder with a JSON file for each run."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def save(self, result: Result) -> None:
        """Keep a result in place of any earlier one of that model and seed."""
        write_files({self._file(result.run): json.dumps(asdict(result), indent=1) + "\n"})

    def find(self, run: Run) -> Result | None:
        """Return the saved result of a run with the same data and settings, if there is one."""
        if not (file := self._file(run)).exists():
            return None
        try:
            saved = json.loads(read_text(file))
            result = Result(Run(**saved["run"]), Score(**saved["score"]), saved["cpu_seconds"])
        except (ValueError, KeyError, TypeError) as error:
            raise InputError(f"{file} is not a saved result; delete it to refit") from error
        return result if result.run == run else None

    def _file(self, run: Run) -> Path:
        return self._folder / f"{run.protocol}-{run.dataset}-{run.model}-{run.seed}.json"


@dataclass(frozen=True, kw_only=True)
class Row:
    """A model on a dataset: means over seeds, in percent."""

    dataset: str
    model: str
    r1: float
    r2: float
    all: float
    macro_f1: float
    seeds: int
    spread: dict[str, float] | None
    """The standard deviation of each measure over the seeds, if there are several."""
    episode_spread: float | None
    """The standard deviation of `all` over the test sessions or days, if there are several."""
    looks_ahead: bool
    step_seconds: int | None
    """None where a step is an event."""
    cpu_seconds: float
    protocol: str
    settings: Settings
    paper: Published | None


def summarize(results: Sequence[Result]) -> Row:
    """Return the row for the runs of one model on one dataset."""
    run = results[0].run
    spec = MODELS[run.model]
    values = {name: [getattr(result.score, name) for result in results] for name in MEASURES}
    means = {name: round(fmean(values[name]), 2) for name in MEASURES}
    episodes = [fmean(seeds) for seeds in zip(*(r.score.episodes for r in results), strict=True)]
    return Row(
        dataset=run.dataset,
        model=run.model,
        r1=means["r1"],
        r2=means["r2"],
        all=means["all"],
        macro_f1=means["macro_f1"],
        seeds=len(results),
        spread={name: round(stdev(values[name]), 2) for name in MEASURES} if results[1:] else None,
        episode_spread=round(stdev(episodes), 2) if episodes[1:] else None,
        looks_ahead=spec.looks_ahead,
        step_seconds=spec.step if DATASETS[run.dataset].each_second else None,
        cpu_seconds=round(fmean(result.cpu_seconds for result in results), 2),
        protocol=run.protocol,
        settings=run.settings,
        paper=PUBLISHED.get((run.dataset, run.model)) if run.protocol == PAPER else None,
    )
