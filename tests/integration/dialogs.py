"""Filling in forms as the frontend does."""

import json
import re
from pathlib import Path

import probatio
from homeassistant.components.repairs import repairs_flow_manager
from homeassistant.config_entries import (
    ConfigEntriesFlowManager,
    ConfigSubentryFlowManager,
    OptionsFlowManager,
)
from homeassistant.data_entry_flow import section
from homeassistant.setup import async_setup_component

from custom_components import multiresident

FOLDER = Path(multiresident.__file__).parent
TEXTS = json.loads((FOLDER / "translations/en.json").read_text())


def check_texts(texts, result):
    """Check that everything on a screen has a text, and every text its placeholders."""
    shown = [texts["error"][error] for error in (result.get("errors") or {}).values()]
    if result["type"] == "abort":
        shown.append(texts["abort"][result["reason"]])
    elif "step_id" in result:
        shown.append(step := texts["step"][result["step_id"]])
        assert set(result.get("menu_options", ())) <= step.get("menu_options", {}).keys()
        if "data" in step:
            schema = result["data_schema"].schema
            fields = {str(key) for key, field in schema.items() if not isinstance(field, section)}
            assert fields <= step["data"].keys() == step["data_description"].keys()
    given = result.get("description_placeholders") or {}
    assert set(re.findall(r"\{(\w+)\}", str(shown))) <= given.keys()


def filled(schema):
    """Return what a form sends when nothing in it is touched."""
    values = {}
    for key, field in schema.schema.items():
        if isinstance(field, section):
            values[str(key)] = filled(field.schema)
        elif (suggested := (key.description or {}).get("suggested_value")) is not None:
            values[str(key)] = suggested
        elif key.default is not probatio.UNDEFINED:
            values[str(key)] = key.default()
    return values


class Dialog:
    """A flow, each of whose screens is checked against the translations."""

    def __init__(self, manager, result, texts=None):
        self._manager, self._texts = manager, texts
        self._show(result)

    def _show(self, result):
        self.result = result
        texts = {
            ConfigEntriesFlowManager: TEXTS["config"],
            OptionsFlowManager: TEXTS["options"],
            ConfigSubentryFlowManager: TEXTS["config_subentries"]["resident"],
        }
        if self._texts:
            check_texts(self._texts, result)
        elif type(self._manager) in texts and not result.get("translation_domain"):
            check_texts(texts[type(self._manager)], result)

    @classmethod
    async def set_up(cls, hass):
        manager = hass.config_entries.flow
        return cls(manager, await manager.async_init("multiresident", context={"source": "user"}))

    @classmethod
    async def options(cls, house, choice=None):
        manager = house.hass.config_entries.options
        dialog = cls(manager, await manager.async_init(house.entry.entry_id))
        if choice:
            await dialog.send({"next_step_id": choice})
        return dialog

    @classmethod
    async def resident(cls, house, key=None):
        manager = house.hass.config_entries.subentries
        context = {"source": "reconfigure", "subentry_id": key} if key else {"source": "user"}
        handler = house.entry.entry_id, "resident"
        return cls(manager, await manager.async_init(handler, context=context))

    @classmethod
    async def repair(cls, house, kind):
        """Open the home's only repair, which must be of some kind."""
        assert await async_setup_component(house.hass, "repairs", {})
        (issue,), manager = house.issues(), repairs_flow_manager(house.hass)
        assert issue.translation_key == kind
        start = await manager.async_init("multiresident", context={"issue_id": issue.issue_id})
        return cls(manager, start, TEXTS["issues"][kind]["fix_flow"])

    @property
    def form(self):
        return filled(self.result["data_schema"])

    @property
    def error(self):
        return next(iter((self.result["errors"] or {}).values()), None)

    @property
    def placeholders(self):
        return self.result["description_placeholders"]

    def config(self, name, inside=None):
        """Return the settings of a field's selector."""
        schema = self.result["data_schema"].schema
        return (schema[inside].schema.schema if inside else schema)[name].config

    def labels(self, name):
        return [option["label"] for option in self.config(name)["options"]]

    async def submit(self, **changes):
        """Change some fields, of which None clears one, and press the button."""
        await self.send({k: v for k, v in (self.form | changes).items() if v is not None})

    async def send(self, user_input):
        self._show(await self._manager.async_configure(self.result["flow_id"], user_input))
        await self._manager.hass.async_block_till_done(wait_background_tasks=True)


async def own_activities(house, choice=None):
    dialog = await Dialog.options(house, "activities")
    if choice:
        await dialog.send({"next_step_id": choice})
    return dialog


async def add_activity(house, name, refines, **more):
    dialog = await own_activities(house, "add_activity")
    await dialog.submit(name=name, refines=refines, **more)
    return dialog
