"""The reasons for a resident's estimate, with times that the card puts in the user's format."""

from collections.abc import Mapping
from typing import Any

from ..coordinator import Coordinator
from ..texts.entities import sensor_name
from ..texts.reasons import reason_sentences


def explain(coordinator: Coordinator, texts: Mapping[str, str], resident: str) -> dict[str, Any]:
    """Return the sentences for the area, and the grounds for the activity that is named."""
    hass, config, engine = coordinator.hass, coordinator.config, coordinator.engine
    estimate = engine.estimates[resident]
    sentences = reason_sentences(hass, texts, config, resident, engine.explain(resident))
    return {
        "area": [sentence._asdict() for sentence in sentences],
        "activity": [
            {
                "ground": reason.ground,
                "activity": estimate.own or estimate.activity,
                "area": reason.area,
                "sensor": reason.sensor and sensor_name(hass, reason.sensor),
                "time": reason.time,
            }
            for reason in engine.explain_activity(resident)
        ],
    }
