"""A home as Home Assistant's registries and Multi-Resident's entry would hold it."""

from dataclasses import asdict
from typing import Any

from multiresident_engine.home import Home, Role

DEVICE_CLASSES = {
    Role.MOTION: "motion",
    Role.PRESENCE: "occupancy",
    Role.DOOR: "door",
    Role.EXIT: "door",
    Role.BED: "occupancy",
    Role.SEAT: "occupancy",
    Role.STORAGE: "opening",
    Role.SHOWER: "moisture",
}
ICONS = {Role.BED: "mdi:bed", Role.SEAT: "mdi:seat", Role.TV: "mdi:television"}


def _name(key: str) -> str:
    """Return a name whose slug is the key, so that area ids and entity ids follow the keys."""
    return key.rpartition(".")[2].replace("_", " ").capitalize()


def _given(record: Any) -> dict[str, Any]:
    return {field: value for field, value in asdict(record).items() if value and field != "area"}


def describe(home: Home) -> dict[str, Any]:
    """Return the areas, the entities, and the options and residents of the entry."""
    entities: dict[str, Any] = {
        entity: {"area": None, "attributes": {"friendly_name": _name(entity)}}
        for entity in sorted(home.entities)
    }
    for entity, sensor in home.sensors.items():
        entities[entity]["area"] = sensor.area
        if sensor.role in ICONS:
            entities[entity]["attributes"]["icon"] = ICONS[sensor.role]
        if entity.startswith("binary_sensor.") and sensor.role in DEVICE_CLASSES:
            entities[entity]["attributes"]["device_class"] = DEVICE_CLASSES[sensor.role]
        elif sensor.above is not None:
            entities[entity]["attributes"].update(device_class="power", unit_of_measurement="W")
    return {
        "areas": [_name(area) for area in home.areas],
        "entities": entities,
        "options": {
            "sensors": {key: {"entity_id": key, **_given(s)} for key, s in home.sensors.items()},
            "kinds": dict(home.areas),
            "neighbours": home.neighbours,
            "pets": home.pets,
            "vacuums": home.vacuums,
        },
        "residents": [
            {"subentry_type": "resident", "title": _name(key), "unique_id": None, "data": _given(r)}
            for key, r in home.residents.items()
        ],
    }
