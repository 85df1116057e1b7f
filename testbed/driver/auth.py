"""The testbed's one user, and a link that signs a browser in as them."""

import json
from base64 import b64encode
from datetime import timedelta
from hmac import compare_digest

from aiohttp import web
from homeassistant.auth.const import GROUP_ID_ADMIN
from homeassistant.auth.models import Credentials
from homeassistant.auth.providers.homeassistant import async_get_provider
from homeassistant.components.auth import create_auth_code
from homeassistant.components.frontend.storage import async_user_store
from homeassistant.core import HomeAssistant
from homeassistant.helpers.http import KEY_HASS, HomeAssistantView

USERNAME = "demo"


async def create_owner(hass: HomeAssistant, password: str) -> str:
    """Make the owner if there is none yet, and return an access token of theirs."""
    provider = async_get_provider(hass)
    credentials = await provider.async_get_or_create_credentials({"username": USERNAME})
    if (user := await hass.auth.async_get_user_by_credentials(credentials)) is None:
        user = await hass.auth.async_create_user("Demo", group_ids=[GROUP_ID_ADMIN])
        await hass.auth.async_link_user(user, credentials)
        await provider.async_add_auth(USERNAME, password)
        # The home's clock need not be the visitor's.
        store = await async_user_store(hass, user.id)
        await store.async_set_item("language", {"language": "en", "time_zone": "server"})
    hass.http.register_view(SignIn(credentials, password))
    token = await hass.auth.async_create_refresh_token(
        user, "http://127.0.0.1/", access_token_expiration=timedelta(days=365)
    )
    return hass.auth.async_create_access_token(token)


class SignIn(HomeAssistantView):
    """Trades the password in its address for a session, as the login page would."""

    url = "/enter/{password}"
    name = "driver:enter"
    requires_auth = False

    def __init__(self, credentials: Credentials, password: str) -> None:
        self._credentials = credentials
        self._password = password

    async def get(self, request: web.Request, password: str) -> web.Response:
        """Send the browser to the dashboard with an authorisation code."""
        if not compare_digest(password.encode(), self._password.encode()):
            raise web.HTTPNotFound
        origin = request.url.origin()
        client = f"{origin}/"
        state = json.dumps({"hassUrl": str(origin), "clientId": client})
        query = {
            "auth_callback": "1",
            "code": create_auth_code(request.app[KEY_HASS], client, self._credentials),
            "state": b64encode(state.encode()).decode(),
            "storeToken": "true",
        }
        raise web.HTTPFound(origin.with_query(query))
