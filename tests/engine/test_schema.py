"""Decoding saved data into typed values."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Annotated, NamedTuple, TypedDict

import pytest

from multiresident_engine.home import Role
from multiresident_engine.schema import SKIP_DAMAGED, Between, DamageError, Time, decode
from multiresident_engine.space.whereabouts import Array


class Edge(NamedTuple):
    time: Time
    on: bool


class Rates(TypedDict):
    hold: Annotated[float, Between(0)]


@dataclass
class Sensor:
    role: Role
    rates: Mapping[str, Rates]
    weights: Array
    name: str | None
    edges: Annotated[list[Edge], SKIP_DAMAGED] = field(default_factory=list)

    def __post_init__(self):
        if self.weights.ndim != 2:
            raise ValueError("not a matrix")


GOOD = {"role": "bed", "rates": {"day": {"hold": 5}}, "weights": [[1, 2.5]], "name": None}


def test_values_get_their_types_and_unknown_keys_are_ignored():
    sensor = decode(Sensor, GOOD | {"edges": [[3, True]], "colour": "red"})
    assert (sensor.role, sensor.rates, sensor.name) == (Role.BED, {"day": {"hold": 5.0}}, None)
    assert sensor.weights.tolist() == [[1, 2.5]]
    assert sensor.edges[0].time == 3


@pytest.mark.parametrize(
    ("key", "value"),
    [
        *(("role", role) for role in (None, "sofa", [])),
        *(("rates", {"day": {"hold": h}}) for h in (None, float("nan"), 10**400, -1, True, "5")),
        *(("rates", rates) for rates in ([], {"day": {}})),
        *(("weights", w) for w in ([[None]], [[float("inf")]], [[1], [1, 2]], [["1"]], 1, [1])),
        ("name", 5),
    ],
)
def test_what_is_not_of_its_type_is_refused(key, value):
    with pytest.raises(DamageError):
        decode(Sensor, GOOD | {key: value})


def test_a_refusal_says_where():
    with pytest.raises(DamageError, match="rates: day: hold: expected float"):
        decode(Sensor, GOOD | {"rates": {"day": {"hold": None}}})


def test_a_damaged_item_can_cost_only_itself():
    skipped = []
    sensor = decode(Sensor, GOOD | {"edges": [[1, None], [2, True], [-3, True], [4]]}, skipped)
    assert (sensor.edges, len(skipped)) == ([(2, True)], 3)


def test_a_damaged_field_can_cost_only_itself():
    skipped = []
    sensor = decode(Sensor, GOOD | {"edges": None}, skipped)
    assert (sensor.role, sensor.edges, len(skipped)) == (Role.BED, [], 1)
