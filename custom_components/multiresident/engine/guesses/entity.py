"""What is known of an entity. Its texts are slugs, and blank where they are not known."""

from dataclasses import dataclass

from ..home import Kind

SEES = frozenset({"motion", "occupancy", "presence"})
OPENS = frozenset({"door", "opening"})


@dataclass(frozen=True, kw_only=True)
class Device:
    """What the entities of one device have in common."""

    key: str
    platform: str = ""
    model: str = ""
    """Its model and model id. Zigbee2MQTT gives a description as the model."""
    names: str = ""
    """What it calls its entities, the disabled ones and the settings too."""
    classes: frozenset[str] = frozenset()
    """The domains and device classes of its entities, without settings and diagnostics."""


@dataclass(frozen=True, kw_only=True)
class Entity:
    """An entity that could be a sensor."""

    domain: str
    device_class: str | None
    text: str
    """Its full name and its icon, after `without_area`."""
    device: Device
    own_name: str = ""
    """What its device calls it, with the translation key, which is English in any home."""
    unique_id: str = ""
    area: str = ""
    kind: Kind = Kind.OTHER
    """That of its area."""
