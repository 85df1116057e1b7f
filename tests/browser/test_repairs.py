"""The repairs as the frontend shows them."""

import pytest
from playwright.sync_api import expect

from testbed.hass import wait_for


@pytest.fixture(autouse=True)
def _repairs(hass, page):
    page.goto(f"{hass.url}/config/repairs")


def add_motion(hass, name, area):
    entity = {"area": area, "attributes": {"friendly_name": name, "device_class": "motion"}}
    entity_id = f"binary_sensor.{name.lower().replace(' ', '_')}"
    hass.act("driver.register", areas=[area.title()], entities={entity_id: entity})


def test_a_new_sensor_in_a_new_area_is_used_with_one_click(hass, page, dialog):
    add_motion(hass, "Study motion", "study")
    page.get_by_text("Multi-Resident can use Study motion").click()
    expect(dialog.get_by_text("This area is new to Multi-Resident.")).to_be_visible()
    dialog.get_by_role("button", name="Submit").click()

    wait_for("the study", lambda: hass.state("sensor.household_study_people"))


def test_an_offer_is_turned_down(hass, page, dialog):
    add_motion(hass, "Coat rack motion", "hall")
    offer = page.locator("ha-config-repairs").get_by_text("Multi-Resident can use Coat rack motion")
    offer.click()
    dialog.locator("ha-switch").click()
    dialog.get_by_role("button", name="Submit").click()

    expect(dialog.get_by_text("will not be offered again")).to_be_visible()
    expect(offer).to_have_count(0)


def test_a_deleted_person_is_forgotten_and_their_name_stays_text(hass, page, dialog):
    call = "message => document.querySelector('home-assistant').hass.callWS(message)"
    page.wait_for_function("document.querySelector('home-assistant').hass?.entities")
    entity = page.evaluate(
        call, {"type": "config/entity_registry/get", "entity_id": "sensor.eva_area"}
    )
    rename = {"device_id": entity["device_id"], "name_by_user": "*Eva*"}
    page.evaluate(call, {"type": "config/device_registry/update", **rename})
    page.evaluate(call, {"type": "config/entity_registry/remove", "entity_id": "person.eva"})
    repair = page.locator("ha-config-repairs").get_by_text("The person entity of *Eva* is gone")
    repair.click()
    expect(dialog.get_by_text("no phone tells when *Eva* is out")).to_be_visible()
    dialog.get_by_role("button", name="Submit").click()

    expect(repair).to_have_count(0)
