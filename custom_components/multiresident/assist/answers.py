"""Words the answers.

They follow from the states that the asker may read, so that nothing can be worked out from them
about a resident whose entities are kept back. The engine adds only how sure it is.
"""

import re
from collections.abc import Mapping, Sequence
from enum import StrEnum

from homeassistant.const import (
    ATTR_AREA_ID,
    STATE_HOME,
    STATE_NOT_HOME,
    STATE_OFF,
    STATE_ON,
    STATE_UNAVAILABLE,
    STATE_UNKNOWN,
    Platform,
)
from homeassistant.core import State

from ..const import ATTR_ACTIVITY, ATTR_AREA
from ..coordinator import Coordinator
from ..engine.home import AWAY, Activity
from .access import Access
from .spoken import person_of

SURE = 0.8
"""The confidence below which an answer says "probably": it is wrong more than one time in five."""
WORTH_A_GUESS = 0.4
"""The confidence from which a guess is offered. A toss between two rooms must reach it."""

_NO_VALUE = STATE_UNKNOWN, STATE_UNAVAILABLE
_NEEDS_NO_ARTICLE = re.compile(r"(?i)^(the|my|our) |['\u2019]s\b|s['\u2019] |\d$|^(up|down)stairs$")


class Question(StrEnum):
    """What can be asked."""

    WHERE = "where"
    DOING = "doing"
    WHO = "who"

    @property
    def subject(self) -> str:
        """What it is asked about."""
        return "area" if self is Question.WHO else "resident"


class Answers:
    """What one asker is told."""

    def __init__(self, coordinator: Coordinator, access: Access, texts: Mapping[str, str]) -> None:
        self._coordinator, self._access, self._texts = coordinator, access, texts
        self._config = config = coordinator.config
        self._areas = {
            resident: state
            for resident in config.resident_names
            if (state := access.own_state(Platform.SENSOR, resident, ATTR_AREA))
        }
        self._all_readable = len(self._areas) == len(config.resident_names)

    def to(self, question: Question, key: str) -> str | None:
        """Answer about a resident or an area, or return None if the asker may be told nothing."""
        if question is Question.WHO:
            return self._who(key) if key in self._config.area_names else None
        if key not in self._config.resident_names:
            return None
        return self._where(key) if question is Question.WHERE else self._doing(key)

    def _where(self, resident: str) -> str | None:
        if (state := self._areas.get(resident)) is None:
            return self._where_by_person(resident)
        name, estimate = self._name(resident), self._coordinator.engine.estimates[resident]
        if place := _place(state):
            if place == AWAY and (zone := self._zone(resident)):
                return self._say("in_zone", resident=name, zone=zone)
            return self._is(resident, self._in(place))
        # A guess may be another resident's room.
        if (
            self._all_readable
            and state.state == STATE_UNKNOWN
            and estimate.confidence >= WORTH_A_GUESS
        ):
            return self._say("guess", resident=name, place=self._in(estimate.area))
        return self._say("unsure_where", residents=name)

    def _where_by_person(self, resident: str) -> str | None:
        """Say what Home Assistant would have said, had the name not been a resident's."""
        name, person = self._name(resident), self._person(resident)
        if person is None or person.state in _NO_VALUE:
            return None
        if zone := self._zone(resident):
            return self._say("in_zone", resident=name, zone=zone)
        where = self._say("at_home" if person.state == STATE_HOME else "out")
        return self._say("is", resident=name, what=where)

    def _doing(self, resident: str) -> str | None:
        if (state := self._access.own_state(Platform.SENSOR, resident, ATTR_ACTIVITY)) is None:
            return None
        if own := self._config.activity_appearances.get(state.state):
            return self._is(resident, self._say("own_activity", activity=own.name))
        if state.state == Activity.AWAY:
            return self._is(resident, self._say("out"))
        if state.state in Activity and state.state != Activity.OTHER:
            return self._is(resident, self._say(f"activity_{state.state}"))
        unsure = self._say("unsure_doing", resident=self._name(resident))
        area = self._areas.get(resident)
        return f"{self._where(resident)} {unsure}" if area and _place(area) else unsure

    def _who(self, area: str) -> str | None:
        people = self._household(Platform.SENSOR, area, "people")
        occupancy = self._household(Platform.BINARY_SENSOR, area, "occupancy")
        if not (people or occupancy or self._areas):
            return None
        place = self._in(area)
        named = [resident for resident, state in self._areas.items() if _place(state) == area]
        lost = [resident for resident, state in self._areas.items() if _place(state) is None]
        count = int(people) if people and people.isdigit() else None

        sentences = [self._named(named, place)] if named else []
        if count and count > len(named):
            sentences.append(self._unnamed(count - len(named), place, bool(named), bool(lost)))
        elif named:
            if count is not None:
                return sentences[0]
            sentences.append(self._say("maybe_others"))
        elif occupancy == STATE_ON:
            sentences.append(self._say("maybe_someone", place=place))
        else:
            empty = occupancy == STATE_OFF or count == 0
            sentences.append(self._say("nobody" if empty else "cannot_tell_who", place=place))
        if lost:
            sentences.append(self._say(_plural("unsure_where", lost), residents=self._list(lost)))
        return " ".join(sentences)

    def _named(self, residents: Sequence[str], place: str) -> str:
        key = "is" if len(residents) == 1 else "are"
        if not all(map(self._is_sure, residents)):
            key += "_probably"
        return self._say(key, resident=self._list(residents), what=place)

    def _unnamed(self, count: int, place: str, beside_named: bool, anyone_lost: bool) -> str:
        """Tell of people who are counted and not named. One is a visitor if nobody else is left."""
        stranger = self._household(Platform.BINARY_SENSOR, "unexplained_presence") == STATE_ON
        if count == 1 and stranger and self._all_readable and not anyone_lost:
            key = "visitor"
        else:
            key = "unnamed" if count == 1 else "unnamed_several"
        return self._say(f"{key}_too" if beside_named else key, count=str(count), place=place)

    def _is(self, resident: str, what: str) -> str:
        key = "is" if self._is_sure(resident) else "is_probably"
        return self._say(key, resident=self._name(resident), what=what)

    def _is_sure(self, resident: str) -> bool:
        return self._coordinator.engine.estimates[resident].confidence >= SURE

    def _in(self, place: str) -> str:
        if place == AWAY:
            return self._say("out")
        name = self._config.area_names[place]
        return self._say("in" if _NEEDS_NO_ARTICLE.search(name) else "in_the", area=name)

    def _person(self, resident: str) -> State | None:
        return self._access.state(person_of(self._coordinator.hass, self._config, resident))

    def _zone(self, resident: str) -> str | None:
        person = self._person(resident)
        outside_zones = (*_NO_VALUE, STATE_HOME, STATE_NOT_HOME)
        return person.state if person and person.state not in outside_zones else None

    def _household(self, platform: str, *parts: str) -> str | None:
        state = self._access.own_state(platform, self._coordinator.entry.entry_id, *parts)
        return state.state if state else None

    def _name(self, resident: str) -> str:
        return self._config.resident_names[resident]

    def _list(self, residents: Sequence[str]) -> str:
        *first, last = map(self._name, residents)
        return self._say("and", first=", ".join(first), last=last) if first else last

    def _say(self, key: str, **placeholders: str) -> str:
        return self._texts[f"assist_{key}"].format_map(placeholders)


def _place(area_sensor: State) -> str | None:
    """Return the key of the area that a resident's sensor shows, `AWAY`, or None."""
    return area_sensor.attributes.get(ATTR_AREA_ID) or (AWAY if area_sensor.state == AWAY else None)


def _plural(key: str, residents: Sequence[str]) -> str:
    return key if len(residents) == 1 else f"{key}_several"
