"""Sensors that are read as one: those of a kind in an area, unless they are different people's."""

from dataclasses import dataclass

from ..home import AWAY, Home
from .headcount import counted_only
from .kind import EvidenceKind
from .kinds import kind_of
from .presence import PRESENCE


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
    """Return a home's detectors. A count is also its area's radar, if nothing else watches that."""
    groups: dict[tuple[str, EvidenceKind, tuple[str, ...]], list[str]] = {}
    for key, sensor in home.sensors.items():
        kind = kind_of(sensor)
        if kind.counts and counted_only(home, sensor.area):
            kind = PRESENCE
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
