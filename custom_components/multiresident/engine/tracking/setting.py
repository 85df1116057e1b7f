"""A home, and what has been learned of it, as the arrays that the model takes.

The people are the residents, then one visitor, then a pet if the home has any.
"""

import numpy as np

from ..evidence.detectors import Detector
from ..evidence.kinds import KINDS, kind_of
from ..evidence.likelihood import Coverage
from ..home import Home, Kind
from ..learning.statistics import Traits
from ..parameters import Assumptions
from ..space.graph import AreaGraph
from ..space.states import LEVELS, OUTSIDE, PLACE_KINDS, Claim, Level, place_kinds
from .movement import Floor, People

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
    entered = np.log(crossings.sum(axis=1) + 4 * USUAL_CROSSINGS)
    shapes = np.column_stack([shapes, (entered - entered[:-1].mean()) * (crossings.any(axis=1))])
    shapes[-1] = 0
    return Floor(doorways, traffic, shapes)


def people_of(
    home: Home,
    assumed: Assumptions,
    usual_return: float,
    *,
    guests: bool = False,
    unattended: bool = False,
) -> People:
    """Return everyone who is tracked, with no habits and at no time of day.

    A home is `unattended` while every resident's phone is away.
    """
    visitor, count, pets = len(home.residents), head_count(home), _pets(home, unattended)
    kinds = np.tile(place_kinds(home), (count, 1))
    # A pet dozes anywhere, as people do in the living room.
    kinds[pets, kinds[0] != OUTSIDE] = PLACE_KINDS.index(Kind.LIVING)
    own = np.zeros(kinds.shape, bool)
    own[:visitor] = [[place in r.areas for place in home.places] for r in home.residents.values()]
    private = own.any(axis=0)
    claims = np.select([own, private], [Claim.OWN, Claim.ANOTHERS], Claim.NOBODYS)
    intruding = (claims == Claim.ANOTHERS) * 1.0
    intruding[visitor] *= assumed.visitor_intrudes * (not unattended)
    intruding[pets] = 0
    welcome, pull, restless = np.ones((3, *kinds.shape))
    # If keeping out of these rooms made the others likelier, a visitor would explain the movements
    # there better than any resident does, and would in the end take a resident's place.
    claims[visitor, private], welcome[visitor, private] = Claim.OWN, assumed.welcome
    claims[pets] = Claim.NOBODYS
    if unattended:
        welcome[visitor] = 1
    restless[pets, :-1] = assumed.pet_restless
    restless[visitor, -1] = (assumed.visits_of_guests if guests else assumed.visits) / usual_return
    pull[visitor + 1 :, -1] = 0
    appearing, vanishing = np.zeros(count), np.zeros((count, LEVELS))
    appearing[pets] = assumed.stirs
    vanishing[visitor] = assumed.sleeper_leaves
    vanishing[visitor, : Level.DORMANT] = assumed.guest_leaves if guests else assumed.visitor_leaves
    tiring = np.ones(count)
    tiring[pets] = assumed.pet_tires
    harmonics = np.zeros((count, 4))
    return People(
        kinds, claims, welcome, intruding, pull, harmonics, restless, tiring, appearing, vanishing
    )


def coverage_of(
    home: Home,
    detectors: tuple[Detector, ...],
    floor: Floor,
    traits: Traits,
    assumed: Assumptions,
    *,
    unattended: bool = False,
) -> Coverage:
    """Return where and whom a home's detectors notice."""
    visitor, places = len(home.residents), [detector.place for detector in detectors]
    nearby = floor.doorways[places]
    nearby[:, -1] = 0
    pets, shape = _pets(home, unattended), (head_count(home), len(places))
    borrowed, noticed = np.zeros(shape), np.ones((*shape, LEVELS))
    for index, detector in enumerate(detectors):
        if detector.owners:
            borrowed[:, index] = 1
            borrowed[:visitor, index] = [key not in detector.owners for key in home.residents]
        kind = detector.kind
        noticed[pets, index] = (
            kind.sees * assumed.pet_seen + kind.bears_weight * assumed.pet_on_furniture
        )
    noticed[pets, :, Level.STILL :] *= assumed.pet_at_rest
    return Coverage(
        kinds=np.array([KINDS.index(detector.kind) for detector in detectors]),
        place_kinds=np.array(place_kinds(home))[places],
        inside=np.eye(len(home.places))[places],
        nearby=nearby,
        traits=traits.values,
        certainty=traits.certainty,
        borrowed=borrowed,
        noticed=noticed,
    )


def head_count(home: Home) -> int:
    """Return how many are tracked."""
    return len(home.residents) + 1 + home.pets


def _pets(home: Home, unattended: bool) -> slice:
    """Return the rows of those who move as pets do.

    In an unattended home that is said to have none, whatever stirs may be one all the same.
    """
    return slice(len(home.residents) + (home.pets or not unattended), None)


def ways_out(home: Home) -> list[int]:
    """Return the areas with an outside door: by their sensors, else the halls, else the rest."""
    doors = {sensor.area for sensor in home.sensors.values() if kind_of(sensor).outside}
    halls = {key for key, kind in home.areas.items() if kind is Kind.HALL}
    shared = {key for key, kind in home.areas.items() if kind not in (Kind.BEDROOM, Kind.BATHROOM)}
    return [i for i, key in enumerate(home.areas) if key in (doors or halls or shared or {key})]
