"""Whether someone is in the home whom the residents' entities do not account for."""

from ..home import Home
from .movements import CONFIDENT
from .readout import Readout

CLEARED, SET = 0.4, 0.8  # the probability of such a person at which the flag changes
CONCEIVABLE = 0.05  # a visitor's probability under which their movements are forgotten


class UnexplainedPresence:
    """The household's flag."""

    def __init__(self, home: Home) -> None:
        self._residents, self._away = len(home.residents), len(home.areas)
        self.on = False
        self.moved = False
        """Whether the visitor, if there is one, has moved, which a bag left on a seat does not."""

    def review(self, readout: Readout, movement: float) -> None:
        """Bring the flag up to date, given the visitor's share in any new movement."""
        visitor = 1 - readout.visitor[-1]
        self.moved = visitor > CONCEIVABLE and (self.moved or movement >= CONFIDENT * visitor)
        # It may be in doubt whether a resident or a visitor is in, and sure that one of them is.
        all_out = readout.counts.get(self._away) == self._residents
        someone = readout.anyone_home if all_out else visitor
        if self.on and someone <= CLEARED:
            self.moved = False
        self.on = self.moved and (self.on or (someone > SET and visitor > CLEARED))
