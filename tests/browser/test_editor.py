"""The triggers and conditions in the automation editor."""

import re

import pytest
from playwright.sync_api import expect

from testbed.hass import wait_for

ANNA = "sensor.anna_activity"
STARTED = "multiresident.activity_started"


@pytest.fixture(scope="module", autouse=True)
def _gaming(hass):
    (entry,) = hass.api("config/config_entries/entry?domain=multiresident")
    flow = hass.api("config/config_entries/options/flow", {"handler": entry["entry_id"]})
    for answer in (
        {"next_step_id": "activities"},
        {"next_step_id": "add_activity"},
        {"name": "Gaming", "refines": "relaxing"},
    ):
        hass.api(f"config/config_entries/options/flow/{flow['flow_id']}", answer)
    wait_for("gaming", lambda: "gaming" in str(hass.api(f"states/{ANNA}")))


def test_the_triggers_are_found_by_our_name_and_by_a_resident(hass, page):
    page.goto(f"{hass.url}/config/automation/edit/new")
    page.get_by_role("button", name="Add trigger").click()
    dialog = page.locator("add-automation-element-dialog")
    found = dialog.locator("ha-automation-add-search")
    dialog.locator("input").first.fill("Multi-Resident")
    # Without this filter it lists only the first few.
    only_triggers = dialog.locator("ha-filter-chip", has_text="Triggers")
    only_triggers.click()
    expect(found.get_by_text("Triggers when Multi-Resident")).to_have_count(6)
    only_triggers.click()

    found.get_by_text("Anna", exact=True).click()
    # Some frontends lay the item's button over its text.
    dialog.locator("ha-automation-add-items").get_by_text("Resident started").click(force=True)
    row = page.locator("ha-automation-trigger-row")
    expect(row).to_contain_text(re.compile("Resident started an activity.*Anna", re.DOTALL))


def test_saved_triggers_show_their_resident_and_own_activities(hass, page):
    page.goto(hass.url)
    page.wait_for_function("document.querySelector('home-assistant').hass?.entities")
    entities = page.evaluate("document.querySelector('home-assistant').hass.entities")
    triggers = [
        {"trigger": STARTED, "options": {"resident": resident, "activity": "cooking"}}
        for resident in (ANNA, entities[ANNA]["device_id"])
    ]
    own = {"own_activity": ["gaming"]}
    triggers.append({"trigger": STARTED, "target": {"entity_id": ANNA}, "options": own})
    hass.api("config/automation/config/saved", {"triggers": triggers, "actions": []})
    page.goto(f"{hass.url}/config/automation/edit/saved")
    rows = page.locator("ha-automation-trigger-row").get_by_text("Resident started an activity")
    form = page.locator("ha-automation-trigger-platform")

    for index, picker in enumerate(("ha-entity-picker", "ha-device-picker")):
        rows.nth(index).click(position={"x": 5, "y": 5})
        expect(form.locator(f"ha-selector-choose {picker}")).to_contain_text("Anna")
        expect(form.locator("ha-selector-select")).to_contain_text("cooking", ignore_case=True)

    rows.nth(2).click(position={"x": 5, "y": 5})
    form.locator("ha-entity-state-picker", has_text="gaming").click()
    listed = page.locator("ha-picker-combo-box ha-combo-box-item")
    expect(listed).to_have_text([re.compile("gaming")])
