"""What the entities that are not sensors say: vacuums, phones and room trackers."""

from collections.abc import Callable

from ..estimates import Ground, Reason
from ..evidence.signals import NO_STATE
from ..home import Change, Home
from ..separation.separator import Separator
from .tracker import Tracker

VACUUMING = frozenset({"cleaning", "returning", "on"})


def take_clue(
    home: Home,
    change: Change,
    tracker: Tracker,
    separator: Separator,
    note: Callable[[str, Reason], None],
) -> bool:
    """Pass on a change of one of `Home.clues`, and return whether a phone has come or gone."""
    time, entity, state = change.time, change.entity, change.state
    if entity in home.vacuums:
        tracker.vacuum(entity, state in VACUUMING)
    if state in NO_STATE:
        return False
    moved = False
    for key, resident in home.residents.items():
        phone = tracker.phones.get(key)
        if entity == resident.person and (not phone or phone.state != state):
            tracker.phone(time, key, state)
            moved |= bool(phone and phone.at_home != tracker.phones[key].at_home)
            separator.at_home(tracker.at_home())
        if entity == resident.tracker and state in home.areas:
            tracker.place(time, key, state, certain=False)
            note(key, Reason(Ground.TRACKER, state, time=time))
            if not tracker.guests:
                separator.anchor(time, key, state)
    return moved
