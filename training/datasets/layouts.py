"""Where the recordings' sensors are and what they mean. The areas and roles are model-labelled."""

import re
import unicodedata
from collections.abc import Iterable, Mapping

from multiresident_engine.home import Home, Kind, Resident, Role, Sensor

CASAS_ZONE = "America/Los_Angeles"
ARAS_ZONE = "Europe/Istanbul"
UNPLACED = "unplaced"
"""The area of a sensor whose room the recording does not give."""

# The first pattern found in an area's name decides.
_KINDS = {
    "bath|toilet": Kind.BATHROOM,
    "bed": Kind.BEDROOM,
    "kitchen": Kind.KITCHEN,
    "living|lounge": Kind.LIVING,
    "dining": Kind.DINING,
    "work|office": Kind.OFFICE,
    "hall|entry|door|landing": Kind.HALL,
}
_ROLES = {
    r"^l\d+$|light$": Role.CONTROL,
    r"^i\d+$|closet|cabinet|fridge": Role.STORAGE,
    "(front|back|outside)_?door(_door)?$": Role.EXIT,
}
# The older files give this chair's room beside it, and those on Zenodo do not.
_ROOMS = {"loungechair": "livingroom"}
_CODE = re.compile(r"([a-z]{1,2})(\d+)")

# In the order of the columns, each as `id area role`.
_ARAS_SENSORS = {
    "a": """ph1 living_room storage, ph2 living_room storage, ir1 living_room tv,
        fo1 living_room seat, fo2 living_room seat, di3 living_room seat, di4 living_room seat,
        ph3 kitchen storage, ph4 kitchen storage, ph5 bedroom storage, ph6 bathroom storage,
        co1 hall exit, co2 bathroom door, co3 bathroom shower, so1 hall motion, so2 kitchen motion,
        di1 bathroom tap, di2 bathroom toilet, te1 kitchen stove, fo3 bedroom bed""",
    "b": """co1 kitchen storage, co2 kitchen storage, co3 living_room exit, co4 bedroom storage,
        co5 bedroom storage, co6 bathroom shower, di2 bathroom tap, fo1 dining_room seat,
        fo2 dining_room seat, fo3 living_room seat, ph1 kitchen storage, ph2 kitchen storage,
        pr1 living_room seat, pr2 living_room seat, pr3 bedroom bed, pr4 bedroom bed,
        pr5 living_room seat, so1 bathroom motion, so2 kitchen motion, so3 bathroom toilet""",
}
# In House A the first resident sleeps on a couch in the living room. House B's share a bed.
_ARAS_RESIDENTS = {
    "a": (Resident(sensors=("binary_sensor.ph1",)), Resident(areas=("bedroom",))),
    "b": (Resident(sensors=("binary_sensor.pr4",)), Resident(sensors=("binary_sensor.pr3",))),
}

# The Kyoto apartment, from its published plan: the numbers of the sensors of each letter.
_KYOTO: Mapping[str, Mapping[str, Iterable[int]]] = {
    "living_room": {"m": range(1, 16), "d": (2, 13), "i": (8, 9, 11, 12), "l": (8,)},
    "kitchen": {
        "m": (16, 17, 18, 51),
        "d": (7, 8, 9, 10, 11, 14, 15, 16),
        "i": (*range(1, 8), 10),
        "l": (10,),
    },
    "entry": {"m": range(19, 27), "d": (1, 12), "l": (9, 11)},
    "landing": {"m": (27, 28, 29, 42, 43), "l": (3,)},
    "bedroom_1": {"m": range(44, 51), "d": (4,), "l": (1,)},
    "bedroom_2": {"m": range(30, 37), "d": (3,), "l": (4,)},
    "bathroom": {"m": range(37, 42), "d": (5, 6), "l": (5, 6, 7)},
}
_KYOTO_DOORS = dict.fromkeys((1, 2), Role.EXIT) | dict.fromkeys((3, 4, 5, 6), Role.DOOR)


def aras_home(house: str) -> Home:
    """Return House `a` or `b`, with its sensors in the order of the columns."""
    rows = (row.split() for row in _ARAS_SENSORS[house].split(","))
    sensors = {entity((name,)): Sensor(area, Role(role)) for name, area, role in rows}
    residents = {f"r{n}": clues for n, clues in enumerate(_ARAS_RESIDENTS[house], 1)}
    return Home(time_zone=ARAS_ZONE, residents=residents, areas=_areas(sensors), sensors=sensors)


def casas_home(sensors: Mapping[str, Sensor], residents: Iterable[str]) -> Home:
    """Return a home with these sensors. In Kyoto each resident has the bedroom of their number."""
    areas = _areas(sensors)
    clues = {
        key: Resident(areas=(own,) if (own := f"bedroom_{key[1:]}") in areas else ())
        for key in sorted(residents)
    }
    return Home(time_zone=CASAS_ZONE, residents=clues, areas=areas, sensors=sensors)


def casas_sensor(name: tuple[str, ...], contact: bool, kyoto: bool) -> Sensor:
    """Place a sensor by Kyoto's plan or by the room in its name. A contact opens and closes."""
    key = _slug(*name)
    roles = (role for pattern, role in _ROLES.items() if re.search(pattern, key))
    role = next(roles, Role.DOOR if contact else Role.MOTION)
    if key == "outsidedoor" and not contact:
        # This is CASAS's name for the room behind the door, so what turns on there sees motion.
        role = Role.MOTION
    if not (coded := _CODE.fullmatch(_slug(name[0]))):
        # The room usually comes first, but not in `LoungeChair LivingRoom`.
        room = next((word for word in name if word.lower().endswith("room")), name[0])
        return Sensor(_ROOMS.get(_slug(room), _slug(room)), role)
    letter, number = coded[1], int(coded[2])
    if not kyoto:
        return Sensor(UNPLACED, role)
    area = next((area for area, own in _KYOTO.items() if number in own.get(letter, ())), UNPLACED)
    return Sensor(area, _KYOTO_DOORS.get(number, Role.STORAGE) if letter == "d" else role)


def is_room(name: tuple[str, ...]) -> bool:
    """Return whether a name is only a room's, which every sensor in that room then has."""
    return len(name) == 1 and not _CODE.fullmatch(_slug(*name))


def entity(name: tuple[str, ...]) -> str:
    """Return the entity id of a sensor."""
    return f"binary_sensor.{_slug(*name)}"


def _slug(*words: str) -> str:
    text = unicodedata.normalize("NFKC", " ".join(dict.fromkeys(words))).lower()
    return "_".join(re.findall(r"[^\W_]+", text)) or "unnamed"


def _areas(sensors: Mapping[str, Sensor]) -> dict[str, Kind]:
    return {
        area: next((kind for name, kind in _KINDS.items() if re.search(name, area)), Kind.OTHER)
        for area in sorted({sensor.area for sensor in sensors.values()})
    }
