"""Reading from an entity id what set-up would look up in the registries."""

import re
from collections.abc import Iterable, Sequence
from itertools import takewhile

from multiresident_engine.evidence.kind import SWITCHING
from multiresident_engine.guesses import has, kind_of
from multiresident_engine.guesses.proposals import NOT_PEOPLE
from multiresident_engine.guesses.repeats import FACETS
from multiresident_engine.guesses.roles import COUNTS, MOTION, RADAR, ROLES
from multiresident_engine.home import AWAY, Kind, Role

# Home Assistant ends an id with the name of the device class, so the last of these words decides.
_CLASSES = {
    "unrelated": "battery tamper* leak moisture smoke gas co co2 connect* online status update* "
    "problem charging running sound illuminance lux light temperatur* energy voltage current "
    "factor",
    "motion": MOTION,
    "occupancy": f"occupancy occupied belegung {RADAR}",
    "door": "door contact *tur *tuer *deur porte puerta",
    "opening": "opening window* *fenster *raam fenetre ventana",
    "vibration": "vibration",
    "power": "power watts leistung vermogen puissance potencia",
    "humidity": "humidity *feuchtigkeit *feuchte *vochtigheid humidite humedad",
}
_DEVICES = "sensor detector detection has hue aqara lumi ikea philips sonoff shelly tuya zigbee"
_PARTS = f"{FACETS} count person action button rotary"
_FITTED = (Role.STORAGE, Role.STOVE, Role.SHOWER, Role.TV, Role.BED, Role.SEAT)
_FITTINGS = " ".join(("desk countertop", *(ROLES[role] for role in _FITTED)))
_ESTIMATE = re.compile(
    r"\w+\.household_(\w+_)?(occupancy|people|people_home|everyone_asleep|unexplained_presence)"
    r"(_\d+)?"
)
_LONGEST_ROOM = 4
"""Words in the longest name of a kind of room, with room to spare: `salle_de_bains`."""


def device_class(entity: str) -> str | None:
    """Return the device class that an id names, or `unrelated` for any that tells of nobody."""
    domain, _, name = entity.partition(".")
    if domain == "media_player":
        return "tv" if has(ROLES[Role.TV], name) else None
    if domain not in ("sensor", *SWITCHING) or is_count(entity):
        return None
    return next(filter(None, map(_class_named, reversed(name.split("_")))), None)


def is_count(entity: str) -> bool:
    """Tell whether an id is that of a number of people."""
    domain, _, name = entity.partition(".")
    return domain == "sensor" and has(COUNTS, name)


def is_estimate(entity: str) -> bool:
    """Tell whether an id is one of the integration's own, which would feed its answers back."""
    return bool(_ESTIMATE.fullmatch(entity))


def device(entity: str) -> str:
    """Return what the ids of one device's entities have in common."""
    words = re.sub(r"(?<=_button)_\d+$", "", entity.partition(".")[2]).split("_")
    while words and (_is_technical(words[-1]) or has(_PARTS, words[-1])):
        words.pop()
    return "_".join(words) or entity


def named_room(entity: str) -> str | None:
    """Return the room in an id, such as `upstairs_hall`, if a word says what kind it is."""
    words = entity.partition(".")[2].split("_")
    for end in range(1, len(words) + 1):
        for start in reversed(range(max(end - _LONGEST_ROOM, 0), end)):
            if _is_room(words[start:end]):
                before = list(takewhile(_is_plain, reversed(words[:start])))[::-1]
                return "_".join([*before, *words[start:end], *takewhile(_goes_on, words[end:])])
    return None


def leading_name(entity: str) -> str | None:
    """Return the words before those for the sensor, which may name a room that we do not know."""
    words = entity.partition(".")[2].split("_")
    name = "_".join(takewhile(_is_plain, words))
    return name if re.fullmatch(r"[a-z_]{3,}(_\d\d?)?", name) and name != AWAY else None


def mentioned(entity: str, areas: Iterable[str]) -> str | None:
    """Return the longest of some areas' keys that stands in an id."""
    name = f"_{entity.partition('.')[2]}_"
    return max((area for area in sorted(areas) if f"_{area}_" in name), key=len, default=None)


def _is_room(words: Sequence[str]) -> bool:
    """Tell whether words name a room, and not only a fitting that is at home in one."""
    name = "_".join(words)
    return kind_of([name]) is not Kind.OTHER and (words[-1] == "room" or not has(_FITTINGS, name))


def _goes_on(word: str) -> bool:
    """Tell whether a word is still the room's, as in `bedroom_2` and `master_bath`."""
    if word == "room" or re.fullmatch(r"\d\d?", word):
        return True
    is_fitting = any(has(words, word) for words in ROLES.values())
    return kind_of([word]) in (Kind.BEDROOM, Kind.BATHROOM, Kind.HALL) and not is_fitting


def _class_named(word: str) -> str | None:
    return next((named for named, words in _CLASSES.items() if has(words, word)), None)


def _is_technical(word: str) -> bool:
    return has(_DEVICES, word) or _class_named(word) is not None


def _is_plain(word: str) -> bool:
    is_serial = re.search(r"\d\D|\D\d", word)
    return not (is_serial or _is_technical(word) or has(f"{_FITTINGS} {NOT_PEOPLE}", word))
