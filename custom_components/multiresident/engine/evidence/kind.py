"""What defines a kind of sensor evidence."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from ..home import SECOND, Change, Kind, Role

NEVER = 1e12
"""Seconds until what cannot happen."""
ON_STATES = frozenset({"on", "open", "opening", "playing", "paused", "buffering"})
SWITCHING = ("binary_sensor", "cover", "input_boolean", "media_player", "switch")


class Reading(NamedTuple):
    """What a state says."""

    on: bool
    by_person: bool = True
    """Whether its coming about is evidence of anyone."""
    momentary: bool = False
    """Whether it is over at once, with no state that says so."""
    number: int | None = None
    """How many people there are, if it says that."""


def on_or_off(change: Change) -> Reading | None:
    """Read an entity whose states are those of a binary sensor, a cover or a player."""
    return Reading(change.state in ON_STATES)


class Expected(NamedTuple):
    """How a kind responds, by reasoning. The fit starts here, and until one has run it stands.

    Times are mean seconds until the thing happens, and rows are by `Level`.
    """

    rise: Sequence[float]
    """For someone in its place."""
    ghost: float
    """For nobody."""
    nearby: tuple[float, float] = (2000, 2e4)
    """For someone next door who is walking, or active."""
    keep: Sequence[float] = (1, 2, 2, 2, 2, 1, 0.3)
    """How many times someone in its place renews it between two checks."""
    linger: float = 0.5
    """The chance that it passes a check with nobody there."""


@dataclass(frozen=True, kw_only=True)
class EvidenceKind:
    """How a kind of sensor is read. How it responds to people is fitted, under its `name`."""

    name: str
    expected: Expected
    read: Callable[[Change], Reading | None] = on_or_off
    """What a state says, or None if it is no evidence."""
    domains: tuple[str, ...] = SWITCHING
    """Those of which any entity can be one. Sensors with a reading go by their device class."""
    rooms: tuple[Kind, ...] = tuple(Kind)
    """Where the simulator may put one."""
    channel: Role | None = None
    """The role for which the activity model takes it, if not its own."""
    lasting: bool = False
    """Whether its staying on and going off are evidence. If not, only its edges are."""
    holds: bool = False
    """Whether it stays on for a time of its own after each movement, which is learned."""
    times_out: bool = False
    """Whether it stays on for a time of its own after the last person has left, learned too."""
    lags: bool = False
    """Whether it may report through a cloud, minutes late. How late is learned."""
    release: int = 10 * SECOND
    """For how long it counts as on after an edge, so that chatter is one detection."""
    dropout: int = 0
    """For how long it may read off while someone shifts on it."""
    stays_open: int = 0
    """For how long it counts as on after turning on, if that is longer and it does not turn off."""
    both_edges: bool = False
    """Whether turning off takes a person too."""
    switchable: bool = False
    """Whether Home Assistant can work it too, so that its states say who did."""
    optional: bool = False
    """Whether it is normal for it to give no evidence, as for a bulb whose power is cut."""
    counts: bool = False
    """Whether it gives a number of people, which takes the place of its edges."""
    sees: bool = False
    """Whether it notices any movement, a pet's and a robot's too."""
    zones: bool = False
    """Whether one device may watch several areas, and have a sensor for all of them too."""
    bears_weight: bool = False
    """Whether someone can turn it on by lying on it."""
    barrier: bool = False
    """Whether it keeps people in or out of its area while it is off."""
    outside: bool = False
    """Whether it is on an outside door."""
    way_out: bool = False
    """Whether nobody comes or goes without its noticing."""
    sticks: float = 0.0
    """The chance at each check that it stays on from then on, whoever is there."""
    ghosting: float = 0.0
    """The times a day that it starts to give lone pulses."""
