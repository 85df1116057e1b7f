"""Print what the installed Home Assistant needs to start without installing anything itself."""

import json
from pathlib import Path

from homeassistant import bootstrap, components
from homeassistant.const import BASE_PLATFORMS


def requirements() -> set[str]:
    """Follow the manifests from the integrations that every start loads."""
    waiting = {*bootstrap.DEFAULT_INTEGRATIONS, *bootstrap.CORE_INTEGRATIONS, *BASE_PLATFORMS}
    waiting |= {"history", "logbook", "recorder"}
    seen, found = set(), set()
    while waiting:
        seen.add(domain := waiting.pop())
        folder = Path(components.__file__).with_name(domain)
        manifest = json.loads((folder / "manifest.json").read_text())
        found.update(manifest.get("requirements", ()))
        waiting |= {
            *manifest.get("dependencies", ()),
            *manifest.get("after_dependencies", ()),
        } - seen
    return found


if __name__ == "__main__":
    print(*sorted(requirements()), sep="\n")
