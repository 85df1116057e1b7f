"""Things are renamed, moved and deleted under a running home, and the repairs that follow."""

from dataclasses import replace

import pytest
from homeassistant.config_entries import ConfigEntryState
from homeassistant.helpers import area_registry as ar
from homeassistant.helpers import entity_registry as er

from custom_components.multiresident.engine.home import (
    MAX_AREAS,
    Home,
    Kind,
    Resident,
    Role,
    Sensor,
)

from .dialogs import Dialog
from .house import FLAT

KITCHEN = "binary_sensor.kitchen_motion"


@pytest.fixture
async def taught(house):
    """Return the house after a correction, which every change must leave in place."""
    await house.correct("anna", area="living_room", activity="relaxing")
    yield house
    assert house.entry.state is ConfigEntryState.LOADED
    assert len(house.coordinator.engine.corrections) == 1


async def test_renames_lose_nothing(taught, hass):
    house = taught
    learned = house.learned()
    hass.states.async_remove(KITCHEN)
    er.async_get(hass).async_update_entity(KITCHEN, new_entity_id="binary_sensor.galley_motion")
    hass.states.async_set("binary_sensor.galley_motion", "off")
    ar.async_get(hass).async_update("kitchen", name="Galley")
    hass.config_entries.async_update_subentry(
        house.entry, house.entry.subentries["anna_id"], title="Annie"
    )
    await house.wait(2)

    assert house.learned() == learned
    await house.wait(1)
    await house.walk("living_room", "hall", "galley")
    await house.stay("galley", "ben_bedroom", minutes=2)
    state = hass.states.get("sensor.anna_area")
    assert (state.name, state.state, state.attributes["area_id"]) == (
        "Annie Area",
        "Galley",
        "kitchen",
    )
    assert hass.states.get("sensor.household_kitchen_people").name == "Household Galley people"
    assert not house.issues()


async def test_an_unrelated_change_reloads_nothing(house, hass):
    coordinator = house.coordinator
    ar.async_get(hass).async_create("Attic")
    er.async_get(hass).async_update_entity(KITCHEN, icon="mdi:eye")
    await house.wait(2)

    assert house.coordinator is coordinator


async def test_a_sensor_is_moved_to_a_new_area(taught, hass):
    study = ar.async_get(hass).async_create("Study")
    er.async_get(hass).async_update_entity(KITCHEN, area_id=study.id)
    await taught.wait(2)

    assert taught.coordinator.config.home.areas["study"] == "office"
    await taught.wait(1)
    await taught.walk("living_room", "hall", "kitchen")
    await taught.stay("kitchen", "ben_bedroom", minutes=4)
    assert taught.state("sensor.anna_area") == "Study"


def known_of_the_kitchen(house):
    """Return the kitchen's visits, from which habits are learned, its ways and corrections."""
    engine = house.coordinator.engine
    return (
        [visit for track in engine.tracks() for visit in track.visits if visit.area == "kitchen"],
        [edge for edge in engine.edges() if "kitchen" in edge],
        [correction for correction in engine.corrections if correction.area == "kitchen"],
    )


@pytest.mark.parametrize("fate", ["deleted", "moved", "unassigned", "unlisted"])
async def test_an_area_outlasts_its_only_sensor_with_all_that_was_learned(bare_house, hass, fate):
    house, registry = bare_house, er.async_get(hass)
    await house.install(replace(FLAT, neighbours=()))
    await house.settle_in()
    for _ in range(10):
        await house.walk("living_room", "hall", "kitchen")
        await house.correct("anna", area="kitchen", activity="cooking")
        await house.wait(minutes=6)
        await house.walk("kitchen", "hall", "living_room")
        await house.wait(minutes=6)
    await house.wait(minutes=15)
    key, known = house.key(KITCHEN), known_of_the_kitchen(house)
    assert all(map(any, known))

    if fate == "deleted":
        registry.async_remove(KITCHEN)
    elif fate == "unlisted":
        dialog = await Dialog.options(house, "sensors")
        await dialog.submit(sensors=sorted(FLAT.sensors.keys() - {KITCHEN}))
        await dialog.submit()
    else:
        registry.async_update_entity(KITCHEN, area_id="hall" if fate == "moved" else None)
    await house.wait(2)

    sensor = house.coordinator.config.home.sensors.get(key)
    assert (sensor and sensor.area) == ("hall" if fate == "moved" else None)
    assert known_of_the_kitchen(house) == known
    assert hass.states.get("sensor.household_kitchen_people")


async def test_an_area_that_a_sensor_was_moved_to_stays_until_it_is_cleared(house, hass):
    registry = er.async_get(hass)
    registry.async_update_entity(KITCHEN, area_id=ar.async_get(hass).async_create("Study").id)
    await house.wait(2)
    registry.async_remove(KITCHEN)
    await house.wait(2)
    assert house.coordinator.config.home.areas["study"] == "office"

    dialog = await Dialog.options(house, "sensors")
    await dialog.submit()
    kinds = dialog.form["kinds"]
    assert kinds.pop("Study") == "office"
    await dialog.submit(kinds=kinds)

    assert house.coordinator.config.home.areas == FLAT.areas
    assert not registry.async_get("sensor.household_study_people")


async def test_an_area_without_a_sensor_gives_way_in_a_home_at_the_limit(bare_house, hass):
    areas = {f"room_{number}": Kind.OTHER for number in range(MAX_AREAS)}
    sensors = {f"binary_sensor.{area}": Sensor(area, Role.MOTION) for area in areas}
    home = Home(time_zone="UTC", residents={"anna": Resident()}, areas=areas, sensors=sensors)
    await bare_house.install(home)
    attic = ar.async_get(hass).async_create("Attic")
    er.async_get(hass).async_update_entity("binary_sensor.room_0", area_id=attic.id)
    await bare_house.wait(2)

    assert bare_house.coordinator.config.home.areas.keys() ^ areas.keys() == {"room_0", "attic"}


async def test_a_deleted_sensor_gets_a_repair_that_forgets_it(taught, hass):
    key = taught.key(KITCHEN)
    er.async_get(hass).async_remove(KITCHEN)
    await taught.wait(2)

    (issue,) = taught.issues()
    assert issue.translation_placeholders == {"entity_id": KITCHEN}
    assert taught.state("sensor.anna_area") == "Living room"

    await (await Dialog.repair(taught, "sensor_missing")).submit()

    assert key not in taught.entry.options["sensors"]
    assert not taught.issues()


async def test_a_disabled_sensor_is_missed_until_it_is_enabled(taught, hass):
    registry = er.async_get(hass)
    registry.async_update_entity(KITCHEN, disabled_by=er.RegistryEntryDisabler.USER)
    await taught.wait(2)
    assert [issue.translation_key for issue in taught.issues()] == ["sensor_missing"]

    registry.async_update_entity(KITCHEN, disabled_by=None)
    await taught.wait(2)
    assert not taught.issues()


async def test_disabling_an_integration_for_a_while_loses_nothing(taught, hass):
    registry = er.async_get(hass)
    learned = taught.learned()
    for disabled_by in (er.RegistryEntryDisabler.CONFIG_ENTRY, None):
        for entity_id in FLAT.sensors.keys() - {KITCHEN}:
            registry.async_update_entity(entity_id, disabled_by=disabled_by)
        await taught.wait(2)

    assert taught.learned() == learned


async def test_the_area_that_someone_is_in_is_deleted(taught, hass):
    ar.async_get(hass).async_delete("ben_bedroom")
    await taught.wait(2)

    assert [issue.translation_key for issue in taught.issues()] == ["sensor_unplaced"]
    assert not er.async_get(hass).async_get("sensor.household_ben_bedroom_people")
    assert taught.state("sensor.anna_area") == "Living room"
    assert await taught.call("get_timeline", resident="sensor.ben_area")
    assert await taught.call("explain", resident="sensor.ben_area")


async def test_a_home_that_loses_every_area_waits_for_one(house, hass):
    areas = ar.async_get(hass)
    for area in FLAT.areas:
        areas.async_delete(area)
    await house.wait(2)
    assert house.entry.state is ConfigEntryState.SETUP_RETRY
    assert house.entry.reason.startswith("None of the chosen sensors is in an area")

    er.async_get(hass).async_update_entity(KITCHEN, area_id=areas.async_create("Kitchen").id)
    await house.wait(60)
    assert house.entry.state is ConfigEntryState.LOADED


async def test_a_sensor_that_is_moved_to_an_area_called_away_is_explained(house, hass):
    away = ar.async_get(hass).async_create("Away")
    er.async_get(hass).async_update_entity(KITCHEN, area_id=away.id)
    await house.wait(2)

    assert house.entry.reason.startswith('An area has the ID "away"')


async def test_a_new_time_zone_is_followed(taught, hass):
    await hass.config.async_update(time_zone="Asia/Tokyo")
    await taught.wait(2)

    assert taught.coordinator.config.home.time_zone == "Asia/Tokyo"


async def test_residents_with_no_clues_get_a_repair_until_one_is_given(bare_house):
    house = bare_house
    await house.install(replace(FLAT, residents={"anna": Resident(), "ben": Resident()}))

    (issue,) = house.issues()
    assert issue.translation_key == "residents_alike_area"
    assert issue.translation_placeholders["area"] == "Anna bedroom"
    assert "It would help most" in (await Dialog.options(house)).placeholders["advice"]

    await (await Dialog.resident(house, "anna_id")).submit(theirs=["anna_bedroom"])
    assert not house.issues()
