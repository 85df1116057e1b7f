"""The table of `benchmark own`: how well a few corrections teach an own activity."""

from collections.abc import Iterable
from operator import attrgetter
from statistics import fmean

from multiresident_engine.engine import Engine
from multiresident_engine.estimates import Correction
from multiresident_engine.home import MINUTE, Activity, Kind, Role

from ...markdown import Cell, table
from ...recording import Recording
from ...replay import replay
from ...scoring.own import Found, find_own
from ...simulation import Clues, Kit, Routine, Scenario, tasks
from ...simulation.hobbies import Hobby, simulate_hobbies

CORRECTIONS = 5
TAP_AFTER = 10 * MINUTE
"""How far into a session a correction of the present is made."""
HOBBIES = {
    "piano": Hobby(0, Activity.RELAXING, Kind.LIVING, 17.0, 40, tasks.SEATED),
    "exercise": Hobby(0, Activity.OTHER, Kind.BEDROOM, 11.0, 30, tasks.BUSY),
    "gaming": Hobby(
        1, Activity.RELAXING, Kind.LIVING, 21.0, 60, tasks.SEATED, (Role.SEAT, Role.TV)
    ),
}
KITS = (frozenset({Kit.EXIT}), frozenset({Kit.EXIT, Kit.BED, Kit.SEAT, Kit.TV}))
"""Households take turns at these, and at the plans."""
PLANS = ("flat", "house", "bungalow")


def report(seeds: Iterable[int], days: int) -> str:
    """Teach each activity with its first sessions, and score whole days after the last of them."""
    households = [_teach(simulate_hobbies(_scenario(seed, days), HOBBIES)) for seed in seeds]
    draws = {key: [found[key] for found in households if key in found] for key in HOBBIES}
    draws["all"] = [each for own in draws.values() for each in own]
    return table(
        f"Simulated: own activities on the days after {CORRECTIONS} corrections.",
        ["Activity", "Draws", "Precision", "Recall", "Mean F1", "Worst F1"],
        [[key, *_figures(own)] for key, own in draws.items() if own],
    )


def _figures(draws: list[Found]) -> list[Cell]:
    precision, recall, _ = sum(draws, Found()).scores
    f1 = [each.scores[-1] or 0.0 for each in draws]
    return [str(len(draws)), precision, recall, fmean(f1), min(f1)]


def _scenario(seed: int, days: int) -> Scenario:
    return Scenario(
        seed=seed,
        days=days,
        plan=PLANS[seed % len(PLANS)],
        kit=KITS[seed % len(KITS)],
        routines=(Routine.HOME_WORKER, Routine.COMMUTER),
        clues=Clues.PERSON,
    )


def _teach(recording: Recording) -> dict[str, Found]:
    """Return how each activity is found that has sessions left after those that teach it."""
    home, labels = recording.home, recording.labels
    given = {key: [s for s in labels if s.own == key][:CORRECTIONS] for key in home.activities}
    # By turns, a session is corrected once it is over and while it goes on.
    past = [spell for own in given.values() for spell in own[::2]]
    taps = sorted((spell for own in given.values() for spell in own[1::2]), key=attrgetter("start"))

    def tap(engine: Engine) -> None:
        if taps and engine.time >= taps[0].start + TAP_AFTER:
            spell = taps.pop(0)
            said = Correction(spell.resident, spell.area, spell.activity, own=spell.own)
            engine.correct(engine.time, said)

    timeline = replay(home, recording.changes, corrections=past, watch=tap).timeline
    found: dict[str, Found] = {}
    for key, own in given.items():
        if len(own) == CORRECTIONS:
            last_day = home.local(own[-1].end).date()
            later = [spell for spell in labels if home.local(spell.start).date() > last_day]
            found |= find_own([key], later, timeline)
    return {key: each for key, each in found.items() if each.true}
