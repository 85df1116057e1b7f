"""`scripts/testbed pictures`: draw the card's pictures for the docs from the demo's household."""

from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from PIL import Image
from playwright.sync_api import Browser, Locator, sync_playwright

from .browser import DESKTOP, PHONE, launch
from .hass import ROOT, Hass
from .household import THURSDAY, fast_forward, household, install
from .isolation import isolate

IMAGES = ROOT / "docs" / "images"
SCALE = 2
GAP = 24 * SCALE
TALL_DESKTOP = DESKTOP | {"viewport": {"width": 1280, "height": 1400}}
DARK_PHONE = PHONE | {"viewport": {"width": 390, "height": 980}, "color_scheme": "dark"}


def _card(browser: Browser, hass: Hass, device: dict[str, Any]) -> Locator:
    page = browser.new_page(**device, device_scale_factor=SCALE)
    page.goto(hass.link)
    card = page.locator("multiresident-card")
    card.get_by_role("slider").first.wait_for()
    return card


def _shoot(card: Locator, *, whole_screen: bool = False) -> Image.Image:
    # Icons and reasons arrive a moment after the rest.
    card.page.wait_for_timeout(3000)
    clear = "html, body, hui-view-background { background: none !important }"
    shot = (
        card.page.screenshot()
        if whole_screen
        else card.screenshot(omit_background=True, style=clear)
    )
    return Image.open(BytesIO(shot))


def _save(name: str, *shots: Image.Image) -> None:
    width = sum(shot.width + GAP for shot in shots) - GAP
    sheet, left = Image.new("RGBA", (width, max(shot.height for shot in shots))), 0
    for shot in shots:
        sheet.paste(shot, (left, 0))
        left += shot.width + GAP
    sheet.save(IMAGES / name, optimize=True)


def main() -> None:
    """Write card.png, card-correcting.png and card-week.png."""
    isolate()
    with TemporaryDirectory() as folder, sync_playwright() as playwright:
        hass, changes = household(Path(folder))
        with hass:
            fast_forward(hass, install(hass, changes), THURSDAY)
            browser = launch(playwright)
            desktop = _card(browser, hass, TALL_DESKTOP)
            _save("card.png", _shoot(desktop))
            desktop.get_by_role("button", name="Week").click()
            _save("card-week.png", _shoot(desktop))
            desktop.page.close()
            phone = _card(browser, hass, DARK_PHONE)
            phone.get_by_role("button", name="Anna").tap()
            present = _shoot(phone, whole_screen=True)
            phone.get_by_role("slider", name="Anna").tap(position={"x": 150, "y": 10})
            for answer in ("Cooking", "Kitchen"):
                phone.get_by_role("button", name=answer, exact=True).tap()
            _save("card-correcting.png", present, _shoot(phone, whole_screen=True))


if __name__ == "__main__":
    main()
