"""How far the visitor has settled in."""

from dataclasses import dataclass

SETTLES_IN = 15  # minutes with a movement of theirs that double their welcome
SETTLED_IN = 100  # more count for nothing
LAPSES_AFTER = 180  # minutes without one, since even a sleeper turns over
GONE = 0.6  # probability of being away at which the stay is over


@dataclass
class Stay:
    """A visitor is soon doubted, as most are a resident whom the tracker has lost.

    But the longer a visit has surely lasted, the longer it may go on: a guest can stay the night.
    """

    moved: bool = False
    """Whether a movement in this minute was surely theirs."""
    active: int = 0
    """The minutes with such a movement."""
    idle: int = 0
    """The minutes since the last."""

    @property
    def welcome(self) -> float:
        """How many times more slowly than at first they are doubted."""
        return 1 + (self.active / SETTLES_IN) ** 2

    def tick(self, away: float) -> None:
        """Count a minute, given the probability that there is no visitor."""
        self.active = min(self.active + self.moved, SETTLED_IN)
        self.idle = 0 if self.moved else self.idle + 1
        self.moved = False
        if away > GONE or self.idle > LAPSES_AFTER:
            self.active = self.idle = 0
