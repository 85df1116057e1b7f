"""Fixtures for the tests that start a real Home Assistant, all in a loopback-only network."""

import os
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright

from testbed.browser import DESKTOP, find_chromium, launch
from testbed.hass import DASHBOARD
from testbed.isolation import LOOPBACK, isolate

from .homes import LARGE, installed

# Milliseconds to wait for the page, which is slow on a busy machine.
PATIENCE = 60_000
# Where the card picker gets its previews of Home Assistant's own picture cards.
STOCK_PICTURES = "demo.home-assistant.io"


@pytest.fixture(scope="session", autouse=True)
def _offline():
    isolate()


@pytest.fixture(scope="session")
def browser(_offline):
    if find_chromium() is None:
        give_up = pytest.fail if os.environ.get("CI") else pytest.skip
        give_up("no Chromium on the path; install it, or set CHROMIUM to Chrome's program")
    expect.set_options(timeout=PATIENCE)
    with sync_playwright() as playwright:
        yield launch(playwright)


@pytest.fixture(scope="module")
def visit(browser):
    """Return a way to open the dashboard. No page may ask another host, nor the card fail."""
    complaints = []

    def on_request(request):
        if urlsplit(request.url).hostname not in (LOOPBACK, None, STOCK_PICTURES):
            complaints.append(request.url)

    def on_error(report):
        error = report.error
        if "/multiresident/" in (error.stack or ""):
            complaints.append(error.stack)

    def open_dashboard(link, device=DESKTOP):
        context = browser.new_context(**device)
        context.set_default_timeout(PATIENCE)
        context.on("request", on_request)
        context.on("weberror", on_error)
        page = context.new_page()
        page.goto(link)
        page.wait_for_url(f"**/{DASHBOARD}/*")
        return page

    yield open_dashboard
    for context in browser.contexts:
        context.close()
    assert complaints == []


@pytest.fixture(scope="session")
def hass(tmp_path_factory, browser):
    """Return the Home Assistant that is shared by the files which have none of their own."""
    with installed(tmp_path_factory.mktemp("hass"), LARGE) as hass:
        yield hass


@pytest.fixture(scope="module")
def signed_in(hass, visit):
    page = visit(hass.link)
    page.close()
    return page.context


@pytest.fixture
def page(signed_in):
    """Return an empty tab of a browser that is signed in, and has the frontend in its cache."""
    with signed_in.new_page() as page:
        yield page


@pytest.fixture
def dialog(page):
    return page.locator("dialog-data-entry-flow")
