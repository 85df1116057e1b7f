"""Random floor plans."""

from random import Random

from multiresident_engine.home import Kind

from ..simulation.plans import Plan

AREAS = (5, 11)
"""The fewest and the most areas of a plan."""
SHAPES = {"hall": 0.4, "two_floors": 0.35, "living_hub": 0.25}
"""How common it is for the rooms to open on one hall, on a hall and a landing, or on the lounge."""
EXTRAS = {
    "dining_room": (Kind.DINING, 0.45),
    "office": (Kind.OFFICE, 0.5),
    "second_bathroom": (Kind.BATHROOM, 0.35),
    "hobby_room": (Kind.OTHER, 0.25),
    "spare_room": (Kind.BEDROOM, 0.12),
}
"""The rooms that only some homes have, with the share of homes that do."""


def draw_plan(bedrooms: int, chance: Random) -> Plan:
    """Return a plan with at least this many bedrooms, named `bedroom_1` and so on."""
    (shape,) = chance.choices(list(SHAPES), list(SHAPES.values()))
    areas = {"living_room": Kind.LIVING, "kitchen": Kind.KITCHEN, "bathroom": Kind.BATHROOM}
    areas |= {f"bedroom_{number + 1}": Kind.BEDROOM for number in range(bedrooms)}
    if shape != "living_hub" or chance.random() < 0.6:
        areas = {"hall": Kind.HALL} | areas
    if shape == "two_floors":
        areas["landing"] = Kind.HALL
    for name, (kind, share) in chance.sample(list(EXTRAS.items()), len(EXTRAS)):
        if len(areas) < AREAS[0] or (len(areas) < AREAS[1] and chance.random() < share):
            areas[name] = kind
    entrance = "hall" if "hall" in areas else "living_room"
    day = "living_room" if shape == "living_hub" else "hall"
    night = "landing" if shape == "two_floors" else day
    doorways = _day_doorways(areas, day, chance)
    if entrance != "living_room":
        doorways.append((entrance, "living_room"))
    if night != day:
        doorways.append((day, night))
    doorways += [(night, area) for area, kind in areas.items() if kind is Kind.BEDROOM]
    doorways.append((night, "bathroom"))
    opens_on = {
        "office": (night, night, day, "living_room"),
        "second_bathroom": ("bedroom_1", "bedroom_1", day),
        "hobby_room": (day, night, "kitchen", "living_room"),
    }
    doorways += [(chance.choice(ways), area) for area, ways in opens_on.items() if area in areas]
    if bedrooms == 1 and "second_bathroom" not in areas and chance.random() < 0.2:
        doorways.append(("bedroom_1", "bathroom"))
    return Plan(areas, tuple(dict.fromkeys(doorways)), entrance)


def _day_doorways(areas: dict[str, Kind], hub: str, chance: Random) -> list[tuple[str, str]]:
    """Return the ways to the kitchen and the dining room: in a chain, a star or a ring."""
    chain = [("living_room", "kitchen")]
    star = [(hub, "kitchen")]
    if "dining_room" in areas:
        chain = [("living_room", "dining_room"), ("dining_room", "kitchen")]
        star.append((chance.choice(("kitchen", hub)), "dining_room"))
    return chance.choice((chain, star, [*chain, (hub, "kitchen")]))
