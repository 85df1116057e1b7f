"""Which signs are showing."""

from typing import NamedTuple

from ..home import AUTOMATED, Change, Home, Sign, without_cause
from .signals import GRACE, NO_STATE


class Heard(NamedTuple):
    """What an entity last said."""

    state: str
    lost: int | None
    """Since when it has had no state."""
    automated: bool
    """Whether Home Assistant brought the state about."""


def comparable(state: str) -> str:
    """Return a state in one spelling, whatever its letter case, its cause or its decimals."""
    state = without_cause(state)
    try:
        return repr(float(state))
    except ValueError:
        return state.casefold()


class SignStates:
    """The last state of each entity that a sign names."""

    def __init__(self, home: Home) -> None:
        self._sources = {sign.source for sign in home.signs}
        self._heard: dict[str, Heard] = {}

    def observe(self, change: Change) -> bool:
        """Take in a change, and return whether a sign names its entity."""
        if change.entity not in self._sources:
            return False
        if change.state not in NO_STATE:
            self._heard[change.entity] = Heard(
                comparable(change.state), None, change.state.startswith(AUTOMATED)
            )
        elif (last := self._heard.get(change.entity)) and last.lost is None:
            self._heard[change.entity] = last._replace(lost=change.time)
        return True

    def showing(self, time: int, sign: Sign) -> bool | None:
        """Return whether a sign's entity is in its state, or None if it has had none of late."""
        last = self._heard.get(sign.source)
        if not last or (last.lost is not None and time - last.lost >= GRACE):
            return None
        return last.state == comparable(sign.state)

    def showing_by_hand(self, time: int, sign: Sign) -> bool | None:
        """Return the same, or None for what Home Assistant switched, maybe on our own word."""
        last = self._heard.get(sign.source)
        return None if last and last.automated else self.showing(time, sign)

    def shift(self, step: int) -> None:
        """Keep every duration as it is when the clock jumps."""
        for entity, heard in self._heard.items():
            self._heard[entity] = heard._replace(lost=heard.lost and heard.lost + step)

    def dump(self) -> dict[str, Heard]:
        """Return what `load` needs."""
        return dict(self._heard)

    def load(self, saved: dict[str, Heard]) -> None:
        """Take back the states of the entities that signs still name."""
        self._heard = {entity: heard for entity, heard in saved.items() if entity in self._sources}
