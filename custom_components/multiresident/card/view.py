"""The home as one user may see it. Each fact needs the right to read the entity that shows it."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime, time, timedelta
from typing import Any

from homeassistant.auth.models import User
from homeassistant.auth.permissions.const import POLICY_CONTROL, POLICY_READ
from homeassistant.const import Platform
from homeassistant.helpers import area_registry as ar
from homeassistant.helpers import entity_registry as er

from ..const import DOMAIN, now
from ..coordinator import Coordinator
from ..engine.estimates import Spell, Status
from ..engine.home import DAY, MINUTE, SECOND

DAYS_SHOWN = 7
"""Today and the six days before it, which the engine's timeline holds whole."""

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
    """What the card shows one user."""

    def __init__(self, coordinator: Coordinator, user: User) -> None:
        self._areas = ar.async_get(coordinator.hass)
        self._entities = er.async_get(coordinator.hass)
        self._entry_id = coordinator.entry.entry_id
        self._status = coordinator.status
        self._engine = coordinator.engine
        self._layout = coordinator.layout
        self._user = user

    def home(self) -> dict[str, Any]:
        """Return who is where now, the own activities, the areas, and the ways between them."""
        areas = [self._area(area) for area in self._layout.home.areas]
        readable = {area["id"] for area in areas if area["people"] is not None}
        return {
            "notices": self._notices(),
            "residents": [self._resident(key, sensor) for key, sensor in self._residents().items()],
            "activities": self._own_activities() if self._residents() else [],
            "areas": areas,
            "edges": [edge for edge in self._engine.edges() if readable.issuperset(edge)],
        }

    def day(self, days_ago: int) -> dict[str, Any]:
        """Return a local day's bounds, its six-hourly ticks and each resident's spells."""
        home, present = self._layout.home, now()
        date = home.local(present).date() - timedelta(days=days_ago)
        midnight = datetime.combine(date, time(), home.zone)
        # Adding to an aware datetime follows the wall clock, through daylight-saving nights too.
        *ticks, end = (
            int((midnight + timedelta(hours=hours)).timestamp()) * SECOND
            for hours in range(0, 25, 6)
        )
        return {
            "days_ago": days_ago,
            "has_earlier": days_ago < DAYS_SHOWN - 1,
            "start": ticks[0],
            "end": end,
            "ticks": ticks,
            "spells": {
                key: legible(self._engine.timeline(key, ticks[0], min(end, present)))
                for key in self._residents()
            },
        }

    def _residents(self) -> dict[str, er.RegistryEntry]:
        """Return the activity sensor of each resident whom the user may see."""
        return {
            key: sensor
            for key in self._layout.home.residents
            if (sensor := self._entity(f"{key}_activity")) and self._entity(f"{key}_area")
        }

    def _resident(self, key: str, sensor: er.RegistryEntry) -> dict[str, Any]:
        estimate, present = self._engine.estimates[key], now()
        spells = legible(self._engine.timeline(key, present - DAY, present))
        return {
            "id": key,
            "index": list(self._layout.home.residents).index(key),
            "name": self._layout.resident_names[key],
            "device_id": sensor.device_id,
            "entity_id": sensor.entity_id,
            "area": estimate.shown_area,
            "activity": estimate.shown_activity,
            "own": estimate.shown_own,
            "likeliest_area": estimate.area,
            "confidence": estimate.confidence,
            # A lone spell may have begun before the day that was looked at.
            "since": spells[-1].start if len(spells) > 1 else None,
            "may_correct": all(
                self._entity(f"{key}_{name}", policy=POLICY_CONTROL)
                for name in ("activity", "area")
            ),
        }

    def _own_activities(self) -> list[dict[str, str]]:
        looks = self._layout.activity_looks.items()
        return [{"id": key, "name": look.name, "icon": look.icon} for key, look in looks]

    def _area(self, key: str) -> dict[str, Any]:
        registered = self._areas.async_get_area(key)
        readable = self._entity(f"{self._entry_id}_{key}_people")
        occupancy = self._entity(f"{self._entry_id}_{key}_occupancy", Platform.BINARY_SENSOR)
        return {
            "id": key,
            "name": self._layout.area_names[key],
            "icon": registered.icon if registered else None,
            "kind": self._layout.home.areas[key],
            "people": self._engine.household.people[key] if readable else None,
            "occupied": key in self._engine.household.occupied if occupancy else None,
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
            for notice, applies, name, platform in notices
            if applies and self._entity(f"{self._entry_id}_{name}", platform)
        ]

    def _entity(
        self, unique_id: str, platform: Platform = Platform.SENSOR, policy: str = POLICY_READ
    ) -> er.RegistryEntry | None:
        """Return one of our entities, if the user has that right to it."""
        entity_id = self._entities.async_get_entity_id(platform, DOMAIN, unique_id)
        if entity_id and self._user.permissions.check_entity(entity_id, policy):
            return self._entities.async_get(entity_id)
        return None
