"""Tells a PIR that fires by itself from one that sees a busy room."""

from dataclasses import dataclass

from ..home import MINUTE

LIMIT = 144
"""The score of a PIR that chatters. People rest, so they never keep one busy for a whole day."""
CALMED = 108  # and that from which it is trusted again, after an hour of silence
ALONE = 12  # reviews in which it must have gone on while no other room stirred

BUSY, FRANTIC = 3, 60  # rises in a review
BEAT = 0.05  # by how much the time between two rises may differ from the last, and be the same
SLOWEST_BEAT = 10.5 * MINUTE  # any slower, and there are reviews in which it seems to have stopped

# What a review adds to the score.
FOR_FRANTIC, FOR_REGULAR, FOR_BUSY, FOR_FEW, FOR_NONE = 4, 2, 1, -1, -6


@dataclass
class Chatter:
    """How a PIR has been firing."""

    score: int = 0
    alone: int = 0
    """The reviews that have added to the score with nobody about to explain them."""
    rises: int = 0
    """Since the last review."""
    on_beat: int = 0
    """Those of them that came as long after the last as that came after the one before."""
    last: int = 0
    gap: int = 0

    @property
    def certain(self) -> bool:
        """Whether no household could have made it fire as it has."""
        return self.score >= LIMIT and self.alone >= ALONE

    @property
    def calmed(self) -> bool:
        """Whether one that chattered has stopped."""
        return self.score <= CALMED

    def rise(self, time: int) -> None:
        """Count a detection."""
        gap = time - self.last
        self.rises += 1
        self.on_beat += 0 < gap <= SLOWEST_BEAT and abs(gap - self.gap) <= BEAT * gap
        self.last, self.gap = time, gap

    def review(self, *, flapping: bool, company: bool) -> None:
        """Score the time since the last review. The rises of one that flaps are not passed on."""
        if flapping or self.rises >= FRANTIC:
            step = FOR_FRANTIC
        elif 2 * self.on_beat > self.rises:
            step = FOR_REGULAR
        elif self.rises >= BUSY:
            step = FOR_BUSY
        else:
            step = FOR_FEW if self.rises else FOR_NONE
        self.score = min(max(self.score + step, 0), LIMIT)
        self.alone += step == FOR_FRANTIC or (step > 0 and not company)
        self.alone *= self.score > 0
        self.rises = self.on_beat = 0
