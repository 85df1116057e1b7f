"""What defines a kind of sensor evidence."""

from dataclasses import dataclass

from ..home import SECOND


@dataclass(frozen=True, kw_only=True)
class EvidenceKind:
    """How a kind of sensor is read. How it responds to people is fitted, under its `name`."""

    name: str
    lasting: bool = False
    """Whether its staying on and going off are evidence. If not, only its edges are."""
    holds: bool = False
    """Whether it stays on for a time of its own after each movement, which is learned."""
    release: int = 10 * SECOND
    """For how long it counts as on after an edge, so that chatter is one detection."""
    stays_open: int = 0
    """For how long it counts as on after turning on, if that is longer and it does not turn off."""
    both_edges: bool = False
    """Whether turning off takes a person too."""
    sees: bool = False
    """Whether it notices any movement, a pet's and a robot's too."""
    zones: bool = False
    """Whether one device may watch several areas, and have a sensor for all of them too."""
    bears_weight: bool = False
    """Whether someone can turn it on by lying on it."""
    barrier: bool = False
    """Whether it keeps people in or out of its area while it is off."""
    way_out: bool = False
    """Whether people come and go by it."""
    sticks: float = 0.0
    """The chance at each check that it stays on from then on, whoever is there."""
    ghosting: float = 0.0
    """The times a day that it starts to give lone pulses."""
