"""The homes that the tracker is fitted on, and those on which the fit is judged."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import count, islice
from typing import NamedTuple

from ..activity.sources import scenario, without_phones
from ..composition import SourceDays, compose, draw
from ..recording import Recording
from ..simulation import Clues, Kit, simulate
from .examples import fits

COMPOSED, SIMULATED = "composed", "simulated"
DAYS = 4
"""The length of a composed or simulated home: many short ones vary more than a few long."""
COMPOSED_PER_SIMULATED = 3
RECORDED_SHARE = 0.1
"""What each recorded home counts for, against all the composed ones."""
FITTED_SHARE = 2 / 3
"""Of a recorded home's time. The rest is held out."""
HELD_OUT = 6
"""Composed homes, and as many simulated ones."""
SEEDS = 1_000_000
"""Households for each seed of the fit: the first half to fit on, and the second held out."""


class Source(NamedTuple):
    """A home to fit on."""

    recording: Recording
    adapted: bool
    """Whether it is seen with what it learns by itself, or as on its first day."""
    weight: int = 1


def training_homes(
    days: SourceDays, recorded: Mapping[str, Recording], composed: int, seed: int
) -> list[Source]:
    """Return the homes of one or two to fit on."""
    made = [
        *islice(_composed(days, seed * SEEDS), composed),
        *islice(_simulated(seed * SEEDS), composed // COMPOSED_PER_SIMULATED),
    ]
    sources = [Source(recording, adapted=n % 5 != 3) for n, recording in enumerate(made)]
    weight = max(round(RECORDED_SHARE * composed), 1)
    for recording in recorded.values():
        early = _split(recording)[0]
        sources.append(Source(early, True, weight))
        if any(resident.person for resident in recording.home.residents.values()):
            sources.append(Source(without_phones(early), True, max(weight // 2, 1)))
    return sources


def held_out_homes(
    days: SourceDays, recorded: Mapping[str, Recording], composed: int, seed: int
) -> dict[str, list[Recording]]:
    """Return homes that are not fitted on, and the later days of the recorded ones, by name."""
    first, size = seed * SEEDS + SEEDS // 2, min(HELD_OUT, composed)
    return {
        COMPOSED: list(islice(_composed(days, first), size)),
        SIMULATED: list(islice(_simulated(first), size)),
        **{name: [_split(recording)[1]] for name, recording in recorded.items()},
    }


def calibration_homes(
    days: SourceDays, recorded: Mapping[str, Recording], composed: int, seed: int
) -> list[Recording]:
    """Return homes of every size, with all that the exact filter leaves out."""
    sizes = islice((2, 4, 1, 3, 2, 6, 2, 3, 1, 4, 2, 8), max(composed // 4, 2))
    households = (draw(seed * SEEDS + n, size, DAYS - 1) for n, size in enumerate(sizes))
    made = [compose(days, replace(household, walks=False)) for household in households]
    made += islice(_simulated(seed * SEEDS), len(made) // COMPOSED_PER_SIMULATED)
    return made + [_split(recording)[0] for recording in recorded.values()]


def _composed(days: SourceDays, first: int) -> Iterator[Recording]:
    """Yield composed homes with no guest, pet or stray phone. Some are given no floor plan."""
    for seed in count(first):
        household = draw(seed, 1 if seed % 12 == 11 else 2, DAYS)
        members = tuple(
            replace(member, phone=member.phone and replace(member.phone, forgotten=0, drops_out=0))
            for member in household.residents
        )
        recording = compose(days, replace(household, residents=members, guests=False, pets=False))
        if seed % 8 == 1:
            recording = replace(recording, home=replace(recording.home, neighbours=()))
        if fits(recording.home):
            yield recording


def _simulated(first: int) -> Iterator[Recording]:
    """Yield simulated homes, for their furniture, fittings and radar zones. Their phones stray."""
    for seed in count(first):
        drawn = scenario(seed)
        residents = min(drawn.residents, 2)
        drawn = replace(
            drawn,
            residents=residents,
            routines=drawn.routines[:residents],
            clues=Clues.AREAS if drawn.clues is Clues.PERSON else drawn.clues,
            pets=False,
            days=DAYS,
            walks=True,
        )
        if seed % 3 == 0:
            drawn = replace(drawn, plan="loft", kit=drawn.kit | {Kit.ZONES})
        if fits((recording := simulate(drawn)).home):
            yield recording


def _split(recording: Recording) -> tuple[Recording, Recording]:
    first, last = recording.changes[0].time, recording.changes[-1].time
    cut = first + round(FITTED_SHARE * (last - first))
    early = [change for change in recording.changes if change.time < cut]
    # The later part opens with every entity's state, as any history does.
    opening = {change.entity: replace(change, time=cut) for change in early}.values()
    return (
        Recording(recording.home, early, [s for s in recording.labels if s.end <= cut]),
        Recording(
            recording.home,
            [*opening, *recording.changes[len(early) :]],
            [spell for spell in recording.labels if spell.start >= cut],
        ),
    )
