"""The card on a phone, for six residents and 18 areas on three floors."""

import re

import pytest
from playwright.sync_api import expect

from testbed.browser import PHONE

from .homes import AREAS

CUT = """labels => labels.filter((label) => {
    const text = document.createRange();
    text.selectNodeContents(label);
    const [inner, outer] = [text, label.parentNode].map((each) => each.getBoundingClientRect());
    return inner.left < outer.left || inner.right > outer.right || inner.bottom > outer.bottom;
}).map((label) => label.textContent)"""
ROOMS_TOUCHED = """lines => lines.map((line) => {
    const points = Array.from({ length: 201 }, (_, step) => line
        .getPointAtLength((step / 200) * line.getTotalLength())
        .matrixTransform(line.getScreenCTM()));
    return [...line.closest(".floor").querySelectorAll(".room")].filter((room) => {
        const { left, right, top, bottom } = room.getBoundingClientRect();
        return points.some(({ x, y }) => left < x && x < right && top < y && y < bottom);
    }).length;
})"""


@pytest.fixture(scope="module")
def card(hass, visit):
    card = visit(hass.link, PHONE).locator("multiresident-card")
    expect(card.locator(".room")).to_have_count(len(AREAS))
    return card


def test_the_map_has_floors_and_whole_names_and_no_line_under_a_room(card):
    expect(card.locator(".map h3")).to_have_text(["Attic", "First floor", "Ground floor"])
    expect(card.get_by_role("list", name="Attic").get_by_role("listitem")).to_have_count(4)
    expect(card.get_by_role("img", name="Leads to Attic landing, Hall")).to_be_visible()
    assert card.locator(".label").evaluate_all(CUT) == []
    assert card.locator("polyline").evaluate_all(ROOMS_TOUCHED) == [2] * 20
    assert card.locator("ha-card").evaluate("card => card.scrollWidth <= card.clientWidth")


def test_residents_whom_nothing_has_placed_are_guessed_at_by_name(card):
    expect(card.get_by_role("button", name=re.compile("^Anna"))).to_contain_text("Not sure")
    expect(card.get_by_text(re.compile(r"\b0% sure"))).to_have_count(0)
    expect(card.get_by_role("img", name="Someone")).to_have_count(0)
    expect(card.get_by_role("img", name="Perhaps Anna")).to_have_text("An")
    expect(card.get_by_role("img", name="Perhaps Alex")).to_have_text("Al")
    expect(card.get_by_role("img", name="Perhaps Ben")).to_have_text("B")
