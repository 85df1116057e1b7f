"""The daily entities and `get_summary`. The tests begin on Monday 5 January, at 18:00."""

from dataclasses import replace
from datetime import datetime, timedelta

import probatio
import pytest
from homeassistant.const import EVENT_STATE_CHANGED
from homeassistant.core import Context
from homeassistant.exceptions import ServiceValidationError, Unauthorized
from homeassistant.util import dt as dt_util
from pytest_homeassistant_custom_component.common import MockUser, async_capture_events

from custom_components.multiresident.const import DOMAIN, now, to_time
from custom_components.multiresident.engine.home import HOUR, Resident

from .house import FLAT

ALONE = replace(FLAT, residents={"anna": Resident(areas=("anna_bedroom",))})
KEYS = ("sleep", "woke_up", "night_trips", "time_away", "routine")


def at(day, hour):
    """Return an hour of a day of January."""
    return datetime(2026, 1, day, tzinfo=dt_util.get_default_time_zone()) + timedelta(hours=hour)


async def wait_until(house, day, hour):
    end = to_time(at(day, hour).timestamp())
    while now() < end:
        await house.move_to(min(end, now() + 23 * HOUR))


async def say(house, day, start, end, area, activity):
    await house.correct(
        "anna", area=area, activity=activity, start=at(day, start), end=at(day, end)
    )


async def say_night(house, day, rise=7):
    """Have Anna sleep from 23:00, with a trip at 3:00, and then cook for an hour."""
    await say(house, day, -16, rise + 1, "kitchen", "cooking")
    await say(house, day, -1, rise, "anna_bedroom", "sleeping")
    await say(house, day, 3, 3.25, "bathroom", "personal_care")


async def summary(hass, context=None, **data):
    data = {"resident": "sensor.anna_area"} | data
    return await hass.services.async_call(
        DOMAIN, "get_summary", data, blocking=True, context=context, return_response=True
    )


def shown(house):
    return tuple(house.state(f"sensor.anna_{key}") for key in KEYS)


@pytest.fixture
async def morning(bare_house):
    """Return Anna's flat at 8:00 on Tuesday."""
    await bare_house.install(ALONE)
    await bare_house.correct("anna", area="living_room")
    await wait_until(bare_house, 6, 8)
    await say_night(bare_house, 6)
    return bare_house


async def test_a_new_home_knows_nothing_and_has_classes_for_statistics(bare_house, hass):
    await bare_house.install(FLAT)

    assert shown(bare_house) == (*["unknown"] * 4, "learning")
    names = "device_class", "state_class", "unit_of_measurement"
    assert [
        tuple(map(hass.states.get(f"sensor.anna_{k}").attributes.get, names)) for k in KEYS
    ] == [
        ("duration", "measurement", "h"),
        (None, None, None),
        (None, "measurement", None),
        ("duration", "total", "h"),
        ("enum", None, None),
    ]


async def test_the_states_follow_a_correction_a_restart_and_an_undo(morning):
    before = shown(morning)
    assert before == ("7.75", "2026-01-06T07:00:00+01:00", "1", "0.0", "learning")

    await say(morning, 6, 6, 7.5, "away", "away")
    corrected = ("6.75", "2026-01-06T06:00:00+01:00", "1", "1.5", "learning")
    assert shown(morning) == corrected
    await morning.restart()
    assert shown(morning) == corrected
    await morning.call("undo_correction")
    assert shown(morning) == before


async def test_an_outing_writes_few_states_and_midnight_starts_a_new_total(morning, hass):
    await morning.correct("anna", activity="away")
    changed = async_capture_events(hass, EVENT_STATE_CHANGED)
    for _ in range(13):
        await morning.wait(minutes=5)

    states = [event.data["new_state"] for event in changed]
    assert [s.state for s in states if s.object_id.removeprefix("anna_") in KEYS] == ["0.5", "1.0"]
    await wait_until(morning, 7, 0)
    state = hass.states.get("sensor.anna_time_away")
    assert (state.state, dt_util.parse_datetime(state.attributes["last_reset"])) == (
        "0.0",
        at(7, 0),
    )


async def test_a_summary_has_the_figures_and_totals_of_a_day_or_a_week(morning, hass):
    totals = {
        "activities": {"sleeping": 24300, "cooking": 3600, "personal_care": 900},
        "own_activities": {},
        "areas": {"anna_bedroom": 24300, "kitchen": 3600, "bathroom": 900},
    }
    figures = {"sleep": 27900, "time_away": 0, "night_trips": 1}
    tuesday = {
        "date": "2026-01-06",
        "fell_asleep": "2026-01-05T23:00:00+01:00",
        "woke_up": "2026-01-06T07:00:00+01:00",
        "routine": "learning",
        "reasons": [],
        "deviations": [],
        **figures,
        **totals,
    }
    period = {"start": "2026-01-06T00:00:00+01:00", "end": "2026-01-07T00:00:00+01:00"}
    assert await summary(hass) == period | figures | totals | {"days": [tuesday]}

    await wait_until(morning, 7, 8)
    await say_night(morning, 7, rise=6)
    week = await summary(hass, period="week")

    assert [day["sleep"] for day in week["days"]] == [*[None] * 5, 27900, 24300]
    assert (week["start"][:10], week["sleep"], week["night_trips"]) == ("2026-01-01", 52200, 2)
    assert sum(week["areas"].values()) == sum(week["activities"].values()) == (6 * 24 + 8) * 3600
    assert week["days"][0]["areas"] == {"unknown": 86400}
    assert (await summary(hass, date="2026-01-06"))["days"] == [week["days"][5]]


async def test_a_summary_is_refused_with_the_reason(morning, hass):
    for data, words in (
        ({"date": "2026-01-07"}, "2026-01-07 is in the future"),
        ({"date": "0001-01-01"}, "1900"),
        ({"resident": "sensor.household_status"}, "sensor.household_status"),
    ):
        with pytest.raises(ServiceValidationError, match=words):
            await summary(hass, **data)
    with pytest.raises(probatio.Invalid, match="period"):
        await summary(hass, period="month")
    with pytest.raises(Unauthorized):
        await summary(hass, Context(user_id=MockUser().add_to_hass(hass).id))


async def test_an_unusual_day_has_reasons_in_words(morning, hass):
    await wait_until(morning, 13, 8)
    for day in range(7, 14):
        await say_night(morning, day)
    await morning.stop()
    await morning.move_to(to_time(at(19, 14).timestamp()))
    await morning.start()
    await wait_until(morning, 20, 14)
    await say_night(morning, 20, rise=9)
    await say(morning, 20, 9, 14, "living_room", "relaxing")
    for hour in (1, 2, 4):
        await say(morning, 20, hour, hour + 0.1, "bathroom", "personal_care")

    state = hass.states.get("sensor.anna_routine")
    assert (state.state, state.attributes["reasons"]) == (
        "unusual",
        [
            "Up at 09:00, about 2 hours later than usual",
            "Up 4 times in the night, against 1 usually",
            "No kitchen visit yet",
        ],
    )
    assert state.attributes["deviations"] == ["up_late", "night_trips", "no_kitchen"]
    assert (await summary(hass))["days"][0]["reasons"] == state.attributes["reasons"]
