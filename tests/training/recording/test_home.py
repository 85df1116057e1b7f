"""A mistake in home.yaml is named with its line."""

from dataclasses import fields, replace

import pytest
import yaml

from multiresident_engine.home import (
    MAX_SIGNS,
    Activity,
    Home,
    Kind,
    OwnActivity,
    Resident,
    Role,
    Sensor,
    Sign,
)
from multiresident_engine.recording.formats import describe
from multiresident_training.errors import InputError
from multiresident_training.recording import read_home

CLEAN = """\
time_zone: Europe/Berlin
residents:
  anna: {areas: [bedroom], person: person.anna}
  ben: {}
areas:
  bedroom: {kind: bedroom}
  hall: {kind: hall}
neighbours:
  - [bedroom, hall]
sensors:
  binary_sensor.a: {area: bedroom, role: motion}
  binary_sensor.b: {area: hall, role: motion}
"""
TV = "  sensor.tv: {area: hall, role: tv, above: "
HOME = Home(
    time_zone="Europe/Berlin",
    residents={"anna": Resident(areas=("bedroom",), person="person.anna"), "ben": Resident()},
    areas={"bedroom": Kind.BEDROOM, "hall": Kind.HALL},
    sensors={
        "binary_sensor.a": Sensor("bedroom", Role.MOTION),
        "binary_sensor.b": Sensor("hall", Role.MOTION),
    },
    neighbours=(("bedroom", "hall"),),
)


def merges(levels, width):
    """Return a mapping that merges mappings, of which each merges the one before."""
    chain = (f"&m{n + 1} {{<<: [{', '.join([f'*m{n}'] * width)}]}}" for n in range(levels))
    return f"{{<<: [&m0 {{}}, {', '.join(chain)}]}}"


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("ben: {}", "ben:") + "pets: no\nvacuums:\n",
        CLEAN.replace("[bedroom],", "bedroom,"),
        CLEAN.replace("role: motion", "Role: Motion").replace("Europe/B", "europe/b"),
        CLEAN.replace(".a: {", ".a: &pir {").replace("hall, role: motion", "hall, <<: *pir"),
    ],
)
def test_every_way_of_typing_gives_the_same_home(text, file):
    assert read_home(file(text)) == HOME


@pytest.mark.parametrize(
    ("right", "wrong", "message"),
    [
        ("Berlin", "Berln", "line 1: .*not a time zone; did you mean 'Europe/Berlin'"),
        ("time_zone: Europe/Berlin\n", "", "line 1: time_zone is missing"),
        ("[bedroom],", "[attic],", "line 3: 'attic' is not listed under areas"),
        ("areas: [bedroom]", "sensors: [binary_sensor.c]", "line 3: .*not listed under sensors"),
        ("person.anna", "Anna", "line 3: 'Anna' is not an entity id"),
        ("ben: {}", "anna: {}", "line 4: 'anna' is given twice"),
        ("ben: {}", "ben: {never_alone: maybe}", "line 4: 'maybe' is not true or false"),
        ("ben: {}", "ben: [hall]", "line 4: expected `key: value` entries"),
        ("kind: hall", "kind: porch", "line 7: 'porch' is not a kind of area; use one of bedroom"),
        ("kind: hall", "kind: [hall]", "line 7: expected a single value"),
        ("  hall:", "  away:", "line 7: 'away' means not at home"),
        ("kind: hall", "kind: hall\x0b", "line 7: remove the invisible character"),
        ("hall, role: motion", "hall, role: tv, above: 5", "line 12: .*a binary sensor is on"),
        ("hall, role: motion", "hall, role: tv, above: 5, rise: 5", "line 12: .*not both"),
        ("  hall:", "\thall:", "line 7: this is not valid YAML"),
        ("neighbours", "neighbors", "line 8: .*did you mean 'neighbours'"),
        ("[bedroom, hall]", "[bedroom]", "line 9: neighbours come in pairs"),
        ("[bedroom, hall]", "[bedroom, hall", "line 10: this is not valid YAML.* from line 9"),
        ("hall, role: motion", "hall", "line 12: role is missing"),
        ("sensors:\n", f"sensors:\n{TV}5 W}}\n", "line 11: .*not a plain number"),
        ("sensors:\n", f"sensors:\n{TV}.nan}}\n", "line 11: .*not a plain number"),
        ("  ben: {}\n", "".join(f"  r{n}:\n" for n in range(8)), "1 to 8 residents.* has 9"),
        pytest.param("{}", "[" * 5000, "line 4: .*nested more than 100 levels", id="deep"),
        pytest.param("{}", merges(1000, 1), "line 4: .*nested more than 100 levels", id="chain"),
        pytest.param("{}", merges(12, 9), "line 4: .*more than 100,000 values", id="vast"),
        ("ben: {}", "ben: &ben {<<: *ben}", r"line 4: \*ben stands inside &ben.* refers to itself"),
        ("[bedroom],", "&own [*own],", "line 3: .*refers to itself"),
        (CLEAN, "# nothing\n", "is empty"),
        (CLEAN, "entity_id,state,last_changed\n", "line 1: expected `key: value` entries"),
    ],
)
def test_a_mistake_is_named(right, wrong, message, file):
    with pytest.raises(InputError, match=message):
        read_home(file(CLEAN.replace(right, wrong)))


OWN = """\
activities:
  board_games:
    refines: relaxing
    signs:
      - {entity: switch.lamp, state: "on", area: hall}
"""


@pytest.mark.parametrize(
    "text",
    [
        OWN,
        OWN.replace('"on"', "on")
        .replace("board_games", "Board Games")
        .replace("      - ", "      "),
        OWN.replace('"on"', "true").replace("relaxing", "Relaxing"),
    ],
)
def test_every_way_of_typing_gives_the_same_own_activity(text, file):
    own = OwnActivity(Activity.RELAXING, (Sign("switch.lamp", "on", "hall"),))
    assert read_home(file(CLEAN + text)).activities == {"board_games": own}


@pytest.mark.parametrize(
    ("right", "wrong", "message"),
    [
        ("board_games", "Cooking", "line 14: 'Cooking' is a built-in state"),
        ("board_games", "=sum", "line 14: '=sum' is not a key"),
        ("relaxing", "away", "line 15: 'away' is not a built-in activity at home"),
        ("    refines: relaxing\n", "", "line 15: refines is missing"),
        ('"on"', "playing", "line 17: 'playing' is not a state of this entity"),
        ('"on"', "unavailable", "line 17: .*cannot be a sign"),
        ("area: hall", "activity: cooking", "line 17: 'activity' is not a setting here"),
        ("hall", "attic", "line 17: 'attic' is not listed under areas"),
    ],
)
def test_a_mistake_in_an_own_activity_is_named(right, wrong, message, file):
    with pytest.raises(InputError, match=message):
        read_home(file(CLEAN + OWN.replace(right, wrong)))


SIGN = '      - {entity: binary_sensor.tablet, state: "on", area: hall}\n'
SIGNED = CLEAN.replace("ben: {}\n", f"ben:\n    signs:\n{SIGN}") + (
    "  sensor.targets: {area: hall, role: count}\n"
)


def test_every_role_and_every_setting_is_written_and_read_back(home, file):
    signs = (
        Sign("binary_sensor.phone", "Anna 5 GHz", "no", Activity.SLEEPING, "Access point"),
        Sign("lock.front", "007", "1", attribute="changed_by"),
    )
    sensors = {f"sensor.{role}": Sensor("no", role) for role in Role}
    sensors["binary_sensor.mat"] = Sensor("no", Role.BED, inverted=True)
    home = replace(
        home,
        residents={**home.residents, "ben": Resident(signs=signs)},
        sensors=home.sensors | sensors,
        floors={"no": "0", "1": "first_floor"},
    )
    # A field that the engine gains must get a value here.
    for records in ([home], home.residents.values(), home.sensors.values(), signs):
        for field in fields(next(iter(records))):
            assert any(getattr(r, field.name) is not field.default for r in records), field.name

    assert read_home(file(yaml.safe_dump(describe(home)))) == home


@pytest.mark.parametrize(
    ("right", "wrong", "message"),
    [
        (
            '"on", area: hall',
            '"on"',
            "line 6: a resident's sign needs an area, an activity or both",
        ),
        ('"on", area: hall', '"on", area: attic', "line 6: 'attic' is not listed under areas"),
        ('"on", area: hall', '"on", activity: away', "line 6: 'away' is not a built-in activity"),
        ('"on", area: hall', '"on", activity: sleep', "line 6: .*did you mean 'sleeping'"),
        ('"on"', "[on, off]", "line 6: a sign has one state"),
        ('"on"', "charging", "line 6: 'charging' is not a state of this entity"),
        ('state: "on"', "attribute: app", "line 6: state is missing"),
        (SIGN, SIGN * (MAX_SIGNS + 1), f"line {6 + MAX_SIGNS}: .*at most {MAX_SIGNS} signs"),
        ("kind: hall", "kind: hall, floor: [0, 1]", "line 9: expected a single value"),
        ("hall, role: motion", "hall, role: bed, inverted: maybe", "line 14: .*not true or false"),
        ("count", "count, above: 0", "line 15: .*number of people, so it takes neither"),
        ("count", "count, rise: 2", "line 15: .*number of people, so it takes neither"),
        ("count", "count, inverted: true", "line 15: .*cannot be inverted"),
        ("sensor.targets", "binary_sensor.targets", "line 15: .*targets is on or off"),
    ],
)
def test_a_mistake_in_a_sign_a_floor_or_a_count_is_named(right, wrong, message, file):
    with pytest.raises(InputError, match=message):
        read_home(file(SIGNED.replace(right, wrong)))


def test_the_spaces_of_a_web_page_are_spaces(file):
    clean = read_home(file(CLEAN))
    assert read_home(file(CLEAN.replace(" ", "\xa0"))) == clean
