"""A resident's sign for an area: it comes on in some of their stays, and goes off as they leave.

Its hidden state bounds what it proves. Off, it may be unused for this stay. On, it may have been
left on, or be in another's hands. How often each happens is learned.
"""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from math import exp

import numpy as np

from ..estimates import Ground, Reason
from ..evidence.faults import Condition
from ..evidence.sign_states import SignStates
from ..evidence.signals import Signals
from ..evidence.tally import Interval
from ..evidence.trust import Prior, Trust
from ..home import DAY, MINUTE, SECOND, Home, Sign
from ..space.whereabouts import Array
from .setting import ways_out

USED = Prior("used", 0.3, 6)
"""The share of their stays in which it comes on."""
LEFT_ON = Prior("left_on", 0.2, 4)
"""The share of its spells that outlast their stay."""
BORROWED = Prior("borrowed", 0.05, 6)
"""How often it comes on for another who is there, against once for them."""
BY_ITSELF = Prior("by_itself", 0.5, 1)
"""The times a day that it comes on with nobody there."""
MOST_USED, MOST_LEFT_ON = 0.85, 0.97

# Mean seconds.
SOON = 150  # until it comes on, in a stay in which it is to
LATER = 3600  # until a stay in which it was not to gets another chance
BY_ANOTHER = 900  # until someone else who uses it as much as they do takes it up
LASTS = 1800  # until it goes off, wherever they are
FOLLOWS = 45  # until it goes off once they have left, unless it is left on

TRUE, UNUSED, ASTRAY = Condition.WORKING, Condition.GHOSTING, Condition.STUCK
NOBODY, OWNER, ANOTHER = range(3)
"""The sums, of which every odd one has the owner there."""


@dataclass
class AreaSign:
    """The states of one entity that put one resident in one area."""

    key: str
    area: str
    resident: str
    signs: tuple[Sign, ...]
    owner: int
    people: int
    """The residents and the visitor."""
    at_the_door: bool
    every: int = 45 * SECOND

    def value(self, time: int, signals: Signals, signs: SignStates) -> int | None:
        """Return whether it shows."""
        showing = (signs.showing_by_hand(time, sign) for sign in self.signs)
        return max((int(each) for each in showing if each is not None), default=None)

    def reason(self, resident: str, since: int) -> Reason | None:
        """Return that it shows, if it is theirs."""
        own = resident == self.resident
        return Reason(Ground.SIGN, self.area, self.signs[0].entity, since) if own else None

    def worths(self, interval: Interval) -> tuple[int, ...]:
        """Return one for the owner. Others matter only as it comes on."""
        others = ANOTHER * (interval[:2] == (0, 1))
        return tuple(OWNER if person == self.owner else others for person in range(self.people))

    def likelihood(self, interval: Interval, trust: Trust) -> Array:
        """Return the chance of staying as it is, or the rate of changing."""
        used = min(trust.estimate(self.key, USED), MOST_USED)
        left_on = min(trust.estimate(self.key, LEFT_ON), MOST_LEFT_ON)
        table = np.zeros((2 * self.people, len(Condition), len(Condition)))
        out, there, seconds = table[NOBODY::2], table[OWNER::2], interval.seconds
        ready = np.zeros(len(Condition))
        ready[[TRUE, UNUSED]] = used, 1 - used
        match interval.before, interval.value:
            case None, 0:
                out[:], there[:, :, UNUSED] = ready, 1 - used
            case None, _:
                out[:, :, ASTRAY], there[:, :, TRUE] = used * left_on, used
            case 0, 0:
                out[:] = ready
                there[:, :, UNUSED] = exp(-seconds * used / LATER)
                there[:, TRUE] = exp(-seconds / SOON) * np.eye(len(Condition))[TRUE]
            case 0, _:
                out[:, :, ASTRAY] = trust.estimate(self.key, BY_ITSELF) * SECOND / DAY
                out[1:, :, ASTRAY] += trust.estimate(self.key, BORROWED) * used / BY_ANOTHER
                there[:, :, TRUE] = used / LATER
                there[:, TRUE, TRUE] = 1 / SOON
            case _, 0:
                out[:], there[:, :, UNUSED] = ready / LASTS, 1 / LASTS
                out[:, TRUE] += ready * (1 - left_on) / FOLLOWS
            case _:
                table[:] = np.eye(len(Condition))
                out[:, TRUE, TRUE] = exp(-seconds / FOLLOWS)
                out[:, TRUE, ASTRAY] = (1 - exp(-seconds / FOLLOWS)) * left_on
                table *= exp(-seconds / LASTS)
        return table

    def learn(self, interval: Interval, posterior: Array, trust: Trust) -> None:
        """Count for whom it came on, and whether it has stayed on without them."""
        chances = posterior.sum(axis=1).tolist()
        there, minutes = sum(chances[OWNER::2]), interval.seconds * SECOND / MINUTE
        match interval.before, interval.value:
            case 0, 0:
                trust.count(self.key, BY_ITSELF, trials=(1 - there) * minutes * MINUTE / DAY)
                # A stay in which it might have come on, and as yet has not.
                unused = posterior.item(OWNER, UNUSED)
                trust.count(self.key, USED, trials=unused * interval.seconds / LATER)
            case 0, 1:
                trust.count(self.key, USED, there, there)
                trust.count(self.key, BY_ITSELF, chances[NOBODY])
                trust.count(self.key, BORROWED, sum(chances[ANOTHER::2]), there)
            case 1, 1:
                stays = interval.seconds / LASTS
                trust.count(self.key, LEFT_ON, posterior.item(NOBODY, ASTRAY) * stays, stays)


def area_signs(home: Home) -> Iterator[AreaSign]:
    """Yield the residents' signs that name an area."""
    exits = {home.places[place] for place in ways_out(home)}
    for owner, (key, resident) in enumerate(home.residents.items()):
        groups = defaultdict(list)
        for sign in resident.signs:
            if sign.area:
                groups[sign.source, sign.area].append(sign)
        for (source, area), signs in groups.items():
            people = len(home.residents) + 1
            name = f"{area}/{source}/{key}"
            yield AreaSign(name, area, key, tuple(signs), owner, people, area in exits)
