"""Automations in a test `hass`, in a file from which they can be reloaded."""

import json
from pathlib import Path

from homeassistant.setup import async_setup_component
from pytest_homeassistant_custom_component.common import async_mock_service

ANNA, BEN = "sensor.anna_activity", "sensor.ben_activity"


def when(name, target=None, **options):
    who = {"target": target} if target is not None else {}
    return {"trigger": f"multiresident.{name}", "options": options, **who}


class Automations:
    """`fired` fills with the name of each automation that runs, and its `trigger.resident`."""

    def __init__(self, house):
        self._house = house
        self._calls = async_mock_service(house.hass, "test", "fired")

    @property
    def fired(self):
        return sorted((call.data["name"], call.data["resident"]) for call in self._calls)

    def take(self):
        fired = self.fired
        self._calls.clear()
        return fired

    async def load(self, **automations):
        """Replace all automations. Each is a trigger, or has `triggers` among other keys."""
        hass, config = self._house.hass, {"automation": []}
        for name, given in automations.items():
            data = {"name": name, "resident": "{{ trigger.resident }}"}
            config["automation"].append(
                {"id": name, "alias": name, "mode": "parallel"}
                | {"actions": {"action": "test.fired", "data": data}}
                | (given if "triggers" in given else {"triggers": [given]})
            )
        file = Path(hass.config.path("configuration.yaml"))
        await hass.async_add_executor_job(file.write_text, json.dumps(config))
        assert await async_setup_component(hass, "automation", {})
        await hass.services.async_call("automation", "reload", blocking=True)
        assert all(self._house.state(f"automation.{name}") == "on" for name in automations)
