"""The daily summary, which is due at five past eight on a Tuesday morning."""

import pytest

from tests.integration.test_days import morning
from tests.integration.test_days import say as correct

from .conftest import device, say

__all__ = ["morning"]


@pytest.fixture
def tell(morning, hass, use):
    actions = say("{{ routine }}", message="{{ message }}")
    inputs = {"resident": device(hass, "anna"), "at": "08:05:00", "tell": actions}
    return lambda **more: use("daily_summary", **inputs, **more)


async def test_it_tells_of_the_night_and_the_time_out(morning, tell, said):
    await correct(morning, 6, 7.5, 7.75, "away", "away")
    await tell()
    await morning.wait(minutes=6)
    assert said("message") == [
        "Anna: still learning what is usual. Slept 7 h 45 min, until 07:00. Up once in the night."
        " Out for 15 min."
    ]


async def test_it_can_keep_quiet_but_not_about_being_unable_to_tell(morning, tell, said):
    await tell(only_unusual=True)
    await morning.wait(minutes=6)
    assert said() == []
    await morning.stop()
    await morning.wait(hours=24)
    assert (said(), said("message")) == (
        ["unknown"],
        ["Anna: no summary, since Multi-Resident is not following them."],
    )
