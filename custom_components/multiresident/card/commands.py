"""The websocket commands that the card reads. It corrects through the integration's actions."""

from typing import Any

import probatio
from homeassistant.components.websocket_api.connection import ActiveConnection
from homeassistant.components.websocket_api.const import ERR_NOT_FOUND
from homeassistant.components.websocket_api.decorators import websocket_command
from homeassistant.config_entries import SIGNAL_CONFIG_ENTRY_CHANGED
from homeassistant.core import HomeAssistant, callback
from homeassistant.helpers.dispatcher import async_dispatcher_connect

from ..const import DOMAIN, SIGNAL_UPDATE
from ..residents import running
from .view import DAYS_SHOWN, View


def _view(hass: HomeAssistant, connection: ActiveConnection) -> View | None:
    return View(coordinator, connection.user) if (coordinator := running(hass)) else None


@websocket_command({"type": f"{DOMAIN}/subscribe"})
@callback
def subscribe(hass: HomeAssistant, connection: ActiveConnection, msg: dict[str, Any]) -> None:
    """Send the home now and whenever it changes, or None while the entry is not loaded."""
    sent: dict[str, Any] | None = None

    @callback
    def send(*_: object) -> None:
        nonlocal sent
        view = _view(hass, connection)
        event = {"home": view.home() if view else None}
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
@callback
def day(hass: HomeAssistant, connection: ActiveConnection, msg: dict[str, Any]) -> None:
    """Send the residents' spells on one day of the home's calendar."""
    if view := _view(hass, connection):
        connection.send_result(msg["id"], view.day(msg["days_ago"]))
    else:
        connection.send_error(msg["id"], ERR_NOT_FOUND, "Multi-Resident is not loaded")
