"""`multiresident simulate`."""

from pathlib import Path
from typing import Any

import click

from multiresident_engine.home import Role

from ..options import OUTPUT_FOLDER, OVERWRITE, refuse_overwrite
from ..recording import write_recording
from ..simulation import PLANS, Clues, Kit, Routine, Scenario, simulate
from ..simulation.scenario import OTHER_ROLES

CHANCE = click.FloatRange(0, 1)


@click.command("simulate", context_settings={"show_default": True})
@click.argument("folder", type=OUTPUT_FOLDER)
@click.option("--seed", default=Scenario.seed, help="Another seed is another household.")
@click.option(
    "--residents",
    type=click.IntRange(1, len(Routine)),
    default=Scenario.residents,
    help="How many adults.",
)
@click.option("--plan", type=click.Choice(PLANS), default=Scenario.plan, help="The floor plan.")
@click.option(
    "--days", type=click.IntRange(1, 1000), default=Scenario.days, help="How long they live there."
)
@click.option(
    "--start",
    type=click.DateTime(["%Y-%m-%d", "%Y-%m-%dT%H:%M"]),
    default=f"{Scenario.start:%Y-%m-%d}",
    help="By the home's clock.",
)
@click.option("--time-zone", default=Scenario.time_zone, help="The home's, as an IANA name.")
@click.option(
    "--routine",
    "routines",
    type=click.Choice(Routine, case_sensitive=False),
    multiple=True,
    help="Once for each resident, in order; the rest are drawn.",
)
@click.option("--varied", is_flag=True, help="Draw each resident's pastimes from a wide range.")
@click.option("--couple", is_flag=True, help="The first two share a bedroom.")
@click.option("--toddler", is_flag=True, help="Add a resident who is never home alone.")
@click.option("--guests", is_flag=True, help="A friend calls, and sometimes stays the night.")
@click.option("--carer", is_flag=True, help="A carer comes every morning.")
@click.option("--pets", is_flag=True, help="An animal roams by day and night.")
@click.option(
    "--clues",
    type=click.Choice(Clues, case_sensitive=False),
    default=Scenario.clues.value,
    help="What home.yaml says about who is who: nothing, their rooms, or their phones too.",
)
@click.option(
    "--kit",
    type=click.Choice([*Kit, *OTHER_ROLES], case_sensitive=False),
    multiple=True,
    default=[item.value for item in Scenario.kit],
    help="Sensors besides a PIR in each area; repeat for more.",
)
@click.option("--unsensed", metavar="AREA", multiple=True, help="An area with no sensor.")
@click.option(
    "--hold", type=click.FloatRange(1, 600), default=Scenario.hold, help="A PIR's hold, in seconds."
)
@click.option("--missed", type=CHANCE, default=Scenario.missed, help="Share of missed movements.")
@click.option("--spill", type=CHANCE, default=Scenario.spill, help="Share of walks seen next door.")
@click.option(
    "--false-per-day",
    type=click.FloatRange(0, 1000),
    default=Scenario.false_per_day,
    help="False detections of each PIR.",
)
@click.option("--walks", is_flag=True, help="Complete the truth with the walks between tasks.")
@OVERWRITE
def command(folder: Path, overwrite: bool, kit: tuple[Kit | Role, ...], **settings: Any) -> None:
    """Write a simulated household's recording.

    FOLDER gets a home.yaml, a history.csv and a truth.csv. The same options give the same files.
    """
    if not overwrite:
        refuse_overwrite(folder)
    recording = simulate(Scenario(kit=frozenset(kit), **settings))
    write_recording(recording, folder)
    click.echo(
        f"Simulated {', '.join(recording.home.residents)}: {len(recording.changes):,} changes of "
        f"{len(recording.home.entities)} entities and {len(recording.labels):,} spells, in {folder}"
    )
