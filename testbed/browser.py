"""Chromium, and the devices it stands in for. Call `isolate` before starting it."""

import os
import shutil
from typing import Any

from playwright.sync_api import Browser, Playwright

from .isolation import LOOPBACK

# A service worker would reload the page when it takes over.
DESKTOP: dict[str, Any] = {"service_workers": "block", "viewport": {"width": 1280, "height": 900}}
PHONE = DESKTOP | {"viewport": {"width": 360, "height": 780}, "is_mobile": True, "has_touch": True}


def launch(playwright: Playwright) -> Browser:
    """Start a Chromium that can look up no host, even where there is no namespace."""
    no_hosts = f"--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE {LOOPBACK}"
    return playwright.chromium.launch(executable_path=find_chromium(), args=[no_hosts])


def find_chromium() -> str | None:
    """Return the program that $CHROMIUM names, or else one on the path."""
    names = (os.environ.get("CHROMIUM", "chromium"), "google-chrome", "chromium-browser")
    return next(filter(None, map(shutil.which, names)), None)
