"""`multiresident benchmark activity`."""

import json
from dataclasses import asdict
from pathlib import Path

import click
from rich.console import Console

from ...benchmarks.paper.benchmark import Benchmark
from ...benchmarks.paper.catalogue import MODELS
from ...benchmarks.paper.experiment import Experiment
from ...benchmarks.paper.protocols import DATASETS, PAPER, WIDE, Dataset
from ...benchmarks.paper.results import Row
from ...benchmarks.paper.tables import tables
from ...datasets.files import find_files
from ...errors import InputError
from ...options import INPUT, OUTPUT_FOLDER
from ...recording import write_files
from ...terminal import progress

FIGURE = "combined-against-separate.png"


@click.command("activity", context_settings={"show_default": True})
@click.option(
    "--data",
    required=True,
    type=INPUT,
    help="A folder or zip with adlmr, ARAS or both anywhere in it, zipped or not.",
)
@click.option(
    "--dataset",
    "names",
    type=click.Choice(DATASETS),
    multiple=True,
    help="Repeat for more; by default, all that are found.",
)
@click.option(
    "--model",
    "models",
    type=click.Choice(MODELS),
    multiple=True,
    help="More may follow, as in --model hmm crf; by default, all.",
)
@click.argument("more_models", metavar="", type=click.Choice(MODELS), nargs=-1)
@click.option(
    "--protocol",
    type=click.Choice([PAPER, WIDE]),
    default=PAPER,
    help="The paper's splits, or leave-sessions-out on adlmr and days 17-22 of ARAS.",
)
@click.option("--seeds", type=click.IntRange(1), default=5, help="Trainings of each network.")
@click.option("--select", is_flag=True, help="Search the grids again, on validation data.")
@click.option(
    "--out",
    type=OUTPUT_FOLDER,
    default="build/activity-benchmark",
    help="The folder for each result, the figure and the GRUs' ONNX files.",
)
@click.option("--resume", is_flag=True, help="Refit only what is not yet saved in that folder.")
@click.option("--json", "as_json", is_flag=True, help="Print a list of rows instead of tables.")
def command(
    data: Path,
    names: tuple[str, ...],
    models: tuple[str, ...],
    more_models: tuple[str, ...],
    protocol: str,
    seeds: int,
    select: bool,
    out: Path,
    resume: bool,
    as_json: bool,
) -> None:
    """Refit the models of Tran et al. and ours, on CASAS adlmr and ARAS."""
    if select and protocol != PAPER:
        raise click.UsageError(f"--select uses the validation data of --protocol {PAPER}")
    errors = Console(stderr=True, markup=False, highlight=False, soft_wrap=True)
    files = list(find_files(data))
    present = [name for name, dataset in DATASETS.items() if dataset.find(files)]
    wanted = [name for name in DATASETS if name in (names or present or DATASETS)]
    if absent := [DATASETS[name] for name in wanted if name not in present]:
        missing = ", ".join(map(_describe, absent))
        raise InputError(f"{data} has no {missing}; see docs/research/datasets.md")
    if not names and (left_out := [name for name in DATASETS if name not in present]):
        errors.print(f"Not in {data}, and so left out: {', '.join(left_out)}")
    # Everything is read first, so that a bad file does not come to light half an hour in.
    episodes = {name: DATASETS[name].load(files, protocol, errors.print) for name in wanted}
    experiments = [
        Experiment(MODELS[model], DATASETS[name], episodes[name])
        for name in wanted
        for model in MODELS
        if model in (models + more_models or MODELS)
    ]

    benchmark = Benchmark(
        folder=out, protocol=protocol, seeds=seeds, resume=resume, report=errors.print
    )
    rows = []
    with progress(errors) as bar:
        task = bar.add_task("", total=len(experiments))
        for experiment in experiments:
            bar.update(
                task, description=f"Fitting {experiment.spec.name} on {experiment.dataset.name}"
            )
            if select:
                benchmark.select(experiment)
            rows.append(benchmark.measure(experiment))
            bar.advance(task)
    click.echo(json.dumps([asdict(row) for row in rows], indent=1) if as_json else tables(rows))
    drawn = _draw(rows, out / f"{protocol}-{FIGURE}")
    errors.print(f"The results{' and the figure' * drawn} are in {out}")


def _describe(dataset: Dataset) -> str:
    return f"{dataset.name} (files such as {dataset.file_name.format(1)})"


def _draw(rows: list[Row], file: Path) -> bool:
    """Draw the figure if some family was run with both kinds of label, and say whether it was."""
    from ...benchmarks.paper.figure import couples, draw

    if found := couples(rows):
        write_files({file: draw(found)})
    return bool(found)
