"""The signs that set-up proposes from the companion app."""

import pytest
from homeassistant.helpers import entity_registry as er
from homeassistant.setup import async_setup_component
from homeassistant.util import slugify
from pytest_homeassistant_custom_component.common import MockConfigEntry

from custom_components.multiresident.discovery.signs import propose_signs

APPLE = ("sensor.battery_level", "sensor.battery_state", "binary_sensor.focus", "sensor.ssid")
ANDROID = ("sensor.battery_state", "binary_sensor.is_charging", "sensor.dnd_sensor")
CHARGING = (("charging", "full"), "bedroom", None)


def add_app(hass, user, name, model, system, sensors, disabled=()):
    """Register a device as the companion app does, and return its tracker."""
    data = {"user_id": user, "device_name": name, "model": model, "os_name": system}
    app = MockConfigEntry(domain="mobile_app", data=data | {"webhook_id": f"hook{name}"})
    app.add_to_hass(hass)
    for sensor in (*sensors, "device_tracker."):
        domain, _, key = sensor.partition(".")
        entity = er.async_get(hass).async_get_or_create(
            domain,
            "mobile_app",
            f"{app.data['webhook_id']}_{key}",
            config_entry=app,
            disabled_by=er.RegistryEntryDisabler.INTEGRATION if key in disabled else None,
            suggested_object_id=slugify(f"{name} {key}"),
        )
    return entity.entity_id


async def add_people(hass, **people):
    config = [{"id": name, "name": name, **settings} for name, settings in people.items()]
    assert await async_setup_component(hass, "person", {"person": config})
    await hass.async_block_till_done()


def signs(hass, name):
    proposed = propose_signs(hass, f"person.{name}")
    return {sign.entity_id: (sign.states, sign.area_kind, sign.activity) for sign in proposed}


@pytest.fixture
def user(hass_admin_user):
    return hass_admin_user.id


async def test_a_phone_charges_in_the_bedroom_and_a_laptop_is_used_in_the_office(hass, user):
    phone = add_app(hass, user, "Phone", "iPhone16,1", "iOS", APPLE)
    add_app(hass, user, "Mac", "Mac14,2", "macOS", (*APPLE, "binary_sensor.active"))
    add_app(hass, "another", "Other", "iPhone16,1", "iOS", APPLE)
    await add_people(hass, anna={"user_id": user, "device_trackers": [phone]}, ben={})

    assert signs(hass, "anna") == {
        "sensor.phone_battery_state": CHARGING,
        "binary_sensor.mac_active": (("on",), "office", None),
    }
    assert signs(hass, "ben") == signs(hass, "nobody") == {}


async def test_only_a_mode_that_is_known_to_be_for_sleep_means_sleeping(hass, user):
    add_app(hass, user, "Phone", "iPhone16,1", "iOS", ("binary_sensor.focus", "sensor.focus_name"))
    add_app(hass, user, "Wrist", "SM-R930", "Android", (*ANDROID, "binary_sensor.bedtime_mode"))
    await add_people(hass, anna={"user_id": user})

    assert signs(hass, "anna") == {
        "sensor.phone_focus_name": (("sleep",), None, "sleeping"),
        "binary_sensor.wrist_bedtime_mode": (("on",), None, "sleeping"),
    }


@pytest.mark.parametrize(
    ("disabled", "expected"),
    [((), "sensor.pixel_battery_state"), (("battery_state",), "binary_sensor.pixel_is_charging")],
)
async def test_charging_is_proposed_once(hass, user, disabled, expected):
    add_app(hass, user, "Pixel", "Pixel 9", "Android", ANDROID, disabled)
    await add_people(hass, anna={"user_id": user})

    assert list(signs(hass, "anna")) == [expected]


@pytest.mark.parametrize(
    ("name", "model"), [("Big", "iPad13,1"), ("Hall", "SM-X200"), ("Wall panel", "px30")]
)
async def test_a_tablet_on_its_charger_says_nothing(hass, user, name, model):
    tablet = add_app(hass, user, name, model, "Android", ANDROID)
    await add_people(hass, anna={"user_id": user, "device_trackers": [tablet]})

    assert signs(hass, "anna") == {}


async def test_a_phone_is_of_whom_it_tracks_whoever_logged_in(hass, user):
    own, childs, _ = (
        add_app(hass, user, name, "iPhone16,1", "iOS", APPLE) for name in ("Own", "Child", "Old")
    )
    await add_people(
        hass, anna={"user_id": user, "device_trackers": [own]}, mia={"device_trackers": [childs]}
    )

    assert signs(hass, "anna") == {"sensor.own_battery_state": CHARGING}
    assert signs(hass, "mia") == {"sensor.child_battery_state": CHARGING}
