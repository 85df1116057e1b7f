"""The websocket commands that the card reads. It corrects through the integration's actions."""

from typing import Any

import probatio
from homeassistant.components.websocket_api.connection import ActiveConnection
from homeassistant.components.websocket_api.const import ERR_NOT_FOUND, ERR_UNAUTHORIZED
from homeassistant.components.websocket_api.decorators import async_response, websocket_command
from homeassistant.config_entries import SIGNAL_CONFIG_ENTRY_CHANGED, ConfigEntryState
from homeassistant.core import HomeAssistant, callback
from homeassistant.helpers.dispatcher import async_dispatcher_connect

from ..const import DOMAIN, SIGNAL_UPDATE
from ..coordinator import running
from ..texts.reasons import Reasons
from ..texts.translations import async_texts
from .day import DAYS_SHOWN, describe_day
from .view import View
from .viewer import Viewer

ABOUT_TO_LOAD = (
    ConfigEntryState.NOT_LOADED,
    ConfigEntryState.SETUP_IN_PROGRESS,
    ConfigEntryState.UNLOAD_IN_PROGRESS,
)
"""The states that an enabled entry passes through at a start or a reload."""


def _viewer(hass: HomeAssistant, connection: ActiveConnection) -> Viewer | None:
    return Viewer(coordinator, connection.user) if (coordinator := running(hass)) else None


def _event(hass: HomeAssistant, connection: ActiveConnection) -> dict[str, Any]:
    if viewer := _viewer(hass, connection):
        return {"home": View(viewer).home()}
    entries = hass.config_entries.async_entries(DOMAIN, include_disabled=False)
    return {"home": None, "loading": any(entry.state in ABOUT_TO_LOAD for entry in entries)}


@websocket_command({"type": f"{DOMAIN}/subscribe"})
@callback
def subscribe(hass: HomeAssistant, connection: ActiveConnection, msg: dict[str, Any]) -> None:
    """Send the home now and whenever it changes, or None while the entry is not loaded."""
    sent: dict[str, Any] | None = None

    @callback
    def send(*_: object) -> None:
        nonlocal sent
        event = _event(hass, connection)
        # Repeats would tell a user when someone they may not see has moved.
        if event != sent:
            connection.send_event(msg["id"], sent := event)

    stop_updates = async_dispatcher_connect(hass, SIGNAL_UPDATE, send)
    stop_entries = async_dispatcher_connect(hass, SIGNAL_CONFIG_ENTRY_CHANGED, send)

    @callback
    def stop() -> None:
        stop_updates()
        stop_entries()

    connection.subscriptions[msg["id"]] = stop
    connection.send_result(msg["id"])
    send()


@websocket_command(
    {
        "type": f"{DOMAIN}/day",
        probatio.Required("days_ago"): probatio.All(int, probatio.Range(0, DAYS_SHOWN - 1)),
    }
)
@async_response
async def day(hass: HomeAssistant, connection: ActiveConnection, msg: dict[str, Any]) -> None:
    """Send one day of the home's calendar."""
    texts = await async_texts(hass)
    if viewer := _viewer(hass, connection):
        connection.send_result(msg["id"], describe_day(viewer, texts, msg["days_ago"]))
    else:
        connection.send_error(msg["id"], ERR_NOT_FOUND, "Multi-Resident is not loaded")


@websocket_command({"type": f"{DOMAIN}/why", probatio.Required("resident"): str})
@async_response
async def why(hass: HomeAssistant, connection: ActiveConnection, msg: dict[str, Any]) -> None:
    """Send the reasons for a resident's area and activity."""
    reasons = await Reasons.async_load(hass)
    if not (viewer := _viewer(hass, connection)):
        connection.send_error(msg["id"], ERR_NOT_FOUND, "Multi-Resident is not loaded")
    elif msg["resident"] not in viewer.residents:
        connection.send_error(msg["id"], ERR_UNAUTHORIZED, "No such resident may be read")
    else:
        about = viewer.coordinator.config, viewer.coordinator.engine, msg["resident"]
        answer = {
            "area": [sentence._asdict() for sentence in reasons.for_area(*about)],
            "activity": [sentence._asdict() for sentence in reasons.for_activity(*about)],
        }
        connection.send_result(msg["id"], answer)
