"""Which sessions and days of each dataset are trained on, validated on and tested on."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from ...datasets.aras import find_days
from ...datasets.casas import find_sessions
from ...datasets.files import Report
from ...errors import InputError
from ...recording import Source
from .episodes import Episode, read_adlmr, read_aras
from .features import enrich_day, enrich_session
from .jitter import jitter
from .model import Floats, Integers
from .recombine import recombine

PAPER = "paper"
"""The protocol of the paper's Table 1, on whose validation data every choice is made."""
WIDE = "wide"
"""The protocol with larger test sets."""

SESSIONS = range(1, 27)
FOLDS = 5


@dataclass(frozen=True)
class Split:
    """The numbers of sessions or days."""

    training: Sequence[int]
    validation: Sequence[int]
    test: Sequence[int]


@dataclass(frozen=True, kw_only=True)
class Dataset:
    """One of the paper's three homes."""

    name: str
    title: str
    file_name: str
    """How a session or day is called, as a format for its number."""
    find: Callable[[Sequence[Source]], Mapping[int, Source]]
    read: Callable[[Mapping[int, Source], Report], dict[int, Episode]]
    protocols: Mapping[str, Sequence[Split]]
    each_second: bool
    """Whether a row is a second, so that a model may step more coarsely. If not, it is an event."""
    enrich: Callable[[Episode, Integers], Floats]
    """Gives our inputs at some rows."""
    augment: Callable[[Sequence[Episode], np.random.Generator], list[Episode]]
    """Gives the episodes that our model trains on, from those of a split's training alone."""

    def load(self, files: Sequence[Source], protocol: str, report: Report) -> dict[int, Episode]:
        """Read the episodes that a protocol needs."""
        found = self.find(files)
        splits = self.protocols[protocol]
        needed = sorted({n for s in splits for n in (*s.training, *s.validation, *s.test)})
        if missing := [self.file_name.format(n) for n in needed if n not in found]:
            raise InputError(f"{self.name} lacks {', '.join(missing)}")
        return self.read({number: found[number] for number in needed}, report)


def _leave_sessions_out(fold: int) -> Split:
    test = SESSIONS[fold::FOLDS]
    *training, validation = (session for session in SESSIONS if session not in test)
    return Split(training, [validation], test)


def _aras(house: str) -> Dataset:
    return Dataset(
        name=f"aras-{house}",
        title=f"ARAS House {house.upper()}",
        file_name=f"House {house.upper()}/DAY_{{}}.txt",
        find=lambda files: find_days(files).get(house, {}),
        read=read_aras,
        protocols={
            PAPER: [Split(range(1, 8), (8, 9), (27, 28))],
            WIDE: [Split(range(1, 15), (15, 16), range(17, 23))],
        },
        each_second=True,
        enrich=enrich_day,
        augment=recombine,
    )


_ADLMR = Dataset(
    name="adlmr",
    title="CASAS adlmr",
    file_name="P{:02}.txt",
    find=find_sessions,
    read=read_adlmr,
    protocols={
        PAPER: [Split(range(1, 25), [25], [26])],
        WIDE: [_leave_sessions_out(fold) for fold in range(FOLDS)],
    },
    each_second=False,
    enrich=enrich_session,
    augment=jitter,
)

DATASETS = {dataset.name: dataset for dataset in (_ADLMR, _aras("a"), _aras("b"))}
