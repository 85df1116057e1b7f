"""The signs that set-up proposes for a resident, from their devices with the companion app."""

from collections.abc import Iterator
from dataclasses import dataclass

from homeassistant.config_entries import ConfigEntry
from homeassistant.const import CONF_MODEL, CONF_WEBHOOK_ID, STATE_ON
from homeassistant.core import HomeAssistant, State
from homeassistant.helpers import entity_registry as er
from homeassistant.util import slugify

from ..engine.guesses import has
from ..engine.home import Activity, Kind

# Importing these from `mobile_app` and `person` would make them dependencies.
_APP, _USER, _TRACKERS = "mobile_app", "user_id", "device_trackers"
_DEVICE_NAME, _SYSTEM = "device_name", "os_name"

_COMPUTERS = "macos mac_os windows linux"
"""Operating systems. Android names itself, and not Linux."""
_NOT_PHONES = (
    "ipad* ipados tab tablet pad sm_t* sm_x* sm_p* kf* kiosk wall dashboard panel nspanel "
    "*watch watchos wear sm_r* sm_l* tv quest car automotive"
)
"""Models and names of what is charged anywhere, or all day."""


@dataclass(frozen=True, kw_only=True)
class ProposedSign:
    """While an entity is in these states, its owner is probably somewhere, or at something."""

    entity_id: str
    states: tuple[str, ...]
    attribute: str | None = None
    area_kind: Kind | None = None
    """The kind of the resident's own area that it points to."""
    activity: Activity | None = None


def propose_signs(hass: HomeAssistant, person_entity_id: str) -> list[ProposedSign]:
    """Return the signs that hold for most people, of the devices that belong to a person."""
    if not (person := hass.states.get(person_entity_id)):
        return []
    apps = hass.config_entries.async_entries(_APP, include_disabled=False)
    own = [app for app in apps if _belongs_to(hass, app, person)]
    phones = [app for app in own if _is_phone(app)]
    # A phone that was taken off the person's trackers is an old one, or stays at home.
    carried = [app for app in phones if _tracks(hass, app, person)] or phones
    signs = (sign for app in own for sign in _signs_of(hass, app, carried=app in carried))
    return sorted(signs, key=lambda sign: sign.entity_id)


def _signs_of(hass: HomeAssistant, app: ConfigEntry, *, carried: bool) -> Iterator[ProposedSign]:
    """Yield a device's signs. Focus and Do Not Disturb are none: they are on in meetings too."""
    # The app's keys for its sensors are the same in every language, and survive renaming.
    sensors = {
        entry.unique_id.removeprefix(f"{app.data.get(CONF_WEBHOOK_ID)}_"): entry.entity_id
        for entry in _entities(hass, app)
        if not entry.disabled
    }
    if carried and (entity_id := sensors.get("battery_state")):
        yield ProposedSign(entity_id=entity_id, states=("charging", "full"), area_kind=Kind.BEDROOM)
    elif carried and (entity_id := sensors.get("is_charging")):
        yield ProposedSign(entity_id=entity_id, states=(STATE_ON,), area_kind=Kind.BEDROOM)
    if _is_computer(app) and (entity_id := sensors.get("active")):
        yield ProposedSign(entity_id=entity_id, states=(STATE_ON,), area_kind=Kind.OFFICE)
    asleep = {"bedtime_mode": STATE_ON, "activity_state": "asleep"}
    if carried:
        asleep["focus_name"] = "sleep"
    for key, state in asleep.items():
        if entity_id := sensors.get(key):
            yield ProposedSign(entity_id=entity_id, states=(state,), activity=Activity.SLEEPING)


def _belongs_to(hass: HomeAssistant, app: ConfigEntry, person: State) -> bool:
    """Return whether a device is a person's. A child's phone is often on a parent's login."""
    if owners := [each for each in hass.states.async_all("person") if _tracks(hass, app, each)]:
        return owners == [person]
    return _USER in person.attributes and app.data.get(_USER) == person.attributes[_USER]


def _tracks(hass: HomeAssistant, app: ConfigEntry, person: State) -> bool:
    trackers = person.attributes.get(_TRACKERS, ())
    return any(entry.entity_id in trackers for entry in _entities(hass, app))


def _is_computer(app: ConfigEntry) -> bool:
    return has(_COMPUTERS, slugify(app.data.get(_SYSTEM)))


def _is_phone(app: ConfigEntry) -> bool:
    names = (slugify(app.data.get(key)) for key in (CONF_MODEL, _DEVICE_NAME, _SYSTEM))
    return not (_is_computer(app) or any(has(_NOT_PHONES, name) for name in names))


def _entities(hass: HomeAssistant, app: ConfigEntry) -> list[er.RegistryEntry]:
    return er.async_entries_for_config_entry(er.async_get(hass), app.entry_id)
