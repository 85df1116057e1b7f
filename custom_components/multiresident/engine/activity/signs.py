"""A resident's sign for an activity, which makes it likelier as far as the sign has proved true.

A sign that shows is either true, and then the activity is going on, or it says nothing. Which it
mostly is can be told from whether the model finds the activity likelier while it shows than usual.
"""

from collections import defaultdict

from ..evidence.sign_states import SignStates
from ..evidence.trust import Prior, Trust
from ..home import Activity, Home, Sign
from ..space.whereabouts import Array
from .possible import ACTIVITIES

TRUE = Prior("true", 0.8, 240)
"""The share of the minutes in which it shows that it is true."""
USUAL = Prior("usual", 0.15, 600)
"""The share of all minutes that go to the activity."""
MOST_TRUE = 0.9
UNSEEN_WORK = 0.06
"""The share of what the model takes for relaxing that may be work. Sensors cannot tell the two
apart, so the model's doubt is only that few work there, which is no evidence against a sign."""

_WORKING, _RELAXING = map(ACTIVITIES.index, (Activity.WORKING, Activity.RELAXING))


class ActivitySigns:
    """Those of every resident."""

    def __init__(self, home: Home, states: SignStates, trust: Trust) -> None:
        self._states, self._trust = states, trust
        self._signs: list[dict[tuple[str, Activity], list[Sign]]] = []
        for key, resident in home.residents.items():
            own: dict[tuple[str, Activity], list[Sign]] = defaultdict(list)
            self._signs.append(own)
            for sign in resident.signs:
                if sign.activity:
                    own[f"{sign.activity}/{sign.source}/{key}", sign.activity].append(sign)

    def weigh(self, time: int, resident: int, place: str, chances: Array, *, learn: bool) -> None:
        """Weigh a resident's chances of each activity, in place. `learn` once a minute."""
        gains: dict[int, float] = {}
        for (key, activity), signs in self._signs[resident].items():
            index, trust = ACTIVITIES.index(activity), self._trust
            showing = [sign for sign in signs if self._states.showing_by_hand(time, sign)]
            here = any(sign.area in (None, place) for sign in showing)
            true = min(trust.estimate(key, TRUE), MOST_TRUE)
            odds = here * true / (1 - true) / trust.estimate(key, USUAL)
            plausible = _plausible(chances, index)
            # Two signs of one activity mostly show together, and say the same.
            gains[index] = max(odds * plausible, gains.get(index, 0))
            if learn:
                chance = plausible / float(chances.sum())
                trust.count(key, USUAL, chance, 1)
                if showing:
                    trust.count(key, TRUE, odds * chance / (1 + odds * chance), 1)
        for index, gain in gains.items():
            chances[index] += gain


def _plausible(chances: Array, index: int) -> float:
    """Return an activity's chance for someone who is known to do it. It is 0 where none can."""
    chance = chances.item(index)
    if chance and index == _WORKING:
        return chance + UNSEEN_WORK * chances.item(_RELAXING)
    return chance
