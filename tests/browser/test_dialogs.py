"""The dialogs whose working depends on the frontend."""

import re

import pytest
from playwright.sync_api import expect

from multiresident_engine.home import Home, Kind, Resident, Role, Sensor
from testbed.hass import wait_for

from .homes import installed

HOME = Home(
    time_zone="UTC",
    residents={"anna": Resident()},
    areas={"hall": Kind.HALL, "office": Kind.OFFICE},
    sensors={
        "binary_sensor.hall_motion": Sensor("hall", Role.MOTION),
        "binary_sensor.office_motion": Sensor("office", Role.MOTION),
        "sensor.desk_power": Sensor("office", Role.DESK, above=30),
    },
)
STATES = {
    "sensor.desk_power": ("3", {"device_class": "power", "unit_of_measurement": "W"}),
    "lock.front": ("locked", {"changed_by": "Anna"}),
}


@pytest.fixture(scope="module")
def hass(tmp_path_factory, browser):
    with installed(tmp_path_factory.mktemp("hass"), HOME, STATES) as hass:
        yield hass


@pytest.fixture(autouse=True)
def _integration(hass, page):
    page.goto(f"{hass.url}/config/integrations/integration/multiresident")


def submit(dialog):
    dialog.get_by_role("button", name=re.compile("Next|Submit")).click()


def pick(field, text):
    field.locator("ha-picker-field").last.click()
    field.page.locator("ha-picker-combo-box").get_by_text(text, exact=True).click()


def test_a_signs_form_lists_the_states_of_the_entity_that_is_chosen_in_it(page, dialog):
    page.get_by_role("button", name="Change resident").click()
    dialog.locator("ha-selector-select").last.click()
    dialog.get_by_text("A new sign").click()
    submit(dialog)
    expect(dialog.get_by_text("Anna is probably in the area")).to_be_visible()
    pick(dialog.locator("ha-selector-entity"), "front")
    dialog.locator("ha-selector-attribute ha-picker-field").click()
    expect(page.locator("ha-picker-combo-box").get_by_text("Changed by")).to_be_visible()
    page.keyboard.press("Escape")
    expect(page.locator("ha-picker-combo-box")).to_have_count(0)
    pick(dialog.locator("ha-selector-state"), "Unlocked")
    dialog.locator("ha-selector-select").first.click()
    dialog.get_by_text("Hall", exact=True).click()
    submit(dialog)

    expect(dialog.get_by_role("checkbox", name="While front is unlocked: Hall")).to_be_checked()


def test_a_wrong_threshold_is_pointed_out_where_the_user_is_looking(page, dialog):
    page.get_by_role("button", name="Configure").click()
    dialog.get_by_text("Sensors and areas").click()
    submit(dialog)
    dialog.get_by_role("spinbutton").fill("-4")
    submit(dialog)

    expect(dialog.get_by_text("The threshold cannot work")).to_be_in_viewport()


def test_a_resident_is_renamed_with_the_pencil_deleted_and_replaced(hass, page, dialog):
    row = page.locator("ha-config-sub-entry-row")
    row.get_by_role("button", name="Edit device", exact=True).click()
    editing = page.locator("dialog-device-registry-detail")
    editing.get_by_role("textbox").first.fill("Annie")
    editing.get_by_role("button", name="Update").click()
    expect(row.get_by_text("Annie")).to_have_count(2)

    row.get_by_role("button", name="Menu", exact=True).first.click()
    row.get_by_role("menuitem", name="Delete").click()
    page.locator("dialog-box").get_by_role("button", name="Delete").click()
    expect(row).to_have_count(0)
    page.get_by_role("button", name="Add resident").click()
    dialog.get_by_role("textbox", name="Name").fill("Cleo")
    submit(dialog)

    wait_for("Cleo", lambda: hass.state("sensor.cleo_area"))
