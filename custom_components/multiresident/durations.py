"""For how long each area and activity has been shown, for the conditions' `for`."""

from collections.abc import Iterable, Mapping

from .engine.estimates import Estimate, Household, Subject, counts_as


class Durations:
    """Follows each resident and, as None, anyone. A pass through unknown restarts nothing."""

    def __init__(self) -> None:
        self._since: dict[tuple[str | None, Subject], dict[str, int]] = {}
        self._unknown: set[tuple[str | None, Subject]] = set()

    def update(self, time: int, estimates: Mapping[str, Estimate], household: Household) -> None:
        """Take in what is shown now."""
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
        # By the counts and not by occupancy, or a wait after `left_area` would find it undone.
        self._show(time, (None, Subject.AREA), (a for a, n in household.people.items() if n))
        self._show(time, (None, Subject.ACTIVITY), household.activities)
        self._show(time, (None, Subject.OCCUPANCY), household.occupied)

    def shown(self, resident: str | None, subject: Subject) -> Mapping[str, int]:
        """Return the values that are shown now, each with the time since when."""
        key = resident, subject
        return {} if key in self._unknown else self._since.get(key, {})

    def _show(self, time: int, key: tuple[str | None, Subject], values: Iterable[str]) -> None:
        before = self._since.get(key, {})
        self._since[key] = {value: before.get(value, time) for value in values}
