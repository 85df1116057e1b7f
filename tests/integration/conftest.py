"""Fixtures for the tests that run the integration in a test `hass`."""

import errno
import os
from contextlib import contextmanager
from http import HTTPStatus
from pathlib import Path
from unittest.mock import patch

import pytest
from homeassistant.util import dt as dt_util

from custom_components.multiresident.const import DOMAIN
from custom_components.multiresident.history.export import URL

from .house import FLAT, House

MONDAY_EVENING = "2026-01-05T18:00:00+01:00"


@pytest.fixture
def hass_config_dir(tmp_path):
    return str(tmp_path)


@pytest.fixture
def hass_storage():
    """Let the stores write real files."""
    return {}


@pytest.fixture
def enable_event_loop_debug():
    """Leave it off: a traceback for each callback triples the time that a simulated day takes."""


@pytest.fixture
def evening(freezer):
    freezer.move_to(dt_util.parse_datetime(MONDAY_EVENING))


@pytest.fixture
def recorder(evening, recorder_mock):
    """Run a recorder. Request it before anything that needs `hass`."""
    return recorder_mock


@pytest.fixture
def full_disk():
    """Return a context in which the disk has room for only so many more of our files."""

    @contextmanager
    def full_disk(room=0):
        replace, left = os.replace, iter(range(room))

        def replace_if_room(source, target):
            if Path(target).parent.name == DOMAIN and next(left, None) is None:
                raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
            replace(source, target)

        with patch("os.replace", replace_if_room):
            yield

    return full_disk


@pytest.fixture
async def bare_house(evening, hass, freezer, enable_custom_integrations):
    """Return a Home Assistant in Berlin that has no areas, sensors or entry yet."""
    await hass.config.async_set_time_zone(FLAT.time_zone)
    return House(hass, freezer)


@pytest.fixture
async def house(bare_house):
    """Return the flat, set up, with Anna in the living room and Ben in his bedroom."""
    await bare_house.install(FLAT)
    await bare_house.settle_in()
    return bare_house


@pytest.fixture
def log_in(hass, hass_client, hass_admin_user):
    """Return a way to get an administrator's client. Tokens expire as simulated time passes."""

    async def log_in():
        token = await hass.auth.async_create_refresh_token(hass_admin_user, "http://127.0.0.1/")
        return await hass_client(hass.auth.async_create_access_token(token))

    return log_in


@pytest.fixture
def download(log_in, tmp_path):
    async def download():
        response = await (await log_in()).get(URL)
        assert response.status == HTTPStatus.OK
        (path := tmp_path / "export.zip").write_bytes(await response.read())
        return path

    return download
