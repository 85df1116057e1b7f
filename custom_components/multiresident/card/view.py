"""The present of the home, as one user may see it."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from homeassistant.const import Platform
from homeassistant.helpers import area_registry as ar
from homeassistant.helpers import floor_registry as fr

from ..const import now
from ..engine.estimates import Spell, Status
from ..engine.home import DAY, MINUTE
from ..residents.permissions import resident_sensors
from .viewer import Viewer

BLIP = 2 * MINUTE
"""A shorter spell, such as a walk down the hall, is less than a pixel of a day's bar."""


def legible(spells: Sequence[Spell]) -> list[Spell]:
    """Fold each blip but the last spell into the spell before it, and join equal neighbours.

    Nothing is folded across the edge of a correction, so that its time can be corrected again.
    """
    kept: list[Spell] = []
    for spell in spells:
        blip = spell.end - spell.start < BLIP and spell is not spells[-1]
        if kept and kept[-1].correction == spell.correction and (blip or kept[-1].same_as(spell)):
            kept[-1] = replace(kept[-1], end=spell.end)
        else:
            kept.append(spell)
    return kept


class View:
    """What the card shows one user of the present."""

    def __init__(self, viewer: Viewer) -> None:
        coordinator = viewer.coordinator
        self._viewer = viewer
        self._hass = coordinator.hass
        self._status = coordinator.status
        self._engine = coordinator.engine
        self._config = coordinator.config
        home, best = self._config.home, self._engine.whereabouts.best
        self._tracked = {
            key: home.places[place] for key, place in zip(home.residents, best, strict=True)
        }
        """Where the counts have each resident. Unlike the best guesses, these fit together."""

    def home(self) -> dict[str, Any]:
        """Return who is where, the activities, the floors and areas, and the ways between them."""
        residents, corrections = self._viewer.residents, self._viewer.corrections()
        # By name, since the home's own order, and with it the map, can change at a restart.
        names = self._config.area_names
        areas = [self._area(key) for key in sorted(names, key=lambda key: names[key].casefold())]
        readable = {area["id"] for area in areas if area["people"] is not None}
        return {
            "notices": self._notices(),
            "residents": [self._resident(key) for key in residents],
            "activities": self._own_activities() if residents else [],
            "areas_for": self._areas_for() if residents else {},
            "floors": self._floors(),
            "areas": areas,
            "edges": [edge for edge in self._engine.edges() if readable.issuperset(edge)],
            # A correction of the past changes nothing else here.
            "revision": f"{len(corrections)}/{corrections[-1].id}" if corrections else None,
        }

    def _resident(self, key: str) -> dict[str, Any]:
        estimate, present = self._engine.estimates[key], now()
        spells = legible(self._engine.timeline(key, present - DAY, present))
        *_, sensor = filter(None, resident_sensors(self._hass, key))
        return {
            "id": key,
            "index": list(self._config.home.residents).index(key),
            "name": self._config.resident_names[key],
            "device_id": sensor.device_id,
            "entity_id": sensor.entity_id,
            "area": estimate.shown_area,
            "activity": estimate.shown_activity,
            "own": estimate.shown_own,
            "likeliest_area": estimate.area,
            "map_area": self._map_area(key),
            "confidence": estimate.confidence,
            # A lone spell may have begun before the day that was looked at.
            "since": spells[-1].start if len(spells) > 1 else None,
            "may_correct": self._viewer.may_correct(key),
        }

    def _map_area(self, resident: str) -> str:
        return self._engine.estimates[resident].shown_area or self._tracked[resident]

    def _own_activities(self) -> list[dict[str, str]]:
        own = self._config.activity_appearances.items()
        return [{"id": key, "name": each.name, "icon": each.icon} for key, each in own]

    def _areas_for(self) -> dict[str, list[str]]:
        home = self._config.home
        return {key: self._engine.areas_for(home.resolve(key)[0]) for key in home.activity_keys}

    def _floors(self) -> list[dict[str, Any]]:
        """Return the floors from the top down. Those with no level follow, as they were made."""
        used = [
            floor
            for floor in fr.async_get(self._hass).async_list_floors()
            if floor.floor_id in self._config.floor_names
        ]
        used.sort(key=lambda floor: (floor.level is None, -(floor.level or 0)))
        return [{"id": floor.floor_id, "name": floor.name} for floor in used]

    def _area(self, key: str) -> dict[str, Any]:
        registered, household = ar.async_get(self._hass).async_get_area(key), self._engine.household
        people = household.people[key] if self._viewer.may_read(f"{key}_people") else None
        occupancy = self._viewer.may_read(f"{key}_occupancy", Platform.BINARY_SENSOR)
        known = sum(key in (self._tracked[r], self._map_area(r)) for r in self._viewer.residents)
        return {
            "id": key,
            "name": self._config.area_names[key],
            "icon": registered.icon if registered else None,
            "kind": self._config.home.areas[key],
            "floor": self._config.home.floors.get(key),
            "people": people,
            "unnamed": max((people or 0) - known, 0),
            "occupied": key in household.occupied if occupancy else None,
        }

    def _notices(self) -> list[str]:
        stranger = self._engine.household.unexplained_presence
        notices = (
            (self._status, self._status is not Status.READY, "status", Platform.SENSOR),
            ("guest_mode", self._engine.guest_mode, "guest_mode", Platform.SWITCH),
            ("unexplained_presence", stranger, "unexplained_presence", Platform.BINARY_SENSOR),
        )
        return [
            notice
            for notice, applies, key, platform in notices
            if applies and self._viewer.may_read(key, platform)
        ]
