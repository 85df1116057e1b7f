"""How far the visitor has settled in."""

from dataclasses import dataclass

SETTLES_IN = 15  # minutes with a movement of theirs that double their welcome
SETTLED_IN = 100  # more count for nothing
LAPSES_AFTER = 180  # minutes without one, since even a sleeper turns over
GONE = 0.6  # probability of being away at which those minutes no longer count
CALL = 60  # minutes for which one who came by the door goes about as freely as a resident
NO_CALLER = 0.97  # probability of being away at which that is over sooner


@dataclass
class Stay:
    """A visitor is soon doubted, as most are a resident whom the tracker has lost.

    But one who came by the door is given time, as a carer needs for a round of the rooms. And the
    longer a visit has surely lasted, the longer it may go on, so that a guest can stay the night.
    """

    moved: bool = False
    """Whether a movement in this minute was surely theirs."""
    active: int = 0
    """The minutes with such a movement."""
    idle: int = 0
    """The minutes since the last."""
    grace: int = 0
    """The minutes left of a call."""

    @property
    def calling(self) -> bool:
        """Whether they seem to have come by the door lately."""
        return self.grace > 0

    @property
    def welcome(self) -> float:
        """How many times more slowly than at first they are doubted."""
        return 1 + (self.active / SETTLES_IN) ** 2

    def call(self) -> None:
        """Note that they seem to have come in by the door."""
        self.grace = CALL

    def tick(self, away: float) -> None:
        """Count a minute, given the probability that there is no visitor."""
        self.active = min(self.active + self.moved, SETTLED_IN)
        self.idle = 0 if self.moved else self.idle + 1
        self.grace = 0 if away > NO_CALLER else max(self.grace - 1, 0)
        self.moved = False
        if away > GONE or self.idle > LAPSES_AFTER:
            self.active = self.idle = 0
