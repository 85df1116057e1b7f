"""What is kept on disk, all in one private folder: what was learned, and an uploaded model."""

import asyncio
import shutil
from contextlib import suppress
from pathlib import Path
from typing import Any, TypedDict

from homeassistant.core import HomeAssistant
from homeassistant.exceptions import ConfigEntryError, UnsupportedStorageVersionError
from homeassistant.helpers.json import json_bytes, json_fragment
from homeassistant.helpers.storage import STORAGE_DIR, Store
from homeassistant.util import dt as dt_util
from homeassistant.util.file import write_utf8_file_atomic

from .const import DOMAIN, LOGGER
from .engine.activity.model import MAX_BYTES, Model, load_model

VERSION = 1


class Saved(TypedDict):
    """The contents of the store."""

    engine: dict[str, Any]
    history_read: bool
    """Whether learning from the recorder is over and done with."""


class UnreadableError(ValueError):
    """The store is JSON, but not of the shape that was written."""


def read_model(path: Path) -> Model:
    """Read a model from a file of any size, or raise `ModelError`. Blocks."""
    with path.open("rb") as file:
        return load_model(file.read(MAX_BYTES + 1))


class Storage:
    """The integration's folder."""

    def __init__(self, hass: HomeAssistant) -> None:
        self._hass = hass
        self.folder = Path(hass.config.path(STORAGE_DIR, DOMAIN))
        self.model_path = self.folder / "model.onnx"
        self._store = Store[dict[str, Any]](
            hass, VERSION, f"{DOMAIN}/learned.json", private=True, atomic_writes=True
        )
        self._in_order = asyncio.Lock()

    async def async_load(self) -> Saved | None:
        """Return what was saved, or None. Home Assistant sets aside a file that is not JSON."""
        try:
            if (data := await self._store.async_load()) is None:
                return None
            return Saved(engine=data["engine"], history_read=data["history_read"])
        except UnsupportedStorageVersionError as error:
            raise ConfigEntryError(
                translation_domain=DOMAIN,
                translation_key="newer_store",
                translation_placeholders={"path": self._store.path},
            ) from error
        except (KeyError, TypeError, NotImplementedError) as error:
            raise UnreadableError(repr(error)) from error

    async def async_save(self, saved: Saved) -> None:
        """Write a snapshot, encoding it off the event loop."""
        async with self._in_order:
            # As a fragment it escapes the store's indentation, which gives every number a line.
            engine = await self._hass.async_add_executor_job(json_bytes, saved["engine"])
            await self._store.async_save({**saved, "engine": json_fragment(engine)})

    async def async_set_aside(self, error: Exception) -> None:
        """Keep an unreadable store under another name, as Home Assistant keeps a corrupt one."""
        path = Path(self._store.path)
        aside = path.with_name(f"{path.name}.corrupt.{dt_util.utcnow().isoformat()}")
        await self._hass.async_add_executor_job(path.rename, aside)
        LOGGER.error("Learning starts again, because %s cannot be read: %s", aside, error)

    def install_model(self, source: Path) -> None:
        """Keep a copy of a model, or raise `ModelError` and change nothing. Blocks."""
        read_model(source)
        self.folder.mkdir(parents=True, exist_ok=True)
        write_utf8_file_atomic(str(self.model_path), source.read_bytes(), private=True, mode="wb")

    def remove(self) -> None:
        """Delete everything. Blocks."""
        with suppress(FileNotFoundError):
            shutil.rmtree(self.folder)
