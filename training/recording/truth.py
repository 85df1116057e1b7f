"""Reading truth.csv: where the residents really were, and what they did."""

from multiresident_engine.formats import TRUTH_COLUMNS, Label
from multiresident_engine.home import Activity, Home

from .files import LineError, Source
from .names import Names
from .table import read_table
from .times import Times


def read_truth(source: Source, home: Home) -> list[Label]:
    """Return the labelled spells, in order of their start."""
    rows = list(read_table(source, TRUTH_COLUMNS))
    times = Times(home.zone, (time for _, cells in rows for time in cells[1:3]))
    residents = Names("a resident of the home", home.residents)
    places = Names("an area of the home", home.places)
    activities = Names("an activity", Activity)
    labels = set()
    for line, (resident, start, end, area, activity) in rows:
        try:
            label = Label(
                residents.pick(resident),
                times.read(start),
                times.read(end),
                places.pick(area) if area else None,
                activities.pick(activity) if activity else None,
            )
        except ValueError as error:
            raise LineError(source, line, error) from error
        if label.end < label.start:
            raise LineError(source, line, f"the spell ends at {end}, before it starts at {start}")
        labels.add(label)
    return sorted(
        labels, key=lambda s: (s.start, s.resident, s.end, s.area or "", s.activity or "")
    )
