"""The engine's description of the home, from the config entry and the registries.

The engine files what it learns under keys that a rename leaves alone: an entity's registry id, an
area's id and a resident's subentry id.
"""

from collections.abc import Container, Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import chain, count, filterfalse

from homeassistant.config_entries import ConfigEntry
from homeassistant.const import STATE_UNKNOWN
from homeassistant.core import HomeAssistant
from homeassistant.helpers import area_registry as ar
from homeassistant.helpers import entity_registry as er
from homeassistant.helpers import floor_registry as fr
from homeassistant.util import slugify

from ..const import (
    CONF_ABOVE,
    CONF_AREAS,
    CONF_INVERTED,
    CONF_KINDS,
    CONF_LABEL,
    CONF_NEIGHBOURS,
    CONF_NEVER_ALONE,
    CONF_PERSON,
    CONF_PETS,
    CONF_REFINES,
    CONF_RISE,
    CONF_ROLE,
    CONF_SENSORS,
    CONF_SIGN,
    CONF_SIGNS,
    CONF_TRACKER,
    CONF_UNIT,
    CONF_VACUUMS,
    Settings,
)
from ..discovery.guess import guess_kind
from ..engine.evidence.kinds import kind_of
from ..engine.home import MAX_AREAS, REFINABLE, Activity, Home, Kind, Resident, Role, Sensor
from .activities import Appearance, appearances_of, build_activity, own_settings, spellings_of
from .keys import area_of, entity_id_of
from .signs import SignBuilder


@dataclass(frozen=True, kw_only=True)
class HomeConfig:
    """A home, and what Home Assistant calls its parts."""

    home: Home
    resident_names: Mapping[str, str]
    area_names: Mapping[str, str]
    floor_names: Mapping[str, str]
    entity_ids: Mapping[str, str]
    """By key: every entity that the engine hears of, and the label entities."""
    labels: Mapping[str, str]
    """By resident: the key of an entity that says what they are really doing."""
    area_spellings: Mapping[str, str]
    """The area that each slug of an id, a name or an alias stands for."""
    activity_appearances: Mapping[str, Appearance]
    """Those of the own activities."""
    activity_spellings: Mapping[str, str]
    """The activity that each slug of a key or a name stands for."""
    lost_signs: tuple[str, ...]
    """The own activities whose sign names an entity or an area that is gone."""
    lost_resident_signs: Mapping[str, tuple[Settings, ...]]
    """By resident, if they have any: the stored signs whose entity, area or activity is gone."""
    units: Mapping[str, str]
    """By key: the unit in which a meter's level is meant, where that is on record."""
    missing: tuple[str, ...]
    """The keys of the chosen sensors that have since been deleted or disabled."""
    unplaced: Mapping[str, str]
    """By key: the entity id of each chosen sensor that is in no area."""

    @cached_property
    def keys(self) -> Mapping[str, str]:
        """The key of each entity id."""
        return {entity_id: key for key, entity_id in self.entity_ids.items()}

    @cached_property
    def _trackers(self) -> frozenset[str | None]:
        return frozenset(resident.tracker for resident in self.home.residents.values())

    def place_name(self, place: str | None) -> str | None:
        """Return an area's name, and `AWAY` or None as they are."""
        return place and self.area_names.get(place, place)

    def spell(self, key: str, state: str) -> str:
        """Return a room tracker's state as the key of an area, and any other as it is."""
        return _spelt(key, state, self._trackers, self.area_spellings)

    def labelled(self, state: str) -> tuple[Activity, str | None] | None:
        """Return the built-in and any own activity that a label entity's state names."""
        key = self.activity_spellings.get(slugify(state))
        return self.home.resolve(key) if key else None


def _spelt(key: str, state: str, trackers: Container[object], areas: Mapping[str, str]) -> str:
    return areas.get(slugify(state), STATE_UNKNOWN) if key in trackers else state


def distinct(names: Iterable[str], separator: str = " ") -> list[str]:
    """Return names with a number after each that would otherwise be a repeat."""
    taken: list[str] = []
    for name in names:
        numbered = chain([name], (f"{name}{separator}{number}" for number in count(2)))
        taken.append(next(each for each in numbered if each not in taken))
    return taken


def areas_in_use(hass: HomeAssistant, options: Settings) -> dict[str, ar.AreaEntry]:
    """Return, by id, the areas that have a sensor or have been given a neighbour."""
    areas = [area_of(hass, key) for key in options[CONF_SENSORS]]
    areas += map(ar.async_get(hass).async_get_area, chain(*options.get(CONF_NEIGHBOURS, ())))
    return {area.id: area for area in areas if area}


def areas_of_home(hass: HomeAssistant, options: Settings) -> dict[str, ar.AreaEntry]:
    """Return, by id, the areas in use and, as far as there is room, those that once were.

    People go on using a room whose only sensor is gone, and what was learned of it still holds.
    """
    areas = areas_in_use(hass, options)
    for key in options.get(CONF_KINDS, ()):
        if len(areas) < MAX_AREAS and (area := ar.async_get(hass).async_get_area(key)):
            areas[key] = area
    return areas


def config_of(hass: HomeAssistant, entry: ConfigEntry) -> HomeConfig:
    """Describe the home of a config entry, or raise `HomeError`."""
    residents = {key: (sub.title, sub.data) for key, sub in entry.subentries.items()}
    return build_config(hass, entry.options, residents)


def build_config(
    hass: HomeAssistant, options: Settings, residents: Mapping[str, tuple[str, Settings]]
) -> HomeConfig:
    """Describe the home, given each resident's name and clues, without what no longer exists.

    Raises `HomeError` if what is left is not a home.
    """
    chosen: Mapping[str, Settings] = options[CONF_SENSORS]
    present = {key: entity_id for key in chosen if (entity_id := entity_id_of(hass, key))}
    # A disabled sensor stays in the home, as one that is down, or all that was learned of it and
    # its area would go when someone turns an integration off and on again.
    resolve = partial(er.async_resolve_entity_id, er.async_get(hass))
    sensors = {
        key: _sensor(area.id, s) for key, s in chosen.items() if (area := area_of(hass, key))
    }
    areas = areas_of_home(hass, options)
    kinds = {key: Kind(kind) for key, kind in options[CONF_KINDS].items() if key in areas}
    kinds |= {key: guess_kind(area) for key, area in areas.items() if key not in kinds}

    def existing(key: str | None) -> str | None:
        return key if key and entity_id_of(hass, key) else None

    # Later spellings win: a renamed area keeps an id that may now be another area's name.
    area_spellings = (
        {key: key for key in areas}
        | {slugify(alias): key for key, area in areas.items() for alias in area.aliases}
        | {slugify(area.name): key for key, area in areas.items()}
    )
    trackers = {clues.get(CONF_TRACKER) for _, clues in residents.values()}
    own = own_settings(options)
    signs = SignBuilder(
        hass=hass,
        areas=areas,
        activities={str(each): each for each in REFINABLE}
        | {key: Activity(each[CONF_REFINES]) for key, each in own.items()},
        rewritten={clues.get(CONF_PERSON) for _, clues in residents.values()}
        | {key for key, sensor in sensors.items() if kind_of(sensor).switchable},
        spell=partial(_spelt, trackers=trackers, areas=area_spellings),
    )
    home = Home(
        time_zone=hass.config.time_zone,
        residents={
            resident: Resident(
                areas=tuple(key for key in clues.get(CONF_AREAS, ()) if key in areas),
                sensors=tuple(key for key in clues.get(CONF_SENSORS, ()) if key in sensors),
                person=existing(clues.get(CONF_PERSON)),
                tracker=existing(clues.get(CONF_TRACKER)),
                never_alone=clues.get(CONF_NEVER_ALONE, False),
                signs=tuple(dict.fromkeys(chain(*map(signs.build, clues.get(CONF_SIGNS, ()))))),
            )
            for resident, (_, clues) in residents.items()
        },
        areas=kinds,
        sensors=sensors,
        neighbours=tuple(
            (a, b) for a, b in options.get(CONF_NEIGHBOURS, ()) if a in areas and b in areas
        ),
        floors={key: area.floor_id for key, area in areas.items() if area.floor_id},
        pets=options.get(CONF_PETS, False),
        vacuums=tuple(filter(existing, options.get(CONF_VACUUMS, ()))),
        activities={key: build_activity(each, signs) for key, each in own.items()},
    )
    labels = {
        resident: label
        for resident, (_, clues) in residents.items()
        if (label := existing(clues.get(CONF_LABEL)))
    }
    heard = {*home.clues, *sensors, *(sign.entity for sign in home.signs), *labels.values()}
    return HomeConfig(
        home=home,
        resident_names={resident: name for resident, (name, _) in residents.items()},
        area_names={key: areas[key].name for key in kinds},
        floor_names={key: _floor_name(hass, key) for key in home.floors.values()},
        entity_ids={key: entity_id for key in sorted(heard) if (entity_id := resolve(key))},
        labels=labels,
        area_spellings=area_spellings,
        activity_appearances=appearances_of(options),
        activity_spellings=spellings_of(options),
        lost_signs=tuple(k for k in own if CONF_SIGN in own[k] and not home.activities[k].signs),
        lost_resident_signs={
            resident: lost
            for resident, (_, clues) in residents.items()
            if (lost := tuple(filterfalse(signs.build, clues.get(CONF_SIGNS, ()))))
        },
        units={
            key: unit
            for key, sensor in sensors.items()
            if sensor.above is not None and (unit := chosen[key].get(CONF_UNIT))
        },
        missing=tuple(key for key in chosen if key not in present),
        unplaced={key: entity_id for key, entity_id in present.items() if key not in sensors},
    )


def _floor_name(hass: HomeAssistant, key: str) -> str:
    floor = fr.async_get(hass).async_get_floor(key)
    return floor.name if floor else key


def _sensor(area: str, settings: Settings) -> Sensor:
    return Sensor(
        area=area,
        role=Role(settings[CONF_ROLE]),
        above=settings.get(CONF_ABOVE),
        rise=settings.get(CONF_RISE),
        inverted=settings.get(CONF_INVERTED, False),
    )
