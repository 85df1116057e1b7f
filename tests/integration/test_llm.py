"""What a language model is offered and told."""

from dataclasses import replace

import pytest
from homeassistant.components.homeassistant.exposed_entities import async_expose_entity
from homeassistant.core import Context
from homeassistant.helpers import llm
from homeassistant.setup import async_setup_component

from custom_components.multiresident.const import DOMAIN
from custom_components.multiresident.engine.home import Activity, Resident

from .dialogs import TEXTS, add_activity
from .house import FLAT

TOOLS = {"where_is": "resident", "what_is_doing": "resident", "who_is_in": "area"}


class Model:
    """Uses the Assist API as a conversation agent does."""

    def __init__(self, hass):
        self.hass = hass

    def expose(self, *entity_ids):
        """Expose some entities, or all of them."""
        for entity_id in entity_ids or self.hass.states.async_entity_ids():
            async_expose_entity(self.hass, "conversation", entity_id, True)

    async def api(self, user=None):
        context = Context(user_id=user and user.id)
        asking = llm.LLMContext("test", context, "en", "conversation", None)
        return await llm.async_get_api(self.hass, llm.LLM_API_ASSIST, asking)

    async def tools(self, user=None):
        tools = (await self.api(user)).tools
        return [each.name.partition("__")[2] for each in tools if each.integration == DOMAIN]

    async def ask(self, tool, name, user=None):
        call = llm.ToolInput(f"{DOMAIN}__{tool}", {TOOLS[tool]: name})
        result = await (await self.api(user)).async_call_tool(call)
        return result.data if result.error else result.data["answer"]


@pytest.fixture
async def model(bare_house, hass):
    for component in ("homeassistant", "conversation"):
        assert await async_setup_component(hass, component, {})
    return Model(hass)


def test_every_activity_can_be_said():
    spoken = set(Activity) - {Activity.AWAY, Activity.OTHER}
    assert TEXTS["common"].keys() >= {f"assist_activity_{each}" for each in spoken}


async def test_it_is_told_only_what_is_exposed_and_permitted(
    house, model, hass_admin_user, hass_read_only_user
):
    await house.correct("anna", area="living_room", activity="relaxing")
    assert await model.tools() == await model.tools(hass_admin_user) == []
    assert "Anna" not in (await model.api(hass_admin_user)).api_prompt

    model.expose("sensor.anna_area")
    assert await model.tools() == ["where_is", "who_is_in"]
    assert await model.ask("where_is", " ÁNNA? ") == "Anna is in the Living room."
    no_answer = await model.ask("where_is", "Carl")
    assert no_answer.keys() == {"error"}
    assert await model.ask("where_is", "Ben", hass_admin_user) == no_answer

    model.expose("sensor.anna_activity")
    assert await model.ask("what_is_doing", "anna", hass_read_only_user) == "Anna is relaxing."
    hass_read_only_user.mock_policy({})
    assert await model.ask("what_is_doing", "anna", hass_read_only_user) == no_answer

    await house.stop()
    assert await model.tools() == []


async def test_a_resident_who_is_kept_back_cannot_be_worked_out(house, model):
    model.expose("sensor.anna_area")
    await house.correct("anna", area="living_room")
    for area in ("kitchen", "living_room", "away"):
        await house.correct("ben", area=area)
        assert [await model.ask("who_is_in", each) for each in ("the kitchen", "living room")] == [
            "I cannot say whether anyone is in the Kitchen.",
            "Anna is in the Living room. I cannot say whether anyone else is.",
        ]

    await house.correct("ben", area="living_room")
    model.expose("sensor.household_living_room_people")
    assert await model.ask("who_is_in", "living room") == (
        "Anna is in the Living room. So is someone else, but I cannot say who."
    )
    model.expose("sensor.ben_area")
    assert await model.ask("who_is_in", "living room") == "Anna and Ben are in the Living room."


async def test_unsure_is_said_as_unsure(bare_house, model):
    house = bare_house
    await house.install(replace(FLAT, residents={"anna": Resident(), "ben": Resident()}))
    model.expose()
    assert await model.ask("what_is_doing", "Ben") == "I am not sure what Ben is doing."

    await house.stay("kitchen", "living_room", minutes=4)
    assert house.state("sensor.anna_area") == "unknown"
    assert (await model.ask("where_is", "Anna")).startswith(
        "I am not sure where Anna is. Perhaps in the"
    )
    assert await model.ask("who_is_in", "kitchen") == (
        "Someone is in the Kitchen, but I cannot say who. I am not sure where Anna and Ben are."
    )


async def test_own_activities_and_exposed_zones_are_named(house, model):
    await add_activity(house, "Piano", "relaxing")
    model.expose()
    await house.correct("anna", area="living_room", activity="piano")
    assert await model.ask("what_is_doing", "Anna") == "Anna is busy with Piano."

    await house.correct("anna", area="away")
    await house.set("person.anna", "Work", friendly_name="Anna")
    assert await model.ask("what_is_doing", "Anna") == "Anna is out."
    assert await model.ask("where_is", "Anna") == "Anna is out."
    model.expose("person.anna")
    assert await model.ask("where_is", "Anna") == "Anna is at Work."


async def test_a_visitor_is_not_given_a_residents_name(bare_house, model):
    house = bare_house
    await house.install(replace(FLAT, residents={"anna": FLAT.residents["anna"]}))
    model.expose()
    await house.stay("anna_bedroom", minutes=3)
    await house.pulse("binary_sensor.front_door")
    await house.walk("hall")
    await house.stay("kitchen", "anna_bedroom", minutes=10)
    assert await model.ask("who_is_in", "kitchen") == "A visitor seems to be in the Kitchen."


async def test_an_area_that_is_shown_with_little_confidence_is_only_probable(house, model):
    model.expose()
    await house.correct("anna", area="living_room")
    await house.set("binary_sensor.living_room_motion", "unavailable")
    await house.wait(minutes=6)
    assert await model.ask("where_is", "Anna") == "Anna is probably in the Living room."
