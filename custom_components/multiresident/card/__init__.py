"""The dashboard card: its files, and the websocket commands that feed it."""

from pathlib import Path

from homeassistant.components import frontend, websocket_api
from homeassistant.components.http.server import StaticPathConfig
from homeassistant.core import HomeAssistant
from homeassistant.loader import async_get_loaded_integration

from ..const import DOMAIN
from .commands import day, subscribe, why

FILES = Path(__file__).with_name("www")


async def async_setup_card(hass: HomeAssistant) -> None:
    """Serve the card, and have every dashboard load it."""
    for command in (subscribe, day, why):
        websocket_api.async_register_command(hass, command)
    if frontend.DOMAIN not in hass.config.components:
        return
    # The modules import each other by relative paths, so one version in the folder's address
    # keeps a browser from mixing cached files of two releases.
    url = f"/{DOMAIN}/card/{async_get_loaded_integration(hass, DOMAIN).version}"
    await hass.http.async_register_static_paths([StaticPathConfig(url, str(FILES))])
    frontend.add_extra_js_url(hass, f"{url}/main.js")
