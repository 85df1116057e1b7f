"""The training export: a zip of home.yaml, history.csv and truth.csv, for administrators only."""

import io
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from datetime import timedelta
from http import HTTPStatus
from itertools import pairwise
from zipfile import ZIP_DEFLATED, ZipFile

from aiohttp import hdrs, web
from homeassistant.components.http.auth import async_sign_path
from homeassistant.components.http.decorators import require_admin
from homeassistant.core import HomeAssistant
from homeassistant.helpers.http import KEY_HASS, HomeAssistantView
from homeassistant.util import dt as dt_util
from homeassistant.util import slugify
from homeassistant.util.yaml import dump

from .capture import MAX_DAYS
from .const import DOMAIN, now
from .coordinator import Coordinator
from .engine import formats
from .engine.formats import Label
from .engine.home import DAY, Change, Home
from .history import async_read_history, day_by_day, recorded_since
from .layout import Layout, distinct
from .residents import running

URL = f"/api/{DOMAIN}/export"
LINK_LIFE = timedelta(minutes=10)
"""Long enough to read the dialog, and short enough to be useless in a browser's history."""


def signed_link(hass: HomeAssistant) -> str:
    """Return a link to the export, which acts as the user whose request is being handled."""
    return async_sign_path(hass, URL, LINK_LIFE)


async def async_export_start(coordinator: Coordinator) -> int | None:
    """Return where an export would begin, or None if there is no history at all."""
    await coordinator.async_save()
    captured = await coordinator.hass.async_add_executor_job(coordinator.capture.since)
    starts = [s for s in (captured, recorded_since(coordinator.hass, MAX_DAYS)) if s is not None]
    return max(min(starts), now() - MAX_DAYS * DAY) if starts else None


class ExportView(HomeAssistantView):
    """Serves the export. It is made for each request and never written to disk."""

    url = URL
    name = f"api:{DOMAIN}:export"

    @require_admin
    async def get(self, request: web.Request) -> web.Response:
        """Download it."""
        coordinator = running(request.app[KEY_HASS])
        if coordinator is None or (start := await async_export_start(coordinator)) is None:
            return web.Response(status=HTTPStatus.NOT_FOUND)
        name = f"{DOMAIN}-{dt_util.now().date()}.zip"
        return web.Response(
            body=await _async_export(coordinator, start, now() + 1),
            content_type="application/zip",
            headers={
                hdrs.CONTENT_DISPOSITION: f'attachment; filename="{name}"',
                hdrs.CACHE_CONTROL: "no-store",
            },
        )


async def _async_export(coordinator: Coordinator, start: int, end: int) -> bytes:
    hass, layout = coordinator.hass, coordinator.layout
    archive = _Archive(coordinator)
    # A day at a time, so that three months never stand in memory uncompressed.
    for since, until in day_by_day(start, end):
        recorded = await async_read_history(hass, layout.keys, since, until, levels=since == start)
        await hass.async_add_executor_job(archive.add_day, recorded, since, until)
    corrected = [
        Label(each.resident, *each.span, each.area, each.activity, each.own)
        for each in coordinator.engine.corrections
        if each.span[1] > start and not each.other
    ]
    return await hass.async_add_executor_job(archive.finish, corrected, end)


class _Archive:
    """The zip as it is written, with entity ids and names in place of keys. Its methods block."""

    def __init__(self, coordinator: Coordinator) -> None:
        self._layout, self._capture = coordinator.layout, coordinator.capture
        names = self._layout.resident_names
        self._residents = dict(zip(names, distinct(map(slugify, names.values()), "_"), strict=True))
        self._said: dict[str, list[Change]] = {key: [] for key in self._layout.labels.values()}
        self._states: dict[str, str] = {}
        self._bytes = io.BytesIO()
        self._zip = ZipFile(self._bytes, "w", ZIP_DEFLATED)
        self._history = self._zip.open(formats.HISTORY_FILE, "w")
        self._history.write(formats.history_csv([]).encode())

    def add_day(self, recorded: list[Change], start: int, end: int) -> None:
        layout, rows = self._layout, []
        for change in sorted(recorded + self._capture.read(start, end), key=lambda c: c.time):
            key = change.entity
            # This also drops whatever is in both the recorder and the capture.
            if self._states.get(key) == change.state:
                continue
            self._states[key] = change.state
            if key in self._said:
                self._said[key].append(change)
            if key in layout.home.entities:
                change = layout.change(change.time, key, change.state)
                rows.append(replace(change, entity=layout.entity_ids[key]))
        self._history.write(formats.history_csv(rows).partition("\n")[2].encode())

    def finish(self, corrected: list[Label], end: int) -> bytes:
        self._history.close()
        layout = self._layout
        labels = list(corrected)
        for resident, key in layout.labels.items():
            labels += _spells(layout, resident, self._said[key], end)
        named = [replace(label, resident=self._residents[label.resident]) for label in labels]
        with self._zip as file:
            file.writestr(formats.TRUTH_FILE, formats.truth_csv(named))
            home = _with_names(layout, self._residents)
            file.writestr(formats.HOME_FILE, dump(formats.describe(home)))
        return self._bytes.getvalue()


def _spells(layout: Layout, resident: str, said: Iterable[Change], end: int) -> Iterator[Label]:
    """Return the spells in which a label entity's state was the name of an activity."""
    for change, following in pairwise([*said, Change(end, "", "")]):
        if named := layout.labelled(change.state):
            yield Label(resident, change.time, following.time, None, *named)


def _with_names(layout: Layout, residents: Mapping[str, str]) -> Home:
    home, ids = layout.home, layout.entity_ids
    return replace(
        home,
        residents={
            residents[key]: replace(
                clues,
                sensors=tuple(ids[sensor] for sensor in clues.sensors),
                person=clues.person and ids[clues.person],
                tracker=clues.tracker and ids[clues.tracker],
            )
            for key, clues in home.residents.items()
        },
        sensors={ids[key]: sensor for key, sensor in home.sensors.items()},
        vacuums=tuple(ids[key] for key in home.vacuums),
        activities={
            key: replace(own, signs=tuple(replace(s, entity=ids[s.entity]) for s in own.signs))
            for key, own in home.activities.items()
        },
    )
