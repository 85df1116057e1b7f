"""Times as Home Assistant writes them, and as a spreadsheet leaves them."""

import re
from collections.abc import Iterable, Sequence
from datetime import datetime, timedelta
from functools import cached_property
from zoneinfo import ZoneInfo

from dateutil import parser

from multiresident_engine.home import DAY
from multiresident_engine.recording.formats import EPOCH

from ..terminal import note
from .files import Source

MILLISECOND = timedelta(milliseconds=1)
YEARS = range(1969, 2200)
"""West of Greenwich, the first moment of 1970 is in 1969."""
CLOCK_SET = 365 * DAY
"""A clock that was never set counts from 1970, and does not run for a year like that."""
EXAMPLE = "2026-03-31 18:05:42"

_DEFAULTS = (EPOCH.replace(tzinfo=None), EPOCH.replace(1972, 3, 2, tzinfo=None))
_TIME_OF_DAY = re.compile(r"\d:\d\d")
# Anywhere in the cell, but neither part of the time of day nor behind a year.
_DAY_AND_MONTH = re.compile(
    r"(?<![\d:])(?<!\d[/.-])(\d\d?)([/. -]) ?(\d\d?)[/., -]+\d{2,4}(?![\d:])"
)
_WHOLE_DATE = re.compile(r"\d{4}|^\d\d?([/.])\d\d?\1\d\d\b")
# POSIX and people give the offset in `UTC+1` opposite signs.
_SIGNED_ZONE = re.compile(r"(UTC|GMT)[+-]")


class Times:
    """Reads the times of one file, whose dates together tell which of day and month is first."""

    def __init__(self, zone: ZoneInfo, texts: Iterable[str]) -> None:
        self._zone = zone
        self._texts = texts

    def read(self, text: str) -> int:
        """Return a time, or raise a ValueError that says why it cannot be told."""
        moment = self.parse(text)
        if moment.year not in YEARS:
            raise ValueError(f"the year of {text!r} cannot be right")
        if moment.tzinfo is None:
            moment = self._localize(moment, text)
        return (moment - EPOCH + MILLISECOND / 2) // MILLISECOND

    def parse(self, text: str) -> datetime:
        """Return the date, time and offset, if any, that a cell spells."""
        if not text:
            raise ValueError("the time is missing")
        if not _TIME_OF_DAY.search(text):
            raise _not_a_time(text)
        try:
            return datetime.fromisoformat(text)
        except ValueError:
            return self._parse_loosely(text)

    def _parse_loosely(self, text: str) -> datetime:
        if not _WHOLE_DATE.search(text) or _SIGNED_ZONE.search(text):
            raise _not_a_time(text)
        day_first = False
        if (date := _DAY_AND_MONTH.search(text)) and int(date[1]) != int(date[3]):
            if len(self._day_first) != 1:
                raise ValueError(
                    f"cannot tell the day from the month in {text!r}; write dates like {EXAMPLE}"
                )
            (day_first,) = self._day_first
        try:
            # The parser takes what a date lacks from its default, so two defaults show a gap.
            one, other = (
                parser.parse(text, default=d, dayfirst=day_first, tzinfos=_offset)
                for d in _DEFAULTS
            )
        except (ValueError, OverflowError) as error:
            raise _not_a_time(text) from error
        if one != other:
            raise _not_a_time(text)
        return one

    @cached_property
    def _day_first(self) -> set[bool]:
        """The orders of day and month that some date in the file proves."""
        dates = list(filter(None, map(_DAY_AND_MONTH.search, self._texts)))
        return {True for date in dates if int(date[1]) > 12 or date[2] == "."} | {
            False for date in dates if int(date[3]) > 12
        }

    def _localize(self, moment: datetime, text: str) -> datetime:
        early, late = (moment.replace(tzinfo=self._zone, fold=fold) for fold in (0, 1))
        if early.utcoffset() == late.utcoffset():
            return early
        happened = "came twice" if early.timestamp() < late.timestamp() else "was skipped"
        raise ValueError(
            f"{text!r} {happened} in {self._zone.key}, as the clocks changed; "
            f"add its offset, {early:%:z} or {late:%:z}"
        )


def unset_clock(source: Source, times: Sequence[tuple[int, int]]) -> set[int]:
    """Return and point out the lines dated 1970 among later ones, given lines and their times."""
    lines = {line for line, time in times if time < CLOCK_SET}
    if not lines or all(time < CLOCK_SET for _, time in times):
        return set()
    note(
        f"{source}, line {min(lines)}: left out, as a date in 1970 comes from a clock that was "
        f"not set (such rows in all: {len(lines):,})"
    )
    return lines


def _offset(name: str | None, seconds: int | None) -> int | None:
    """Refuse a zone that is only named: `CST` and `IST` each mean several."""
    if name and seconds is None:
        raise ValueError(name)
    return seconds


def _not_a_time(text: str) -> ValueError:
    return ValueError(f"{text!r} is not a date with a time; write it like {EXAMPLE}")
