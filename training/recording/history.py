"""Reading history.csv: the History panel's download."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from datetime import datetime
from functools import cache
from itertools import groupby
from operator import attrgetter, itemgetter

from multiresident_engine.evidence.kinds import kind_of
from multiresident_engine.evidence.sign_states import comparable
from multiresident_engine.home import MINUTE, Change, Home, Sensor, without_cause
from multiresident_engine.recording.formats import HISTORY_COLUMNS, NO_VALUE, as_text, stamp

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
    for doubt in _doubts(home, {(entity, state) for _, entity, state in changes}):
        note(f"{source} {doubt}")
    return list(_in_order(changes))


def _readings(source: Source, rows: list[tuple[int, str, str, str]], home: Home) -> list[Reading]:
    """Read the time and the state of rows that hold a line, an entity, a state and a time."""
    if not any(state and entity in home.sensors for _, entity, state, _ in rows):
        raise _no_sensor(source, home)
    times = Times(home.zone, map(itemgetter(3), rows))
    state_of = cache(_States(home, times, {state for _, _, state, _ in rows}).read)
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


def _doubts(home: Home, seen: set[tuple[str, str]]) -> Iterator[str]:
    """Yield what shows that home.yaml and the history do not fit, so that an entity is no help."""
    states = defaultdict(list)
    for entity, state in sorted(seen):
        if state not in NO_STATE:
            states[entity].append(state)
    absent = home.entities - {entity for entity, _ in seen}
    attributes = absent & {sign.source for sign in home.signs if sign.attribute}
    if entities := sorted(absent - attributes):
        yield f"has no rows for {', '.join(entities)}"
    if attributes:
        yield (
            f"lacks the attributes {', '.join(sorted(attributes))}, so their signs are not used; "
            "the integration's export has them, and a History download does not"
        )
    for key, sensor in home.sensors.items():
        if doubt := _doubt(key, sensor, states[key]):
            yield doubt
    for tracker in filter(None, (resident.tracker for resident in home.residents.values())):
        if states[tracker] and home.areas.keys().isdisjoint(states[tracker]):
            yield f"has no area of the home for {tracker}, only such as {states[tracker][0]!r}"
    yield from _unseen_signs(home, states)


def _doubt(key: str, sensor: Sensor, states: list[str]) -> str | None:
    kind = kind_of(sensor)
    if sensor.numeric:
        return None
    if kind.counts:
        odd = next((s for s in states if float(s) < 0 or not float(s).is_integer()), None)
        return odd and f"has {odd} for {key}, which should be a whole number of people"
    if any(map(NUMBER.fullmatch, states)):
        return f"has numbers for {key}, which count as off until it is given `above` or `rise`"
    if kind.switchable and states and not any(kind.read(Change(0, key, s)) for s in states):
        return f"does not say who switched {key}, so it is not used; only captured history does"
    readings = [kind.read(Change(0, key, state)) for state in states]
    if len(states) > 1 and not key.startswith("event.") and all(r and not r.on for r in readings):
        return f"never has {key} as on for the role {sensor.role}, only such as {states[0]!r}"
    return None


def _unseen_signs(home: Home, states: Mapping[str, list[str]]) -> Iterator[str]:
    holders = [(key, own.signs) for key, own in home.activities.items()]
    for key, resident in home.residents.items():
        by_source = groupby(sorted(resident.signs, key=attrgetter("source")), attrgetter("source"))
        holders += [(key, tuple(signs)) for _, signs in by_source]
    for key, signs in holders:
        seen = [(sign, without_cause(s)) for sign in signs for s in states.get(sign.source, ())]
        if seen and not any(comparable(sign.state) == comparable(state) for sign, state in seen):
            sign, state = seen[0]
            yield f"never has {sign.source} as {sign.state!r} for {key}, only such as {state!r}"


def _cut_short(texts: list[str], times: Times) -> bool:
    """Tell whether the last time has lost its offset, which would move it by hours."""
    *others, last = texts
    if not others or times.parse(last).tzinfo:
        return False
    return all(times.parse(text).tzinfo for text in others)


class _States:
    """Spells states as Home Assistant does, whatever a spreadsheet made of them."""

    def __init__(self, home: Home, times: Times, texts: set[str]) -> None:
        self._times = times
        self._attributes = {sign.source for sign in home.signs if sign.attribute}
        self._sensors = home.sensors
        self._areas = Names("an area", home.areas)
        self._trackers = {resident.tracker for resident in home.residents.values()}
        self._numeric = {key for key, s in home.sensors.items() if s.numeric or kind_of(s).counts}
        self._decimal_commas = any(
            _DECIMAL_COMMA.fullmatch(text) and not _THOUSANDS.fullmatch(text) for text in texts
        )

    def read(self, entity: str, text: str) -> str:
        if text.startswith("'") and as_text(text[1:]) == text:
            text = text[1:]
        # The recorder leaves a blank state where an entity was removed.
        state = text.lower() or "unknown"
        if entity in self._attributes:
            return state
        if entity.startswith("binary_sensor."):
            sensor = self._sensors.get(entity)
            level = without_cause(state) if sensor and kind_of(sensor).switchable else state
            return state.removesuffix(level) + _BINARY.pick(level)
        if entity.startswith("event.") and state not in (*NO_STATE, "on", "off"):
            return self._moment(text.upper())
        if entity in self._trackers:
            return self._areas.find(text) or state
        if entity in self._numeric and state not in NO_STATE:
            return "unknown" if state == "none" else self._number(state)
        return state

    def _moment(self, text: str) -> str:
        with suppress(ValueError):
            if datetime.fromisoformat(text).tzinfo:
                return text
        return stamp(self._times.read(text))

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
