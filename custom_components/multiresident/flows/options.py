"""The options: sensors, the layout, own activities, capture, the export and the model."""

from functools import partial
from typing import Any, override

import probatio
from homeassistant.components.file_upload import process_uploaded_file
from homeassistant.config_entries import ConfigFlowResult
from homeassistant.helpers import area_registry as ar
from homeassistant.helpers import selector
from homeassistant.util import dt as dt_util

from ..capture import MAX_DAYS
from ..const import (
    CONF_CAPTURE_DAYS,
    CONF_KINDS,
    CONF_NEIGHBOURS,
    CONF_PETS,
    CONF_SENSORS,
    CONF_VACUUMS,
    to_datetime,
)
from ..engine.activity.model import ModelError
from ..engine.home import MAX_AREAS
from ..export import async_export_start, signed_link
from ..layout import areas_in_use
from ..registry import entity_id_of, key_of
from ..residents import running
from ..storage import Storage
from ..wording import async_word_advice
from .activities import ActivitySteps
from .fields import entities
from .sensors import SensorSteps, check_areas

FILE = "file"
AREA = "area"
LEADS_TO = "leads_to"

_AREAS = selector.AreaSelector(selector.AreaSelectorConfig(multiple=True))
_LAYOUT = probatio.Schema(
    {
        probatio.Required(CONF_PETS, default=False): selector.BooleanSelector(),
        probatio.Optional(CONF_VACUUMS): entities([{"domain": "vacuum"}]),
        probatio.Optional(CONF_NEIGHBOURS): selector.ObjectSelector(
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
        ),
    }
)
_CAPTURE = probatio.Schema(
    {
        probatio.Required(CONF_CAPTURE_DAYS, default=0): selector.NumberSelector(
            selector.NumberSelectorConfig(min=0, max=MAX_DAYS, mode=selector.NumberSelectorMode.BOX)
        )
    }
)
_UPLOAD = probatio.Schema(
    {probatio.Required(FILE): selector.FileSelector(selector.FileSelectorConfig(accept=".onnx"))}
)


class MultiResidentOptionsFlow(SensorSteps, ActivitySteps):
    """A menu of everything that can be changed later."""

    async def async_step_init(self, user_input: None = None) -> ConfigFlowResult:
        """Say how well the residents can be told apart, and offer what can be done now."""
        self._opened_with = self.config_entry.options
        self._options = dict(self._opened_with)
        menu, advice = ["sensors", "layout", "activities", "capture"], ""
        if coordinator := running(self.hass):
            menu += ["export", "upload"]
            if coordinator.choice.uploaded or coordinator.choice.refused:
                menu.append("shipped")
            layout = coordinator.layout
            advice = await async_word_advice(self.hass, layout, coordinator.engine.advice())
        return self.async_show_menu(
            step_id="init", menu_options=menu, description_placeholders={"advice": advice}
        )

    async def async_step_sensors(
        self, user_input: dict[str, Any] | None = None
    ) -> ConfigFlowResult:
        """Add and remove sensors."""
        chosen = self._entity_ids(CONF_SENSORS)
        return await self._async_choose_sensors("sensors", chosen, user_input)

    @override
    async def _async_sensors_done(self) -> ConfigFlowResult:
        return self._save_changes(self._options)

    async def async_step_layout(self, user_input: dict[str, Any] | None = None) -> ConfigFlowResult:
        """Ask about pets, vacuums and which room leads to which."""
        hass, refusal = self.hass, None
        if user_input is not None:
            rows = user_input.get(CONF_NEIGHBOURS, ())
            pairs = {
                frozenset((row[AREA], to)): [row[AREA], to] for row in rows for to in row[LEADS_TO]
            }
            neighbours = [[a, b] for a, b in pairs.values() if a != b]
            options = self._options | {
                CONF_PETS: user_input[CONF_PETS],
                CONF_VACUUMS: [key_of(hass, e) for e in user_input.get(CONF_VACUUMS, ())],
                CONF_NEIGHBOURS: neighbours,
            }
            areas = areas_in_use(hass, options)
            if not (refusal := check_areas(areas)):
                # A room with no sensor leaves the home with its last neighbour.
                gone = areas_in_use(hass, self._options).keys() - areas.keys()
                kinds = {k: kind for k, kind in self._options[CONF_KINDS].items() if k not in gone}
                return self._save_changes(options | {CONF_KINDS: kinds})
        else:
            leads: dict[str, list[str]] = {}
            for a, b in self._options.get(CONF_NEIGHBOURS, ()):
                if all(map(ar.async_get(hass).async_get_area, (a, b))):
                    leads.setdefault(a, []).append(b)
            user_input = {
                CONF_PETS: self._options.get(CONF_PETS, False),
                CONF_VACUUMS: self._entity_ids(CONF_VACUUMS),
                CONF_NEIGHBOURS: [{AREA: area, LEADS_TO: to} for area, to in leads.items()],
            }
        return self.async_show_form(
            step_id="layout",
            data_schema=self.add_suggested_values_to_schema(_LAYOUT, user_input),
            errors={"base": refusal.key} if refusal else None,
            description_placeholders={"max_areas": str(MAX_AREAS)},
        )

    async def async_step_capture(
        self, user_input: dict[str, Any] | None = None
    ) -> ConfigFlowResult:
        """Ask for how many days to keep a copy of the sensors' history."""
        if user_input is not None:
            days = int(user_input[CONF_CAPTURE_DAYS])
            return self._save_changes({CONF_CAPTURE_DAYS: days})
        return self.async_show_form(
            step_id="capture",
            data_schema=self.add_suggested_values_to_schema(_CAPTURE, self._options),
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

    def _save_changes(self, options: dict[str, Any]) -> ConfigFlowResult:
        """Save only what this dialog changed, since another may have changed the rest meanwhile."""
        changed = {k: v for k, v in options.items() if v != self._opened_with.get(k)}
        return self.async_create_entry(data={**self.config_entry.options, **changed})

    def _install(self, file_id: str) -> None:
        with process_uploaded_file(self.hass, file_id) as path:
            Storage(self.hass).install_model(path)

    async def _async_model_changed(self, reason: str) -> ConfigFlowResult:
        if coordinator := running(self.hass):
            await coordinator.async_choose_model()
        return self.async_abort(reason=reason)

    def _entity_ids(self, field: str) -> list[str]:
        return [e for key in self._options.get(field, ()) if (e := entity_id_of(self.hass, key))]
