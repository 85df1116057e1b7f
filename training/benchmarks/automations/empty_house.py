"""The house is empty and someone is back, beside the phones alone."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from statistics import median
from typing import NamedTuple

from multiresident_engine.evidence.phone import HOME
from multiresident_engine.home import AWAY, HOUR, MINUTE, Home

from ...markdown import Cell, table
from ...recording import Recording
from .run import Automation, Run, Runs, note
from .spans import Span, covers, length, merged, while_in, within, without

TOPIC, MEMORY = "empty house", "input_boolean.house_empty"
SHORTEST_OUTING = 30 * MINUTE
"""Less saves no heating."""
GRACE = 5 * MINUTE
"""A house does not cool in this long, so someone's return may be noticed that late."""
FORGETS_EVERY = 4
"""Outings. It is more often than people do, so that a fortnight has enough of them."""


class Tally(NamedTuple):
    """What one automation did."""

    outings: int
    """Times that every resident was out for long enough."""
    delays: list[int]
    """For each of those that it noticed, how long that took."""
    wasted: int
    """Time for which the house was empty and heated."""
    chills: list[Span]
    """When it had the house as empty with a resident at home, for longer than the grace."""
    false_returns: int


def automations(home: Home) -> list[Automation]:
    """Return the household's one."""
    inputs = {"memory": MEMORY, "on_empty": note(TOPIC, "empty"), "on_back": note(TOPIC, "back")}
    return [Automation("empty_house", inputs, helper=MEMORY)]


def forgetful(recording: Recording) -> Recording:
    """Return the same days, but with each phone left at home on every few of its outings."""
    phones, outings, left = _phones(recording.home), Counter[str](), set[str]()
    changes, states = [], dict[str, str]()
    for change in recording.changes:
        if (phone := change.entity) in phones:
            if states.get(phone) == HOME != change.state:
                outings[phone] += 1
                if outings[phone] % FORGETS_EVERY == 0:
                    left.add(phone)
            states[phone] = change.state
            if phone in left:
                if change.state == HOME:
                    left.remove(phone)
                continue
        changes.append(change)
    return replace(recording, changes=changes)


def tally(cold: Sequence[Span], empty: Sequence[Span]) -> Tally:
    """Judge when the house was taken for empty by when it was."""
    outings = [(start, end) for start, end in empty if end - start >= SHORTEST_OUTING]
    lasting = [(start, end - GRACE) for start, end in empty]
    return Tally(
        outings=len(outings),
        delays=[parts[0][0] - each[0] for each in outings if (parts := within(cold, [each]))],
        wasted=length(without(empty, cold)),
        chills=[(start, end) for start, end in without(cold, empty) if end - start > GRACE],
        false_returns=sum(covers(lasting, end) for _, end in cold),
    )


def report(title: str, runs: Runs) -> str:
    """Return the table."""
    header = (
        "Home",
        "Goes by",
        "Outings noticed",
        "Median delay",
        "Empty hours heated",
        "Times cold on someone",
        "Hours cold on someone",
        "False returns",
        "Out of turn",
    )
    rows = [(name, *row) for name, (run,) in runs.items() for row in _rows(run)]
    return table(f"Empty house. {title}", header, rows)


def _rows(run: Run) -> Iterator[tuple[Cell, ...]]:
    recording, notes, end = run.recording, run.noted(TOPIC), run.period[1]
    # Walks may have no label.
    at_home = merged(((s.start, s.end) for s in recording.labels if s.area != AWAY), MINUTE)
    empty = without([run.period], at_home)
    twice = sum(a == b for a, b in pairwise(["back", *(text for _, text in notes)]))
    yield "the blueprint", *_cells(while_in("empty", notes, end), empty), str(twice)
    if phones := _phones(recording.home):
        states = ([(c.time, c.state) for c in recording.changes if c.entity == p] for p in phones)
        in_zone = [span for each in states for span in while_in(HOME, each, end)]
        yield "phones alone", *_cells(without([run.period], in_zone), empty), None


def _cells(cold: Sequence[Span], empty: Sequence[Span]) -> tuple[Cell, ...]:
    total = tally(cold, empty)
    return (
        f"{len(total.delays)} of {total.outings}",
        f"{median(total.delays) / MINUTE:.1f} min" if total.delays else None,
        f"{total.wasted / HOUR:.1f} of {length(empty) / HOUR:.1f}",
        str(len(total.chills)),
        f"{length(total.chills) / HOUR:.1f}",
        str(total.false_returns),
    )


def _phones(home: Home) -> set[str]:
    return {clues.person for clues in home.residents.values() if clues.person}
