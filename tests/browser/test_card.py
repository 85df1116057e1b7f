"""The card, on a dashboard of a home with three days behind it."""

import re
from datetime import timedelta

import pytest
from playwright.sync_api import expect

from testbed.browser import PHONE
from testbed.household import THURSDAY, household, hurry, move_in, to_time


@pytest.fixture(scope="module")
def hass(browser, tmp_path_factory):
    hass, changes = household(tmp_path_factory.mktemp("hass"))
    with hass:
        hurry(hass, move_in(hass, changes), THURSDAY)
        yield hass


@pytest.fixture(scope="module")
def desktop(hass, visit):
    return visit(hass.link)


@pytest.fixture
def card(hass, desktop):
    yield settled(hass, desktop)
    desktop.goto(hass.url)


def settled(hass, page):
    """Return the card once it shows Anna at her desk and Ben on the sofa."""
    card = page.locator("multiresident-card")
    expect(card.get_by_role("slider")).to_have_count(2)
    for state in hass.api("states"):
        entity = state["entity_id"]
        if entity.endswith(("_bed", "_chair", "_sofa", "_motion")):
            seat = entity.endswith(("_chair", "_sofa"))
            hass.api(f"states/{entity}", state | {"state": "on" if seat else "off"})
    for name, area, activity in (("anna", "office", "working"), ("ben", "living_room", "relaxing")):
        resident = f"sensor.{name}_area"
        hass.act("multiresident.correct", resident=resident, area=area, activity=activity)
    expect(line(card, "Ben")).to_contain_text("Relaxing · Living room")
    return card


def line(card, name):
    return card.get_by_role("button", name=re.compile(f"^{name}"))


def room(card, name):
    return card.get_by_role("list", name="Map").get_by_role("listitem").filter(has_text=name)


def test_it_shows_who_is_where_and_their_days(card):
    expect(line(card, "Anna")).to_contain_text(re.compile(r"\d+% sure.*Working · Office"))
    expect(room(card, "Living room").get_by_role("img", name="Ben")).to_be_visible()
    expect(room(card, "Kitchen")).to_have_attribute("title", re.compile("Leads to .*Hall"))
    day = card.get_by_role("slider", name="Ben")
    expect(day.get_by_title("Sleeping · Bedroom 2").first).to_be_visible()

    today = day.get_attribute("aria-valuetext")
    card.get_by_role("button", name="Earlier day").click()
    expect(card.get_by_text("Yesterday")).to_be_visible()
    expect(day).not_to_have_attribute("aria-valuetext", today)


def test_two_taps_on_a_phone_say_i_am_cooking(hass, visit):
    page = visit(hass.link, PHONE)
    card = settled(hass, page)

    line(card, "Anna").tap()
    expect(card.get_by_role("heading", name="Why")).to_be_visible()
    assert card.locator("ha-card").evaluate("card => card.scrollWidth <= card.clientWidth")
    card.get_by_role("button", name="Cooking", exact=True).tap()

    expect(page.get_by_text("Corrected.").first).to_be_visible()
    expect(line(card, "Anna")).to_contain_text("Cooking · Kitchen")
    assert hass.state("sensor.anna_activity") == "cooking"
    page.close()


def test_the_keyboard_says_that_is_not_me(hass, card):
    keyboard = card.page.keyboard
    line(card, "Anna").press("Enter")
    other = card.get_by_role("button", name=re.compile("That.s Ben"))
    for _ in ("the day", "earlier", "later", "close", "Ben"):
        keyboard.press("Tab")
    expect(other).to_be_focused()
    keyboard.press("Enter")

    expect(line(card, "Anna")).to_contain_text("Living room")
    expect(line(card, "Anna")).to_be_focused()
    assert hass.state("sensor.ben_area") == "Office"


def test_a_past_spell_is_corrected_and_the_present_is_left_alone(hass, card):
    day = card.get_by_role("slider", name="Ben")
    expect(day).to_be_visible()
    day.click(position={"x": day.bounding_box()["width"] / 2, "y": 10})
    expect(day).to_have_attribute("aria-valuetext", re.compile("Away"))
    card.get_by_role("button", name="Later", exact=True).click()
    expect(day).not_to_have_attribute("aria-valuetext", re.compile("Away"))
    day.press("ArrowLeft")
    span = day.get_attribute("aria-valuetext").removesuffix(": Away")

    card.get_by_role("button", name="Office", exact=True).click()

    expect(day.get_by_title(span)).to_have_attribute("title", re.compile("Office"))
    assert hass.state("sensor.ben_area") == "Living room"


def test_a_past_spell_that_was_someone_elses_is_exchanged(card):
    anna, ben = (card.get_by_role("slider", name=name) for name in ("Anna", "Ben"))
    ben.click(position={"x": ben.bounding_box()["width"] / 10, "y": 10})
    expect(ben).to_have_attribute("aria-valuetext", re.compile("Sleeping"))
    span, _, doing = ben.get_attribute("aria-valuetext").rpartition(": ")

    card.get_by_role("button", name="That was Anna").click()

    expect(anna.get_by_title(f"{span}: {doing}")).to_have_count(1)
    expect(ben.get_by_title(f"{span}: {doing}")).to_have_count(0)


def test_a_name_is_shown_as_text(card):
    name = "<img src=x onerror=alert(1)>"
    rename = """(card, name) => document.querySelector("home-assistant").hass.callWS(
        {type: "config/area_registry/update", area_id: "bathroom", name})"""
    card.evaluate(rename, name)
    expect(room(card, name)).to_be_visible()
    line(card, "Anna").click()
    expect(card.get_by_role("button", name=name)).to_be_visible()
    expect(card.locator("img")).to_have_count(0)


def test_an_own_activity_is_added_in_the_options_and_taught_on_the_card(hass, card):
    page, name = card.page, "<b>Piano</b>"
    hass.api(
        "states/media_player.box", {"state": "off", "attributes": {"friendly_name": "Console"}}
    )
    page.goto(f"{hass.url}/config/integrations/integration/multiresident")
    page.get_by_role("button", name="Configure", exact=True).first.click()
    dialog = page.locator("dialog-data-entry-flow")
    for entry in ("Own activities", "Add an activity"):
        dialog.get_by_text(entry, exact=True).click()
    dialog.get_by_role("textbox").first.fill(name)
    dialog.locator("ha-selector-select").click()
    dialog.get_by_text("Relaxing", exact=True).click()
    dialog.get_by_text("Select an entity").click()
    picker = page.locator("ha-picker-combo-box")
    picker.get_by_role("textbox").fill("Console")
    picker.get_by_text("Console", exact=True).click()
    dialog.get_by_role("button", name=re.compile("Next|Submit")).click()
    dialog.locator("ha-selector-state").get_by_text("States").first.click()
    picker.get_by_text("Playing", exact=True).click()
    dialog.get_by_role("button", name="Submit").click()
    dialog.get_by_role("button", name="Finish").click()

    page.goto(hass.url)
    line(card, "Ben").click()
    card.get_by_role("button", name=name, exact=True).click()

    expect(line(card, "Ben")).to_contain_text(f"{name} · Living room")
    expect(card.get_by_role("listitem").filter(has_text=name)).to_be_visible()
    expect(card.get_by_role("slider", name="Ben").get_by_title(name)).to_have_count(1)
    expect(card.locator("b")).to_have_count(0)
    assert hass.state("sensor.ben_activity") == "b_piano_b"


def test_it_is_in_the_picker_and_has_a_visual_editor(hass, card):
    page = card.page
    page.get_by_role("button", name="Edit dashboard").click()
    page.get_by_role("button", name="Add card").first.click()
    page.get_by_role("tab", name="By card").click()
    picker = page.locator("hui-card-picker")
    picker.get_by_role("textbox").fill("Multi-Resident")
    picker.locator(".card").filter(has_text="Multi-Resident").click()

    editor = page.locator("hui-dialog-edit-card")
    preview = editor.locator("multiresident-card")
    expect(room(preview, "Kitchen")).to_be_visible()
    editor.get_by_role("textbox", name="Title").fill("Just Ben")
    editor.get_by_text("Select a device").click()
    page.locator("ha-picker-combo-box").get_by_text("Ben", exact=True).click()
    editor.locator("ha-switch").last.click()

    expect(preview.get_by_role("heading", name="Just Ben")).to_be_visible()
    expect(line(preview, "Ben")).to_be_visible()
    expect(line(preview, "Anna")).to_have_count(0)
    expect(room(preview, "Kitchen")).to_have_count(0)


def test_it_comes_back_by_itself_after_a_restart(hass, card):
    expect(line(card, "Anna")).to_contain_text("Office")
    hass.stop()
    hass.clock = to_time(THURSDAY + timedelta(minutes=20))
    hass.start()
    hass.act("multiresident.correct", resident="sensor.anna_area", area="kitchen")
    expect(line(card, "Anna")).to_contain_text("Kitchen")
