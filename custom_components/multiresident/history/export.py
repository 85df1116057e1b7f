"""The training export: a zip of home.yaml, history.csv and truth.csv, for administrators only."""

import io
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from datetime import timedelta
from http import HTTPStatus
from itertools import pairwise
from zipfile import ZIP_DEFLATED, ZipFile

from aiohttp import hdrs, web
from homeassistant.components.http.auth import SIGN_QUERY_PARAM, async_sign_path
from homeassistant.components.http.decorators import require_admin
from homeassistant.core import HomeAssistant
from homeassistant.helpers.http import KEY_AUTHENTICATED, KEY_HASS, HomeAssistantView
from homeassistant.util import dt as dt_util
from homeassistant.util import slugify
from homeassistant.util.yaml import dump

from ..const import DOMAIN, now
from ..coordinator import Coordinator, running
from ..engine.home import DAY, Change, Home, Sign, without_cause
from ..engine.recording import formats
from ..engine.recording.formats import Label
from ..settings.config import HomeConfig, distinct
from ..texts.translations import async_texts
from .capture import MAX_DAYS
from .recorder import PlainHistory, async_recorded_since, day_by_day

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
    recorded = await async_recorded_since(coordinator.hass, coordinator.config, MAX_DAYS)
    starts = [s for s in (captured, recorded) if s is not None]
    return max(min(starts), now() - MAX_DAYS * DAY) if starts else None


class ExportView(HomeAssistantView):
    """Serves the export. It is made for each request and never written to disk."""

    url = URL
    name = f"api:{DOMAIN}:export"
    requires_auth = False
    """It is checked in `get`, since Home Assistant's own refusal explains nothing."""

    async def get(self, request: web.Request) -> web.Response:
        """Download it, or say what to do about a link that no longer works."""
        if request.get(KEY_AUTHENTICATED):
            return await self._download(request)
        if SIGN_QUERY_PARAM not in request.query or hdrs.AUTHORIZATION in request.headers:
            raise web.HTTPUnauthorized
        # Not raised, which would count as a failed login and could have the user's address banned.
        texts = await async_texts(request.app[KEY_HASS])
        return web.Response(status=HTTPStatus.UNAUTHORIZED, text=texts["export_expired"])

    @require_admin
    async def _download(self, request: web.Request) -> web.Response:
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
    hass = coordinator.hass
    archive, history = _Archive(coordinator), PlainHistory(hass, coordinator.config)
    # A day at a time, so that three months never stand in memory uncompressed.
    for since, until in day_by_day(start, end):
        recorded = await history.async_read(since, until, levels=since == start)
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
        self._config, self._capture = coordinator.config, coordinator.capture
        names = self._config.resident_names
        self._residents = dict(zip(names, distinct(map(slugify, names.values()), "_"), strict=True))
        self._said: dict[str, list[Change]] = {key: [] for key in self._config.labels.values()}
        ids, home = self._config.entity_ids, self._config.home
        self._names = {key: ids[key] for key in home.entities & ids.keys()}
        self._names |= {sign.source: _named(sign, ids).source for sign in home.signs}
        self._states: dict[str, str] = {}
        self._bytes = io.BytesIO()
        self._zip = ZipFile(self._bytes, "w", ZIP_DEFLATED)
        self._history = self._zip.open(formats.HISTORY_FILE, "w")
        self._history.write(formats.history_csv([]).encode())

    def add_day(self, recorded: list[Change], start: int, end: int) -> None:
        rows = []
        for change in self._merged(recorded, self._capture.read(start, end)):
            if change.entity in self._said:
                self._said[change.entity].append(change)
            if name := self._names.get(change.entity):
                rows.append(replace(change, entity=name))
        self._history.write(formats.history_csv(rows).partition("\n")[2].encode())

    def _merged(self, recorded: list[Change], captured: list[Change]) -> Iterator[Change]:
        """Yield each change once. The capture's is preferred, as it knows who switched what."""
        known = {(change.time, change.entity) for change in captured}
        rest = [change for change in recorded if (change.time, change.entity) not in known]
        for change in sorted(rest + captured, key=lambda change: change.time):
            last = self._states.get(change.entity)
            if last is None or change.state not in (last, without_cause(last)):
                self._states[change.entity] = change.state
                yield change

    def finish(self, corrected: list[Label], end: int) -> bytes:
        self._history.close()
        config = self._config
        labels = list(corrected)
        for resident, key in config.labels.items():
            labels += _spells(config, resident, self._said[key], end)
        named = [replace(label, resident=self._residents[label.resident]) for label in labels]
        with self._zip as file:
            file.writestr(formats.TRUTH_FILE, formats.truth_csv(named))
            home = _with_names(config, self._residents)
            file.writestr(formats.HOME_FILE, dump(formats.describe(home)))
        return self._bytes.getvalue()


def _spells(config: HomeConfig, resident: str, said: Iterable[Change], end: int) -> Iterator[Label]:
    """Return the spells in which a label entity's state was the name of an activity."""
    for change, following in pairwise([*said, Change(end, "", "")]):
        if named := config.labelled(change.state):
            yield Label(resident, change.time, following.time, None, *named)


def _named(sign: Sign, entity_ids: Mapping[str, str]) -> Sign:
    return replace(sign, entity=entity_ids[sign.entity])


def _with_names(config: HomeConfig, residents: Mapping[str, str]) -> Home:
    home, ids = config.home, config.entity_ids
    return replace(
        home,
        residents={
            residents[key]: replace(
                clues,
                sensors=tuple(ids[sensor] for sensor in clues.sensors),
                person=clues.person and ids[clues.person],
                tracker=clues.tracker and ids[clues.tracker],
                signs=tuple(_named(sign, ids) for sign in clues.signs),
            )
            for key, clues in home.residents.items()
        },
        sensors={ids[key]: sensor for key, sensor in home.sensors.items()},
        vacuums=tuple(ids[key] for key in home.vacuums),
        activities={
            key: replace(own, signs=tuple(_named(sign, ids) for sign in own.signs))
            for key, own in home.activities.items()
        },
    )
