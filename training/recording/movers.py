"""Reading movers.csv: who really set off each detection."""

from collections.abc import Iterable
from operator import attrgetter
from typing import NamedTuple

from multiresident_engine.home import Change, Home

from ..terminal import note
from .files import LineError, Source
from .names import Names, fold
from .table import read_table
from .times import Times, unset_clock

MOVERS_FILE = "movers.csv"
MOVERS_COLUMNS = ("time", "entity_id", "resident", "session")
MOST_UNMATCHED = 0.1
"""With a larger share of rows that are no detection, the two files do not belong together."""


class Mover(NamedTuple):
    """A detection and who caused it. Names are comparable only within a session."""

    time: int
    entity: str
    resident: str
    session: str


def read_movers(source: Source, home: Home, changes: Iterable[Change]) -> list[Mover]:
    """Return the movers of a history's detections, in time order."""
    rows = list(read_table(source, MOVERS_COLUMNS))
    times = Times(home.zone, (cells[0] for _, cells in rows))
    sensors = Names("a sensor of the home", home.sensors)
    residents = Names("a resident of the home", home.residents)
    lines: dict[Mover, int] = {}
    for line, (time, entity, resident, session) in rows:
        try:
            mover = Mover(
                times.read(time), sensors.pick(entity), residents.pick(resident), fold(session)
            )
        except ValueError as error:
            raise LineError(source, line, error) from error
        lines.setdefault(mover, line)
    unset = unset_clock(source, [(line, mover.time) for mover, line in lines.items()])
    movers = [mover for mover, line in lines.items() if line not in unset]
    detections = {(change.time, change.entity) for change in changes if change.state == "on"}
    if unmatched := [lines[m] for m in movers if (m.time, m.entity) not in detections]:
        cause = (
            "the history has no `on` of this sensor at this time, to the millisecond "
            f"(such rows in all: {len(unmatched):,} of {len(movers):,})"
        )
        if len(unmatched) > MOST_UNMATCHED * len(movers):
            raise LineError(source, unmatched[0], cause)
        note(f"{source}, line {unmatched[0]}: {cause}")
    return sorted(movers, key=attrgetter("time", "entity"))
