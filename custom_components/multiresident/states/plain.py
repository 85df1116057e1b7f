"""Turns Home Assistant's states into the plain ones that the engine, the capture and exports hold.

A plain state needs no attribute and no context to be understood, and means the same whether it was
heard live or read from the recorder.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NamedTuple

from homeassistant.const import (
    ATTR_UNIT_OF_MEASUREMENT,
    MAX_LENGTH_STATE_STATE,
    STATE_HOME,
    STATE_NOT_HOME,
    STATE_UNAVAILABLE,
    STATE_UNKNOWN,
    Platform,
)
from homeassistant.helpers.json import json_dumps

from ..engine.evidence.kinds import kind_of
from ..engine.evidence.signals import NO_STATE
from ..engine.home import AUTOMATED, MANUAL, MINUTE, Change, Role, Sensor, Sign
from ..engine.recording.formats import NO_VALUE
from ..settings.config import HomeConfig
from ..settings.signs import OWN_STATE
from .units import convert

MOMENT = MINUTE
"""For how long a code shows after it was used: about as long as it takes to come in."""

_HOME_ZONE = "zone.home"
_LETTING_IN = {Platform.LOCK: ("unlocked", "open"), Platform.ALARM_CONTROL_PANEL: ("disarmed",)}


class Report(NamedTuple):
    """What an entity said at a time."""

    time: int
    entity_id: str
    state: str
    attributes: Mapping[str, Any]
    automated: bool | None = None
    """Whether an action of Home Assistant's brought it about. The recorder cannot tell."""


class PlainStates:
    """Reads the reports of a home's entities, which must come in time order."""

    def __init__(self, config: HomeConfig) -> None:
        self._reports: dict[str, Report] = {}
        self._states: dict[str, str] = {}
        self._heard: set[str] = set()
        self._moments: dict[str, int] = {}
        """When each attribute that tells of a moment loses its value."""
        self.use(config)

    def use(self, config: HomeConfig) -> None:
        """Read by a config's names from now on. What has been read is not repeated."""
        self._config, home, ids = config, config.home, config.entity_ids
        self._keys: dict[str, list[str]] = defaultdict(list)
        for key in sorted(ids.keys() & home.entities.union(config.labels.values())):
            self._keys[ids[key]].append(key)
        self._signs: dict[str, list[Sign]] = defaultdict(list)
        for sign in {sign.source: sign for sign in home.signs if sign.attribute}.values():
            self._signs[ids[sign.entity]].append(sign)
        self._persons = {r.person for r in home.residents.values() if r.person}
        self._trackers = [ids[r.tracker] for r in home.residents.values() if r.tracker]
        self._switchable = {
            key for key, s in home.sensors.items() if kind_of(s).switchable and not s.numeric
        }
        watched = {ids[key] for key in self._switchable}
        for sign in (sign for resident in home.residents.values() for sign in resident.signs):
            domain = ids[sign.entity].partition(".")[0]
            if sign.attribute == OWN_STATE or (domain == Platform.LIGHT and not sign.attribute):
                if sign.entity in self._switchable or domain == Platform.LIGHT:
                    self._switchable.add(sign.source)
                    watched.add(ids[sign.entity])
            elif domain in _LETTING_IN:
                watched.add(ids[sign.entity])
        self.switchable = frozenset(watched)
        """The entity ids whose reports should say whether they were automated."""
        self.need_attributes = frozenset(
            (*self._signs, *(ids[key] for key in (*self._persons, *config.units)))
        )
        """The entity ids whose reports must have their attributes."""

    @property
    def due(self) -> int | None:
        """When `expire` next has something to say."""
        return min(self._moments.values(), default=None)

    def read(self, report: Report) -> list[Change]:
        """Return the changes that a report makes, after those that came due before it."""
        changes, entity_id = self.expire(report.time), report.entity_id
        states = {key: self._state(key, report) for key in self._keys.get(entity_id, ())}
        states |= {s.source: self._attribute(s, report) for s in self._signs.get(entity_id, ())}
        self._reports[entity_id] = report
        for key, state in states.items():
            if state != self._states.get(key):
                self._states[key] = state
                changes.append(Change(report.time, key, self._cause(key, report) + state))
        return changes

    def read_all(self, reports: Iterable[Report], end: int) -> Iterator[Change]:
        """Yield the changes of a stretch of history that goes up to `end`."""
        for report in reports:
            yield from self.read(report)
        yield from self.expire(end - 1)

    def expire(self, time: int) -> list[Change]:
        """Return the ends of the moments that are over by a time, or that the clock has left."""
        over = sorted(
            (min(due, time), key)
            for key, due in self._moments.items()
            if not time < due <= time + 2 * MOMENT
        )
        for _, key in over:
            del self._moments[key]
            self._states[key] = NO_VALUE
        return [Change(due, key, NO_VALUE) for due, key in over]

    def _state(self, key: str, report: Report) -> str:
        if report.state in NO_STATE:
            return report.state
        if key in self._persons and self._at_home(report):
            return STATE_HOME
        if (sensor := self._config.home.sensors.get(key)) and _gives_numbers(sensor):
            unit = report.attributes.get(ATTR_UNIT_OF_MEASUREMENT)
            return convert(_number(report.state), unit, self._config.units.get(key))
        return self._config.spell(key, report.state)

    def _at_home(self, report: Report) -> bool:
        if zones := report.attributes.get("in_zones"):
            return isinstance(zones, list | tuple) and _HOME_ZONE in zones
        # A person who follows a room tracker takes the room's name for their state.
        return report.attributes.get("source") in self._trackers and report.state != STATE_NOT_HOME

    def _cause(self, key: str, report: Report) -> str:
        if key not in self._switchable or report.automated is None:
            return ""
        if report.state in NO_STATE:
            self._heard.discard(key)
            return ""
        # Nobody knows who brought about the state in which an entity is found.
        found = key not in self._heard
        self._heard.add(key)
        if report.automated or found:
            return AUTOMATED
        sensor = self._config.home.sensors.get(key)
        return MANUAL if sensor and sensor.role is Role.LIGHT else ""

    def _attribute(self, sign: Sign, report: Report) -> str:
        key = sign.source
        if report.state == STATE_UNAVAILABLE:
            self._moments.pop(key, None)
            return report.state
        if sign.attribute == OWN_STATE:
            return report.state
        value = _text(report.attributes.get(str(sign.attribute)))
        match _occasion(str(sign.attribute), self._reports.get(report.entity_id), report):
            case None:
                return value
            case True:
                self._moments[key] = report.time + MOMENT
                return value
            case _:
                return self._states[key] if key in self._moments else NO_VALUE


def _occasion(attribute: str, before: Report | None, report: Report) -> bool | None:
    """Return whether what an attribute tells of has just happened, or None if it is lasting.

    A lock keeps the name of whoever last worked it, and does not change it when they come again.
    """
    domain = report.entity_id.partition(".")[0]
    letting_in = next((states for each, states in _LETTING_IN.items() if each == domain), ())
    if domain != Platform.EVENT and not (letting_in and attribute == "changed_by"):
        return None
    if before is None or before.state == STATE_UNAVAILABLE:
        return False
    if domain == Platform.EVENT:
        return report.state not in (before.state, STATE_UNKNOWN)
    renamed = before.attributes.get(attribute) != report.attributes.get(attribute)
    by_hand = not report.automated and before.state not in (*letting_in, STATE_UNKNOWN)
    return report.state in letting_in and (renamed or by_hand)


def _gives_numbers(sensor: Sensor) -> bool:
    return sensor.numeric or kind_of(sensor).counts


def _number(state: str) -> str:
    try:
        float(state)
    except ValueError:
        return STATE_UNKNOWN
    return state


def _text(value: object) -> str:
    """Return an attribute's value as a state, alike before and after the recorder encodes it."""
    if value is None:
        return NO_VALUE
    try:
        text = str(value) if isinstance(value, str) else json_dumps(value).strip('"')
    except TypeError:
        return STATE_UNKNOWN
    return " ".join(text.split())[:MAX_LENGTH_STATE_STATE] or NO_VALUE
