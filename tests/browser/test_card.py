"""The card, on a dashboard of a home with three days behind it."""

import re

import pytest
from playwright.sync_api import expect

from testbed.browser import PHONE
from testbed.household import THURSDAY, fast_forward, household, install


@pytest.fixture(scope="module")
def hass(browser, tmp_path_factory):
    hass, changes = household(tmp_path_factory.mktemp("hass"))
    with hass:
        fast_forward(hass, install(hass, changes), THURSDAY)
        yield hass


@pytest.fixture(scope="module")
def desktop(hass, visit):
    return visit(hass.link)


@pytest.fixture
def card(hass, desktop):
    yield (card := settled(hass, desktop))
    if button(card, "Day").count() == 1:
        button(card, "Day").click()
    else:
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


def button(card, name):
    return card.get_by_role("button", name=name, exact=True)


def tap(bar, hour):
    bar.click(position={"x": bar.bounding_box()["width"] * hour / 24, "y": 10})


def use_clock(card, time_format):
    card.evaluate(
        """(card, time_format) => card.dispatchEvent(new CustomEvent(
            "hass-time-format-select", {detail: time_format, bubbles: true, composed: true}))""",
        time_format,
    )


def set_time(card, edge, *labels):
    for index, label in enumerate(labels):
        lists = card.get_by_role("group", name=edge, exact=True).get_by_role("combobox")
        lists.nth(index).select_option(label=label)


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
    expect(card.get_by_text("Wed, Nov 11")).to_be_visible()
    expect(day).not_to_have_attribute("aria-valuetext", today)
    totals = card.get_by_role("table", name="Totals")
    expect(totals.get_by_role("row", name="Away")).to_contain_text(re.compile(r"\d+ h"))
    expect(totals.get_by_role("row", name="Woke up")).to_contain_text(re.compile(r"\d:\d\d\sAM"))


def test_a_tap_in_the_week_opens_that_spell(card):
    button(card, "Week").click()
    days = card.get_by_role("group", name=re.compile("Ben.s week")).get_by_role("button")
    expect(days).to_have_count(7)
    expect(days.first).to_have_accessible_name("Fri, Nov 6: Nothing recorded")
    expect(days.nth(5)).to_have_accessible_name(re.compile(r"Wed, Nov 11: .*Sleeping \d+ h"))
    expect(card.get_by_role("row", name="Sleep a night")).to_contain_text(re.compile(r"\d h"))

    tap(days.nth(5).locator(".bar"), 12)

    panel = card.get_by_role("group", name="Ben", exact=True)
    expect(panel).to_contain_text(re.compile(r"Wed, Nov 11 · \d+ h.*Away"))


def test_a_phone_says_i_am_cooking_is_asked_where_and_undoes_it(hass, visit):
    page = visit(hass.link, PHONE)
    card = settled(hass, page)

    line(card, "Anna").tap()
    expect(card.get_by_role("heading", name="Why there")).to_be_visible()
    assert card.locator("ha-card").evaluate("card => card.scrollWidth <= card.clientWidth")
    button(card, "Cooking").tap()
    asked = card.get_by_role("group", name="Cooking: where is Anna?")
    expect(asked.get_by_role("button")).to_have_text(["Kitchen", "Cancel"])
    assert hass.state("sensor.anna_area") == "Office"
    button(asked, "Kitchen").tap()

    expect(page.get_by_text("Corrected.").first).to_be_visible()
    expect(line(card, "Anna")).to_contain_text("Cooking · Kitchen")
    assert hass.state("sensor.anna_activity") == "cooking"

    button(page.locator("notification-manager"), "Undo").tap()
    expect(line(card, "Anna")).to_contain_text("Working · Office")
    page.close()


def test_an_activity_and_then_an_area_both_stand_and_the_reasons_follow(card):
    line(card, "Anna").click()
    why = card.get_by_role("list", name="Why this activity")
    expect(why).to_have_text(re.compile(r"A correction at 7:\d\d\sPM said Working."))
    button(card, "Eating").click()
    expect(line(card, "Anna")).to_contain_text("Eating · Office")
    button(card, "Kitchen").click()

    expect(line(card, "Anna")).to_contain_text("Eating · Kitchen")
    expect(why).to_contain_text("said Eating")
    there = card.get_by_role("list", name="Why there")
    expect(there).to_contain_text(re.compile(r"7:\d\d\sPM said Kitchen"))
    use_clock(card, "24")
    expect(there).to_contain_text(re.compile(r"19:\d\d said Kitchen"))
    use_clock(card, "language")


def test_the_keyboard_says_that_is_not_me(hass, card):
    keyboard = card.page.keyboard
    line(card, "Anna").press("Enter")
    other = card.get_by_role("button", name=re.compile("That.s Ben"))
    for _ in ("the day", "the times", "earlier", "later", "close", "Ben"):
        keyboard.press("Tab")
    expect(other).to_be_focused()
    keyboard.press("Enter")

    expect(line(card, "Anna")).to_contain_text("Living room")
    expect(line(card, "Anna")).to_be_focused()
    assert hass.state("sensor.ben_area") == "Office"


def test_a_past_spell_is_corrected_and_the_present_is_left_alone(hass, card):
    day = card.get_by_role("slider", name="Ben")
    expect(day).to_be_visible()
    tap(day, 12)
    expect(day).to_have_attribute("aria-valuetext", re.compile("Away"))
    card.get_by_role("button", name="Later", exact=True).click()
    expect(day).not_to_have_attribute("aria-valuetext", re.compile("Away"))
    day.press("ArrowLeft")
    span = day.get_attribute("aria-valuetext").removesuffix(": Away")

    card.get_by_role("button", name="Office", exact=True).click()

    expect(day.get_by_title(span)).to_have_attribute("title", re.compile("Office"))
    assert hass.state("sensor.ben_area") == "Living room"


def test_a_correction_has_its_own_times_and_is_undone_from_the_list(hass, card):
    day = card.get_by_role("slider", name="Anna")
    tap(day, 3)
    set_time(card, "Start", "2", "10", "AM")
    set_time(card, "End", "2", "00", "AM")
    expect(card.get_by_text("The end must be after the start.")).to_be_visible()
    expect(button(card, "Relaxing")).to_be_disabled()
    set_time(card, "End", "2", "45")
    button(card, "Relaxing").click()

    corrected = day.get_by_title(re.compile(r"2:10\W+2:45\sAM \(35 min\): Relaxing"))
    expect(corrected).to_have_count(1)
    made = hass.ask("multiresident.get_corrections")["corrections"][-1]
    assert (made["start"][:19], made["end"][:19]) == ("2026-11-12T02:10:00", "2026-11-12T02:45:00")
    card.get_by_role("button", name=re.compile("Undo Anna: Relaxing, 2:10")).click()
    expect(corrected).to_have_count(0)


def test_the_time_fields_follow_the_profiles_clock(card):
    tap(card.get_by_role("slider", name="Anna"), 3)
    chosen, title = card.locator(".span option:checked"), card.locator(".panel .title")
    set_time(card, "Start", "12", "05", "AM")
    set_time(card, "End", "12", "30", "PM")
    expect(title).to_have_text(re.compile(r"12:05\sAM\W+12:30\sPM"))

    use_clock(card, "24")
    expect(chosen).to_have_text(["00", "05", "12", "30"])
    set_time(card, "End", "15")
    use_clock(card, "12")
    expect(chosen).to_have_text(["12", "05", "AM", "3", "30", "PM"])
    use_clock(card, "language")
    button(card, "Close").click()


def test_a_panel_stays_on_its_time_when_the_spells_change(hass, card):
    day, panel = card.get_by_role("slider", name="Ben"), card.locator(".panel")
    tap(day, 3)
    expect(panel.locator(".doing")).to_contain_text("Sleeping")
    title = panel.locator(".title").text_content()

    times = {"start": "2026-11-11T23:00Z", "end": "2026-11-12T09:00Z"}
    made = hass.ask("multiresident.correct", resident="sensor.ben_area", area="away", **times)

    expect(panel.locator(".doing")).to_have_text("Away")
    expect(panel.locator(".title")).to_have_text(title)
    hass.act("multiresident.undo_correction", **made)


def test_a_past_spell_that_was_someone_elses_is_exchanged(card):
    anna, ben = (card.get_by_role("slider", name=name) for name in ("Anna", "Ben"))
    tap(ben, 2.4)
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
    expect(card.get_by_role("list", name="Corrections").get_by_text(name)).to_be_visible()
    expect(card.get_by_role("list", name="Why this activity")).to_contain_text(name)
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
    expect(room(preview, "Office").get_by_role("img", name="Anna")).to_be_visible()
    editor.get_by_role("textbox", name="Title").fill("Just Ben")
    editor.get_by_text("Select a device").click()
    page.locator("ha-picker-combo-box").get_by_text("Ben", exact=True).click()
    expect(room(preview, "Office").get_by_role("img")).to_have_count(0)
    editor.locator("ha-switch").last.click()

    expect(preview.get_by_role("heading", name="Just Ben")).to_be_visible()
    expect(line(preview, "Ben")).to_be_visible()
    expect(line(preview, "Anna")).to_have_count(0)
    expect(room(preview, "Kitchen")).to_have_count(0)
