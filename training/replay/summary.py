"""A replay in a screenful."""

from collections import Counter
from collections.abc import Iterator

from rich import box
from rich.console import RenderableType
from rich.table import Table
from rich.text import Text

from multiresident_engine.home import DAY, MINUTE, Home

from .run import Replay
from .spells import Shown, spells


def summarize(home: Home, result: Replay) -> Iterator[RenderableType]:
    """Yield what was replayed, how each resident spent the time, and what was learned."""
    start, end = (f"{home.local(time):%Y-%m-%d %H:%M}" for time in (result.start, result.end))
    days = (result.end - result.start) / DAY
    yield Text(f"{days:.1f} days, from {start} to {end} ({home.time_zone})", style="bold")
    named = sum(event.resident is not None for event in result.events)
    yield Text(f"Detections: {len(result.events):,}, of which {named:,} were put down to someone.")
    if result.corrected:
        yield Text(f"Corrections given: {result.corrected:,}.")
    yield _time_spent(home, result, "Area", "shown_area")
    yield _time_spent(home, result, "Activity", "shown_state")
    if edges := result.engine.edges():
        yield Text("Learned map: " + ", ".join(f"{one} - {other}" for one, other in edges))
    household = result.engine.household
    yield Text(f"Status at the end: {household.status}")
    for sensor, fault in household.faults.items():
        yield Text(f"  {sensor}: {fault.replace('_', ' ')}")


def _time_spent(home: Home, result: Replay, title: str, shown: Shown) -> Table:
    totals = {resident: Counter[str]() for resident in home.residents}
    for resident, total in totals.items():
        for start, end, state in spells(result, resident, shown):
            total[state] += end - start
    days = max((result.end - result.start) / DAY, 1)
    table = Table(f"{title}, time a day" if days > 1 else title, box=box.SIMPLE_HEAD)
    for resident in totals:
        table.add_column(Text(resident), justify="right")
    for state, _ in sum(totals.values(), Counter[str]()).most_common():
        table.add_row(Text(state), *(_duration(total[state] / days) for total in totals.values()))
    return table


def _duration(time: float) -> str:
    hours, minutes = divmod(round(time / MINUTE), 60)
    if hours:
        return f"{hours} h {minutes:02} min"
    return f"{minutes} min" if time else "-"
