"""What the clustering sees of a track: its features, its anchor and its cannot-links."""

from collections.abc import Sequence

import numpy as np

from ..home import Home, Resident
from ..whereabouts import Array
from .cecm import Indices, Mask
from .tracks import Track

GENERAL = ("hour_sine", "hour_cosine", "weekday_sine", "weekday_cosine", "pace")
"""The features that come before the one for each sensor."""

# Scales, against 1 for the sensors of a track taken together.
HOUR_SCALE = 0.5  # opposite hours are about as far apart as different rooms
WEEKDAY_SCALE = 0.1  # the paper found the day nearly useless
PACE_SCALE = 0.1  # and gait speed noisy

OWN_SIGNS = 2  # signs in someone's area that are more than a look through its door
OWN_MARGIN = 4  # times more signs of one resident than of another, to rule the other out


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
            PACE_SCALE * np.array([track.pace for track in tracks]),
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
        if track.told is not None:
            told[row, keys.index(track.told)] = True
    signs = np.array([_own_signs(tracks, clues, home) for clues in home.residents.values()]).T
    signs = signs * present
    most = signs.max(axis=1, keepdims=True)
    allowed = present & ((most < OWN_SIGNS) | (signs * OWN_MARGIN > most))
    allowed |= ~allowed.any(axis=1, keepdims=True)
    return np.where(told.any(axis=1, keepdims=True), told, allowed)


def _own_signs(tracks: Sequence[Track], clues: Resident, home: Home) -> list[int]:
    """Count the signs that each track gave in a resident's own areas and on their own sensors."""
    signs = [0] * len(tracks)
    for row, track in enumerate(tracks):
        for area in clues.areas:
            if visit := track.visits.get(area):
                signs[row] += visit.signs
        for sensor in clues.sensors:
            if sensor in track.sensors and (visit := track.visits.get(home.sensors[sensor].area)):
                signs[row] += max(visit.signs, OWN_SIGNS)
    return signs
