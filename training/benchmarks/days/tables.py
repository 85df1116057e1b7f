"""The daily figures against the labels, false `unusual` days, and planted changes."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from statistics import fmean, median

from multiresident_engine.days.dates import date_of
from multiresident_engine.days.routine import LEARNING_DAYS, Deviation
from multiresident_engine.home import MINUTE

from ...markdown import Cell, table
from ...recording import Recording
from ...simulation import Clues, Kit, Routine, Scenario, simulate
from .planted import PLANTS, WATCHED, planted
from .run import Run, resume, run
from .truth import true_nights

_TWO = Scenario(routines=(Routine.RETIRED, Routine.COMMUTER))
HOUSEHOLDS = {
    "alone": Scenario(residents=1, plan="flat", routines=(Routine.RETIRED,)),
    "housemate-guests": replace(_TWO, guests=True),
    "couple-phones-beds": replace(
        _TWO, couple=True, clues=Clues.PERSON, kit=frozenset({Kit.EXIT, Kit.BED})
    ),
}
REASONS = {
    "up_late": {Deviation.NOT_UP, Deviation.UP_LATE},
    "no_kitchen": {Deviation.NO_KITCHEN, Deviation.KITCHEN_LATE},
    "night_trips": {Deviation.NIGHT_TRIPS},
    "out_all_night": {Deviation.OUT_ALL_NIGHT},
}
"""Those for which each planted change counts as found."""
PLANTED_HOURS = (-4, 16)
"""The part of a day with a planted change that is played."""

_NIGHTS = ("Nights", "With `sleep`", "`sleep`, min", "`woke_up`, min", "`night_trips`")
_DAYS = ("Days", "`unknown`", "`unusual`")


def recorded(recordings: Mapping[str, Recording]) -> Iterator[str]:
    """Yield the tables of some recordings with labels."""
    yield from _tables("Recorded", {name: [(each, run(each))] for name, each in recordings.items()})


def simulated(names: Sequence[str], seeds: Sequence[int], days: int) -> Iterator[str]:
    """Yield the same for simulated households, and how many planted changes are found in them."""
    runs: dict[str, list[tuple[Recording, Run]]] = {name: [] for name in names}
    rows = []
    for name in names:
        found = dict.fromkeys(PLANTS, 0)
        changed = range(LEARNING_DAYS, days)
        for seed in seeds:
            scenario = replace(HOUSEHOLDS[name], seed=seed, days=days)
            recording = simulate(scenario)
            usual = run(recording, [scenario.at(day, PLANTED_HOURS[0]) for day in changed])
            runs[name].append((recording, usual))
            for plant in PLANTS:
                found[plant] += _found(scenario, usual, plant, changed)
        rows.append((name, *(f"{n} of {len(changed) * len(seeds)}" for n in found.values())))
    yield from _tables("Simulated", runs)
    title = "Simulated: planted changes that `routine` found on the day, with the right reason"
    yield table(title, ("Home", *PLANTS), rows)


def _found(scenario: Scenario, usual: Run, plant: str, days: range) -> int:
    """Count the days on which a change is found, each after a past without any."""
    recording, found = planted(scenario, plant, days), 0
    for day in days:
        start, end = (scenario.at(day, hour) for hour in PLANTED_HOURS)
        said = resume(recording, usual.states[start], start, end).found
        found += not said[WATCHED, date_of(recording.home, end)].isdisjoint(REASONS[plant])
    return found


def _tables(kind: str, homes: Mapping[str, Sequence[tuple[Recording, Run]]]) -> Iterator[str]:
    yield table(
        f"{kind}: errors against the labels, the median in minutes and the mean in trips",
        ("Home", *_NIGHTS),
        [(name, *_errors(runs)) for name, runs in homes.items()],
    )
    yield table(
        f"{kind}: residents' days after learning, and those on which `routine` was ever `unusual`",
        ("Home", *_DAYS),
        [(name, *_verdicts([each for _, each in runs])) for name, runs in homes.items()],
    )


def _errors(runs: Sequence[tuple[Recording, Run]]) -> list[Cell]:
    pairs = [
        (night, result.days[resident, date][0])
        for recording, result in runs
        for resident in recording.home.residents
        for date, night in true_nights(recording, resident).items()
    ]
    sleep = [abs(day.sleep - true.sleep) for true, day in pairs if day.sleep is not None]
    woke = [abs(day.woke_up - true.woke_up) for true, day in pairs if day.woke_up is not None]
    trips = [
        abs(d.night_trips - true.night_trips) for true, d in pairs if d.night_trips is not None
    ]
    medians = [round(median(errors) / MINUTE) if errors else None for errors in (sleep, woke)]
    return [len(pairs), len(sleep), *medians, fmean(trips) if trips else None]


def _verdicts(runs: Sequence[Run]) -> list[Cell]:
    days = [(each.days[key][1], each.found[key]) for each in runs for key in each.judged]
    unknown = sum(routine.verdict is None and not found for routine, found in days)
    return [len(days), unknown, sum(bool(found) for _, found in days)]
