"""`multiresident benchmark automations`."""

from pathlib import Path

import click

from ...benchmarks import FIRST_SEED
from ...benchmarks.automations.benchmark import COMPOSED, SIMULATED, composed, player, simulated
from ...benchmarks.automations.households import HOUSEHOLDS
from ...errors import InputError
from ...options import INPUT_FOLDER
from ...recording import Recording, read_recording
from ...terminal import note

SIMULATED_DAYS = 60


@click.command("automations")
@click.argument("folder", type=INPUT_FOLDER, required=False)
@click.option(
    "--blueprint",
    "chosen",
    type=click.Choice([*COMPOSED, *SIMULATED]),
    multiple=True,
    help="Only this one. May be repeated.",
)
@click.option(
    "--home",
    "names",
    multiple=True,
    help=f"Only this one: a folder in FOLDER, or {', '.join(HOUSEHOLDS)}. May be repeated.",
)
@click.option(
    "--days",
    type=click.IntRange(1, 365),
    help=f"Of each home.  [default: all of a composed one, {SIMULATED_DAYS} of a simulated one]",
)
@click.option(
    "--households",
    type=click.IntRange(1),
    default=1,
    show_default=True,
    help="For each simulated row.",
)
@click.option(
    "--seed",
    type=click.IntRange(0),
    default=FIRST_SEED,
    show_default=True,
    help="Of each row's first simulated household.",
)
@click.option("--blueprints", type=INPUT_FOLDER, help="A folder with changed copies of them.")
def command(
    folder: Path | None,
    chosen: tuple[str, ...],
    names: tuple[str, ...],
    days: int | None,
    households: int,
    seed: int,
    blueprints: Path | None,
) -> None:
    """Play whole days through the blueprints, in Home Assistant.

    The night path, goodnight and the care check-in are measured in simulated households, and the
    rest in the homes named composed-* in FOLDER. Needs the `automations` extra. Prints Markdown
    tables.
    """
    play = player(blueprints)
    homes = _homes(folder, [name for name in names if name not in HOUSEHOLDS], every=not names)
    kinds = [name for name in HOUSEHOLDS if name in names or not names]
    playable = [*(COMPOSED if homes else ()), *(SIMULATED if kinds else ())]
    for name in chosen:
        if name not in playable:
            needs = "a FOLDER of composed homes" if name in COMPOSED else "a simulated household"
            raise InputError(f"{name} needs {needs}")
    if not (folder or chosen or names):
        note(f"with no FOLDER of composed homes, {', '.join(COMPOSED)} are left out")
    seeds = range(seed, seed + households)
    for tables in (
        composed(play, chosen or playable, homes, days),
        simulated(play, chosen or playable, kinds, seeds, days or SIMULATED_DAYS),
    ):
        for table in tables:
            click.echo(f"{table}\n")


def _homes(folder: Path | None, names: list[str], *, every: bool) -> dict[str, Recording]:
    if folder and every and not (names := sorted(p.name for p in folder.glob("composed-*"))):
        raise InputError(f"{folder} has no home named composed-*; choose others with --home")
    homes = {}
    for name in names:
        if not (folder and (folder / name).exists()):
            raise InputError(f"{name} is neither in FOLDER nor one of {', '.join(HOUSEHOLDS)}")
        homes[name] = read_recording(folder / name)
        if not homes[name].labels:
            raise InputError(f"{folder / name} has no truth to judge the automations by")
    return homes
