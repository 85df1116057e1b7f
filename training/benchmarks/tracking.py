"""The tracker on simulated households: by their size, by the PIRs' hold, and with no clues."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from statistics import fmean

from ..markdown import Cell, table
from ..recording import Recording
from ..replay import Replay, replay
from ..replay.spells import Shown, spells
from ..replay.tables import UNKNOWN
from ..scoring import score
from ..simulation import Clues, Scenario, simulate
from ..simulation.scenario import Routine
from .occupancy import TIMEOUTS, Samples

HOLDS = (5, 60, 90, 180)
SCORES = ("area", "who", "sure_share", "sure_right")


def tables(seeds: Sequence[int], days: float) -> Iterator[str]:
    """Yield each table as soon as it is ready. Every row is over one household for each seed."""
    households = [Scenario(seed=seed, days=days) for seed in seeds]
    yield by_size(households)
    yield by_hold(households)
    yield without_clues(households)


def by_size(households: Sequence[Scenario]) -> str:
    """Score one to six residents in the same large home."""
    rows = [
        (size, *_scores([replace(h, plan="townhouse", residents=size) for h in households]))
        for size in range(1, len(Routine) + 1)
    ]
    title = "Simulated: a bedroom each in the townhouse, and a PIR in each area with a 60 s hold"
    return table(title, ("Residents", *SCORES), rows)


def by_hold(households: Sequence[Scenario]) -> str:
    """Score the same lives as PIRs with different holds see them."""
    rows = [(f"{hold} s", *_scores([replace(h, hold=hold) for h in households])) for hold in HOLDS]
    title = "Simulated: two residents with a bedroom each in the house, and a PIR in each area"
    return table(title, ("PIR hold", *SCORES), rows)


def without_clues(households: Sequence[Scenario]) -> str:
    """Score what needs no names, in a home that cannot tell its residents apart."""
    runs = [_run(replace(h, plan="flat", couple=True, clues=Clues.NONE)) for h in households]
    samples = Samples.join([Samples.of(*run) for run in runs])
    best = max(TIMEOUTS, key=lambda minutes: samples.f1(samples.timeout(minutes)))
    plain = samples.timeout(best)
    unknown = [
        fmean(_unknown(result, shown) for _, result in runs)
        for shown in ("shown_area", "shown_activity")
    ]
    rows: list[Sequence[Cell]] = [
        (name, samples.f1(on), samples.count_error(counts), samples.all_right(counts), *rest)
        for name, on, counts, rest in (
            ("Multi-Resident", samples.occupied, samples.said, unknown),
            (f"Timeout at its best ({best} min)", plain, plain, [None, None]),
        )
    ]
    title = "Simulated: a couple in the one-bedroom flat, a PIR in each area and no clues"
    header = ("Occupancy F1", "Count error", "All counts right", "Area unknown", "Activity unknown")
    return table(title, ("Method", *header), rows)


def _run(scenario: Scenario) -> tuple[Recording, Replay]:
    recording = simulate(scenario)
    return recording, replay(recording.home, recording.changes)


def _scores(scenarios: Sequence[Scenario]) -> Iterator[float | None]:
    scores = [score(recording, result.timeline) for recording, result in map(_run, scenarios)]
    for name in SCORES:
        values = [value for each in scores if (value := getattr(each, name)) is not None]
        yield fmean(values) if values else None


def _unknown(result: Replay, shown: Shown) -> float:
    """Return the share of time in which a resident's entity is unknown."""
    residents = result.engine.home.residents
    stretches = (spell for resident in residents for spell in spells(result, resident, shown))
    time = sum(end - start for start, end, state in stretches if state == UNKNOWN)
    return time / (result.end - result.start) / len(residents)
