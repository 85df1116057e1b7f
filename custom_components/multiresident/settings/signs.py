"""The engine's signs, from those that residents and own activities have stored."""

from collections.abc import Callable, Container, Mapping
from dataclasses import dataclass

from homeassistant.const import CONF_ATTRIBUTE, CONF_ENTITY_ID, STATE_UNKNOWN
from homeassistant.core import HomeAssistant

from ..const import ATTR_ACTIVITY, ATTR_AREA, CONF_STATES, Settings
from ..engine.home import Activity, Sign
from .keys import entity_id_of

OWN_STATE = "state"
"""The attribute by which a sign gets an entity's state as Home Assistant has it."""


@dataclass(frozen=True, kw_only=True)
class SignBuilder:
    """Builds the signs of one home."""

    hass: HomeAssistant
    areas: Container[str]
    activities: Mapping[str, Activity]
    """The built-in activity that each one a sign may name counts as."""
    rewritten: Container[object]
    """The keys of the entities whose plain state may not be the one that a user sees and names."""
    spell: Callable[[str, str], str]
    """Gives a room tracker's state as the engine is told it."""

    def build(self, stored: Settings) -> tuple[Sign, ...]:
        """Return a sign for each state, or none if the entity, area or activity is gone."""
        entity, area = stored[CONF_ENTITY_ID], stored.get(ATTR_AREA) or None
        named = stored.get(ATTR_ACTIVITY)
        if (area and area not in self.areas) or (named and named not in self.activities):
            return ()
        if not entity_id_of(self.hass, entity):
            return ()
        activity = self.activities[named] if named else None
        attribute = stored.get(CONF_ATTRIBUTE) or (OWN_STATE if entity in self.rewritten else None)
        states = (s if attribute else self.spell(entity, s) for s in stored[CONF_STATES])
        # A room tracker's state is spelt `unknown` once the area that it names is gone.
        return tuple(
            Sign(entity, s, area, activity, attribute) for s in states if s != STATE_UNKNOWN
        )
