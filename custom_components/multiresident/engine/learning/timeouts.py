"""For how long a radar stays on after the last person has left.

Whoever leaves sets off a sensor next door, so the radar's falls keep coming just that long after
such a rise. Its on-times would not show it, since few rooms with a radar are only walked through.
"""

from dataclasses import dataclass, field

from ..evidence.observations import CHECK, Hold
from ..home import MINUTE, SECOND

KEPT = 20  # falls
FEW = 3  # falls that must agree,
SHARE = 0.4  # and their least share: the rest are sleepers whom it lost, or a hall already on
CROSSING = 5 * SECOND  # by which the walk to the next sensor varies
LONGEST = 5 * MINUTE + CROSSING  # going back further costs too much


@dataclass(slots=True)
class Departures:
    """The rises next door that came before each of a radar's latest falls."""

    rises: list[int] = field(default_factory=list)
    """When they came, while it has been on."""
    delays: list[list[int]] = field(default_factory=list)
    """For each fall, how long before it."""
    timeout: int = 0

    def rose_next_door(self, time: int) -> None:
        """Count a rise in a neighbouring area."""
        self.rises = [*(rise for rise in self.rises if 0 <= time - rise <= LONGEST), time]

    def fell(self, time: int) -> None:
        """Count a fall."""
        delays = [time - rise for rise in self.rises if 0 <= time - rise <= LONGEST]
        self.rises = []
        if not delays:
            return
        self.delays = [*self.delays[1 - KEPT :], delays]
        agreeing, best = max((self._agreeing(each), each) for own in self.delays for each in own)
        # Each change rebuilds the model, which jitter is not worth.
        if agreeing >= max(FEW, SHARE * len(self.delays)) and abs(best - self.timeout) > CROSSING:
            self.timeout = best

    @property
    def hold(self) -> Hold:
        """None at all if it is over by the next check, which the fitted rates allow for."""
        return Hold(self.timeout, exact=True) if self.timeout > CHECK + CROSSING else Hold(0)

    def _agreeing(self, timeout: int) -> int:
        return sum(any(0 <= timeout - each <= CROSSING for each in own) for own in self.delays)
