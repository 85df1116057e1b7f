"""What the clustering sees of a track: its features, its anchor and its cannot-links."""

from collections.abc import Sequence

import numpy as np

from ..home import SECOND, Home, Resident
from ..space.whereabouts import Array, Indices
from .cecm import Mask
from .tracks import Track

GENERAL = ("hour_sine", "hour_cosine", "weekday_sine", "weekday_cosine")
"""The features that come before the one for each sensor."""

# Scales, against 1 for the sensors of a track taken together.
HOUR_SCALE = 0.5  # opposite hours are about as far apart as different rooms
WEEKDAY_SCALE = 0.1  # the paper found the day nearly useless

OWN_STAY = 20 * SECOND  # time in someone's area that is more than a look through its door
OWN_MARGIN = 4  # times longer in one resident's places than in another's, to rule the other out


def features(tracks: Sequence[Track], home: Home) -> Array:
    """Return (tracks, features): `GENERAL`, then whether each of the home's sensors fired."""
    column = {sensor: index for index, sensor in enumerate(home.sensors)}
    sizes = [len(track.sensors) for track in tracks]
    fired = np.zeros((len(tracks), len(column)))
    rows = np.repeat(np.arange(len(tracks)), sizes)
    # Unit length, so that a long track is no further from everything than a short one.
    fired[rows, [column[s] for t in tracks for s in t.sensors]] = np.array(sizes)[rows] ** -0.5
    hour = np.array([track.hour for track in tracks]) * (2 * np.pi / 24)
    day = np.array([track.weekday for track in tracks]) * (2 * np.pi / 7)
    return np.column_stack(
        [
            HOUR_SCALE * np.sin(hour),
            HOUR_SCALE * np.cos(hour),
            WEEKDAY_SCALE * np.sin(day),
            WEEKDAY_SCALE * np.cos(day),
            fired,
        ]
    )


def cannot_links(tracks: Sequence[Track]) -> Indices:
    """Return (links, 2): the positions of tracks that were in different places at one time."""
    position = {track.number: index for index, track in enumerate(tracks)}
    pairs = [(position[n], i) for i, t in enumerate(tracks) for n in t.apart if n in position]
    return np.array(pairs, np.intp).reshape(-1, 2)


def anchors(tracks: Sequence[Track], home: Home) -> Mask:
    """Return (tracks, residents): whose each track may be, going by the clues alone."""
    keys = list(home.residents)
    present = np.ones((len(tracks), len(keys)), bool)
    told = np.zeros_like(present)
    for row, track in enumerate(tracks):
        for resident in track.absent:
            present[row, keys.index(resident)] = False
        if track.named is not None:
            told[row, keys.index(track.named)] = True
    allowed = present
    # Sensors first: a side of the bed tells more than the bedroom around it.
    for stay in (_by_own_sensors, _in_own_areas):
        stays = allowed * np.array([stay(tracks, r, home) for r in home.residents.values()]).T
        longest = stays.max(axis=1, keepdims=True)
        allowed = allowed & ((longest < OWN_STAY) | (stays * OWN_MARGIN > longest))
    allowed |= ~allowed.any(axis=1, keepdims=True)
    return np.where(told.any(axis=1, keepdims=True), told, allowed)


def _by_own_sensors(tracks: Sequence[Track], clues: Resident, home: Home) -> Array:
    stays = np.zeros(len(tracks))
    for key in clues.sensors:
        area = home.sensors[key].area
        stays += [max(t.stays[area], OWN_STAY) if key in t.sensors else 0 for t in tracks]
    return stays


def _in_own_areas(tracks: Sequence[Track], clues: Resident, home: Home) -> Array:
    stays = np.zeros(len(tracks))
    for area in clues.areas:
        stays += [t.stays[area] for t in tracks]
    return stays
