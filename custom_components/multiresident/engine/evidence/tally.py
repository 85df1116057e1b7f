"""Evidence whose likelihood goes by who is in an area, and by a hidden state of its source."""

from typing import NamedTuple, Protocol

from ..estimates import Reason
from ..space.whereabouts import Array
from .sign_states import SignStates
from .signals import Signals
from .trust import Trust


class Tally(NamedTuple):
    """One observation."""

    slot: int
    """The position of its source among those whose hidden states the filter follows."""
    place: int
    at_the_door: bool
    """Whether someone who is just coming in from outside counts as there."""
    worths: tuple[int, ...]
    """What each person who is there adds to the sum."""
    table: Array
    """(sums, conditions, conditions): its chance, and the change of the hidden state. The last sum
    stands for any higher one."""


class Interval(NamedTuple):
    """What a source said, and what it says now."""

    before: int | None
    """None if it was not heard, so that nobody knows when it came to say this."""
    value: int
    seconds: float


class Source(Protocol):
    """What gives tallies."""

    key: str
    """Under which its hidden state and what is learned of it are filed."""
    area: str
    at_the_door: bool
    every: int
    """The least time between two observations of an unchanged value."""

    def value(self, time: int, signals: Signals, signs: SignStates) -> int | None:
        """Return what it says now, or None if it gives no evidence."""

    def reason(self, resident: str, since: int) -> Reason | None:
        """Return what speaks for a resident's being in the area, while the value is not 0."""

    def worths(self, interval: Interval) -> tuple[int, ...]:
        """Return what each resident adds to the sum, and then the visitor and any pet."""

    def likelihood(self, interval: Interval, trust: Trust) -> Array:
        """Return a `Tally.table`."""

    def learn(self, interval: Interval, posterior: Array, trust: Trust) -> None:
        """Count an observation, given (sums, conditions): how likely each was afterwards."""
