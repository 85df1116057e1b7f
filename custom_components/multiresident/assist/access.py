"""Which entities an answer may draw on."""

from dataclasses import dataclass

from homeassistant.components.homeassistant.exposed_entities import async_should_expose
from homeassistant.core import HomeAssistant, State

from ..residents.permissions import Permissions, own_entity


@dataclass(frozen=True)
class Access:
    """The states that one asker may be told of."""

    permissions: Permissions
    assistant: str | None
    """The assistant to which an entity must be exposed, unless exposure does not count."""

    def state(self, entity_id: str | None) -> State | None:
        """Return an entity's state, or None if it has none or the asker may not know it."""
        hass = self.permissions.hass
        if entity_id is None or (state := hass.states.get(entity_id)) is None:
            return None
        if not self.permissions.allow(entity_id):
            return None
        if self.assistant and not async_should_expose(hass, self.assistant, entity_id):
            return None
        return state

    def own_state(self, platform: str, *parts: str) -> State | None:
        """Return `state` of one of our entities, given the parts of its unique id."""
        entity = own_entity(self.permissions.hass, platform, *parts)
        return self.state(entity.entity_id) if entity else None


async def async_access(
    hass: HomeAssistant, user_id: str | None, assistant: str, *, local: bool
) -> Access:
    """Return the access of a user, or of a request that has none.

    An answer that is not `local` may reach a language model. A user's permissions say nothing about
    that, and by default allow everything, so exposure then counts as well.
    """
    permissions = await Permissions.async_of(hass, user_id)
    return Access(permissions, None if local and user_id else assistant)
