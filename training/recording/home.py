"""Reading home.yaml. It is read as YAML nodes, which keep their line and their spelling."""

import dataclasses
import math
import re
from collections.abc import Callable, Sequence
from functools import partial
from zoneinfo import available_timezones

import yaml
from yaml import MappingNode, Node, ScalarNode, SequenceNode

from multiresident_engine.evidence.kinds import BY_ROLE
from multiresident_engine.evidence.signals import NO_STATE
from multiresident_engine.home import (
    ACTIVITY_KEY,
    AWAY,
    MAX_SIGNS,
    REFINABLE,
    RESERVED_KEYS,
    Home,
    HomeError,
    Kind,
    OwnActivity,
    Resident,
    Role,
    Sensor,
    Sign,
)

from ..errors import InputError
from .files import LineError, Source, read_text
from .names import Names, fold
from .nesting import refuse_endless

_NULL = "tag:yaml.org,2002:null"
_MERGE = "tag:yaml.org,2002:merge"
ENTITY_ID = re.compile(r"[a-z0-9_]+\.\w+")
# Text from a web page has no-break spaces, which YAML takes for letters.
_LAYOUT_SPACE = re.compile(r"(?:^|(?<=[:,-]))[ \xa0]+", re.MULTILINE)
_KINDS = Names("a kind of area", Kind)
_ROLES = Names("a role", Role)
_ON_OR_OFF = ("binary_sensor.", "switch.", "input_boolean.", "light.")
_REFINABLE = Names("a built-in activity at home", REFINABLE)
_SWITCHED = Names("a state of this entity", ("on", "off", "true", "false"))
_FLAGS = Names("true or false", yaml.SafeLoader.bool_values)


class _NodeError(Exception):
    def __init__(self, node: Node, cause: object) -> None:
        super().__init__(cause)
        self.line = node.start_mark.line + 1


def read_home(source: Source) -> Home:
    """Return the home that a file describes."""
    text = _LAYOUT_SPACE.sub(lambda spaces: " " * len(spaces[0]), read_text(source))
    try:
        refuse_endless(source, text)
        root = yaml.compose(text, yaml.SafeLoader)
        if root is None:
            raise InputError(f"{source} is empty")
        return _home(root)
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        cause = f"this is not valid YAML: {error.problem}"
        if error.context_mark and error.context_mark.line + 1 != line:
            cause += f" ({error.context} from line {error.context_mark.line + 1})"
        raise LineError(source, line, cause) from error
    except yaml.reader.ReaderError as error:
        line = text.count("\n", 0, error.position) + 1
        cause = f"remove the invisible character {text[error.position]!r}"
        raise LineError(source, line, cause) from error
    except _NodeError as error:
        raise LineError(source, error.line, error) from error
    except HomeError as error:
        raise InputError(f"{source}: {error}") from error


def _home(node: Node) -> Home:
    fields = _fields(
        node,
        ("time_zone", "residents", "areas", "sensors"),
        ("neighbours", "pets", "vacuums", "activities"),
    )
    listed = {
        key: _fields(area, ("kind",), ("floor",))
        for key, area in _entries(fields["areas"], _area_key).items()
    }
    kinds = {key: _scalar(area["kind"], _KINDS.pick) for key, area in listed.items()}
    areas = Names("listed under areas", kinds)
    sensors = {
        key: _sensor(key, sensor, areas)
        for key, sensor in _entries(fields["sensors"], _entity_id).items()
    }
    known = Names("listed under sensors", sensors)
    activities = _entries(fields["activities"], _activity_key) if "activities" in fields else {}
    return Home(
        time_zone=_scalar(fields["time_zone"], Names("a time zone", available_timezones()).pick),
        residents={
            key: _resident(clues, areas, known)
            for key, clues in _entries(fields["residents"]).items()
        },
        areas=kinds,
        sensors=sensors,
        neighbours=tuple(_pair(pair, areas) for pair in _items(fields.get("neighbours"))),
        floors={
            k: _scalar(area["floor"], str.strip) for k, area in listed.items() if "floor" in area
        },
        pets=bool(_optional(fields.get("pets"), _flag)),
        vacuums=tuple(_scalar(item, _entity_id) for item in _items(fields.get("vacuums"))),
        activities={key: _own_activity(own, areas) for key, own in activities.items()},
    )


def _sensor(entity: str, node: Node, areas: Names[str]) -> Sensor:
    fields = _fields_of(node, Sensor)
    levels = [fields[key] for key in ("above", "rise") if key in fields]
    if len(levels) > 1:
        raise _NodeError(levels[-1], "give either above or rise, not both")
    if levels and entity.startswith("binary_sensor."):
        raise _NodeError(levels[0], "above and rise are for numbers; a binary sensor is on or off")
    sensor = Sensor(
        area=_scalar(fields["area"], areas.pick),
        role=_scalar(fields["role"], _ROLES.pick),
        above=_optional(fields.get("above"), _number),
        rise=_optional(fields.get("rise"), _number),
        inverted=bool(_optional(fields.get("inverted"), _flag)),
    )
    if BY_ROLE[sensor.role].counts:
        problem = f"a {sensor.role} sensor's state is a number of people"
        if levels:
            raise _NodeError(levels[0], f"{problem}, so it takes neither above nor rise")
        if sensor.inverted:
            raise _NodeError(fields["inverted"], f"{problem}, which cannot be inverted")
        if entity.startswith(_ON_OR_OFF):
            raise _NodeError(fields["role"], f"{problem}, and {entity} is on or off")
    return sensor


def _resident(node: Node, areas: Names[str], sensors: Names[str]) -> Resident:
    fields = _fields_of(node, Resident)
    if len(signs := _items(fields.get("signs"))) > MAX_SIGNS:
        raise _NodeError(signs[MAX_SIGNS], f"a resident can have at most {MAX_SIGNS} signs")
    return Resident(
        areas=tuple(_scalar(item, areas.pick) for item in _items(fields.get("areas"))),
        sensors=tuple(_scalar(item, sensors.pick) for item in _items(fields.get("sensors"))),
        person=_optional(fields.get("person"), _entity_id),
        tracker=_optional(fields.get("tracker"), _entity_id),
        never_alone=bool(_optional(fields.get("never_alone"), _flag)),
        signs=tuple(_resident_sign(item, areas) for item in signs),
    )


def _resident_sign(node: Node, areas: Names[str]) -> Sign:
    sign = _sign(_fields_of(node, Sign), areas)
    if not (sign.area or sign.activity):
        raise _NodeError(node, "a resident's sign needs an area, an activity or both")
    return sign


def _own_activity(node: Node, areas: Names[str]) -> OwnActivity:
    fields = _fields_of(node, OwnActivity)
    signs = (_fields_of(item, Sign, but="activity") for item in _items(fields.get("signs")))
    return OwnActivity(
        refines=_scalar(fields["refines"], _REFINABLE.pick),
        signs=tuple(_sign(sign, areas) for sign in signs),
    )


def _sign(fields: dict[str, Node], areas: Names[str]) -> Sign:
    entity = _scalar(fields["entity"], _entity_id)
    attribute = _optional(fields.get("attribute"), str.strip)
    if isinstance(fields["state"], SequenceNode):
        raise _NodeError(fields["state"], "a sign has one state; give a sign for each")
    on_or_off = entity.startswith(_ON_OR_OFF) and not attribute
    return Sign(
        entity=entity,
        state=_scalar(fields["state"], partial(_sign_state, on_or_off)),
        area=_optional(fields.get("area"), areas.pick),
        activity=_optional(fields.get("activity"), _REFINABLE.pick),
        attribute=attribute,
    )


def _pair(node: Node, areas: Names[str]) -> tuple[str, str]:
    match [_scalar(item, areas.pick) for item in _items(node)]:
        case [one, other] if one != other:
            return one, other
    raise _NodeError(node, "neighbours come in pairs of two areas, such as [hall, kitchen]")


def _entries(node: Node, read_key: Callable[[str], str] = str) -> dict[str, Node]:
    """Return the values of a mapping by their keys, of which none may stand twice."""
    if node.tag == _NULL:
        return {}
    if not isinstance(node, MappingNode):
        raise _NodeError(node, "expected `key: value` entries here")
    merged: dict[str, Node] = {}
    entries: dict[str, Node] = {}
    for key_node, value in node.value:
        if key_node.tag == _MERGE:
            for other in _items(value):
                merged = _entries(other, read_key) | merged
        elif (key := _scalar(key_node, read_key)) in entries:
            raise _NodeError(key_node, f"{key!r} is given twice")
        else:
            entries[key] = value
    return merged | entries


def _fields(node: Node, required: Sequence[str], optional: Sequence[str]) -> dict[str, Node]:
    """Return the settings of a mapping. A key we do not know is more likely a slip than not."""
    entries = _entries(node, Names("a setting here", (*required, *optional)).pick)
    fields = {key: value for key, value in entries.items() if value.tag != _NULL}
    for key in required:
        if key not in fields:
            raise _NodeError(entries.get(key, node), f"{key} is missing")
    return fields


def _fields_of(node: Node, record: type, but: str | None = None) -> dict[str, Node]:
    """Return the settings of a mapping that describes one of the engine's dataclasses."""
    fields = [field for field in dataclasses.fields(record) if field.name != but]
    required = [field.name for field in fields if field.default is dataclasses.MISSING]
    return _fields(node, required, [field.name for field in fields])


def _items(node: Node | None) -> list[Node]:
    """Return the items of a list. As in Home Assistant, a lone item needs no brackets."""
    if node is None:
        return []
    return list(node.value) if isinstance(node, SequenceNode) else [node]


def _scalar[T](node: Node, read: Callable[[str], T]) -> T:
    if not isinstance(node, ScalarNode) or not node.value.strip():
        raise _NodeError(node, "expected a single value here")
    try:
        return read(node.value)
    except ValueError as error:
        raise _NodeError(node, error) from error


def _optional[T](node: Node | None, read: Callable[[str], T]) -> T | None:
    return None if node is None else _scalar(node, read)


def _area_key(text: str) -> str:
    if text == AWAY:
        raise ValueError(f"{AWAY!r} means not at home; give the area another key")
    return text


def _activity_key(text: str) -> str:
    if (key := fold(text)) in RESERVED_KEYS:
        raise ValueError(f"{text!r} is a built-in state; give the own activity another key")
    if not ACTIVITY_KEY.fullmatch(key):
        raise ValueError(f"{text!r} is not a key; use a to z, digits and _, as in board_games")
    return key


def _sign_state(on_or_off: bool, text: str) -> str:
    if (state := text.strip()).lower() in NO_STATE:
        raise ValueError(f"{text!r} means that the entity has no state, and cannot be a sign")
    # A program that saves YAML again may spell a bare `on` as `true`.
    if on_or_off:
        return "on" if yaml.SafeLoader.bool_values[_SWITCHED.pick(state)] else "off"
    return state


def _entity_id(text: str) -> str:
    if not ENTITY_ID.fullmatch(entity := text.strip().lower()):
        raise ValueError(f"{text!r} is not an entity id, such as binary_sensor.hall_motion")
    return entity


def _flag(text: str) -> bool:
    return bool(yaml.SafeLoader.bool_values[_FLAGS.pick(text)])


def _number(text: str) -> float:
    try:
        if math.isfinite(number := float(text)):
            return number
    except ValueError:
        pass
    raise ValueError(f"{text!r} is not a plain number, such as 12.5")
