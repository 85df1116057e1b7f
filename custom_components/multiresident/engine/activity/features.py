"""One resident's view of the home, which is all that the model sees.

Users' model files ask for features by name. So a feature may be added or moved, but never removed,
renamed or given another meaning.
"""

import math
from collections.abc import Sequence
from itertools import accumulate, pairwise

import numpy as np

from ..home import AWAY, MINUTE, Home, Kind
from ..space.whereabouts import Array, Posture, Whereabouts
from .channels import LOCAL, READINGS, SHARED, Channels
from .spots import TRAITS, Spots

STAY_MINUTES = (1, 5, 20, 90)
"""The spans against which the time spent in an area is measured."""

SPARE_ROOMS = (Kind.DINING, Kind.OFFICE)
"""Rooms that many homes lack. Where there is one, less is done in the living room."""

_MEMBERS: dict[str, Sequence[str]] = {
    "kind": (*Kind, AWAY),  # of the area they are in
    "setting": (*(f"has_{kind}" for kind in SPARE_ROOMS), "own_area"),
    "clock": ("sine_24h", "cosine_24h", "sine_12h", "cosine_12h"),
    "stay": [f"{minutes}m" for minutes in STAY_MINUTES],
    "posture": [posture.name.lower() for posture in Posture],
    "company": ("self_in_area", "another_in_area", "another_at_home"),
    "spots": (*TRAITS, "count", "own"),
    "local": [f"{channel}.{reading}" for channel in LOCAL for reading in READINGS],
    "shared": [f"{channel}.{reading}" for channel in SHARED for reading in READINGS],
}
FEATURE_NAMES = tuple(f"{group}.{name}" for group, names in _MEMBERS.items() for name in names)
"""In the order of the vector."""
FEATURES = len(FEATURE_NAMES)

_EDGES = accumulate(map(len, _MEMBERS.values()), initial=0)
GROUPS = {group: slice(*ends) for group, ends in zip(_MEMBERS, pairwise(_EDGES), strict=True)}
"""Where each group of features lies in the vector."""

_TINY = 1e-12


class Views:
    """Builds the features of every resident of a home."""

    def __init__(self, home: Home, channels: Channels, spots: Spots) -> None:
        self._home = home
        self._channels = channels
        self._spots = spots
        kinds = [*home.areas.values(), None]
        rooms = [float(kind in kinds) for kind in SPARE_ROOMS]
        self._fixed = [
            [
                [*(float(kind is k) for k in (*Kind, None)), *rooms, float(place in resident.areas)]
                for place, kind in zip(home.places, kinds, strict=True)
            ]
            for resident in home.residents.values()
        ]

    def read(
        self, time: int, whereabouts: Whereabouts, arrivals: Sequence[int]
    ) -> tuple[Array, Array]:
        """Return (residents, FEATURES) and each sensor's warmth, given when everyone arrived."""
        hour, warmth = self._home.hour(time), self._spots.warmth(time)
        angle = hour * math.tau / 24
        clock = [math.sin(angle), math.cos(angle), math.sin(2 * angle), math.cos(2 * angle)]
        places = whereabouts.places.tolist()
        at_home = sum(1 - chances[-1] for chances in places)
        spots = self._spots.read(warmth, whereabouts.best)
        rows = []
        for resident, place in enumerate(whereabouts.best):
            own = places[resident]
            stay = max(time - arrivals[resident], 0) / MINUTE
            postures = whereabouts.postures[resident, place].tolist()
            total = sum(postures) + _TINY
            rows.append(
                [
                    *self._fixed[resident][place],
                    *clock,
                    *[math.exp(-stay / minutes) for minutes in STAY_MINUTES],
                    *[posture / total for posture in postures],
                    own[place],
                    min(sum([chances[place] for chances in places]) - own[place], 1),
                    min(at_home - (1 - own[-1]), 1),
                    *spots[resident],
                ]
            )
        features = np.empty((len(rows), FEATURES))
        features[:, : GROUPS["local"].start] = rows
        local, shared = self._channels.read(time, whereabouts.best)
        features[:, GROUPS["local"]] = local
        features[:, GROUPS["shared"]] = shared
        return features, warmth
