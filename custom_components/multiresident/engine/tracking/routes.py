"""Where someone who is walking goes next."""

import numpy as np

from ..graph import SensorGraph
from ..home import Home, Kind
from ..whereabouts import Array
from .states import States

CROSS_ROOM = 5.0  # mean seconds of walking until leaving a room
CROSS_HALL = 4.0  # the same for a hall
CROSS_SPOT = 2.0  # the same for one sensor's part of a room, until its walks have been timed
SHARP = 2.0  # power of the counts, since those of a sensor two steps on are also above chance

# Pseudo-counts of walks, which observed ones soon outweigh.
KNOWN_WAY = 10.0  # between neighbours
UNKNOWN_WAY = 2.0  # from an area with no known neighbour
NO_WAY = 0.4  # between any two areas, so that a missing edge can still be crossed
NEXT_SPOT = 3.0  # from one spot to all the others of its area
NEXT_AREA = 1.0  # from one spot to all the neighbouring areas


def routes(home: Home, states: States, graph: SensorGraph) -> Array:
    """Return (spots, spots): moves per second of someone walking."""
    traffic = np.zeros((len(states.spots),) * 2)
    seconds = np.zeros(len(states.spots))
    for (first, second), count in graph.traffic.items():
        if first in states.spot_of and second in states.spot_of:
            source, target = states.spot_of[first], states.spot_of[second]
            if source != target:
                traffic[source, target] += count
                seconds[source] += count * graph.walks[first, second]

    area = states.spot_area
    traffic = shares(traffic**SHARP) * traffic.sum(axis=1, keepdims=True)
    member = np.eye(len(home.areas))[area]
    # Whoever enters an area does so at the spots where walks from their own area have ended.
    doorways = (member.T @ traffic)[area] + (NEXT_AREA / member.sum(axis=0))[area]
    outward = _ways(home, graph)[np.ix_(area, area)] * doorways / (doorways @ member)[:, area]
    inward = shares(member @ member.T - np.eye(len(area)))
    onward = shares(traffic + NEXT_SPOT * inward + NEXT_AREA * outward)
    pace = (traffic.sum(axis=1) + NEXT_SPOT) / (seconds + NEXT_SPOT * CROSS_SPOT)

    kinds = list(home.areas.values())
    crossing = np.array([CROSS_HALL if kinds[a] is Kind.HALL else CROSS_ROOM for a in area])
    whole = np.array([[spot.whole] for spot in states.spots])
    return np.where(whole, outward / crossing[:, None], onward * pace[:, None])


def _ways(home: Home, graph: SensorGraph) -> Array:
    """Return (areas, areas): the chance of each next area."""
    pairs = [[frozenset((a, b)) for b in home.areas] for a in home.areas]
    known = np.array([[pair in graph.areas for pair in row] for row in pairs])
    crossed = np.array([[graph.crossings.get(pair, 0.0) for pair in row] for row in pairs])
    alone = known.sum(axis=1) == 0
    ways = NO_WAY + KNOWN_WAY * known + UNKNOWN_WAY * (alone[:, None] | alone) + np.sqrt(crossed)
    np.fill_diagonal(ways, 0)
    return shares(ways)


def shares(counts: Array) -> Array:
    """Return each row divided by its sum, unless it is empty."""
    rows: Array = counts / np.maximum(counts.sum(axis=1, keepdims=True), 1e-9)
    return rows
