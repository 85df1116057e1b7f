"""Which blueprints are played in which homes. Those of one home share a single run."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from importlib.util import find_spec
from pathlib import Path
from typing import Protocol

import multiresident_engine
from multiresident_engine.home import DAY, Home

from ...errors import InputError
from ...recording import Recording
from . import (
    activity_actions,
    care_check_in,
    empty_house,
    follow_me,
    goodnight,
    night_path,
    room_lights,
)
from .households import HOUSEHOLDS, troubled
from .run import Automation, Run, Runs

INTEGRATION = Path(multiresident_engine.__file__).resolve().parents[1]
BLUEPRINTS = INTEGRATION.parents[1] / "blueprints"


class Case(Protocol):
    """The module that sets a blueprint up and scores it."""

    def automations(self, home: Home) -> list[Automation]:
        """Return the automations for a home."""

    def report(self, title: str, runs: Runs) -> str:
        """Return a Markdown table."""


COMPOSED: Mapping[str, Case] = {
    "room_lights": room_lights,
    "activity_actions": activity_actions,
    "follow_me": follow_me,
    "empty_house": empty_house,
}
SIMULATED: Mapping[str, Case] = {
    "night_path": night_path,
    "goodnight": goodnight,
    "care_check_in": care_check_in,
}

type Player = Callable[[Recording, Sequence[Automation]], Run]


def player(blueprints: Path | None = None) -> Player:
    """Return what plays a recording with the blueprints in a folder, or say what is missing."""
    installed = all(map(find_spec, ("homeassistant", "time_machine")))
    if not (installed and (INTEGRATION / "manifest.json").is_file()):
        raise InputError(
            "this benchmark runs Home Assistant, so it needs a checkout of the project and the "
            "`automations` extra. In the checkout, run: pip install -e '.[automations]'"
        )
    from .player import play

    return lambda recording, made: play(recording, made, INTEGRATION, blueprints or BLUEPRINTS)


def composed(
    play: Player, chosen: Collection[str], homes: Mapping[str, Recording], days: int | None
) -> Iterator[str]:
    """Yield the tables of the chosen blueprints that are measured in composed homes."""
    if cases := [case for name, case in COMPOSED.items() if name in chosen]:
        runs = {name: [_run(play, cases, _first(days, each))] for name, each in homes.items()}
        lengths = sorted({round(run.days) for (run,) in runs.values()})
        title = f"Composed: {' or '.join(map(str, lengths))} days of each home"
        for case in cases:
            yield case.report(
                title, {**runs, **_forgetful(play, runs)} if case is empty_house else runs
            )


def simulated(
    play: Player, chosen: Collection[str], kinds: Sequence[str], seeds: Sequence[int], days: int
) -> Iterator[str]:
    """Yield the tables of the rest, with a row for each kind of household over one a seed."""
    if cases := [case for name, case in SIMULATED.items() if name in chosen]:
        runs = {
            kind: [
                _run(play, cases, troubled(replace(HOUSEHOLDS[kind], seed=seed, days=days)))
                for seed in seeds
            ]
            for kind in kinds
        }
        title = f"Simulated: {len(seeds)} households of {days} days for each row"
        yield from (case.report(title, runs) for case in cases)


def _run(play: Player, cases: Sequence[Case], recording: Recording) -> Run:
    return play(recording, [each for case in cases for each in case.automations(recording.home)])


def _forgetful(play: Player, runs: Runs) -> Runs:
    """Return the empty house's runs in the same homes again, if they have a phone to forget."""
    return {
        f"{name}, phones left": [_run(play, [empty_house], recording)]
        for name, (run,) in runs.items()
        if (recording := empty_house.forgetful(run.recording)) != run.recording
    }


def _first(days: int | None, recording: Recording) -> Recording:
    if days is None:
        return recording
    end = recording.changes[0].time + days * DAY
    changes = [change for change in recording.changes if change.time < end]
    labels = [replace(s, end=min(s.end, end)) for s in recording.labels if s.start < end]
    return Recording(recording.home, changes, labels)
