"""Floor plans."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

import networkx as nx

from multiresident_engine.home import AWAY, Kind


@dataclass(frozen=True)
class Plan:
    """Areas and the doorways between them."""

    areas: Mapping[str, Kind]
    doorways: tuple[tuple[str, str], ...]
    entrance: str
    open_plan: tuple[str, ...] = ("living_room",)
    """The living room, and the areas that no wall parts from it."""

    @cached_property
    def routes(self) -> dict[str, dict[str, list[str]]]:
        """The shortest way from each place to each other, with both ends."""
        graph: nx.Graph[str] = nx.Graph([*self.doorways, (self.entrance, AWAY)])
        return dict(nx.all_pairs_shortest_path(graph))

    def of_kind(self, kind: Kind) -> list[str]:
        """Return the areas of a kind."""
        return [area for area, own in self.areas.items() if own is kind]

    def first(self, *kinds: Kind) -> str:
        """Return the first area of the first of these kinds that the plan has."""
        return next(area for kind in kinds for area in self.of_kind(kind))

    def beside(self, area: str) -> list[str]:
        """Return the areas with a doorway to this one."""
        return [b if a == area else a for a, b in self.doorways if area in (a, b)]


def _off(hub: str, *areas: str) -> tuple[tuple[str, str], ...]:
    return tuple((hub, area) for area in areas)


def _bedrooms(count: int) -> dict[str, Kind]:
    return {f"bedroom_{number + 1}": Kind.BEDROOM for number in range(count)}


_DAY_ROOMS = {"living_room": Kind.LIVING, "kitchen": Kind.KITCHEN}

PLANS = {
    "flat": Plan(
        {"hall": Kind.HALL, **_DAY_ROOMS, "bathroom": Kind.BATHROOM, "bedroom": Kind.BEDROOM},
        _off("hall", "living_room", "kitchen", "bathroom", "bedroom"),
        entrance="hall",
    ),
    "loft": Plan(
        {**_DAY_ROOMS, "dining_room": Kind.DINING, "bathroom": Kind.BATHROOM, **_bedrooms(2)},
        (
            *_off("living_room", "kitchen", "dining_room", "bathroom", *_bedrooms(2)),
            ("kitchen", "dining_room"),
        ),
        entrance="living_room",
        open_plan=("living_room", "dining_room", "kitchen"),
    ),
    "house": Plan(
        {
            "hall": Kind.HALL,
            **_DAY_ROOMS,
            "office": Kind.OFFICE,
            "landing": Kind.HALL,
            "bathroom": Kind.BATHROOM,
            **_bedrooms(2),
        },
        (
            *_off("hall", "living_room", "kitchen", "landing"),
            ("living_room", "kitchen"),
            *_off("landing", "office", "bathroom", *_bedrooms(2)),
        ),
        entrance="hall",
    ),
    "bungalow": Plan(
        {
            "hall": Kind.HALL,
            **_DAY_ROOMS,
            "dining_room": Kind.DINING,
            "utility_room": Kind.OTHER,
            "office": Kind.OFFICE,
            "bathroom": Kind.BATHROOM,
            "en_suite": Kind.BATHROOM,
            **_bedrooms(3),
        },
        (
            *_off("hall", "living_room", "kitchen", "office", "bathroom", *_bedrooms(3)),
            *_off("kitchen", "dining_room", "utility_room"),
            ("living_room", "dining_room"),
            ("bedroom_1", "en_suite"),
        ),
        entrance="hall",
    ),
    "townhouse": Plan(
        {
            "hall": Kind.HALL,
            **_DAY_ROOMS,
            "dining_room": Kind.DINING,
            "landing": Kind.HALL,
            "top_landing": Kind.HALL,
            "bathroom": Kind.BATHROOM,
            "top_bathroom": Kind.BATHROOM,
            **_bedrooms(6),
        },
        (
            *_off("hall", "living_room", "kitchen", "landing"),
            *_off("dining_room", "kitchen", "living_room"),
            *_off("landing", "top_landing", "bathroom", "bedroom_1", "bedroom_2", "bedroom_3"),
            *_off("top_landing", "top_bathroom", "bedroom_4", "bedroom_5", "bedroom_6"),
        ),
        entrance="hall",
    ),
}
