"""A `for` carries on over a restart."""

import json
from unittest.mock import patch

import pytest
from homeassistant.const import EVENT_HOMEASSISTANT_STOP
from homeassistant.core import CoreState

from custom_components.multiresident.const import now, to_datetime
from custom_components.multiresident.engine.home import DAY, SECOND

from .automations import ANNA, Automations, when
from .test_automations import passes

COOKING = when("entered_area", resident=ANNA, area="kitchen", **{"for": 120})
LIGHTS = when("area_emptied", area="living_room", **{"for": 120})
ALL = {"cooking": COOKING, "lights": LIGHTS, "same": LIGHTS}
FIRED = [("cooking", "Anna"), ("lights", None), ("same", None)]


@pytest.fixture
async def automations(house):
    """Return automations that have each waited for one minute of two."""
    automations = Automations(house)
    await automations.load(**ALL)
    await house.correct("ben", area="ben_bedroom")
    await house.correct("anna", area="kitchen")
    await house.stay("kitchen", minutes=1)
    return automations


async def restart(house, automations, seconds, *, spoil=None, **loaded):
    """Keep only what is on the disk, with the present as `spoil` leaves it."""
    await house.stop()
    await automations.load()
    if spoil:
        file = house.folder / "present.json"
        file.write_bytes(spoil(file.read_bytes()))
    await house.wait(seconds)
    await house.start()
    await automations.load(**ALL | loaded)


async def test_it_ends_when_it_would_have(house, hass, automations):
    new = when("entered_area", area="kitchen", **{"for": 120})
    await restart(house, automations, 30, new=new)
    await house.wait(29)
    assert not automations.fired
    assert not await passes(hass, "is_in_area", resident=ANNA, area="kitchen", **{"for": 120})

    await house.wait(1)
    assert automations.take() == FIRED
    assert await passes(hass, "is_in_area", resident=ANNA, area="kitchen", **{"for": 120})

    await restart(house, automations, 5)
    await house.wait(5)
    assert not automations.fired


@pytest.mark.parametrize(("seconds", "fired"), [(70, FIRED), (3700, [])])
async def test_one_that_fell_due_meanwhile_fires_unless_long_ago(
    house, automations, seconds, fired
):
    await restart(house, automations, seconds)
    await house.wait(2)
    assert automations.fired == fired


async def test_one_that_falls_due_while_stopping_fires_once(house, hass, automations):
    hass.set_state(CoreState.stopping)
    hass.bus.async_fire(EVENT_HOMEASSISTANT_STOP)
    await house.idle()
    await house.wait(61)
    assert not automations.fired

    hass.set_state(CoreState.running)
    await house.restart()
    await house.wait(2)
    assert automations.fired == FIRED


async def test_what_is_undone_before_the_automations_load_does_not_fire(house, automations):
    await house.stop()
    await automations.load()
    await house.start()
    await house.correct("anna", area="living_room")
    await automations.load(**ALL)
    await house.stay("living_room", minutes=2)
    assert not automations.fired


async def test_switching_off_one_automation_leaves_the_wait_of_its_twin(house, hass, automations):
    await hass.services.async_call("automation", "turn_off", {"entity_id": "automation.same"}, True)
    await house.stop()
    await automations.load()
    await house.start()
    await automations.load(lights=LIGHTS)
    await house.wait(60)
    assert automations.fired == [("lights", None)]


async def test_a_power_cut_repeats_nothing(house, automations):
    await house.coordinator.async_save()
    last_save = (house.folder / "present.json").read_bytes()
    await house.stay("kitchen", minutes=1)
    assert automations.take() == FIRED

    await restart(house, automations, 5, spoil=lambda _: last_save)
    await house.wait(2)
    assert not automations.fired


async def test_damaged_timers_cost_nothing_else(house, automations, caplog):
    def spoil(content):
        file = json.loads(content)
        file["timers"]["waits"][0]["due"] = None
        return json.dumps(file).encode()

    await restart(house, automations, 5, spoil=spoil)
    assert house.state("sensor.anna_area") == "Kitchen"
    assert "Each `for` starts again" in caplog.text


@pytest.mark.parametrize("step", [-7 * DAY, 7 * DAY])
async def test_it_outlasts_the_clock_being_set(house, hass, automations, step):
    loop_time = hass.loop.time
    with patch.object(hass.loop, "time", lambda: loop_time() - step / SECOND):
        house.freezer.move_to(to_datetime(now() + step))
        await house.walk("kitchen")
        await restart(house, automations, 5)
        assert not automations.fired
        await house.wait(55)
        assert automations.take() == FIRED
        await house.stop()
