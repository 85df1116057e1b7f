"""The options: sensors, the layout, own activities, capture, the export and the model."""

from collections.abc import Iterable, Sequence
from functools import partial
from typing import Any, override

import probatio
from homeassistant.components.file_upload import process_uploaded_file
from homeassistant.config_entries import ConfigFlowResult
from homeassistant.core import HomeAssistant
from homeassistant.helpers import area_registry as ar
from homeassistant.helpers import selector
from homeassistant.util import dt as dt_util

from ..const import (
    CONF_CAPTURE_DAYS,
    CONF_KINDS,
    CONF_NEIGHBOURS,
    CONF_PETS,
    CONF_SENSORS,
    CONF_VACUUMS,
    Settings,
    to_datetime,
)
from ..coordinator import running
from ..engine.activity.model import ModelError
from ..history.capture import MAX_DAYS
from ..history.export import async_export_start, signed_link
from ..settings.config import areas_in_use
from ..settings.keys import key_of
from ..storage.files import Storage
from ..texts.advice import async_word_advice
from ..texts.translations import plain
from .activities import ActivitySteps
from .fields import Rows, entities, entity_ids, is_disabled, number
from .rooms import Refusal
from .sensors import SensorSteps, check_areas, check_home, placeholders

FILE = "file"
AREA = "area"
LEADS_TO = "leads_to"

_AREAS = selector.AreaSelector(selector.AreaSelectorConfig(multiple=True))
_FLOOR_PLAN = Rows(
    selector.ObjectSelectorConfig(
        fields={
            AREA: {"selector": selector.AreaSelector(), "required": True},
            LEADS_TO: {"selector": _AREAS, "required": True},
        },
        multiple=True,
        label_field=AREA,
        description_field=LEADS_TO,
        translation_key=CONF_NEIGHBOURS,
    )
)
_CAPTURE = probatio.Schema({probatio.Required(CONF_CAPTURE_DAYS, default=0): number(whole=True)})
_UPLOAD = probatio.Schema(
    {probatio.Required(FILE): selector.FileSelector(selector.FileSelectorConfig(accept=".onnx"))}
)


class MultiResidentOptionsFlow(SensorSteps, ActivitySteps):
    """A menu of everything that can be changed later."""

    async def async_step_init(self, user_input: None = None) -> ConfigFlowResult:
        """Say how well the residents can be told apart, and offer what can be done now."""
        menu, advice = ["sensors", "layout", "activities", "capture"], ""
        if coordinator := running(self.hass):
            menu += ["export", "upload"]
            if coordinator.model_choice.uploaded or coordinator.model_choice.refused:
                menu.append("shipped")
            config = coordinator.config
            advice = await async_word_advice(self.hass, config, coordinator.advice)
        return self.async_show_menu(
            step_id="init", menu_options=menu, description_placeholders={"advice": advice}
        )

    async def async_step_sensors(
        self, user_input: dict[str, Any] | None = None
    ) -> ConfigFlowResult:
        """Add and remove sensors."""
        if user_input is None:
            self._options = dict(self.config_entry.options)
            self._before = dict(self._options)
        chosen = entity_ids(self.hass, self._options[CONF_SENSORS])
        return await self._async_choose_sensors("sensors", chosen, user_input)

    @override
    async def _async_sensors_done(self) -> ConfigFlowResult:
        if check_home(self.hass, self._changed(self._options)):
            return self.async_abort(reason="changed_meanwhile")
        return self._save(self._options)

    async def async_step_layout(self, user_input: dict[str, Any] | None = None) -> ConfigFlowResult:
        """Ask about pets, vacuums and which room leads to which."""
        hass, options, refusal = self.hass, self.config_entry.options, None
        if user_input is None:
            self._before = {
                CONF_PETS: options.get(CONF_PETS, False),
                CONF_VACUUMS: [
                    key for key in options.get(CONF_VACUUMS, ()) if not is_disabled(hass, key)
                ],
                CONF_NEIGHBOURS: [list(pair) for pair in options.get(CONF_NEIGHBOURS, ())],
            }
            user_input = self._before | {
                CONF_VACUUMS: entity_ids(hass, self._before[CONF_VACUUMS]),
                CONF_NEIGHBOURS: _rows(hass, self._before[CONF_NEIGHBOURS]),
            }
        elif not (refusal := _check_rows(hass, rows := user_input.get(CONF_NEIGHBOURS, ()))):
            after = {
                CONF_PETS: user_input[CONF_PETS],
                CONF_VACUUMS: [key_of(hass, e) for e in user_input.get(CONF_VACUUMS, ())],
                CONF_NEIGHBOURS: _pairs(rows),
            }
            areas = areas_in_use(hass, self._changed(after))
            if not (refusal := check_areas(areas)):
                # A room with no sensor leaves the home with its last neighbour.
                gone = areas_in_use(hass, options).keys() - areas.keys()
                self._before[CONF_KINDS] = dict.fromkeys(gone)
                return self._save(after | {CONF_KINDS: {}})
        schema = {
            probatio.Required(CONF_PETS, default=False): selector.BooleanSelector(),
            probatio.Optional(CONF_VACUUMS): entities(hass, "vacuum", multiple=True),
            probatio.Optional(CONF_NEIGHBOURS): _FLOOR_PLAN,
        }
        return self.async_show_form(
            step_id="layout",
            data_schema=self.add_suggested_values_to_schema(probatio.Schema(schema), user_input),
            errors={CONF_NEIGHBOURS: refusal.key} if refusal else None,
            description_placeholders=placeholders(refusal),
        )

    async def async_step_capture(
        self, user_input: dict[str, Any] | None = None
    ) -> ConfigFlowResult:
        """Ask for how many days to keep a copy of the sensors' history."""
        errors = None
        if user_input is None:
            self._before = {CONF_CAPTURE_DAYS: self.config_entry.options.get(CONF_CAPTURE_DAYS, 0)}
        elif (days := user_input[CONF_CAPTURE_DAYS]) in range(MAX_DAYS + 1):
            return self._save({CONF_CAPTURE_DAYS: int(days)})
        else:
            errors = {CONF_CAPTURE_DAYS: "wrong_days"}
        return self.async_show_form(
            step_id="capture",
            data_schema=self.add_suggested_values_to_schema(_CAPTURE, self._before),
            errors=errors,
            description_placeholders={"max_days": str(MAX_DAYS)},
        )

    async def async_step_export(self, user_input: None = None) -> ConfigFlowResult:
        """Say what the export covers, and link to it."""
        if (coordinator := running(self.hass)) is None:
            return self.async_abort(reason="not_loaded")
        if (start := await async_export_start(coordinator)) is None:
            return self.async_abort(reason="nothing_to_export")
        records = coordinator.engine.corrections
        corrections = [each for each in records if each.span[1] > start and not each.other]
        return self.async_abort(
            reason="export",
            description_placeholders={
                "start": dt_util.as_local(to_datetime(start)).date().isoformat(),
                "corrections": str(len(corrections)),
                # With a target, the frontend leaves the link to the browser.
                "link_start": f'<a href="{signed_link(self.hass)}" target="_blank">',
                "link_end": "</a>",
            },
        )

    async def async_step_upload(self, user_input: dict[str, Any] | None = None) -> ConfigFlowResult:
        """Take a model that was trained for this home."""
        errors = None
        if user_input is not None:
            try:
                await self.hass.async_add_executor_job(self._install, user_input[FILE])
            except ModelError as error:
                errors = {FILE: error.reason.value}
            else:
                return await self._async_model_changed("model_installed")
        return self.async_show_form(step_id="upload", data_schema=_UPLOAD, errors=errors)

    async def async_step_shipped(
        self, user_input: dict[str, Any] | None = None
    ) -> ConfigFlowResult:
        """Ask, and then delete the uploaded model."""
        if user_input is None:
            return self.async_show_form(step_id="shipped")
        path = Storage(self.hass).model_path
        await self.hass.async_add_executor_job(partial(path.unlink, missing_ok=True))
        return await self._async_model_changed("model_removed")

    def _install(self, file_id: str) -> None:
        with process_uploaded_file(self.hass, file_id) as path:
            Storage(self.hass).install_model(path)

    async def _async_model_changed(self, reason: str) -> ConfigFlowResult:
        if coordinator := running(self.hass):
            await coordinator.async_choose_model()
        return self.async_abort(reason=reason)


def _rows(hass: HomeAssistant, pairs: Iterable[Sequence[str]]) -> list[Settings]:
    """Return the floor plan as its form shows it."""
    leads: dict[str, list[str]] = {}
    for a, b in pairs:
        if all(map(ar.async_get(hass).async_get_area, (a, b))):
            leads.setdefault(a, []).append(b)
    return [{AREA: area, LEADS_TO: to} for area, to in leads.items()]


def _pairs(rows: Iterable[Settings]) -> list[list[str]]:
    """Return the floor plan as it is stored, with each way once."""
    pairs = {frozenset((row[AREA], to)): [row[AREA], to] for row in rows for to in row[LEADS_TO]}
    return [[a, b] for a, b in pairs.values() if a != b]


def _check_rows(hass: HomeAssistant, rows: Sequence[Settings]) -> Refusal | None:
    if not all(row.get(AREA) for row in rows):
        return Refusal("no_room")
    stranded = [row[AREA] for row in rows if not set(row.get(LEADS_TO, ())) - {row[AREA]}]
    registry = ar.async_get(hass)
    names = [area.name if (area := registry.async_get_area(key)) else key for key in stranded]
    return Refusal("leads_nowhere", plain(", ".join(names))) if names else None
