"""The Ask Assist blueprint, through the real conversation component."""

import pytest
from homeassistant.components import conversation
from homeassistant.components.homeassistant.exposed_entities import async_expose_entity
from homeassistant.core import Context
from homeassistant.helpers import area_registry as ar
from homeassistant.helpers import entity_registry as er
from homeassistant.helpers.trigger import async_validate_trigger_config
from homeassistant.setup import async_setup_component
from probatio import Invalid

ANNA = "Anna is in the Living room."
REFUSED = "Sorry, I cannot tell you that."


@pytest.fixture
async def ask(house, hass, hass_admin_user):
    """Return a way to ask Assist, by default as an administrator."""
    for component in ("homeassistant", "conversation"):
        assert await async_setup_component(hass, component, {})
    await house.correct("anna", area="living_room", activity="relaxing")
    await house.correct("ben", area="ben_bedroom", activity="sleeping")

    async def ask(text, user_id=hass_admin_user.id, whole=False):
        result = await conversation.async_converse(hass, text, None, Context(user_id=user_id))
        return result.response.as_dict() if whole else result.response.speech["plain"]["speech"]

    return ask


def expose(hass, *entity_ids):
    for entity_id in entity_ids:
        async_expose_entity(hass, "conversation", entity_id, True)


def add_person(hass, name, state, aliases=()):
    registry = er.async_get(hass)
    person = registry.async_get_or_create("person", "person", name, original_name=name)
    registry.async_update_entity(person.entity_id, aliases=[er.COMPUTED_NAME, *aliases])
    hass.states.async_set(person.entity_id, state, {"friendly_name": name})
    expose(hass, person.entity_id)


async def rename(house, resident, name):
    entry = house.entry
    house.hass.config_entries.async_update_subentry(entry, entry.subentries[resident], title=name)
    await house.wait(5)


async def test_it_answers_the_three_questions_and_takes_no_other_sentence(hass, ask, use):
    add_person(hass, "Carl", "Work")
    others = (
        "Where is Carl?",
        "where is my phone",
        "where is Anna's phone",
        "what is the dishwasher doing",
        "who is in the lead",
    )
    before = [await ask(each, whole=True) for each in others]
    await use("assist")

    assert await ask("Where is Anna?") == await ask("where's ANNA right now") == ANNA
    assert await ask("What is Ben doing?") == "Ben is sleeping."
    assert await ask("Who is in the living room?") == ANNA
    assert await ask("Who\N{RIGHT SINGLE QUOTATION MARK}s in the kitchen.") == (
        "Nobody seems to be in the Kitchen."
    )
    assert [await ask(each, whole=True) for each in others] == before
    assert await ask("Where is Carl?") == "Carl is at Work"

    await hass.services.async_call("automation", "turn_off", {"entity_id": "all"}, blocking=True)
    assert await ask("Where is Anna?") != ANNA


async def test_names_are_followed_and_found_as_speech_to_text_spells_them(house, hass, ask, use):
    await use("assist")
    await rename(house, "anna_id", "Zoë O'Neil-Smith (mum)")
    await rename(house, "ben_id", "Rene")
    add_person(hass, "Rene", "home", ["Dad"])
    er.async_get(hass).async_update_entity("sensor.anna_area", aliases=["Mum"])
    ar.async_get(hass).async_update("living_room", name="Zoë's café", aliases={"The lounge"})
    await house.wait(5)

    for text in (
        *(f"Where is {name}?" for name in ("Zoe", "ZOË", "Zoé", "Zoe O'Neil-Smith mum", "mum")),
        *(f"Who is in {name}?" for name in ("Zoe's cafe", "zoes cafe", "Zoë's Café", "the lounge")),
    ):
        assert await ask(text) == "Zoë O'Neil-Smith (mum) is in Zoë's café.", text
    for name in ("René", "dad"):
        assert await ask(f"What is {name} doing?") == "Rene is sleeping."

    add_person(hass, "Zoe", "Work")
    await house.idle()
    assert await ask("Where is Zoe?") == "Zoe is at Work"

    await house.restart()
    assert await ask("What is Rene doing?") == "Rene is sleeping."


async def test_a_name_is_told_from_one_that_contains_it(house, hass, ask, use):
    await use("assist")
    await rename(house, "anna_id", "Isabel")
    await rename(house, "ben_id", "Abel")
    ar.async_get(hass).async_update("kitchen", name="Room")
    await house.wait(5)

    assert await ask("Which room is Abel in?") == "Abel is in the Ben bedroom."
    assert await ask("Where is Isabel?") == "Isabel is in the Living room."
    assert await ask("Who is in the living room?") == "Isabel is in the Living room."
    assert await ask("Who is in the room?") == "Nobody seems to be in the Room."


async def test_a_users_permissions_decide_and_otherwise_exposure(
    house, hass, ask, use, hass_read_only_user, hass_admin_user
):
    await use("assist")
    assert (await ask("Where is Anna?", None)).startswith(REFUSED)
    assert (await ask("Who is in the living room?", None)).startswith(REFUSED)
    add_person(hass, "Anna", "home")
    assert await ask("Where is Anna?", None) == "Anna is at home."

    async def ask_with_another_agent():
        """Do what a pipeline does before it turns to its own agent."""
        user = Context(user_id=hass_admin_user.id)
        said = conversation.ConversationInput(
            "Where is Anna?", user, None, None, None, "en", "conversation.cloud"
        )
        log = conversation.ChatLog(hass, "a conversation")
        return await conversation.async_handle_sentence_triggers(hass, said, log)

    assert await ask_with_another_agent() == "Anna is at home."
    expose(hass, "sensor.anna_area")
    assert await ask("Where is Anna?", None) == await ask_with_another_agent() == ANNA
    assert (await ask("What is Anna doing?", None)).startswith(REFUSED)

    hass_read_only_user.mock_policy({"entities": {"entity_ids": {"sensor.ben_activity": True}}})
    assert await ask("What is Ben doing?", hass_read_only_user.id) == "Ben is sleeping."
    for user_id in (hass_read_only_user.id, "deleted"):
        assert (await ask("Where is Anna?", user_id)).startswith(REFUSED)


async def test_sentences_of_ones_own(hass, ask, use):
    await use("assist", where=["find {resident} [for {whom}]"], doing=[])
    assert await ask("Find Anna") == await ask("Find Anna for Ben") == ANNA

    for sentence, why in (
        ("find {name}", "has no {resident}"),
        ("find {resident}?", "punctuation"),
    ):
        trigger = {"platform": "multiresident.asked", "options": {"where": sentence}}
        with pytest.raises(Invalid, match=why):
            await async_validate_trigger_config(hass, [trigger])
