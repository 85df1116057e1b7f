"""A small flat, and a way to tell stories in it."""

from dataclasses import replace

from multiresident_engine.graph import SensorGraph
from multiresident_engine.home import DAY, HOUR, SECOND, Home, Kind, Resident, Role, Sensor
from multiresident_engine.separation import Separator

MONDAY = 1_767_571_200_000
AREAS = {
    "hall": Kind.HALL,
    "annas": Kind.BEDROOM,
    "bens": Kind.BEDROOM,
    "bathroom": Kind.BATHROOM,
    "kitchen": Kind.KITCHEN,
    "lounge": Kind.LIVING,
}
FLAT = Home(
    time_zone="UTC",
    residents={"anna": Resident(areas=("annas",)), "ben": Resident(areas=("bens",))},
    areas=AREAS,
    sensors={area: Sensor(area, Role.MOTION) for area in AREAS}
    | {
        "mmwave": Sensor("lounge", Role.PRESENCE),
        "annas_bed": Sensor("annas", Role.BED),
        "bens_bed": Sensor("bens", Role.BED),
    },
)
CLUELESS = replace(FLAT, residents={"anna": Resident(), "ben": Resident()})
WAYS = frozenset(
    {frozenset(("hall", area)) for area in AREAS if area != "hall"}
    | {frozenset(("kitchen", "lounge"))}
)


def graph(hold=2, ways=WAYS):
    return SensorGraph(ways, {}, dict.fromkeys([*AREAS, "mmwave"], hold))


def walk(start, *stops):
    """Return (second, sensor) movements: a stop is an area, or an area and seconds spent there."""
    movements = []
    for stop in stops:
        area, seconds = (stop, 4) if isinstance(stop, str) else stop
        movements += [(start + second, area) for second in range(0, seconds, 10)]
        start += seconds
    return movements


def edges(movements, hold=2):
    """Return the (second, sensor, on) edges of sensors that stay on for `hold` after a movement."""
    found, until = [], {}
    for second, sensor in sorted(movements):
        if second > until.get(sensor, -1):
            if sensor in until:
                found.append((until[sensor], sensor, False))
            found.append((second, sensor, True))
        until[sensor] = second + hold
    return sorted(found + [(second, sensor, False) for sensor, second in until.items()])


def tell(listener, story, layout=None, start=MONDAY):
    """Give edges to a cutter or a separator."""
    layout = layout or graph()
    for second, sensor, on in sorted(story):
        time = start + round(second * SECOND)
        if on:
            listener.detect(time, sensor, layout)
        else:
            listener.release(time, sensor)


def errand(hour, bedroom, area):
    """Return the edges of someone going from their bedroom to an area and back."""
    return edges(walk(hour * 3600, (bedroom, 60), "hall", (area, 300), "hall", (bedroom, 60)))


ROUTINE = errand(7, "annas", "kitchen") + errand(19, "bens", "kitchen")


def live(separator, days, story=ROUTINE):
    """Tell a story on each of some days, and learn every night."""
    for day in days:
        tell(separator, story, start=MONDAY + day * DAY)
        separator.learn(separator.job(MONDAY + (day + 1) * DAY - HOUR // 2, graph())())
    return separator


def lived(days, home=FLAT, story=ROUTINE):
    return live(Separator(home), range(days), story)


def share(separator, resident, area, hour, home=FLAT):
    return separator.share(hour)[list(home.residents).index(resident), list(home.areas).index(area)]
