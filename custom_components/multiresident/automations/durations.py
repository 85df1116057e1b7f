"""For how long each area and activity has been shown, for the conditions' `for`."""

from collections.abc import Collection, Iterable, Mapping

from ..engine.estimates import Estimate, Household, Subject, counts_as
from ..engine.home import AWAY
from ..engine.schema import Time

type Key = tuple[str | None, Subject]
type Row = tuple[str | None, Subject, dict[str, Time]]


class Durations:
    """Follows each resident and, as None, anyone. A pass through unknown restarts nothing."""

    def __init__(self, saved: Iterable[Row] = ()) -> None:
        self._since: dict[Key, dict[str, int]] = {(who, what): since for who, what, since in saved}
        self._before = self._since
        self._unknown: set[Key] = set()

    def update(self, time: int, estimates: Mapping[str, Estimate], household: Household) -> None:
        """Take in what is shown now."""
        self._before = dict(self._since)
        self._unknown.clear()
        for resident, estimate in estimates.items():
            for subject, values in (
                (Subject.AREA, [estimate.shown_area] if estimate.shown_area else []),
                (Subject.ACTIVITY, counts_as(estimate.shown_activity, estimate.own)),
            ):
                if values:
                    self._show(time, (resident, subject), values)
                else:
                    self._unknown.add((resident, subject))
        # As for the transitions, a count puts someone in an area, and its occupancy keeps them.
        places = {area for area, people in household.people.items() if people}
        places |= household.occupied.intersection(self.shown(None, Subject.AREA))
        if household.people_home < len(estimates):
            places.add(AWAY)
        self._show(time, (None, Subject.AREA), places)
        if household.activities:
            self._show(time, (None, Subject.ACTIVITY), household.activities)
        else:
            self._unknown.add((None, Subject.ACTIVITY))
        self._show(time, (None, Subject.OCCUPANCY), household.occupied)

    def shown(self, resident: str | None, subject: Subject) -> Mapping[str, int]:
        """Return the values that are shown now, each with the time since when."""
        key = resident, subject
        return {} if key in self._unknown else self._since.get(key, {})

    def known(
        self, resident: str | None, subject: Subject, *, before: bool = False
    ) -> Collection[str] | None:
        """Return the last known values, if any ever were: now, or `before` the last update."""
        return (self._before if before else self._since).get((resident, subject))

    def dump(self) -> list[Row]:
        """Return what a new one needs to carry on."""
        return [(who, what, since) for (who, what), since in self._since.items()]

    def _show(self, time: int, key: Key, values: Iterable[str]) -> None:
        before = self._since.get(key, {})
        self._since[key] = {str(value): before.get(value, time) for value in values}
