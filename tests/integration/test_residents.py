"""A resident's name, a person that nothing tracks, and a home that has lost its adults."""

from dataclasses import replace

import pytest
from homeassistant.components import persistent_notification
from homeassistant.config_entries import ConfigEntryState
from homeassistant.exceptions import HomeAssistantError
from homeassistant.helpers import device_registry as dr
from homeassistant.helpers import entity_registry as er
from homeassistant.setup import async_setup_component

from custom_components.multiresident.engine.home import Resident

from .dialogs import Dialog
from .house import FLAT


@pytest.fixture
async def people(bare_house, hass):
    """Have a person Anna, whom a phone tracks, and a person Ben, who is only a login."""
    hass.states.async_set("device_tracker.phone", "unknown")
    anna = {"id": "a", "name": "Anna", "device_trackers": ["device_tracker.phone"]}
    assert await async_setup_component(
        hass, "person", {"person": [anna, {"id": "b", "name": "Ben"}]}
    )
    return bare_house


async def rename(house, key, name, where):
    """Use the pencil of the resident's device, or Rename in the subentry's menu."""
    hass = house.hass
    if where == "device":
        device = er.async_get(hass).async_get(f"sensor.{key}_area").device_id
        dr.async_get(hass).async_update_device(device, name_by_user=name)
    else:
        subentry = house.entry.subentries[f"{key}_id"]
        hass.config_entries.async_update_subentry(house.entry, subentry, title=name)
    await house.idle()
    await house.wait(2)


async def names(house, key):
    """Return what a resident is called on the card, by their entities and in their dialog."""
    return {
        house.coordinator.config.resident_names[f"{key}_id"],
        house.hass.states.get(f"sensor.{key}_area").name.removesuffix(" Area"),
        (await Dialog.resident(house, f"{key}_id")).form["name"],
    }


@pytest.mark.parametrize("where", ["device", "subentry"])
async def test_a_resident_has_one_name_wherever_it_is_changed(house, where):
    await rename(house, "anna", "Annie ", where)
    assert await names(house, "anna") == {"Annie"}

    dialog = await Dialog.resident(house)
    await dialog.submit(name=" annie")
    assert dialog.error == "same_name"

    await (await Dialog.resident(house, "anna_id")).submit(name="Ann")
    await house.wait(2)
    assert await names(house, "anna") == {"Ann"}


@pytest.mark.parametrize("where", ["device", "subentry"])
@pytest.mark.parametrize("name", ["ANNA", " "])
async def test_a_name_that_is_taken_or_blank_is_taken_back(house, hass, where, name):
    told = []
    persistent_notification.async_register_callback(hass, lambda _, new: told.extend(new.values()))
    await rename(house, "ben", name, where)

    assert (await names(house, "anna"), await names(house, "ben")) == ({"Anna"}, {"Ben"})
    assert [each["message"].partition(":")[0] for each in told] == ["Ben was not renamed"]


@pytest.mark.parametrize("children", [{}, {"mia": Resident(never_alone=True)}])
async def test_a_resident_can_be_added_after_the_last_adult_is_deleted(bare_house, hass, children):
    house = bare_house
    await house.install(replace(FLAT, residents={"anna": Resident(), **children}))
    hass.config_entries.async_remove_subentry(house.entry, "anna_id")
    await house.idle()

    assert house.entry.state is ConfigEntryState.LOADED
    assert "no_resident" in [issue.translation_key for issue in house.issues()]
    assert "export" not in (await Dialog.options(house)).result["menu_options"]
    with pytest.raises(HomeAssistantError, match="not running"):
        await house.call("reset_learning")

    await (await Dialog.resident(house)).submit(name="Cleo", theirs=["kitchen"])

    assert hass.states.get("sensor.cleo_area")
    assert not house.issues()


async def test_set_up_says_that_a_person_whom_nothing_tracks_is_no_clue(people, hass):
    people.furnish(FLAT)
    dialog = await Dialog.set_up(hass)
    await dialog.submit(sensors=list(FLAT.sensors))
    await dialog.submit()
    await dialog.submit(people=["person.anna", "person.ben"])
    await dialog.submit()

    assert "No device tracks the person entity of Ben, so" in dialog.placeholders["advice"]
    residents = dialog.result["result"].runtime_data.config.home.residents.values()
    assert [each.person for each in residents] == [people.key("person.anna"), None]


async def test_a_residents_dialog_refuses_a_person_whom_nothing_tracks(people):
    await people.install(FLAT)
    dialog = await Dialog.resident(people, "ben_id")
    await dialog.submit(person="person.ben")

    assert dialog.result["errors"] == {"person": "untracked_person"}


async def test_one_that_was_chosen_before_is_pointed_out_and_blocks_nothing(people):
    await people.install(
        replace(FLAT, residents={"ben": Resident(person=people.key("person.ben"))})
    )
    assert (
        "entity of Ben, so it is no clue" in (await Dialog.options(people)).placeholders["advice"]
    )

    await (await Dialog.resident(people, "ben_id")).submit(name="Benny")
    assert people.entry.subentries["ben_id"].title == "Benny"
