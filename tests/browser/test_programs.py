"""The programs that start a real Home Assistant of their own."""

import re
import signal
import socket
import subprocess
import sys

import psutil
from playwright.sync_api import expect

from testbed.hass import PATIENCE, ROOT
from testbed.isolation import LOOPBACK


def program(name, *arguments):
    return [sys.executable, "-m", f"testbed.{name}", *arguments]


def test_the_demo_shows_both_residents_and_their_day_and_leaves_nothing_running(visit):
    command = program("demo", "--port", "0")
    with subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE, text=True) as demo:
        try:
            link = next(found[0] for line in demo.stdout if (found := re.search(r"http\S+", line)))
            (hass,) = psutil.Process(demo.pid).children()
            card = visit(link).locator("multiresident-card")
            for name in ("Anna", "Ben"):
                day = card.get_by_role("slider", name=name)
                expect(day.get_by_title("Sleeping").first).to_be_attached()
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
