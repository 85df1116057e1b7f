"""What is kept on disk, all in one private folder: the engine's four parts, and a model.

Home Assistant's `Store` is not used, since it does not tell its caller that a write has failed.
"""

import asyncio
import os
import shutil
import threading
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TypedDict

from homeassistant.core import HomeAssistant
from homeassistant.exceptions import ConfigEntryError, ConfigEntryNotReady
from homeassistant.helpers.json import json_bytes
from homeassistant.helpers.storage import STORAGE_DIR
from homeassistant.util import dt as dt_util
from homeassistant.util.file import write_utf8_file_atomic
from homeassistant.util.hass_dict import HassKey
from homeassistant.util.json import json_loads, json_loads_object

from ..const import DOMAIN, LOGGER
from ..engine.activity.model import MAX_BYTES, Model, load_model
from ..engine.home import Home
from ..engine.schema import DamageError, Section, decode
from ..engine.storage.migration import migrate
from ..engine.storage.parts import VERSIONS, Part

HISTORY_READ = "history_read"
"""Beside what was learned: whether learning from the recorder is over and done with."""
_TIMERS = "timers"
"""In the file of the present: for how long things have lasted, for triggers and conditions."""

_UNWRITTEN: HassKey[dict[str, bytes]] = HassKey(f"{DOMAIN}_unwritten")
"""The files that wait for room on the disk, by name. They outlast a reload."""
_NAMES = {part: f"{part}.json" for part in Part}


class _File(TypedDict):
    version: int
    data: Section


@dataclass
class Loaded:
    """What the files hold."""

    saved: dict[Part, Any] = field(default_factory=dict)
    damage: dict[Part, Exception] = field(default_factory=dict)
    history_read: bool = False
    migrated: set[Part] = field(default_factory=set)
    """The parts that were taken from the one file of release 0.1.0."""


def encode(part: Part, data: Section, timers: Section) -> bytes:
    """Return a part's file. The timers go with the present."""
    beside = {_TIMERS: timers} if part is Part.PRESENT else {}
    return json_bytes({**_File(version=VERSIONS[part], data=data), **beside})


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
        self.error: OSError | None = None
        """Why the last write failed, until one succeeds."""
        self._unwritten = hass.data.setdefault(_UNWRITTEN, {})
        self._in_order = asyncio.Lock()
        self._writing = threading.Lock()
        """A write goes on in its thread even if the task that waits for it is cancelled."""

    @property
    def corrections_saved(self) -> bool:
        """Whether the last save left the corrections on the disk. A later one may be under way."""
        return not self.error or _NAMES[Part.CORRECTIONS] not in self._unwritten

    async def async_load(self, home: Home) -> Loaded:
        """Return what was last saved, with any old format converted for a home."""
        async with self._in_order:
            return await self._hass.async_add_executor_job(self._load, home)

    async def async_load_timers(self) -> object:
        """Return the timers that were last saved, if they can be read."""
        async with self._in_order:
            return await self._hass.async_add_executor_job(self._load_timers)

    async def async_save(self, files: Mapping[Part, bytes]) -> None:
        """Write some parts' files, and any that are waiting. A failure is left in `error`."""
        async with self._in_order:
            await self._hass.async_add_executor_job(self._save, files)

    async def async_keep_copy(self, part: Part, error: Exception) -> str:
        """Have a damaged file copied before it is next written, and return the copy's name."""
        name = f"{_NAMES[part]}.corrupt.{dt_util.utcnow():%Y-%m-%dT%H%M%S}"
        async with self._in_order:
            content = await self._hass.async_add_executor_job(self._read, part)
            self._unwritten[name] = content or b""
        LOGGER.error("%s is damaged, and is kept as %s: %s", _NAMES[part], name, error)
        return name

    def install_model(self, source: Path) -> None:
        """Keep a copy of a model, or raise `ModelError` and change nothing. Blocks."""
        read_model(source)
        self.folder.mkdir(parents=True, exist_ok=True)
        write_utf8_file_atomic(str(self.model_path), source.read_bytes(), private=True, mode="wb")

    def remove(self) -> None:
        """Delete everything. Blocks."""
        self._unwritten.clear()
        with suppress(FileNotFoundError):
            shutil.rmtree(self.folder)

    def _load(self, home: Home) -> Loaded:
        loaded, old = Loaded(), None
        for part in Part:
            if (content := self._read(part)) is None:
                continue
            try:
                file = decode(_File, json_loads(content))
            except ValueError as error:
                loaded.damage[part] = error
                continue
            if part is Part.LEARNED:
                loaded.history_read = file["data"].get(HISTORY_READ) is True
            if file["version"] == VERSIONS[part]:
                loaded.saved[part] = file["data"]
            elif file["version"] > VERSIONS[part] and part is not Part.PRESENT:
                raise ConfigEntryError(
                    translation_domain=DOMAIN,
                    translation_key="newer_store",
                    translation_placeholders={"path": str(self.folder / _NAMES[part])},
                )
            elif (part, file["version"]) == (Part.LEARNED, 1):
                old = migrate(file["data"].get("engine"), home)
            else:
                loaded.damage[part] = DamageError(f"there is no version {file['version']}")
        if old:
            # Files that an interrupted migration has written may have been added to since.
            loaded.migrated = (old.saved.keys() | old.damage.keys()) - loaded.saved.keys()
            loaded.saved = old.saved | loaded.saved
            loaded.damage |= {p: error for p, error in old.damage.items() if p in loaded.migrated}
        return loaded

    def _load_timers(self) -> object:
        try:
            return json_loads_object(self._read(Part.PRESENT) or b"").get(_TIMERS)
        except ValueError:
            return None

    def _read(self, part: Part) -> bytes | None:
        path = self.folder / _NAMES[part]
        try:
            return self._unwritten.get(path.name) or path.read_bytes()
        except FileNotFoundError:
            return None
        except OSError as error:
            # The file may well be sound, and starting without it would write over it.
            raise ConfigEntryNotReady(
                translation_domain=DOMAIN,
                translation_key="unreadable_store",
                translation_placeholders={"path": str(path), "error": str(error.strerror)},
            ) from error

    def _save(self, files: Mapping[Part, bytes]) -> None:
        with self._writing:
            self._unwritten.update({_NAMES[part]: content for part, content in files.items()})
            self._flush()

    def _flush(self) -> None:
        # Copies go before the files that they are of, and `learned.json` after the corrections and
        # the timeline, which its version 1 holds too. So a failure at any point loses nothing.
        copies = [name for name in self._unwritten if name not in _NAMES.values()]
        try:
            for name in (*copies, *_NAMES.values()):
                if name in self._unwritten:
                    _write(self.folder / name, self._unwritten[name])
                    del self._unwritten[name]
        except OSError as error:
            if self.error is None:
                LOGGER.error("Cannot save to %s, and will keep trying: %s", self.folder, error)
            self.error = error
        else:
            self.error = None


def _write(path: Path, content: bytes) -> None:
    """Replace a file, all or nothing, even if the power is cut."""
    # A fixed name, so that what a kill leaves behind goes at the next save.
    temporary = path.with_name(f"{path.name}.tmp")
    with suppress(OSError):
        temporary.unlink(missing_ok=True)
        if path.read_bytes() == content:  # Corrections seldom change, and writes wear an SD card.
            return
    path.parent.mkdir(parents=True, exist_ok=True)
    try:
        temporary.touch(mode=0o600)
        with temporary.open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        temporary.replace(path)
    finally:
        temporary.unlink(missing_ok=True)
    # Or the renames could reach the disk out of order. Not every file system can do this.
    with suppress(OSError):
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)
