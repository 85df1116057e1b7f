"""Diagnostics, with numbers in place of names, and nothing of where anyone is or has been."""

from typing import Any

from homeassistant.core import HomeAssistant, split_entity_id

from .const import CONF_CAPTURE_DAYS, CONF_SENSORS
from .coordinator import MultiResidentConfigEntry, running


async def async_get_config_entry_diagnostics(
    hass: HomeAssistant, entry: MultiResidentConfigEntry
) -> dict[str, Any]:
    """Describe the shape of the home and the health of the engine."""
    if (coordinator := running(hass)) is None:
        return {
            "status": "not_running",
            "entry_state": entry.state.value,
            "reason": entry.error_reason_translation_key,
            "residents": len(entry.subentries),
            "sensors": len(entry.options[CONF_SENSORS]),
        }
    config, engine, choice = coordinator.config, coordinator.engine, coordinator.model_choice
    home, advice = config.home, coordinator.advice
    number = {area: index for index, area in enumerate(home.areas)}
    return {
        "status": coordinator.status,
        "progress": coordinator.progress,
        "model": {
            "digest": choice.model.digest,
            "uploaded": choice.uploaded,
            "refused": choice.refused,
            "failed": engine.recognizer.failed,
        },
        "advice": {"outlook": advice.outlook, "clue": advice.clue},
        "residents": [
            {
                "areas": [number[area] for area in clues.areas],
                "sensors": len(clues.sensors),
                "person": clues.person is not None,
                "tracker": clues.tracker is not None,
                "never_alone": clues.never_alone,
                "signs": [
                    {
                        "attribute": sign.attribute is not None,
                        "area": sign.area and number[sign.area],
                        "activity": sign.activity,
                    }
                    for sign in clues.signs
                ],
            }
            for clues in home.residents.values()
        ],
        "areas": list(home.areas.values()),
        "floors": [
            [number[area] for area, each in home.floors.items() if each == floor]
            for floor in config.floor_names
        ],
        "neighbours": [[number[a], number[b]] for a, b in home.neighbours],
        "learned_neighbours": [[number[a], number[b]] for a, b in engine.edges()],
        "sensors": [
            {
                "domain": split_entity_id(config.entity_ids[key])[0],
                "area": number[sensor.area],
                "role": sensor.role,
                "above": sensor.above,
                "rise": sensor.rise,
                "inverted": sensor.inverted,
                "fault": engine.household.faults.get(key),
            }
            for key, sensor in home.sensors.items()
        ],
        "missing_sensors": len(config.missing),
        "unplaced_sensors": len(config.unplaced),
        "pets": home.pets,
        "vacuums": len(home.vacuums),
        "own_activities": [
            {
                "refines": own.refines,
                "sign_states": len(own.signs),
                "sign_lost": key in config.lost_signs,
                "corrections": sum(record.own == key for record in engine.corrections),
            }
            for key, own in home.activities.items()
        ],
        "corrections": len(engine.corrections),
        "capture_days": entry.options.get(CONF_CAPTURE_DAYS, 0),
    }
