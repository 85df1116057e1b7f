"""When each resident, and when any of them, last surely moved."""

from collections.abc import Iterable, Sequence
from math import inf
from typing import Annotated

from ..home import MINUTE, Home
from ..schema import Between, decode

CONFIDENT = 0.8  # the probability from which a movement counts as somebody's
PLAUSIBLE = 0.3  # their share in a detection that dates a change of place
ACTIVE_STEP = 5 * MINUTE  # last_active moves no more often

type _Chance = Annotated[float, Between(0, 2)]  # Sums of probabilities can round to over 1.


class Movements:
    """A resident has moved if a detection is surely theirs, or they have surely changed place.

    Of two who share a room, no detection is surely either's. But as one or the other keeps leaving
    it, the chance that the same one has stayed throughout dwindles.
    """

    def __init__(self, home: Home) -> None:
        self._home = home
        self.last: dict[str | None, int] = {}
        """By resident and, as None, for anyone."""
        self._places: dict[str, list[float]] = {}
        """Each resident's probability of each place, as of the last detection."""
        self._stayed: dict[str, list[float]] = {}
        """The part of it in which they have been there since their last movement."""

    def detected(
        self, time: int, place: int, shares: Sequence[float], places: list[list[float]]
    ) -> None:
        """Take in each resident's share in a detection in a place, and their places after it."""
        if sum(shares) < 0.5:
            return
        if sum(shares) >= CONFIDENT:
            self._note(None, time)
        for key, share, now in zip(self._home.residents, shares, places, strict=True):
            earlier = zip(self._stayed.get(key, now), self._places.get(key, now), now, strict=True)
            # Only a detection brings newcomers. Any other change is the evidence reweighing those
            # who were there, as when a seeming departure turns out to have been another's.
            stayed = [
                part * new / old if old and (new < old or index != place) else part
                for index, (part, old, new) in enumerate(earlier)
            ]
            if share >= CONFIDENT or (share >= PLAUSIBLE and 1 - sum(stayed) >= CONFIDENT):
                self._note(key, time)
                stayed = now
            self._places[key], self._stayed[key] = now, stayed

    def recall(self, last: Iterable[tuple[str | None, int]]) -> None:
        """Take in earlier times, for those who have not moved since."""
        known = {None, *self._home.residents}
        self.last = {key: time for key, time in last if key in known} | self.last

    def _note(self, key: str | None, time: int) -> None:
        if abs(time - self.last.get(key, inf)) >= ACTIVE_STEP:
            self.last[key] = time

    def dump(self) -> dict[str, dict[str, list[float]]]:
        """Return what `load` needs."""
        return {
            key: {
                place: pair
                for place, *pair in zip(self._home.places, places, self._stayed[key], strict=True)
            }
            for key, places in self._places.items()
        }

    def load(self, saved: object) -> None:
        """Take back how long everyone may have stayed, if the places are still the same."""
        residents = decode(dict[str, dict[str, tuple[_Chance, _Chance]]], saved)
        for key, pairs in residents.items():
            if key in self._home.residents and pairs.keys() == {*self._home.places}:
                self._places[key] = [pairs[place][0] for place in self._home.places]
                self._stayed[key] = [pairs[place][1] for place in self._home.places]
