"""Reading history.csv: the History panel's download."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from itertools import groupby
from operator import itemgetter

from multiresident_engine.formats import HISTORY_COLUMNS
from multiresident_engine.home import MINUTE, Change, Home

from ..errors import InputError
from ..terminal import note
from .files import LineError, Source
from .names import Names
from .table import read_table
from .times import EXAMPLE, Times

NO_STATE = ("unavailable", "unknown")
_BINARY = Names("a state of a binary sensor", ("on", "off", *NO_STATE))
_DECIMAL_COMMA = re.compile(r"-?\d+,\d+")
_THOUSANDS = re.compile(r"-?[1-9]\d{0,2},\d{3}")
_POINTED_THOUSANDS = re.compile(r"-?[1-9]\d{0,2}\.\d{3}")
_NUMBER = re.compile(r"-?\d+([.,]\d+)?")
_SECONDS = re.compile(r"\d:\d\d:\d\d")


def read_history(source: Source, home: Home) -> list[Change]:
    """Return the changes of the home's entities, in time order and then by entity."""
    entity_of = cache(Names("an entity", home.entities).find)
    rows = []
    for line, (name, state, time) in read_table(source, HISTORY_COLUMNS):
        if entity := entity_of(name):
            rows.append((line, entity, state, time))
        elif not name and state and time:
            raise LineError(source, line, "the entity_id is missing; give it in every row")
    if not any(state and entity in home.sensors for _, entity, state, _ in rows):
        example = next(iter(home.sensors))
        raise InputError(f"{source} has no state of any sensor of the home, such as {example}")
    times = Times(home.zone, map(itemgetter(3), rows))
    state_of = cache(_States(home, {state for _, _, state, _ in rows}).read)
    changes = []
    for line, entity, state, time in rows:
        try:
            changes.append((times.read(time), entity, state_of(entity, state)))
            if not changes[-1][0] % MINUTE and not _SECONDS.search(time):
                raise ValueError(f"{time!r} has lost its seconds; write times like {EXAMPLE}")
        except ValueError as error:
            raise LineError(source, line, error) from error
    if _cut_short([time for _, _, _, time in rows], times):
        line, _, _, time = rows[-1]
        raise LineError(source, line, f"the file seems cut short: only {time!r} has no offset")
    for doubt in _doubts(home, {(entity, state) for _, entity, state in changes}):
        note(f"{source} {doubt}")
    return list(_in_order(changes))


def _doubts(home: Home, seen: set[tuple[str, str]]) -> Iterator[str]:
    """Yield what shows that home.yaml and the history do not fit, so that an entity is no help."""
    states = defaultdict(list)
    for entity, state in sorted(seen):
        if state not in NO_STATE:
            states[entity].append(state)
    if absent := sorted(home.entities - {entity for entity, _ in seen}):
        yield f"has no rows for {', '.join(absent)}"
    for key, sensor in home.sensors.items():
        if not sensor.numeric and any(map(_NUMBER.fullmatch, states[key])):
            yield f"has numbers for {key}, which count as off until it is given `above` or `rise`"
    for tracker in filter(None, (resident.tracker for resident in home.residents.values())):
        if states[tracker] and home.areas.keys().isdisjoint(states[tracker]):
            yield f"has no area of the home for {tracker}, only such as {states[tracker][0]!r}"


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


def _in_order(changes: list[tuple[int, str, str]]) -> Iterator[Change]:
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
