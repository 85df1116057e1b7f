"""Devices as Zigbee2MQTT, ZHA, ESPHome and others register them, with what should be guessed."""

from homeassistant.const import EntityCategory
from homeassistant.helpers import area_registry as ar
from homeassistant.helpers import device_registry as dr
from homeassistant.helpers import entity_registry as er
from pytest_homeassistant_custom_component.common import MockConfigEntry

UNITS = {"power": "W", "humidity": "%"}


def add_device(hass, platform, area, name, model, entities):
    """Register a device with entities of (domain, name, device class), and return their ids."""
    entry = MockConfigEntry(domain=platform)
    entry.add_to_hass(hass)
    model, _, model_id = model.partition("|")
    device = dr.async_get(hass).async_get_or_create(
        config_entry_id=entry.entry_id,
        identifiers={(platform, name)},
        name=name,
        model=model,
        model_id=model_id or None,
    )
    if area:
        area_id = ar.async_get(hass).async_get_or_create(area).id
        dr.async_get(hass).async_update_device(device.id, area_id=area_id)
    entity_ids = []
    for domain, own_name, device_class in entities:
        full_name = f"{name} {own_name or ''}".strip()
        entity = er.async_get(hass).async_get_or_create(
            domain,
            platform,
            full_name,
            config_entry=entry,
            device_id=device.id,
            entity_category=EntityCategory.DIAGNOSTIC if device_class == "battery" else None,
            has_entity_name=True,
            original_device_class=device_class,
            original_name=own_name,
            suggested_object_id=full_name,
        )
        attributes = {"friendly_name": full_name, "device_class": device_class}
        if device_class in UNITS:
            attributes["unit_of_measurement"] = UNITS[device_class]
        hass.states.async_set(entity.entity_id, "0" if domain == "sensor" else "off", attributes)
        entity_ids.append(entity.entity_id)
    return entity_ids


B = "binary_sensor"
OCCUPANCY = (B, "Occupancy", "occupancy")
BATTERY = (B, "Battery low", "battery")
CONTACT = (B, "Door", "door")

# Area, device name, model|model id, and each entity with its role, or None if it is not proposed.
ZIGBEE2MQTT = [
    ("Hall", "Hall sensor", "Motion sensor P1|RTCGQ14LM", {OCCUPANCY: "motion", BATTERY: None}),
    ("Kitchen", "0x00178801", "Hue motion sensor|9290030675", {OCCUPANCY: "motion"}),
    ("Office", "Office sensor", "Zigbee occupancy sensor|SNZB-06P", {OCCUPANCY: "presence"}),
    ("Lounge", "Lounge sensor", "Human presence detector|ZY-M100-24G", {OCCUPANCY: "presence"}),
    (
        "Bedroom",
        "Bedroom sensor",
        "Presence sensor FP300|PS-S04D",
        {(B, "Presence", "occupancy"): "presence", (B, "PIR detection", "motion"): "motion"},
    ),
    ("Hall", "Front door", "Door and window sensor|MCCGQ11LM", {CONTACT: "exit"}),
    ("Bathroom", "Bathroom door", "Door and window sensor|MCCGQ11LM", {CONTACT: "door"}),
    ("Kitchen", "Fridge", "Contact sensor|SNZB-04", {CONTACT: "storage"}),
    ("Kitchen", "Kitchen window", "Contact sensor|SNZB-04", {CONTACT: None}),
    ("Schlafzimmer", "Schlafzimmerfenster", "Contact sensor|SNZB-04", {CONTACT: None}),
    ("Back garden", "Shed sensor", "Motion sensor|SNZB-03", {OCCUPANCY: None}),
    ("Hall", "Porch motion", "Motion sensor|SNZB-03", {OCCUPANCY: None}),
    ("Hall", "Step", "Hue motion outdoor sensor|9290019758", {OCCUPANCY: None}),
    (None, "Spare sensor", "Motion sensor|SNZB-03", {OCCUPANCY: None}),
    ("Kitchen", "Leak", "Water leak sensor|SJCGQ11LM", {(B, "Moisture", "moisture"): None}),
    (
        "Kitchen",
        "Kettle",
        "Smart plug|TS011F",
        {("sensor", "Power", "power"): "stove", ("switch", None, None): None},
    ),
    ("Kitchen", "Freezer", "Smart plug|TS011F", {("sensor", "Power", "power"): None}),
    ("Bathroom", "Climate", "Sensor|WSDCGQ11LM", {("sensor", "Humidity", "humidity"): "shower"}),
    ("Lounge", "Weather", "Sensor|WSDCGQ11LM", {("sensor", "Humidity", "humidity"): None}),
]
ZHA = [
    ("Landing", "Philips SML001", "SML001", {OCCUPANCY: "motion"}),
    ("Landing", "Philips SML004", "SML004", {OCCUPANCY: None}),
    ("Study", "LUMI lumi.motion.ac01", "lumi.motion.ac01", {OCCUPANCY: "presence"}),
    ("Study", "Aqara FP1E", "lumi.sensor_occupy.agl1", {OCCUPANCY: "presence"}),
    ("Kitchen", "IKEA motion", "TRADFRI motion sensor", {(B, "Motion", "motion"): "motion"}),
    (
        "Bathroom",
        "LUMI lumi.sensor_motion.aq2",
        "lumi.sensor_motion.aq2",
        {(B, "Motion", "motion"): "motion", OCCUPANCY: None},
    ),
    ("Kitchen", "Back door", "lumi.sensor_magnet.aq2", {(B, "Opening", "opening"): "exit"}),
    ("Front room", "Front room door", "DS01", {(B, "Opening", "opening"): "door"}),
    ("Study", "Left contact", "DS01", {(B, "Opening", "window"): None}),
    ("Study", "Skylight", "DS01", {(B, "Opening", "opening"): None}),
    ("Study", "Desk chair", "lumi.vibration.aq1", {(B, "Vibration", "vibration"): "seat"}),
    ("Utility", "Washer", "lumi.vibration.aq1", {(B, "Vibration", "vibration"): None}),
]
ESPHOME = [
    (
        "Living room",
        "Everything Presence One",
        "Everything_Presence_One",
        {
            (B, "PIR", "motion"): "motion",
            (B, "mmWave", "occupancy"): "presence",
            OCCUPANCY: None,
            (B, "Status", "connectivity"): None,
        },
    ),
    (
        "Garden room",
        "Garden room radar",
        "esp32dev",
        {
            (B, "Has target", "occupancy"): "presence",
            (B, "Has moving target", "motion"): None,
            (B, "Has still target", "occupancy"): None,
        },
    ),
    ("Dining room", "Apollo", "MTR-1", {(B, "Zone 2 occupancy", "occupancy"): "presence"}),
    (
        "Master bed",
        "Bed Presence",
        "Bed Presence Mk1",
        {
            (B, "Bed occupied left", "occupancy"): "bed",
            (B, "Bed occupied right", "occupancy"): "bed",
        }
        | {
            (B, "Bed occupied either", "occupancy"): None,
            (B, "Bed occupied both", "occupancy"): None,
        },
    ),
    ("Master bed", "Master bed sensor", "d1_mini", {(B, "Occupancy", "occupancy"): "motion"}),
    ("Master bed", "Under bed motion", "d1_mini", {(B, None, "motion"): "motion"}),
    ("Living room", "Sofa", "d1_mini", {(B, "Pressure", None): "seat"}),
    ("Hall", "Doorbell", "esp32cam", {(B, "Motion", "motion"): None}),
]
