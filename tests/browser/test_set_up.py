"""A homeowner's first evening: set-up, an automation, and a night's sleep."""

import re
from datetime import timedelta

from playwright.sync_api import expect

from testbed.hass import wait_for
from testbed.household import THURSDAY, backfill, fast_forward, household

SMALL_HOURS = THURSDAY + timedelta(hours=7)


def set_up(page):
    """Accept every proposal of the dialog."""
    page.get_by_role("button", name="Add integration").click()
    page.locator("dialog-add-integration").get_by_role("textbox").fill("Multi-Resident")
    page.locator("dialog-add-integration").get_by_text("Multi-Resident").click()
    dialog = page.locator("dialog-data-entry-flow")
    for title in ("Which sensors?", "What is everything for?", "Who lives here?", "mostly theirs?"):
        expect(dialog.get_by_text(title).first).to_be_visible()
        dialog.get_by_role("button", name=re.compile("Next|Submit")).click()
    dialog.get_by_role("button", name=re.compile("finish", re.IGNORECASE)).click()


def automate(page):
    """Build "when Anna starts sleeping" in the editor."""
    adding, sidebar = (
        page.locator("add-automation-element-dialog"),
        page.locator("ha-automation-sidebar"),
    )
    page.get_by_role("button", name="Add trigger").click()
    adding.get_by_role("textbox").fill("Multi-Resident")
    adding.locator("ha-automation-add-search").get_by_text("Anna", exact=True).click()
    # Some frontends lay the item's button over its text.
    adding.locator("ha-automation-add-items").get_by_text("Resident started").click(force=True)
    # Near its start, where newer releases have a button in place of the drop-down.
    sidebar.locator("ha-selector-select").first.click(position={"x": 45, "y": 28})
    sidebar.get_by_text("Sleeping").click()
    page.get_by_role("button", name="Save").click()
    saving = page.locator("ha-dialog-automation-save")
    saving.get_by_role("textbox", name="Name").fill("Goodnight Anna")
    saving.get_by_role("button", name="Save").click()


def test_set_up_automate_and_see_anna_fall_asleep(tmp_path, visit):
    hass, changes = household(tmp_path)
    with hass:
        future = backfill(hass, changes)
        page = visit(hass.link)
        page.goto(f"{hass.url}/config/integrations")
        set_up(page)

        page.goto(hass.url)
        anna = page.locator("multiresident-card").get_by_role("button", name=re.compile("^Anna"))
        expect(anna).to_be_visible()
        expect(anna).not_to_contain_text("Sleeping")

        page.goto(f"{hass.url}/config/automation/edit/new")
        automate(page)
        wait_for("the automation", lambda: hass.state("automation.goodnight_anna") == "on")
        assert not hass.api("states/automation.goodnight_anna")["attributes"]["last_triggered"]
        page.close()

        fast_forward(hass, future, SMALL_HOURS)

        assert hass.state("sensor.anna_activity") == "sleeping"
        assert hass.api("states/automation.goodnight_anna")["attributes"]["last_triggered"]
        card = visit(hass.link).locator("multiresident-card")
        expect(card.get_by_role("button", name=re.compile("^Anna"))).to_contain_text("Sleeping")
    assert "ERROR" not in hass.log.read_text()
