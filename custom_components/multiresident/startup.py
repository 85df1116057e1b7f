"""Making the engine from what is on disk, whatever state that is in."""

from typing import NamedTuple

from homeassistant.core import HomeAssistant

from .const import LOGGER, now
from .engine.activity.model import SHIPPED, Model, ModelError
from .engine.engine import Engine, StateError
from .engine.home import Home
from .storage import Storage, UnreadableError, read_model


class Choice(NamedTuple):
    """The activity model in use."""

    model: Model
    uploaded: bool = False
    refused: bool = False
    """Whether the shipped model stands in for an uploaded one that can no longer be read."""


def choose_model(storage: Storage) -> Choice:
    """Return the uploaded model if there is a good one, or else the shipped one. Blocks."""
    try:
        return Choice(read_model(storage.model_path), uploaded=True)
    except FileNotFoundError:
        return Choice(read_model(SHIPPED))
    except (ModelError, OSError) as error:
        LOGGER.warning("Using the shipped model in place of %s: %s", storage.model_path, error)
        return Choice(read_model(SHIPPED), refused=True)


async def async_restore(
    hass: HomeAssistant, storage: Storage, home: Home, model: Model
) -> tuple[Engine, bool]:
    """Return the engine as it was saved or a new one, and whether it has read the history."""
    try:
        if saved := await storage.async_load():
            engine = await hass.async_add_executor_job(Engine, home, model, now(), saved["engine"])
            return engine, saved["history_read"]
    except (UnreadableError, StateError) as error:
        await storage.async_set_aside(error)
    return await hass.async_add_executor_job(Engine, home, model, now()), False
