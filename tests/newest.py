"""Loaded first by scripts/test-newest, so that the test plugin runs on later releases.

It also fails the run if the release has reported that the integration uses something deprecated.
"""

import logging

# Importing it makes `voluptuous` an alias of `probatio`, before the plugin asks for that.
import homeassistant  # noqa: F401
import pytest

# In the plugin's own order, and before the registries, or their clock could not be frozen.
from pytest_homeassistant_custom_component import patch_recorder, patch_time  # noqa: F401

# isort: split
from homeassistant.components import logger
from homeassistant.components.logger import helpers

logger._clear_logger_overwrites = helpers._clear_logger_overwrites


class Deprecations(logging.Handler):
    """Collects Home Assistant's reports, some of which come while modules are imported."""

    def __init__(self):
        super().__init__(logging.WARNING)
        self.reports = set()

    def emit(self, record):
        message = record.getMessage()
        if "'multiresident'" in message and "custom integration" in message:
            self.reports.add(message)


_deprecations = Deprecations()
logging.getLogger("homeassistant").addHandler(_deprecations)


@pytest.fixture(scope="session", autouse=True)
def _nothing_deprecated():
    yield
    assert not _deprecations.reports
