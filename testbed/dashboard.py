"""The dashboard of the testbed's Home Assistant."""

from typing import Any

from multiresident_engine.home import Home


def view(home: Home) -> dict[str, Any]:
    """Return a dashboard's view: the card, beside the sensors that it is all inferred from."""
    sensors = {
        "type": "glance",
        "title": "What the simulated sensors say",
        "entities": sorted(home.entities),
        "columns": 3,
        "show_state": False,
        "state_color": True,
    }
    cards = ({"type": "custom:multiresident-card"}, sensors)
    sections = [{"type": "grid", "cards": [card]} for card in cards]
    return {"title": "Our home", "type": "sections", "max_columns": 2, "sections": sections}
