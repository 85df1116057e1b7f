"""The programs that start a real Home Assistant of their own."""

import re
import signal
import socket
import subprocess
import sys

import psutil
from playwright.sync_api import expect

from testbed.hass import PATIENCE, ROOT, wait_for
from testbed.isolation import LOOPBACK


def program(name, *arguments):
    return [sys.executable, "-m", f"testbed.{name}", *arguments]


RESTART = """() => {
    // The frontend waits for seconds between attempts to connect, and would miss the start.
    const later = window.setTimeout;
    window.setTimeout = (task, delay) => later(task, delay <= 5000 ? Math.min(delay, 300) : delay);
    const { hass } = document.querySelector("home-assistant");
    hass.connection.addEventListener("ready", () => (window.back = true));
    hass.callService("homeassistant", "restart").catch(() => {});
}"""
CORRECT = """() => window.back && document.querySelector("home-assistant").hass.callWS({
    type: "call_service", domain: "multiresident", service: "correct",
    service_data: { resident: "sensor.anna_area", area: "landing", activity: "housework" },
}).catch(() => null)"""


def restart(card):
    """Restart Home Assistant, and return the messages that the card showed until it was back."""
    said = set()

    def back():
        said.update(card.locator(".message").all_text_contents())
        return card.page.evaluate(CORRECT)

    card.page.evaluate(RESTART)
    wait_for("the restart", back)
    expect(card.get_by_role("list", name="Corrections")).to_contain_text("Housework · Landing")
    return said


def test_the_demo_shows_the_residents_days_outlives_a_restart_and_leaves_nothing_running(visit):
    command = program("demo", "--port", "0")
    with subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE, text=True) as demo:
        try:
            link = next(found[0] for line in demo.stdout if (found := re.search(r"http\S+", line)))
            card = visit(link).locator("multiresident-card")
            for name in ("Anna", "Ben"):
                day = card.get_by_role("slider", name=name)
                expect(day.get_by_title("Sleeping").first).to_be_attached()
            assert restart(card) <= {"Home Assistant is starting…", "Multi-Resident is starting…"}
            (hass,) = psutil.Process(demo.pid).children()
        finally:
            demo.send_signal(signal.SIGINT)
            try:
                demo.wait(PATIENCE)
            finally:
                demo.kill()
    assert demo.returncode == 0
    assert not hass.is_running()


def test_the_demo_says_when_its_port_is_taken():
    with socket.create_server((LOOPBACK, 0)) as taken:
        command = program("demo", "--port", str(taken.getsockname()[1]))
        done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=False)
    assert done.returncode == 1
    assert "Choose another --port" in done.stderr


def test_a_kill_loses_no_habits_or_corrections():
    command = program("kills", "--kills", "2")
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=False)
    assert done.stdout.count("nothing lost") == 2, done.stderr
