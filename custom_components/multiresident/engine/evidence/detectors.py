"""Sensors that are read as one: those of a kind in an area, unless they are different people's."""

from dataclasses import dataclass

from ..home import AWAY, Home
from .kind import EvidenceKind
from .kinds import kind_of


@dataclass(frozen=True, slots=True)
class Detector:
    """It is on while any of its sensors is."""

    key: str
    """Under which what is learned of it is filed."""
    kind: EvidenceKind
    area: str
    """Outside doors belong to being away."""
    place: int
    """The position of `area` in `Home.places`."""
    owners: tuple[str, ...]
    sensors: tuple[str, ...]


def detectors_of(home: Home) -> tuple[Detector, ...]:
    """Return a home's detectors."""
    groups: dict[tuple[str, EvidenceKind, tuple[str, ...]], list[str]] = {}
    for key, sensor in home.sensors.items():
        kind = kind_of(sensor)
        owners = tuple(name for name, clues in home.residents.items() if key in clues.sensors)
        group = (AWAY, kind, ()) if kind.outside else (sensor.area, kind, owners)
        groups.setdefault(group, []).append(key)
    return tuple(
        Detector(
            "/".join((area, kind.name, *owners)),
            kind,
            area,
            home.places.index(area),
            owners,
            tuple(keys),
        )
        for (area, kind, owners), keys in groups.items()
    )
