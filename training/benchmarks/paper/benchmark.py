"""Select, fit and score the models, and keep what comes of it."""

import hashlib
import json
import time
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

from ...datasets.files import Report
from ...recording import write_files
from .catalogue import CHOICES, Choices, best, read_choices
from .episodes import Episode
from .experiment import Experiment
from .model import Integers, Model
from .protocols import PAPER
from .results import Result, Results, Row, Run, summarize


@dataclass(kw_only=True)
class Benchmark:
    """One running of the benchmark, which writes under `folder`."""

    folder: Path
    protocol: str
    seeds: int
    resume: bool
    report: Report
    choices: Choices = field(default_factory=read_choices)

    def select(self, experiment: Experiment) -> None:
        """Try the model's grid on the validation episodes, and use its best point from now on."""
        (split,) = experiment.dataset.protocols[PAPER]
        dataset, model, points = experiment.dataset.name, experiment.spec.name, []
        for settings in experiment.spec.candidates(experiment.dataset.each_second):
            accuracy = round(experiment.validate(split, settings).all, 2)
            points.append({"settings": settings, "all": accuracy})
            self.report(f"{dataset} {model} {settings}: validation {accuracy}")
        self.choices[dataset][model] = points
        write_files({self.folder / CHOICES.name: json.dumps(self.choices, indent=1) + "\n"})

    def measure(self, experiment: Experiment) -> Row:
        """Return the model's row, with every seed if its training is random."""
        dataset, model = experiment.dataset.name, experiment.spec.name
        settings, data = best(self.choices[dataset][model]), _digest(experiment.episodes)
        saved = Results(self.folder / "results")
        results = []
        for seed in range(self.seeds if experiment.spec.seeded else 1):
            run = Run(dataset, self.protocol, model, seed, settings, data)
            result = saved.find(run) if self.resume else None
            if result is None:
                result = self._test(experiment, run)
                saved.save(result)
            results.append(result)
            self.report(f"{dataset} {model} seed {seed}: All {result.score.all:.2f}")
        return summarize(results)

    def _test(self, experiment: Experiment, run: Run) -> Result:
        began = time.process_time()
        guesses: dict[int, Integers] = {}
        for split in experiment.dataset.protocols[run.protocol]:
            model = experiment.fit(split, run.settings, run.seed)
            guesses |= {number: experiment.label(model, number) for number in split.test}
        seconds = time.process_time() - began
        if experiment.spec.family == "gru" and run.protocol == PAPER and run.seed == 0:
            self._export(experiment, model, split.test[0])
        return Result(run, experiment.score(guesses), seconds)

    def _export(self, experiment: Experiment, model: Model, episode: int) -> None:
        from .export import export
        from .network import Network

        assert isinstance(model, Network)
        file = self.folder / f"{experiment.dataset.name}-{experiment.spec.name}.onnx"
        write_files({file: export(model, experiment.steps(experiment.episodes[episode]).inputs)})


def _digest(episodes: Mapping[int, Episode]) -> str:
    digest = hashlib.sha256()
    for episode in episodes.values():
        for array in (episode.seconds, episode.observations, episode.labels):
            digest.update(np.ascontiguousarray(array))
    return digest.hexdigest()[:16]
