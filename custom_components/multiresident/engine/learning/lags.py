"""How late a bed sensor reports, as one does that is polled through a cloud.

Getting into a bed or out of it is a movement. So the edges of a prompt one come while its room's
other sensors see someone, and those of a late one come minutes after they last did.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from statistics import median_low

from ..home import MINUTE

KEPT = 15
FEW = 3  # edges of a kind from which their median counts
LONGEST = 20 * MINUTE  # after longer than this, the movement was missed and not reported late


@dataclass(slots=True)
class Delays:
    """From the last movement that was seen to each of a bed's latest edges."""

    rises: list[int] = field(default_factory=list)
    falls: list[int] = field(default_factory=list)

    def add(self, delay: int, *, rise: bool) -> None:
        """Count an edge."""
        own = self.rises if rise else self.falls
        own[:] = [*own[1 - KEPT :], delay if 0 < delay <= LONGEST else 0]

    @property
    def lag(self) -> int:
        """In whole minutes. A radar holds a sleeper, so beside one only the falls show it."""
        return max(_usual(self.rises), _usual(self.falls)) // MINUTE * MINUTE


def _usual(delays: Sequence[int]) -> int:
    return median_low(delays) if len(delays) >= FEW else 0
