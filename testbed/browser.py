"""Chromium, signed in to a `Hass`. Call `isolate` before starting it."""

import os
import shutil
from typing import Any

from playwright.sync_api import Browser, Page

from .hass import DASHBOARD, Hass

DESKTOP = {"viewport": {"width": 1280, "height": 900}}
PHONE = {"viewport": {"width": 360, "height": 780}, "is_mobile": True, "has_touch": True}


def find_chromium() -> str | None:
    """Return the program that $CHROMIUM names, or else one on the path."""
    names = (os.environ.get("CHROMIUM", "chromium"), "google-chrome", "chromium-browser")
    return next(filter(None, map(shutil.which, names)), None)


def sign_in(browser: Browser, hass: Hass, **device: Any) -> Page:
    """Open the dashboard in a new profile."""
    # A service worker would reload the page when it takes over.
    context = browser.new_context(base_url=hass.url, service_workers="block", **device)
    page = context.new_page()
    page.goto(f"/enter/{hass.password}")
    page.wait_for_url(f"**/{DASHBOARD}/*")
    return page
