"""`multiresident compose`."""

from dataclasses import replace
from pathlib import Path

import click

from ..composition import Household, compose, draw, read_source
from ..errors import InputError
from ..options import INPUT, OUTPUT_FOLDER, OVERWRITE, SEED, refuse_overwrite
from ..recording import write_recording
from ..simulation.scenario import NAMES


@click.command("compose")
@click.argument("source", type=INPUT)
@click.argument("folder", type=OUTPUT_FOLDER)
@SEED
@click.option("--residents", type=click.IntRange(1, len(NAMES)), help="How many live there.")
@click.option(
    "--days",
    type=click.IntRange(1, 1000),
    default=7,
    show_default=True,
    help="How long they live there.",
)
@click.option("--hold", type=click.FloatRange(3, 3600), help="Every PIR's hold, in seconds.")
@click.option(
    "--together",
    type=click.FloatRange(0, 1),
    help="The chance of joining a meal, an evening or an outing.",
)
@click.option("--guests/--no-guests", default=None, help="Whether a friend calls.")
@click.option("--pets/--no-pets", default=None, help="Whether an animal roams.")
@click.option("--no-walks", is_flag=True, help="Leave the walks between stays out of the truth.")
@OVERWRITE
def command(
    source: Path,
    folder: Path,
    seed: int,
    residents: int | None,
    days: int,
    hold: float | None,
    together: float | None,
    guests: bool | None,
    pets: bool | None,
    no_walks: bool,
    overwrite: bool,
) -> None:
    """Compose a household from the recording of one person.

    SOURCE is a folder or an export's zip. FOLDER gets a home.yaml, a history.csv and a truth.csv
    with everyone's area at every moment. Whatever no option sets is drawn from the seed.
    """
    if folder.resolve() == source.resolve():
        raise InputError(f"{folder} is the source, and would be overwritten")
    if not overwrite:
        refuse_overwrite(folder)
    drawn = draw(seed, residents, days)
    household = replace(
        drawn,
        pirs={area: replace(pir, hold=hold or pir.hold) for area, pir in drawn.pirs.items()},
        together=drawn.together if together is None else together,
        guests=drawn.guests if guests is None else guests,
        pets=drawn.pets if pets is None else pets,
        walks=not no_walks,
    )
    recording = compose(read_source(source), household)
    write_recording(recording, folder)
    click.echo(
        f"Composed {_described(household)}: {len(recording.changes):,} changes of "
        f"{len(recording.home.entities)} entities and {len(recording.labels):,} spells, in {folder}"
    )


def _described(household: Household) -> str:
    names = [member.name for member in household.residents]
    names += ["a guest"] * household.guests + ["a pet"] * household.pets
    return f"{', '.join(names)} in {len(household.plan.areas)} areas"
