"""Loaded first by scripts/test-newest, so that the test plugin runs on later releases."""

# Importing it makes `voluptuous` an alias of `probatio`, before the plugin asks for that.
import homeassistant  # noqa: F401

# In the plugin's own order, and before the registries, or their clock could not be frozen.
from pytest_homeassistant_custom_component import patch_recorder, patch_time  # noqa: F401

# isort: split
from homeassistant.components import logger
from homeassistant.components.logger import helpers

logger._clear_logger_overwrites = helpers._clear_logger_overwrites
