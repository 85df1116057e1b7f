"""The states in a history, as Home Assistant writes them and as a spreadsheet leaves them."""

import re
from contextlib import suppress
from datetime import datetime

from multiresident_engine.evidence.kinds import kind_of
from multiresident_engine.home import Home, without_cause
from multiresident_engine.recording.formats import as_text, stamp

from .names import Names
from .times import Times

NO_STATE = ("unavailable", "unknown")
_BINARY = Names("a state of a binary sensor", ("on", "off", *NO_STATE))
_DECIMAL_COMMA = re.compile(r"-?\d+,\d+")
_THOUSANDS = re.compile(r"-?[1-9]\d{0,2},\d{3}")
_POINTED_THOUSANDS = re.compile(r"-?[1-9]\d{0,2}\.\d{3}")
NUMBER = re.compile(r"-?\d+([.,]\d+)?")


class StateReader:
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
        """Return an entity's state, or raise a ValueError that says why it cannot be told."""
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
