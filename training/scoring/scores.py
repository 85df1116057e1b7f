"""How well a timeline agrees with the labels."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from multiresident_engine.home import AWAY, DAY, Activity, Home
from multiresident_engine.recording.formats import Label

from ..recording import Recording
from .automations import Households, automation_scores
from .averages import STEP, mean, ratio
from .columns import ACTIVITIES, Reported, Truth

if TYPE_CHECKING:
    from ..replay import Row


@dataclass(frozen=True)
class Scores:
    """Each is None where the labels give nothing to measure it on."""

    area: float | None
    """The share of a spell in which the resident is placed rightly, averaged over spells."""
    who: float | None
    """As `area` in shared areas, right only if placed there alone, averaged over residents."""
    activity: float | None
    """The share of labelled time with the right activity."""
    f1: float | None
    """Macro-F1 over the activities that occur."""
    sure_share: float | None
    """How much of `area`'s time has a confidence of `SURE` or more."""
    sure_right: float | None
    """How much of that is right."""
    unknown: float | None
    """The share of labelled time in which the activity entity shows unknown."""
    changes: float | None
    """Changes of area or activity for a resident in a day, over the whole timeline."""
    blips: float | None
    """Shown activities, apart from `other`, that last under 45 s, for a resident in a day."""
    slept: float | None
    """How much of the labelled time shown as `sleeping` was sleep."""
    occupied: float | None = None
    """F1 of each room's occupancy, averaged over rooms. This and the rest need complete truth."""
    dark: float | None = None
    """The share of the time in a room, bedrooms apart, for which its occupancy is not on."""
    counts: float | None = None
    """The share of the time with somebody up and about in which every room's count is right."""
    entries: float | None = None
    """The share of a resident's shown entries into a room that are right within `GRACE`."""
    found: float | None = None
    """The share of long stays that are shown under the right name within `GRACE`."""


def score(
    recording: Recording, timeline: Sequence[Row], since: int = 0, households: Households = ()
) -> Scores:
    """Score a timeline on the recording's spells that start at `since` or later.

    Occupancy and counts are those of `households`, a replay's. Without it they follow from the
    timeline's best guesses. Halls are not rooms.
    """
    home = recording.home
    said = _by_resident(home, timeline)
    labels = [spell for spell in recording.labels if since <= spell.start < spell.end]
    right, sure, sure_and_right, unknown = [], [], [], []
    shown_asleep = dict.fromkeys(Activity, 0)
    for spell in labels:
        own = said[spell.resident]
        rows = own.rows(moments(spell))
        if spell.area:
            hits = own.area[rows] == home.places.index(spell.area)
            right.append(hits.mean())
            sure.append(own.sure[rows].mean())
            sure_and_right.append((hits & own.sure[rows]).mean())
        if spell.activity:
            unknown.append(own.unknown[rows].sum())
            asleep = own.shown_activity[rows] == ACTIVITIES[Activity.SLEEPING]
            shown_asleep[spell.activity] += asleep.sum()
    counts = _confusion(said, labels)
    days = (recording.changes[-1].time - recording.changes[0].time) / DAY
    real = {name: Truth(home, [s for s in labels if s.resident == name]) for name in said}
    return Scores(
        area=mean(right),
        who=_who(home, said, labels),
        activity=ratio(counts.trace(), counts.sum()),
        f1=mean(f1_scores(counts).values()),
        sure_share=mean(sure),
        sure_right=ratio(sum(sure_and_right), sum(sure)),
        unknown=ratio(sum(unknown), counts.sum()),
        changes=ratio(fmean(own.changes for own in said.values()), days),
        blips=ratio(fmean(own.blips() for own in said.values()), days),
        slept=ratio(shown_asleep[Activity.SLEEPING], sum(shown_asleep.values())),
        **automation_scores(home, real, said, households, since),
    )


def confusion(recording: Recording, timeline: Sequence[Row]) -> NDArray[np.int64]:
    """Return the scored moments by true and by guessed activity, in `Activity`'s order."""
    labels = [spell for spell in recording.labels if spell.start < spell.end]
    return _confusion(_by_resident(recording.home, timeline), labels)[:, :-1]


def f1_scores(counts: NDArray[np.int64]) -> dict[int, float]:
    """Return the F1 of each activity that occurs, by its row in a confusion matrix."""
    true, guessed = counts.sum(1), counts.sum(0)
    return {
        row: 2 * counts[row, row] / (true[row] + guessed[row])
        for row in np.flatnonzero(true).tolist()
    }


def moments(spell: Label) -> NDArray[np.floating]:
    """Return the times at which a spell is scored: at least one, and none at its very edge."""
    return np.arange(spell.start + min(STEP, spell.end - spell.start) / 2, spell.end, STEP)


def _by_resident(home: Home, timeline: Sequence[Row]) -> dict[str, Reported]:
    return {
        resident: Reported(home, [row for row in timeline if row.resident == resident])
        for resident in home.residents
    }


def _confusion(said: dict[str, Reported], labels: list[Label]) -> NDArray[np.int64]:
    """Count moments by true and guessed activity. The last column is for no guess yet."""
    counts = np.zeros((len(Activity), len(Activity) + 1), np.int64)
    for spell in labels:
        if spell.activity:
            own = said[spell.resident]
            np.add.at(counts[ACTIVITIES[spell.activity]], own.activity[own.rows(moments(spell))], 1)
    return counts


def _who(home: Home, said: dict[str, Reported], labels: list[Label]) -> float | None:
    if len(said) == 1:
        return None
    private = {AWAY, *(area for clues in home.residents.values() for area in clues.areas)}
    by_area = defaultdict(list)
    for spell in labels:
        if spell.area and spell.area not in private:
            by_area[home.places.index(spell.area)].append(spell)
    shares = defaultdict(list)
    for place, spells in by_area.items():
        starts, ends = np.array([(spell.start, spell.end) for spell in spells]).T
        for spell in spells:
            times = moments(spell)
            alone = np.ones(len(times), bool)
            for index in np.flatnonzero((starts < spell.end) & (ends > spell.start)):
                if spells[index].resident != spell.resident:
                    alone &= (times < starts[index]) | (times >= ends[index])
            right = np.ones(len(times), bool)
            for resident, own in said.items():
                right &= (own.area[own.rows(times)] == place) == (resident == spell.resident)
            if alone.any():
                shares[spell.resident].append(right[alone].mean())
    return mean(fmean(own) for own in shares.values())
