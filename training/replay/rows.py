"""A row of a replay's timeline."""

from typing import NamedTuple

from multiresident_engine.home import Activity


class Row(NamedTuple):
    """What is said of a resident from `time` on. The fields are those of `Estimate`."""

    time: int
    resident: str
    area: str
    activity: Activity
    confidence: float
    shown_area: str | None
    shown_activity: Activity | None
    own: str | None = None

    @property
    def shown_state(self) -> str | None:
        """The state of the activity sensor."""
        return self.shown_activity and (self.own or self.shown_activity)
