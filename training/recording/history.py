"""Reading history.csv: the History panel's download."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from itertools import groupby
from operator import itemgetter

from multiresident_engine.formats import HISTORY_COLUMNS
from multiresident_engine.home import MINUTE, Change, Home

from ..errors import InputError
from ..terminal import note
from .files import LineError, Source
from .hourly import Reading, hourly_statistics
from .names import Names
from .table import read_table
from .times import CLOCK_SET, EXAMPLE, Times, unset_clock

NO_STATE = ("unavailable", "unknown")
_BINARY = Names("a state of a binary sensor", ("on", "off", *NO_STATE))
_DECIMAL_COMMA = re.compile(r"-?\d+,\d+")
_THOUSANDS = re.compile(r"-?[1-9]\d{0,2},\d{3}")
_POINTED_THOUSANDS = re.compile(r"-?[1-9]\d{0,2}\.\d{3}")
NUMBER = re.compile(r"-?\d+([.,]\d+)?")
_SECONDS = re.compile(r"\d:\d\d:\d\d")


def read_history(source: Source, home: Home) -> list[Change]:
    """Return the changes of the home's entities, in time order and then by entity."""
    return history_in(source, read_table(source, HISTORY_COLUMNS), home)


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
    for doubt in _doubts(home, {(entity, state) for _, entity, state in changes}):
        note(f"{source} {doubt}")
    return list(_in_order(changes))


def _readings(source: Source, rows: list[tuple[int, str, str, str]], home: Home) -> list[Reading]:
    """Read the time and the state of rows that hold a line, an entity, a state and a time."""
    if not any(state and entity in home.sensors for _, entity, state, _ in rows):
        raise _no_sensor(source, home)
    times = Times(home.zone, map(itemgetter(3), rows))
    state_of = cache(_States(home, {state for _, _, state, _ in rows}).read)
    readings = {}
    for line, entity, state, text in rows:
        try:
            time = times.read(text)
            readings[line] = time, entity, state_of(entity, state)
            if time >= CLOCK_SET and not time % MINUTE and not _SECONDS.search(text):
                raise ValueError(f"{text!r} has lost its seconds; write times like {EXAMPLE}")
        except ValueError as error:
            raise LineError(source, line, error) from error
    unset = unset_clock(source, [(line, time) for line, (time, _, _) in readings.items()])
    texts = {line: text for line, _, _, text in rows if line not in unset}
    if _cut_short(list(texts.values()), times):
        line, text = texts.popitem()
        raise LineError(source, line, f"the file seems cut short: only {text!r} has no offset")
    return [readings[line] for line in texts]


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


def _doubts(home: Home, seen: set[tuple[str, str]]) -> Iterator[str]:
    """Yield what shows that home.yaml and the history do not fit, so that an entity is no help."""
    states = defaultdict(list)
    for entity, state in sorted(seen):
        if state not in NO_STATE:
            states[entity].append(state)
    if absent := sorted(home.entities - {entity for entity, _ in seen}):
        yield f"has no rows for {', '.join(absent)}"
    for key, sensor in home.sensors.items():
        if not sensor.numeric and any(map(NUMBER.fullmatch, states[key])):
            yield f"has numbers for {key}, which count as off until it is given `above` or `rise`"
    for tracker in filter(None, (resident.tracker for resident in home.residents.values())):
        if states[tracker] and home.areas.keys().isdisjoint(states[tracker]):
            yield f"has no area of the home for {tracker}, only such as {states[tracker][0]!r}"
    yield from _unseen_signs(home, states)


def _unseen_signs(home: Home, states: Mapping[str, list[str]]) -> Iterator[str]:
    for key, own in home.activities.items():
        seen = [(sign, state) for sign in own.signs for state in states.get(sign.entity, ())]
        if seen and not any(sign.state.casefold() == state.casefold() for sign, state in seen):
            sign, state = seen[0]
            yield f"never has {sign.entity} as {sign.state!r} for {key}, only such as {state!r}"


def _cut_short(texts: list[str], times: Times) -> bool:
    """Tell whether the last time has lost its offset, which would move it by hours."""
    *others, last = texts
    if not others or times.parse(last).tzinfo:
        return False
    return all(times.parse(text).tzinfo for text in others)


class _States:
    """Spells states as Home Assistant does, whatever a spreadsheet made of them."""

    def __init__(self, home: Home, texts: set[str]) -> None:
        self._areas = Names("an area", home.areas)
        self._trackers = {resident.tracker for resident in home.residents.values()}
        self._numeric = {key for key, sensor in home.sensors.items() if sensor.numeric}
        self._decimal_commas = any(
            _DECIMAL_COMMA.fullmatch(text) and not _THOUSANDS.fullmatch(text) for text in texts
        )

    def read(self, entity: str, text: str) -> str:
        # The recorder leaves a blank state where an entity was removed.
        state = text.lower() or "unknown"
        if entity.startswith("binary_sensor."):
            return _BINARY.pick(state)
        if entity in self._trackers:
            return self._areas.find(text) or state
        if entity in self._numeric and state not in NO_STATE:
            return self._number(state)
        return state

    def _number(self, text: str) -> str:
        number = text.replace(",", ".")
        if (_POINTED_THOUSANDS if self._decimal_commas else _THOUSANDS).fullmatch(text):
            whole = number.replace(".", "")
            raise ValueError(f"{text!r} could be {whole} or {number}; write the one that is meant")
        try:
            float(number)
        except ValueError:
            raise ValueError(f"{text!r} is not a plain number, such as 1234.5") from None
        return number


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
