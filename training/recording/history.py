"""Reading history.csv: the History panel's download."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import groupby
from operator import itemgetter

from multiresident_engine.home import MINUTE, Change, Home
from multiresident_engine.recording.formats import HISTORY_COLUMNS, NO_VALUE

from ..errors import InputError
from ..terminal import note
from .files import LineError, Source
from .hourly import Reading, hourly_statistics
from .mismatches import mismatches
from .names import Names
from .states import NUMBER, StateReader
from .table import read_table
from .times import CLOCK_SET, EXAMPLE, Times, unset_clock

_SECONDS = re.compile(r"\d:\d\d:\d\d")


def read_history(source: Source, home: Home) -> list[Change]:
    """Return the changes of the home's entities, in time order and then by entity."""
    attributes = sorted({sign.attribute for sign in home.signs if sign.attribute})
    table = list(read_table(source, HISTORY_COLUMNS, attributes))
    rows = [(line, cells[: len(HISTORY_COLUMNS)]) for line, cells in table]
    return history_in(source, [*rows, *_from_columns(table, attributes, home)], home)


def _from_columns(
    table: list[tuple[int, list[str]]], attributes: list[str], home: Home
) -> Iterator[tuple[int, list[str]]]:
    """Yield rows for the attributes that have a column, as a thermostat's do, and no rows."""
    signs = {sign.source: (sign.entity, sign.attribute) for sign in home.signs if sign.attribute}
    entity_of = cache(Names("an entity", {*signs, *(e for e, _ in signs.values())}).find)
    rows = defaultdict(list)
    for line, cells in table if signs else ():
        rows[entity_of(cells[0])].append((line, cells))
    for key, (entity, attribute) in signs.items():
        column = len(HISTORY_COLUMNS) + attributes.index(attribute)
        if key not in rows and any(cells[column] for _, cells in rows[entity]):
            for line, cells in rows[entity]:
                _, state, time, *_ = cells
                blank = "unavailable" if state.lower() == "unavailable" else NO_VALUE
                yield line, [key, cells[column] or blank, time]


def history_in(source: Source, table: Iterable[tuple[int, list[str]]], home: Home) -> list[Change]:
    """Return what `read_history` does, from the rows of a file that has been read already."""
    entity_of = cache(Names("an entity", home.entities).find)
    rows = []
    for line, (name, state, time) in table:
        if entity := entity_of(name):
            rows.append((line, entity, state, time))
        elif not name and state and time:
            raise LineError(source, line, "the entity_id is missing; give it in every row")
    changes = _without_statistics(source, _readings(source, rows, home))
    if not any(entity in home.sensors for _, entity, _ in changes):
        raise _no_sensor(source, home)
    for mismatch in mismatches(home, {(entity, state) for _, entity, state in changes}):
        note(f"{source} {mismatch}")
    return list(_in_order(changes))


def _readings(source: Source, rows: list[tuple[int, str, str, str]], home: Home) -> list[Reading]:
    """Read the time and the state of rows that hold a line, an entity, a state and a time."""
    if not any(state and entity in home.sensors for _, entity, state, _ in rows):
        raise _no_sensor(source, home)
    times = Times(home.zone, map(itemgetter(3), rows))
    state_of = cache(StateReader(home, times, {state for _, _, state, _ in rows}).read)
    readings = []
    for line, entity, state, text in rows:
        try:
            time = times.read(text)
            readings.append((line, (time, entity, state_of(entity, state))))
            if time >= CLOCK_SET and not time % MINUTE and not _SECONDS.search(text):
                raise ValueError(f"{text!r} has lost its seconds; write times like {EXAMPLE}")
        except ValueError as error:
            raise LineError(source, line, error) from error
    unset = unset_clock(source, [(line, time) for line, (time, _, _) in readings])
    texts = {line: text for line, _, _, text in sorted(rows) if line not in unset}
    if _cut_short(list(texts.values()), times):
        line, text = texts.popitem()
        raise LineError(source, line, f"the file seems cut short: only {text!r} has no offset")
    return [reading for line, reading in readings if line not in unset]


def _no_sensor(source: Source, home: Home) -> InputError:
    example = next(iter(home.sensors))
    return InputError(f"{source} has no state of any sensor of the home, such as {example}")


def _without_statistics(source: Source, readings: list[Reading]) -> list[Reading]:
    seen = {(entity, state) for _, entity, state in readings}
    numeric = {entity for entity, state in seen if NUMBER.fullmatch(state)}
    if statistics := hourly_statistics(readings, numeric):
        entities = ", ".join(sorted({entity for _, entity, _ in statistics}))
        note(f"{source} has hourly statistics of {entities} (rows left out: {len(statistics):,})")
    return [reading for reading in readings if reading not in statistics]


def _cut_short(texts: list[str], times: Times) -> bool:
    """Tell whether the last time has lost its offset, which would move it by hours."""
    *others, last = texts
    if not others or times.parse(last).tzinfo:
        return False
    return all(times.parse(text).tzinfo for text in others)


def _in_order(changes: list[Reading]) -> Iterator[Change]:
    """Sort changes so that the order of the rows does not matter, nor does a repeated row."""
    present: dict[str, str] = {}
    for (time, entity), tied in groupby(sorted(changes), key=itemgetter(0, 1)):
        states = list(dict.fromkeys(state for _, _, state in tied))
        if len(states) > 1:
            # Two states in one instant are a blip: the entity leaves its state and comes back.
            states.sort(key=present.get(entity, "off").__eq__)
        for state in states:
            yield Change(time, entity, state)
        present[entity] = states[-1]
