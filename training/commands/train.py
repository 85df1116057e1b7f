"""`multiresident train`."""

from collections.abc import Mapping
from pathlib import Path

import click
from rich import box
from rich.console import Console
from rich.table import Table

from multiresident_engine.activity.model import SHIPPED
from multiresident_engine.recording.formats import TRUTH_FILE

from ..activity.cache import Cache
from ..activity.own import OwnResult, validate_own
from ..errors import InputError
from ..options import CACHE, INPUT, INPUT_FILE, INPUT_FOLDER, OUTPUT_FILE, SEED
from ..recording import Recording, read_recording, refuse_unwritable, write_files
from ..replay import read_model
from ..terminal import note


@click.command("train")
@click.argument("exports", nargs=-1, type=INPUT)
@click.option(
    "--output",
    "-o",
    type=OUTPUT_FILE,
    default="model.onnx",
    show_default=True,
    help="The file to write.",
)
@click.option(
    "--model",
    type=INPUT_FILE,
    help="The model to start from, instead of the shipped one.",
)
@click.option(
    "--rebuild",
    type=INPUT_FOLDER,
    help="Instead, train the shipped model from nothing on the reference homes in this folder.",
)
@CACHE
@SEED
def command(
    exports: tuple[Path, ...],
    output: Path,
    model: Path | None,
    rebuild: Path | None,
    cache: Path | None,
    seed: int,
) -> None:
    """Fine-tune the activity model on your home.

    EXPORTS are zips from the integration's options, or folders with a home.yaml, a history.csv and
    a truth.csv. They may overlap. Upload the file that is written in the integration's options.
    """
    if rebuild and (exports or model):
        raise click.UsageError("--rebuild takes neither exports nor --model")
    if not rebuild and (cache or not exports):
        raise click.UsageError("give at least one export, or --rebuild (which --cache needs)")
    if output.suffix.lower() != ".onnx":
        raise InputError(f"cannot write {output}: its name must end in .onnx")
    refuse_unwritable([output])
    if rebuild:
        _rebuild(rebuild, output, Cache(cache), seed)
    else:
        _fine_tune([*map(_read_export, exports)], model, output, seed)


def _read_export(path: Path) -> Recording:
    recording = read_recording(path)
    if not recording.labels:
        note(f"{path} has no {TRUTH_FILE}, or no spell in it")
    return recording


def _rebuild(folder: Path, output: Path, cache: Cache, seed: int) -> None:
    from ..activity.corpus import join
    from ..activity.shipped import build, gather
    from ..activity.sources import read_references

    corpus = join(list(gather(read_references(folder), seed, cache).values()))
    with Console(stderr=True).status("Training"):
        _write(output, *build(corpus, seed, cache))


def _fine_tune(exports: list[Recording], model: Path | None, output: Path, seed: int) -> None:
    from ..activity.evaluate import macro_f1
    from ..activity.network import export, warm_start
    from ..activity.pooling import count_spells, pool, record_once
    from ..activity.tuning import START, TUNED, tune, validate

    starting, pooled = read_model(model or SHIPPED), pool(exports)
    start = warm_start(starting)
    with Console(stderr=True).status("Playing the history") as status:
        group = list(record_once(pooled))
        status.update("Validating on the last days")
        validation = validate(start, group, seed)
        own = validate_own(pooled, starting, validation.held_out[0])
        status.update("Training on every day")
        weights = tune(start, group, seed)
    names = {START: "starting model" if model else "shipped model", TUNED: "fine-tuned"}
    table = Table("Model", "F1", "Time right", box=box.SIMPLE_HEAD)
    for name, counts in validation.counts.items():
        right = counts.trace() / counts.sum()
        table.add_row(names.get(name, name), f"{macro_f1(counts):.2f}", f"{right:.0%}")
    click.echo(
        f"{count_spells(group):,} labelled spells on "
        f"{len(validation.learned_from) + len(validation.held_out)} days. "
        f"Scores on the held-out days, {validation.held_out[0]} to {validation.held_out[-1]}:"
    )
    Console().print(table)
    click.echo(
        f"Fine-tuning is better than the {names[START]}."
        if validation.better
        else f"Fine-tuning is no better than the {names[START]}: keep that, and label more days."
    )
    if own:
        _print_own(own)
    _write(output, *export(weights, max((each.features for each in group), key=len)))


def _print_own(results: Mapping[str, OwnResult]) -> None:
    table = Table("Own activity", "Counts as", "Labelled spells", "F1", box=box.SIMPLE_HEAD)
    for key, (refines, spells, found) in results.items():
        *_, f1 = found.scores
        table.add_row(key, refines, f"{spells:,}", "-" if f1 is None else f"{f1:.2f}")
    Console().print(table)
    click.echo(
        "The model learns each own activity as the built-in one that it counts as. The integration "
        "tells the two apart with any model, and F1 is how well it does on the held-out days."
    )


def _write(output: Path, data: bytes, difference: float) -> None:
    write_files({output: data})
    click.echo(
        f"Wrote {output} ({len(data) / 1000:.0f} kB), trained on every label. The trainer, "
        f"onnxruntime and the device's executor agree within {difference:.0e}."
    )
