"""A home, and what has been learned of it, as the arrays that the model takes.

The people are the residents, then one visitor, then a pet if the home has any.
"""

import numpy as np

from ..evidence.detectors import Detector
from ..evidence.kinds import KINDS
from ..evidence.likelihood import Coverage
from ..home import Home, Kind, Role
from ..learning.graph import AreaGraph
from ..learning.statistics import Traits
from ..parameters import Assumptions
from .movement import Floor, People
from .states import LEVELS, OUTSIDE, PLACE_KINDS, Claim, Level, place_kinds

USUAL_CROSSINGS = 10.0  # added to each doorway's count, so that the first few say little


def floor_of(home: Home, graph: AreaGraph) -> Floor:
    """Return the ways between a home's places."""
    count, index = len(home.places), {place: n for n, place in enumerate(home.places)}
    doorways, crossings = np.zeros((2, count, count))
    for pair in graph.doorways:
        a, b = map(index.__getitem__, pair)
        doorways[a, b] = doorways[b, a] = 1
        crossings[a, b] = crossings[b, a] = graph.crossings.get(pair, 0)
    traffic = np.log(crossings + USUAL_CROSSINGS) * doorways
    usual = traffic.sum(axis=1, keepdims=True) / np.maximum(doorways.sum(axis=1, keepdims=True), 1)
    traffic = (traffic - usual) * doorways
    doorways[-1, ways_out(home)] = doorways[ways_out(home), -1] = 1
    ways = doorways.sum(axis=1)
    # An area of which no doorway is known may be either.
    shapes = np.column_stack([ways > 1, doorways @ (ways == 1) > 0]) + (ways == 0)[:, None] / 2
    shapes[-1] = 0
    return Floor(doorways, traffic, shapes, np.ones(count))


def people_of(
    home: Home,
    assumed: Assumptions,
    usual_return: float,
    *,
    guests: bool = False,
    unattended: bool = False,
) -> People:
    """Return everyone who is tracked, with no habits and at no time of day.

    Whoever is in an `unattended` home, a cleaner or a cat, has no reason to keep out of any room.
    """
    visitor, count = len(home.residents), head_count(home)
    kinds = np.tile(place_kinds(home), (count, 1))
    # A pet dozes anywhere, as people do in the living room.
    kinds[visitor + 1 :, kinds[0] != OUTSIDE] = PLACE_KINDS.index(Kind.LIVING)
    own = np.zeros(kinds.shape, bool)
    own[:visitor] = [[place in r.areas for place in home.places] for r in home.residents.values()]
    claims = np.select([own, own.any(axis=0)], [Claim.OWN, Claim.ANOTHERS], Claim.NOBODYS)
    discretion = np.array([*[1] * visitor, assumed.visitor_discretion * (not unattended), 0])[
        :count
    ]

    restless, outgoing, vanishing = np.ones(kinds.shape), np.ones(count), np.zeros((count, LEVELS))
    restless[visitor + 1 :, :-1] = assumed.pet_restless
    restless[visitor, -1] = (assumed.visits_of_guests if guests else assumed.visits) / usual_return
    outgoing[visitor + 1 :] = 0
    vanishing[visitor] = assumed.sleeper_leaves
    vanishing[visitor, : Level.DORMANT] = assumed.guest_leaves if guests else assumed.visitor_leaves
    habits, harmonics = np.zeros(kinds.shape), np.zeros((count, 4))
    return People(kinds, claims, discretion, habits, harmonics, restless, outgoing, vanishing)


def coverage_of(
    home: Home, detectors: tuple[Detector, ...], floor: Floor, traits: Traits, assumed: Assumptions
) -> Coverage:
    """Return where and whom a home's detectors notice."""
    visitor, places = len(home.residents), [detector.place for detector in detectors]
    nearby = floor.doorways[places]
    nearby[:, -1] = 0
    borrowed, noticed = (
        np.zeros((head_count(home), len(places))),
        np.ones((visitor + 2, len(places))),
    )
    for index, detector in enumerate(detectors):
        if detector.owners:
            borrowed[:, index] = 1
            borrowed[:visitor, index] = [key not in detector.owners for key in home.residents]
        kind = detector.kind
        noticed[-1, index] = (
            kind.sees * assumed.pet_seen + kind.bears_weight * assumed.pet_on_furniture
        )
    return Coverage(
        kinds=np.array([KINDS.index(detector.kind) for detector in detectors]),
        place_kinds=np.array(place_kinds(home))[places],
        inside=np.eye(len(home.places))[places],
        nearby=nearby,
        traits=traits.values,
        certainty=traits.certainty,
        borrowed=borrowed,
        noticed=noticed[: head_count(home)],
    )


def head_count(home: Home) -> int:
    """Return how many are tracked."""
    return len(home.residents) + 1 + home.pets


def ways_out(home: Home) -> list[int]:
    """Return the areas with an outside door: by their sensors, else the halls, else the rest."""
    doors = {home.sensors[key].area for key in home.fitted(Role.EXIT)}
    halls = {key for key, kind in home.areas.items() if kind is Kind.HALL}
    shared = {key for key, kind in home.areas.items() if kind not in (Kind.BEDROOM, Kind.BATHROOM)}
    return [i for i, key in enumerate(home.areas) if key in (doors or halls or shared or {key})]
