"""The care check-in. Unless they say otherwise, the tests begin at six in the evening."""

from dataclasses import replace

import pytest
from homeassistant.components import persistent_notification
from homeassistant.core import callback
from homeassistant.helpers import entity_registry as er
from homeassistant.setup import async_setup_component

from custom_components.multiresident.engine.home import Resident
from tests.integration.dialogs import add_activity
from tests.integration.house import FLAT
from tests.integration.test_floors import HOUSE

from .conftest import device, run_actions, say

ALERT = say("{{ check }} {{ finding }}", message="{{ message }}")
BATHROOMS = ["binary_sensor.household_bathroom_occupancy"]
ALONE = replace(FLAT, residents={"anna": Resident(areas=("anna_bedroom",))})


async def idle(house, minutes):
    """Let time pass so that the blueprint takes each of its looks."""
    for _ in range(minutes // 5):
        await house.wait(minutes=5)


@pytest.fixture
def watch(hass, use):
    def automate(name=None, **inputs):
        resident = {"resident": device(hass, name)} if name else {}
        defaults = {"alert": ALERT, "inactive_hours": 1, "bedtime": "23:00:00"}
        return use("care_check_in", **defaults | resident | inputs)

    return automate


@pytest.fixture
async def alone(bare_house):
    await bare_house.install(ALONE)
    await bare_house.wait(10)
    await bare_house.walk("anna_bedroom", "hall", "living_room")
    await bare_house.stay("living_room", minutes=2)
    return bare_house


@pytest.mark.parametrize("name", ["anna", None])
async def test_hours_without_movement_are_told_once_even_over_a_restart(alone, watch, said, name):
    await watch(name)
    await idle(alone, minutes=50)
    assert said() == []
    await idle(alone, minutes=20)
    await alone.stop()
    await alone.start()
    await idle(alone, minutes=30)
    assert said() == ["no_movement inactive"]
    who = "Anna" if name else "The household"
    assert said("message") == [
        f"{who}: no movement seen for 1 h. Last placed in Living room. Last moved at 18:00."
        " The sensors are working."
    ]


async def test_an_own_kind_of_sleep_is_no_inactivity_at_night(alone, watch, said):
    await add_activity(alone, "Dozing", "sleeping")
    await watch("anna", bedtime="17:00:00")
    for _ in range(4):
        await alone.correct("anna", area="living_room", activity="dozing")
        await idle(alone, minutes=20)
    assert (alone.state("sensor.anna_activity"), said()) == ("dozing", [])


async def test_a_busy_housemate_does_not_hide_a_still_resident(house, watch, said):
    await watch("anna")
    for _ in range(8):
        await house.walk("ben_bedroom")
        await idle(house, minutes=10)
    assert [word.split()[0] for word in said()] == ["no_movement"]


async def test_someone_who_is_out_is_not_inactive_unless_they_could_return_unseen(
    alone, watch, said
):
    await watch("anna", up_by="18:05:00")
    await alone.correct("anna", activity="away")
    await idle(alone, minutes=80)
    assert said() == []
    await alone.set("binary_sensor.hall_motion", "unavailable")
    await idle(alone, minutes=20)
    assert said() == ["no_movement sensors_down"]


async def test_sleep_after_bedtime_is_not_inactivity(alone, watch, said):
    await watch("anna", bedtime="18:00:00")
    await alone.correct("anna", area="anna_bedroom", activity="sleeping")
    await idle(alone, minutes=80)
    assert said() == []


async def test_sensors_that_are_down_are_named_once_even_over_a_restart(alone, watch, said):
    await watch("anna")
    await alone.set("binary_sensor.living_room_motion", "unavailable", friendly_name="Sofa sensor")
    await idle(alone, minutes=70)
    await alone.wait(70)
    await alone.restart()
    await idle(alone, minutes=15)
    assert said() == ["no_movement sensors_down"]
    assert said("message")[0].endswith("this may be wrong: Sofa sensor.")


async def test_a_resident_who_was_never_placed_cannot_be_told(bare_house, watch, said):
    await bare_house.install(FLAT)
    await watch("anna", up_by="18:05:00")
    await idle(bare_house, minutes=10)
    assert said() == ["not_up cannot_tell"]


async def test_it_says_when_the_integration_is_not_running(alone, watch, said):
    await watch("anna", up_by="18:05:00")
    await alone.stop()
    await idle(alone, minutes=10)
    assert said() == ["not_up sensors_down"]
    assert "not running" in said("message")[0]


@pytest.mark.parametrize(("minutes_up", "alerts"), [(0, ["not_up inactive"]), (20, [])])
async def test_not_up_unless_back_in_bed_after_being_up(alone, watch, said, minutes_up, alerts):
    await watch("anna", up_by="18:30:00")
    await alone.stay("living_room", minutes=minutes_up)
    for _ in range(4):
        await alone.correct("anna", area="anna_bedroom", activity="sleeping")
        await idle(alone, minutes=10)
    assert said() == alerts


async def test_long_in_the_bathroom_makes_a_notification_by_default(alone, use):
    assert await async_setup_component(alone.hass, "persistent_notification", {})
    notes = []
    persistent_notification.async_register_callback(
        alone.hass, callback(lambda _, added: notes.extend(n["message"] for n in added.values()))
    )
    await use("care_check_in", bathrooms=BATHROOMS, bathroom_minutes=20)
    await alone.walk("living_room", "hall")
    await alone.stay("bathroom", minutes=15)
    assert notes == []
    await idle(alone, minutes=20)
    (note,) = notes
    assert "the bathroom has been occupied for 20 min" in note


async def test_time_out_is_not_counted_once_they_are_back(alone, watch, said):
    await watch("anna")
    await alone.correct("anna", activity="away")
    await idle(alone, minutes=70)
    await alone.correct("anna", area="living_room")
    await idle(alone, minutes=55)
    assert said() == []
    await idle(alone, minutes=15)
    assert said() == ["no_movement cannot_tell"]


async def test_lying_in_the_bathroom_is_one_alert(alone, watch, said):
    await watch("anna", bathrooms=BATHROOMS, bathroom_minutes=20)
    await alone.walk("living_room", "hall")
    await alone.stay("bathroom", minutes=6)
    await idle(alone, minutes=80)
    assert said() == ["bathroom inactive"]


@pytest.mark.parametrize("up_by", ["18:30:00", "19:05:00"])
async def test_staying_in_bed_is_one_alert(alone, watch, said, up_by):
    await watch("anna", up_by=up_by)
    for _ in range(4):
        await alone.correct("anna", area="anna_bedroom", activity="sleeping")
        await idle(alone, minutes=20)
    assert said() == ["not_up inactive"]


async def test_it_says_at_once_that_it_cannot_watch_one_of_two_alike(bare_house, watch, said):
    await bare_house.install(replace(FLAT, residents={"anna": Resident(), "ben": Resident()}))
    await watch("anna")
    await idle(bare_house, minutes=20)
    assert said() == ["cannot_watch cannot_tell"]
    assert said("message")[0].startswith("Anna cannot be watched")
    await bare_house.stay("living_room", "kitchen", minutes=2)
    await idle(bare_house, minutes=70)
    assert said("message")[1].startswith("The household: no movement")


async def test_a_household_is_up_though_nobody_can_be_named(bare_house, watch, said):
    await bare_house.install(replace(HOUSE, residents={"anna": Resident(), "ben": Resident()}))
    await watch(up_by="18:30:00")
    await bare_house.stay("living_room", "kitchen", minutes=40)
    assert {activity for _, activity in bare_house.shown().values()} == {"unknown"}
    assert said() == []


async def test_an_empty_floor_is_no_sign_that_the_household_is_up(bare_house, watch, said):
    await bare_house.install(replace(HOUSE, residents=ALONE.residents))
    registry = er.async_get(bare_house.hass)
    for key in ("household", "household_upstairs"):
        sensor = f"binary_sensor.{key}_everyone_asleep"
        registry.async_update_entity(sensor, disabled_by=er.RegistryEntryDisabler.USER)
    await bare_house.wait(minutes=1)  # Until it has been reloaded.
    await bare_house.walk("anna_bedroom")
    await watch(up_by="18:30:00")
    for _ in range(4):
        await bare_house.correct("anna", area="anna_bedroom", activity="sleeping")
        await idle(bare_house, minutes=10)
    assert bare_house.state("binary_sensor.household_ground_everyone_asleep") == "off"
    assert said() == ["not_up inactive"]


async def test_a_resident_who_is_gone_is_not_called_none(alone, watch, said):
    await watch(resident="a_deleted_device", up_by="18:05:00")
    await idle(alone, minutes=10)
    (message,) = said("message")
    assert message.startswith("A resident who has been removed: ")
    assert "Choose another resident" in message


async def test_the_time_in_the_bathroom_counts_on_over_a_restart(alone, watch, said):
    await watch("anna", bathrooms=BATHROOMS, bathroom_minutes=20)
    await alone.walk("living_room", "hall")
    await alone.stay("bathroom", minutes=3)
    await idle(alone, minutes=10)
    await alone.restart()
    await idle(alone, minutes=15)
    assert said() == ["bathroom inactive"]
    await alone.restart()
    await idle(alone, minutes=25)
    assert said() == ["bathroom inactive"]


async def test_run_actions_sends_a_trial_and_does_not_use_up_an_excused_alert(alone, watch, said):
    await watch("anna", bedtime="17:00:00", up_by="19:40:00")
    await alone.stay("living_room", minutes=16)
    for _ in range(3):
        await alone.correct("anna", area="living_room", activity="sleeping")
        await idle(alone, minutes=25)
    await run_actions(alone.hass)
    assert said("message")[0].startswith("Anna: this is a trial")
    await idle(alone, minutes=15)
    assert [word.split()[0] for word in said()] == ["trial", "no_movement"]


async def test_it_says_when_the_status_sensor_is_disabled(alone, watch, said):
    by_user = er.RegistryEntryDisabler.USER
    er.async_get(alone.hass).async_update_entity("sensor.household_status", disabled_by=by_user)
    await alone.wait(40)
    await watch("anna", up_by="18:05:00")
    await idle(alone, minutes=5)
    assert "The Status sensor is disabled" in said("message")[0]


async def test_a_sensor_that_was_down_before_she_left_cannot_hide_her_return(alone, watch, said):
    await alone.set("binary_sensor.ben_bedroom_motion", "unavailable")
    await watch("anna")
    await idle(alone, minutes=20)
    await alone.walk("living_room", "hall")
    await alone.correct("anna", area="away")
    await idle(alone, minutes=70)
    await run_actions(alone.hass)
    await alone.set("binary_sensor.hall_motion", "unavailable")
    await idle(alone, minutes=20)
    assert said() == ["trial sensors_down", "no_movement sensors_down"]
    assert "Shown as out." in said("message")[1]
