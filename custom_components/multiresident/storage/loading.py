"""Making the engine from what is on disk, whatever state that is in."""

from typing import NamedTuple

from homeassistant.core import HomeAssistant

from ..const import LOGGER, now
from ..engine.activity.model import SHIPPED, Model, ModelError
from ..engine.engine import Engine
from ..engine.home import Home
from ..engine.restore import Restored, recover, restore
from ..engine.storage.parts import Part
from ..issues.running import async_report_damage
from .files import Loaded, Storage, read_model


class ModelChoice(NamedTuple):
    """The activity model in use."""

    model: Model
    uploaded: bool = False
    refused: bool = False
    """Whether the shipped model stands in for an uploaded one that can no longer be read."""


def choose_model(storage: Storage) -> ModelChoice:
    """Return the uploaded model if there is a good one, or else the shipped one. Blocks."""
    try:
        return ModelChoice(read_model(storage.model_path), uploaded=True)
    except FileNotFoundError:
        return ModelChoice(read_model(SHIPPED))
    except (ModelError, OSError) as error:
        LOGGER.warning("Using the shipped model in place of %s: %s", storage.model_path, error)
        return ModelChoice(read_model(SHIPPED), refused=True)


class LoadedEngine(NamedTuple):
    """An engine to go on with."""

    engine: Engine
    history_read: bool
    """Whether learning from the recorder is over and done with."""
    outdated: bool = False
    """Whether the files are damaged or of an old version, and so should be written at once."""


async def async_restore(
    hass: HomeAssistant, storage: Storage, home: Home, model: Model
) -> LoadedEngine:
    """Return the engine as it was saved, without whatever is damaged."""
    loaded = await storage.async_load(home)
    restored = await hass.async_add_executor_job(restore, home, model, now(), loaded.saved)
    return await _async_start(hass, storage, loaded, restored)


async def async_recover(
    hass: HomeAssistant, storage: Storage, home: Home, model: Model
) -> LoadedEngine:
    """Return an engine from the last good state, to replace one that keeps failing."""
    loaded = await storage.async_load(home)
    restored = await hass.async_add_executor_job(recover, home, model, now(), loaded.saved)
    return await _async_start(hass, storage, loaded, restored)


async def _async_start(
    hass: HomeAssistant, storage: Storage, loaded: Loaded, restored: Restored
) -> LoadedEngine:
    damage = restored.damage | loaded.damage
    if error := damage.pop(Part.PRESENT, None):
        LOGGER.warning("Positions start unknown, since those that were saved are lost: %s", error)
    files = {Part.LEARNED if p in loaded.migrated else p: error for p, error in damage.items()}
    for part, error in files.items():
        copy = await storage.async_keep_copy(part, error)
        async_report_damage(hass, part, storage.folder / copy)
    history_read = loaded.history_read and damage.keys() <= {Part.CORRECTIONS}
    return LoadedEngine(restored.engine, history_read, bool(damage or loaded.migrated))
