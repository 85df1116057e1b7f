"""Each resident's days as a picture: a line for each day, coloured by area and by activity."""

import io
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from datetime import datetime, time, timedelta
from itertools import cycle

from matplotlib import colormaps, rc_context
from matplotlib.axes import Axes
from matplotlib.colors import to_hex
from matplotlib.figure import Figure, SubFigure
from matplotlib.patches import Patch

from multiresident_engine.home import AWAY, SECOND, Activity, Home

from ..recording import Recording
from ..scoring import confusion
from .confusion import draw_confusion
from .run import Replay
from .spells import Shown, spells, true_spells
from .tables import UNKNOWN

NEUTRAL = {AWAY: "#dfe3e6", UNKNOWN: "#33373b"}
ACTIVITY_COLOURS: dict[str, str] = {
    Activity.SLEEPING: "#4e79a7",
    Activity.COOKING: "#e15759",
    Activity.EATING: "#f28e2b",
    Activity.BATHING: "#17becf",
    Activity.PERSONAL_CARE: "#a0cbe8",
    Activity.WORKING: "#b07aa1",
    Activity.RELAXING: "#59a14f",
    Activity.HOUSEWORK: "#edc948",
    Activity.OTHER: "#9d7660",
}
OWN_COLOURS = ("#d400a8", "#00594c", "#7a0019", "#a6e22e", "#1a1aff", "#ffb3c7", "#5c5c00")
DAY_HEIGHT = 0.2
"""Inches for a day, until a resident's panel is `TALLEST` inches high."""
TALLEST = 7.0
MOST_DATES = 16
MATRIX_ROW = 0.3
"""Inches for an activity in the confusion matrix."""

type Band = tuple[float, float]
"""The top and the height of a bar, in days from the middle of its day's line."""

WHOLE: Band = (-0.42, 0.84)
UPPER: Band = (-0.4, 0.36)
LOWER: Band = (0, 0.36)


def draw(recording: Recording, result: Replay, image_format: str) -> bytes:
    """Return the picture as a file's contents, with whatever truth the recording has."""
    home = recording.home
    lines = _days(home, result) * (2 if recording.labels else 1)
    panel = min(max(lines * DAY_HEIGHT, 1), TALLEST) + 0.6
    legend = 0.25 * (max(len(home.places), len(home.activity_keys)) // 4 + 1)
    heights = [panel * len(home.residents) + legend]
    counts = confusion(recording, result.timeline)
    if counts.any():
        heights.append(MATRIX_ROW * int(counts.any(1).sum()) + 0.9)
    file = io.BytesIO()
    # A name with dollar signs in it is not a formula.
    with rc_context({"text.parse_math": False, "font.size": 9}):
        figure = Figure((13, sum(heights)), layout="constrained")
        grid = figure.add_gridspec(len(heights), 2, height_ratios=heights)
        areas, activities = (figure.add_subfigure(grid[0, side]) for side in (0, 1))
        _draw_days(areas, recording, result, "shown_area", _area_colours(home))
        _draw_days(activities, recording, result, "shown_state", _activity_colours(home))
        if counts.any():
            draw_confusion(figure.add_subfigure(grid[1, :]).subplots(), counts)
        figure.savefig(file, format=image_format, dpi=120)
    return file.getvalue()


def _draw_days(
    half: SubFigure, recording: Recording, result: Replay, shown: Shown, own: dict[str, str]
) -> None:
    home, colours = recording.home, own | NEUTRAL
    first, days = home.local(result.start).date(), _days(home, result)
    subject = "area" if shown == "shown_area" else "activity"
    column = half.subplots(len(home.residents), squeeze=False)[:, 0]
    for axes, resident in zip(column, home.residents, strict=True):
        truth = list(true_spells(recording.labels, resident, shown))
        _fill(axes, home, result, truth, colours, UPPER)
        said = spells(result, resident, shown)
        _fill(axes, home, result, said, colours, LOWER if truth else WHOLE)
        axes.set_title(f"{resident}: {subject}", loc="left", fontweight="bold")
        if truth:
            axes.set_title("each day: truth above, estimate below", loc="right", fontsize=9)
        axes.set(xlim=(0, 24), ylim=(days - 0.5, -0.5))
        axes.set_xticks(range(0, 25, 3), [f"{hour:02}:00" for hour in range(0, 25, 3)])
        dates = range(0, days, days // MOST_DATES + 1)
        axes.set_yticks(dates, [f"{first + timedelta(day):%a %d %b}" for day in dates])
        axes.spines[:].set_visible(False)
    patches = [Patch(color=colour) for colour in colours.values()]
    half.legend(patches, colours, loc="outside lower center", ncols=4, frameon=False)


def _days(home: Home, result: Replay) -> int:
    return (home.local(result.end).date() - home.local(result.start).date()).days + 1


def _activity_colours(home: Home) -> dict[str, str]:
    return ACTIVITY_COLOURS | dict(zip(home.activities, cycle(OWN_COLOURS)))


def _area_colours(home: Home) -> dict[str, str]:
    # Strong colours first, and no greys, which are for away and unknown.
    order = [index for index in (*range(0, 20, 2), *range(1, 20, 2)) if index not in (14, 15)]
    palette = [to_hex(colormaps["tab20"](index)) for index in order]
    return dict(zip(home.areas, cycle(palette)))


def _fill(
    axes: Axes,
    home: Home,
    result: Replay,
    stretches: Iterable[tuple[int, int, str]],
    colours: Mapping[str, str],
    band: Band,
) -> None:
    first = home.local(result.start).date()
    bars = defaultdict(list)
    for start, end, state in stretches:
        for begin, hours in _by_day(home, start, end):
            day = (home.local(begin).date() - first).days
            bars[day].append((hours, colours[state]))
    for day, pieces in bars.items():
        spans, faces = zip(*pieces, strict=True)
        axes.broken_barh(spans, (day + band[0], band[1]), facecolors=faces, antialiased=False)


def _by_day(home: Home, start: int, end: int) -> Iterator[tuple[int, tuple[float, float]]]:
    """Cut a stretch at local midnights, and yield each piece's start, and its hour and width."""
    while start < end:
        tomorrow = home.local(start).date() + timedelta(1)
        midnight = round(datetime.combine(tomorrow, time(), home.zone).timestamp() * SECOND)
        last = home.hour(end) if end < midnight else 24
        yield start, (home.hour(start), max(last - home.hour(start), 0))
        start = midnight
