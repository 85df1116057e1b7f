"""A resident's own actions, for cooking."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from multiresident_engine.home import MINUTE, Activity, Home

from ...markdown import Cell, table
from .run import Automation, Device, Run, Runs, note
from .spans import Span, covers, length, merged

SHORTEST_MEAL, LONGEST_GAP = 5 * MINUTE, 15 * MINUTE
GRACE = 2 * MINUTE
"""A start this near to cooking belongs to it: labels begin some time after someone walks in."""


class Tally(NamedTuple):
    """What one automation did, or several."""

    meals: int
    started: int
    """Meals with a start."""
    starts: int
    """Those during meals."""
    false: int
    """Starts with no cooking, however short."""
    lone_ends: int


def automations(home: Home) -> list[Automation]:
    """Return one for each resident, and one for anyone."""
    return [
        Automation(
            "activity_actions",
            {
                "resident": Device(who) if who else "",
                "activity": Activity.COOKING.value,
                "on_start": note(_topic(who), "start"),
                "on_end": note(_topic(who), "end"),
            },
        )
        for who in (*home.residents, None)
    ]


def tally(cooking: Sequence[Span], notes: Sequence[tuple[int, str]]) -> Tally:
    """Judge the starts and ends by the true cooking."""
    cooking = merged(cooking)
    bouts = {
        (start - GRACE, end + GRACE): length(s for s in cooking if start <= s[0] < end)
        for start, end in merged(cooking, LONGEST_GAP)
    }
    starts = [time for time, text in notes if text == "start"]
    meals = [bout for bout, cooked in bouts.items() if cooked >= SHORTEST_MEAL]
    counts = [sum(covers([meal], start) for start in starts) for meal in meals]
    texts = ["end", *(text for _, text in notes)]
    return Tally(
        meals=len(meals),
        started=sum(map(bool, counts)),
        starts=sum(counts),
        false=sum(not covers(list(bouts), start) for start in starts),
        lone_ends=sum(pair == ("end", "end") for pair in pairwise(texts)),
    )


def report(title: str, runs: Runs) -> str:
    """Return the table."""
    header = (
        "Home",
        "Follows",
        "Meals that start it",
        "Starts for each of those",
        "Starts with no cooking, a day",
        "Ends with no start",
    )
    rows = [(name, *row) for name, (run,) in runs.items() for row in _rows(run)]
    return table(f"A resident's own actions, for cooking. {title}", header, rows)


def _rows(run: Run) -> Iterator[tuple[Cell, ...]]:
    cooking = [spell for spell in run.recording.labels if spell.activity is Activity.COOKING]
    for name, group in (("each resident", [*run.recording.home.residents]), ("anyone", [None])):
        tallies = [
            tally(
                [(s.start, s.end) for s in cooking if who in (None, s.resident)],
                run.noted(_topic(who)),
            )
            for who in group
        ]
        total = Tally(*map(sum, zip(*tallies, strict=True)))
        yield (
            name,
            f"{total.started} of {total.meals}",
            total.starts / total.started if total.started else None,
            f"{total.false / run.days:.1f}",
            str(total.lone_ends),
        )


def _topic(resident: str | None) -> str:
    return f"cooking by {resident}" if resident else "cooking"
