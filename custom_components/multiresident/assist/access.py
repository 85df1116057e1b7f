"""Which entities an answer may draw on."""

from dataclasses import dataclass

from homeassistant.auth.models import User
from homeassistant.auth.permissions.const import POLICY_READ
from homeassistant.components.homeassistant.exposed_entities import async_should_expose
from homeassistant.core import HomeAssistant, State
from homeassistant.helpers import entity_registry as er

from ..const import DOMAIN


@dataclass(frozen=True)
class Access:
    """The states that one asker may be told of."""

    hass: HomeAssistant
    user_id: str | None
    user: User | None
    """None beside a `user_id` is a user who has been deleted."""
    assistant: str | None
    """The assistant to which an entity must be exposed, unless exposure does not count."""

    def state(self, entity_id: str | None) -> State | None:
        """Return an entity's state, or None if it has none or the asker may not know it."""
        if entity_id is None or (state := self.hass.states.get(entity_id)) is None:
            return None
        if self.user_id and not (self.user and _may_read(self.user, entity_id)):
            return None
        if self.assistant and not async_should_expose(self.hass, self.assistant, entity_id):
            return None
        return state

    def own_state(self, platform: str, *parts: str) -> State | None:
        """Return `state` of one of our entities, given the parts of its unique id."""
        return self.state(own_entity_id(self.hass, platform, *parts))


async def async_access(
    hass: HomeAssistant, user_id: str | None, assistant: str, *, local: bool
) -> Access:
    """Return the access of a user, or of a request that has none.

    An answer that is not `local` may reach a language model. A user's permissions say nothing about
    that, and by default allow everything, so exposure then counts as well.
    """
    user = await hass.auth.async_get_user(user_id) if user_id else None
    return Access(hass, user_id, user, None if local and user_id else assistant)


def own_entity_id(hass: HomeAssistant, platform: str, *parts: str) -> str | None:
    """Return the id of one of our entities, given the parts of its unique id."""
    return er.async_get(hass).async_get_entity_id(platform, DOMAIN, "_".join(parts))


def _may_read(user: User, entity_id: str) -> bool:
    return user.is_active and user.permissions.check_entity(entity_id, POLICY_READ)
