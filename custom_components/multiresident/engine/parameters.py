"""The tracker's parameters: those that `multiresident fit` wrote, and those no data can fit.

Rates are natural logarithms of events a second, chances are logits, and factors are logarithms.
Tables are by kind of place (`PLACE_KINDS`), by `Level`, by `TRAITS` and by the four `harmonics` of
the time of day, and never by home.
"""

import json
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from .space.whereabouts import Array

SHIPPED = Path(__file__).with_name("parameters.json")

_MINUTE, _HOUR, _DAY = 60, 3600, 86400


class MovementParameters(NamedTuple):
    """How a person moves between levels and places."""

    change: Array
    """(kinds, levels, levels): the rate from one level to another in the same place."""
    leave: Array
    """(kinds, levels): the rate of setting off for another place."""
    change_by_shape: Array
    """(shapes, levels, levels): a factor on `change`, by how an area lies among the others."""
    leave_by_shape: Array
    """(shapes, levels)"""
    appeal_by_shape: Array
    """(shapes,)"""
    leave_by_hour: Array
    """(kinds, harmonics): a factor on setting off again from an errand or a task."""
    sit_by_hour: Array
    """(kinds, harmonics): a factor on becoming still, or on going out only briefly."""
    settle_by_hour: Array
    """(kinds, harmonics): a factor on becoming dormant, or on staying out for long."""
    rouse_by_hour: Array
    """(kinds, harmonics): a factor on ceasing to be so."""
    appeal: Array
    """(kinds,): how readily a place is chosen among those that a walker can reach."""
    appeal_by_hour: Array
    """(kinds, harmonics)"""
    appeal_by_claim: Array
    """(2, claims): a factor on appeal by `Claim`, for other areas and for bedrooms."""
    intrusion: Array
    """(2, levels): the rate at which staying in another's area, or bedroom, grows less likely."""
    turn_back: Array
    """(kinds,): the appeal of staying after all."""
    skip: Array
    """(): a factor on reaching a place two doorways on, against one next door."""
    leap: Array
    """(): the same for any place at all, since the map may be wrong."""
    unmapped: Array
    """(): the same from and to an area of which no doorway is known."""
    traffic: Array
    """(): the power on how much more often than usual a doorway has been seen in use."""
    closed_door: Array
    """(): the chance of getting past a door that reads closed."""
    leave_together: Array
    """(levels,): the rate of going out, from beside an outside door, while one is in use."""
    arrive_together: Array
    """(levels,): the rate of coming in then."""


class SensorParameters(NamedTuple):
    """How one kind of sensor responds to people, or all kinds along a further first axis."""

    rise: Array
    """(levels,): the rate at which someone in its place turns it on."""
    keep: Array
    """(levels,): the logarithm of how many times they renew it between two checks."""
    rise_by_place: Array
    """(kinds, levels): a factor on `rise`."""
    keep_by_place: Array
    """(kinds, levels): a factor on `keep`."""
    rise_by_trait: Array
    """(traits, levels): a factor on `rise` for each unit by which a trait is unusual."""
    keep_by_trait: Array
    """(traits, levels): the same on `keep`."""
    usual: Array
    """(kinds, traits): the value of each trait that makes no difference."""
    rise_nearby: Array
    """(levels,): `rise` for someone next door."""
    keep_nearby: Array
    """(levels,): `keep` for someone next door, who may have only just left."""
    echo: Array
    """(): the rate at which it rises for a movement that has just set off a sensor elsewhere."""
    at_once: Array
    """(): the chance that a person's rise comes at such a moment, too soon to have walked in."""
    nearby_by_trait: Array
    """(traits,): a factor on `rise_nearby`, `keep_nearby`, `echo` and `mistimed`."""
    borrowed: Array
    """(2,): factors on `rise` and `keep` for someone who is not the sensor's owner."""
    ghost: Array
    """(): the rate at which it turns on with nobody there."""
    linger: Array
    """(): the chance that it passes a check with nobody there."""
    mistimed: Array
    """(): the rate of last movements that are nobody's, as when its hold was not what it seemed."""
    linger_by_trait: Array
    """(traits,)"""


class PhoneParameters(NamedTuple):
    """How a phone that is with its owner, and reporting, follows them."""

    flip: Array
    """(2, 2, levels): the rate of changing, by whether it says away and whether they are away."""


class Calibration(NamedTuple):
    """From the filter's probability of an area to how often that area is right."""

    slope: Array
    """(3,): the slope between the two logits, as a weight on each of a home's `terms`."""
    offset: Array
    """(3,): the offset, likewise."""


class Assumptions(NamedTuple):
    """What the training data is silent on. Rates here are plain events a second."""

    ghosting_rate: float = 1 / (8 * _MINUTE)
    """How often a ghosting sensor fires: more often than a reader or a sleeper moves."""
    ghosts_apart: float = 6 * _MINUTE
    """Seconds after a pulse until it fires at that rate again. Anything busier is somebody."""
    ghosting_end: float = 1 / (18 * _MINUTE)
    """Sooner than real ghosting ends, so that it does not explain a fidget better than a person."""
    sticks_unprompted: float = 1 / (30 * _DAY)
    """A sensor that can stick comes on by itself and stays on, as a radar does on a fan."""
    weighed_down: float = 1 / (6 * _HOUR)
    """Someone in the room puts a bag on a seat, or lies across another's side of the bed."""
    sticks_on_echo: float = 0.02
    """The chance that a radar comes on with another place's and stays on, as zones overlap."""
    sticks_beside: float = 0.02
    """The chance of that at each check while the radar next door is on."""
    rises_beside: float = 1 / (20 * _MINUTE)
    """How often a radar comes on for someone under the one next door."""
    lingers_again: float = 0.2
    """A factor on a radar's chance of passing a check with nobody there, once it has done so."""
    sticks_while_new: float = 0.002
    """The chance at each check that a PIR whose hold is in doubt has a far longer one."""
    unsticks: float = 0.005
    """The chance at each check that a stuck sensor works again, so that it lasts for hours."""
    vacuum_rate: float = 0.05
    """How often a robot vacuum fires a sensor that sees movement: it could be in any room."""
    vacuum_linger: float = 0.8

    lies_unseen: float = 1 / (36 * _HOUR)
    """Someone who is still lies down out of view, in any kind of room, as after a fall. Without it,
    an hour's silence in a kitchen is best explained by a walk out that every sensor missed."""

    phone_strays: float = 1 / (3 * _DAY)
    """It changes state by itself: a flat battery, lost Wi-Fi, or a zone on the same plot."""
    phone_parts: float = 1 / (10 * _DAY)
    """A phone is left behind or stops reporting, with no change of state."""
    phone_astray: float = 0.1
    """The chance that it is so when first heard from, in which case it may say either."""
    phone_stays_in_zone: float = 1 / (2 * _MINUTE)
    """It goes astray, when its owner has come home straight from entering a named zone."""
    phone_rejoins: float = 1 / (12 * _HOUR)
    """It is with its owner again, with no change of state, which it can be only where it says."""
    phone_recovers: float = 1 / (8 * _HOUR)
    """It changes state from wrong to right."""
    tracker_misleads: float = 0.05
    """The chance that a room tracker names a wrong area, as those on Bluetooth do near walls."""
    lost: float = 0.02
    """The chance that someone is not where the filter can have them, when a user or a room tracker
    says where they are."""

    visits: float = 1 / (1.5 * _DAY)
    """How often someone who does not live here comes in."""
    visits_of_guests: float = 1 / (4 * _HOUR)
    """The same in guest mode."""
    visitor_leaves: float = 1 / (5 * _HOUR)
    """A visitor who is awake goes unnoticed, as when a resident sees them out."""
    guest_leaves: float = 1 / (6 * _HOUR)
    """The same in guest mode."""
    sleeper_leaves: float = 1 / (8 * _HOUR)
    """The same for one who seems to be asleep."""
    stirs: float = 1 / _DAY
    """How often something moves in an empty home with no door opening: a pet nobody mentioned."""
    welcome: float = 0.05
    """How often a visitor enters a resident's own area, against its owner: a carer, a cleaner."""
    visitor_intrudes: float = 0.15
    """How much staying there counts against them, beside a resident: they do not sleep there."""
    visitor_alone: float = 1 / (5 * _MINUTE)
    """The rate at which being in with every resident out grows less likely, unless guests are
    expected or the phones say that everyone is out."""
    pet_seen: float = 0.5
    """A pet's share of a person's detections: sensors are aimed above it."""
    pet_restless: float = 2
    """How many times sooner than a person in the living room it stirs from a doze."""
    pet_tires: float = 20
    """How many times sooner it has had enough of moving about one room: in minutes, not an hour."""
    pet_at_rest: float = 0.03
    """A further share while it lies still: curled up, it is too small for a radar to hold."""
    pet_on_furniture: float = 0.05
    """Its share at beds and seats, most of which need a person's weight."""
    carried: float = 1 / (3 * _MINUTE)
    """Someone who is never home alone, and is awake, joins another resident."""


class Parameters(NamedTuple):
    """Everything that the tracker's model of the world is made from."""

    movement: MovementParameters
    sensors: Mapping[str, SensorParameters]
    """By the name of the kind of evidence."""
    phone: PhoneParameters
    calibration: Calibration
    assumed: Assumptions = Assumptions()


def parse_parameters(text: str) -> Parameters:
    """Return the parameters in a file that `multiresident fit` wrote."""
    fitted = json.loads(text)
    return Parameters(
        MovementParameters(**_arrays(fitted["movement"])),
        {name: SensorParameters(**_arrays(own)) for name, own in fitted["sensors"].items()},
        PhoneParameters(**_arrays(fitted["phone"])),
        Calibration(**_arrays(fitted["calibration"])),
    )


@cache
def shipped_parameters() -> Parameters:
    """Return the parameters that come with the integration. The first call blocks."""
    return parse_parameters(SHIPPED.read_text(encoding="utf-8"))


def _arrays(tables: Mapping[str, Any]) -> dict[str, Array]:
    return {name: np.array(values, float) for name, values in tables.items()}
