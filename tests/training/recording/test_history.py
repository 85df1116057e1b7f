"""A history gives the same changes however it was saved, or says what is wrong."""

from dataclasses import replace
from datetime import datetime
from itertools import permutations

import pytest

from multiresident_engine.home import Change, Resident, Role, Sensor, Sign
from multiresident_training.errors import InputError
from multiresident_training.recording import read_history

HEADER = "entity_id,state,last_changed\n"
ROWS = """\
binary_sensor.motion,on,2026-01-15T12:00:01.250Z
binary_sensor.motion,off,2026-01-15T12:01:00.000Z
person.zoe,not_home,2026-01-15T12:00:01.250Z
sensor.hob,12.5,2026-01-15T12:00:30.000Z
"""
CLEAN = HEADER + ROWS
NOON = int(datetime.fromisoformat("2026-01-15T12:00Z").timestamp()) * 1000
CHANGES = [
    Change(NOON + 1250, "binary_sensor.motion", "on"),
    Change(NOON + 1250, "person.zoe", "not_home"),
    Change(NOON + 30_000, "sensor.hob", "12.5"),
    Change(NOON + 60_000, "binary_sensor.motion", "off"),
]
LOCAL = CLEAN.replace("T12", " 13").replace("Z", "")

SAVED = {
    "clean": CLEAN,
    "bom and crlf": "\ufeff" + CLEAN.replace("\n", "\r\n"),
    "semicolons and decimal commas": CLEAN.replace(",", ";").replace(".5;", ",5;"),
    "full-width letters": CLEAN.replace(",on,", ",\uff4f\uff4e,"),
    "tabs": CLEAN.replace(",", "\t"),
    "capitals": CLEAN.upper(),
    "typed header": "Entity ID, State, Last changed\n" + ROWS,
    "blank rows": CLEAN.replace("\n", "\n,,\n\n"),
    "title": 'sep=,\n"History, January",,\n\n' + CLEAN,
    "quoted": "".join('"' + line.replace(",", '","') + '"\n' for line in CLEAN.splitlines()),
    "reversed": HEADER + "\n".join(reversed(ROWS.splitlines())),
    "pasted twice": CLEAN + CLEAN.upper(),
    "more columns, ragged": "n,entity_id,state,last_changed,mode\n"
    + "".join(f"7,{row}\n" for row in ROWS.splitlines()),
    "other entities": CLEAN + 'climate.x,heat,never,21,heating\nsensor.y\nsensor.z,"a\nb",now\n',
    "another offset": CLEAN.replace("T12", "T07").replace("Z", "-05:00"),
    "no offset": LOCAL,
    "german dates": LOCAL.replace("2026-01-15", "15.01.2026"),
    "czech dates": LOCAL.replace("2026-01-15", "15. 1. 2026"),
    "british dates": LOCAL.replace("2026-01-15", "15/01/2026"),
    "american dates": LOCAL.replace("2026-01-15 13", "1/15/26 1").replace("0\n", "0 PM\n"),
}


@pytest.mark.parametrize("form", SAVED)
def test_every_way_of_saving_gives_the_same_changes(form, file, home):
    assert read_history(file(SAVED[form]), home) == CHANGES


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("binary_sensor.motion,on,01/02/2026 10:00:05", "cannot tell the day from the month"),
        ("binary_sensor.motion,on,Sun 01/02/2026 10:00:05", "cannot tell the day from the month"),
        ("binary_sensor.motion,on,10:00:05 01/02/2026", "cannot tell the day from the month"),
        ("binary_sensor.motion,on,Thu Jan 15 10:00:05 EST 2026", "not a date with a time"),
        ("binary_sensor.motion;on;2026-01-15T12:02:00Z", "the whole row is in one cell"),
        ('"binary_sensor.motion,on,2026-01-15T12:02:00Z",,', "the whole row is in one cell"),
        (",on,2026-01-15T12:02:00Z", "the entity_id is missing"),
        ("binary_sensor.motion,on,2026-10-25 02:30:05", r"came twice.*\+02:00 or \+01:00"),
        ("binary_sensor.motion,on,2026-03-29 02:30:05", "was skipped in Europe/Berlin"),
        ("binary_sensor.motion,on,1/15/2026 13:00", "has lost its seconds"),
        ("binary_sensor.motion,on,46037.54", "not a date with a time"),
        ("binary_sensor.motion,on,00:01.3", "not a date with a time"),
        ("binary_sensor.motion,on,2026-01-15", "not a date with a time"),
        ("binary_sensor.motion,on,26-01-15 10:00:05", "not a date with a time"),
        ("binary_sensor.motion,on,January 2026 10:00:05", "not a date with a time"),
        ("binary_sensor.motion,on,2026-02-30 10:00:05", "not a date with a time"),
        ("binary_sensor.motion,on,2026-01-15 10:00:05 EST", "not a date with a time"),
        ("binary_sensor.motion,on,2026-01-15T12:02:03.1", "seems cut short"),
        ("binary_sensor.motion,on,0026-01-15T12:02:03Z", "the year .* cannot be right"),
        ("binary_sensor.motion,on", "the time is missing"),
        ("binary_sensor.motion,Detected,2026-01-15T12:02:00Z", "not a state of a binary sensor"),
        ('sensor.hob,"1,250",2026-01-15T12:02:00Z', "could be 1250 or 1.250"),
        ("sensor.hob,12 W,2026-01-15T12:02:00Z", "not a plain number"),
        ('sensor.other,"oops,2026-01-15T12:02:00Z\n' + ROWS, "quotation mark is not closed"),
    ],
)
def test_a_row_that_cannot_be_told_is_named_with_its_cause(row, cause, file, home):
    with pytest.raises(InputError, match=f"given, line 7: .*{cause}"):
        read_history(file(f"Title\n{CLEAN}{row}"), home)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "is empty"),
        (HEADER, "no state of any sensor of the home, such as binary_sensor.motion"),
        (ROWS, "line 1: the header needs the columns entity_id, state, last_changed"),
        ("\nentity_id,state,time\n" + ROWS, "line 2: .* lacks last_changed"),
        ("state," + CLEAN, "two columns called state"),
    ],
)
def test_a_file_that_is_no_history_says_so(text, cause, file, home):
    with pytest.raises(InputError, match=cause):
        read_history(file(text), home)


def test_another_encoding_is_refused_with_the_remedy(file, home):
    with pytest.raises(InputError, match=r"line 6: .*CSV UTF-8"):
        read_history(file(CLEAN + "sensor.weather,21 °C,now\n", "cp1252"), home)


def test_one_clear_date_settles_the_order_for_the_others(file, home):
    rows = "binary_sensor.motion,on,{}\nbinary_sensor.motion,off,{}\n"
    typed = read_history(
        file(HEADER + rows.format("01/02/2026 9:00:05", "13/02/2026 9:00:05")), home
    )
    iso = rows.format("2026-02-01T08:00:05Z", "2026-02-13T08:00:05Z")
    assert typed == read_history(file(HEADER + iso), home)


@pytest.mark.parametrize("date", ["1. 2. 2026", "Sun 01.02.2026", "2026. 02. 01.", "1 Feb 2026"])
def test_a_date_that_shows_its_order_needs_no_other(date, file, home):
    (change,) = read_history(file(f"{HEADER}binary_sensor.motion,on,{date} 10:00:05"), home)
    assert home.local(change.time).isoformat() == "2026-02-01T10:00:05+01:00"


def test_a_point_among_decimal_commas_may_part_thousands(file, home):
    text = SAVED["semicolons and decimal commas"] + "sensor.hob;1.250;2026-01-15T12:02:00Z"
    with pytest.raises(InputError, match=r"line 6: .*could be 1250 or 1\.250"):
        read_history(file(text), home)


def test_an_entity_that_can_be_of_no_help_is_pointed_out(file, home, capsys):
    read_history(file(CLEAN + "sensor.zoe_room,Living Room,2026-01-15T12:02:00Z"), home)
    assert capsys.readouterr().err.endswith("given has no rows for sensor.damp, vacuum.robot\n")
    forgetful = replace(home, sensors={**home.sensors, "sensor.hob": Sensor("no", Role.STOVE)})
    read_history(file(CLEAN + "sensor.zoe_room,Lounge,2026-01-15T12:02:00Z"), forgetful)
    notes = capsys.readouterr().err
    assert "has numbers for sensor.hob, which count as off" in notes
    assert "no area of the home for sensor.zoe_room, only such as 'lounge'" in notes


def test_a_blip_within_one_instant_reads_the_same_in_any_order(file, home):
    rows = [
        "binary_sensor.motion,on,2026-01-15T12:00:00Z",
        "binary_sensor.motion,off,2026-01-15T12:00:09Z",
        "binary_sensor.motion,on,2026-01-15T12:00:09Z",
    ]
    for order in permutations(rows):
        changes = read_history(file(HEADER + "\n".join(order)), home)
        assert [change.state for change in changes] == ["on", "off", "on"]


def test_states_are_spelt_as_the_engine_expects(file, home):
    rows = ["sensor.zoe_room,Living Room", "sensor.hob,Unavailable", "binary_sensor.motion,"]
    text = CLEAN + "".join(f"{row},2026-01-15T13:00:00Z\n" for row in rows)
    states = [change.state for change in read_history(file(text), home)[-3:]]
    assert states == ["unknown", "unavailable", "living_room"]


def hourly(*hours):
    return "".join(f"sensor.hob,41.3333333333,2026-01-{n}:00:00.000Z\n" for n in hours)


@pytest.mark.parametrize(
    "hours",
    [["15T12"], ["15T11", "15T12"], ["02T00", "02T01", "09T17"], ["16T01", "16T02", "16T03"]],
)
def test_hourly_statistics_are_not_changes(hours, file, home, capsys):
    assert read_history(file(HEADER + hourly(*hours) + ROWS), home) == CHANGES
    assert f"statistics of sensor.hob (rows left out: {len(hours)})" in capsys.readouterr().err


def test_a_reading_on_the_hour_that_opens_a_download_or_comes_by_chance_is_kept(file, home):
    opening = "binary_sensor.motion,off,2026-01-15T11:00:00.000Z\n"
    changes = read_history(file(CLEAN + opening + hourly("15T11", "15T13")), home)
    assert sum(change.entity == "sensor.hob" for change in changes) == 3


def test_a_download_of_nothing_but_statistics_is_refused(file, home):
    with pytest.raises(InputError, match="no state of any sensor"):
        read_history(file(HEADER + hourly("02T00", "02T01", "02T02")), home)


@pytest.mark.parametrize(
    "time", ["1970-01-01T00:00:00.000Z", "1969-12-31T16:00:07-08:00", "1970-01-01 01:00"]
)
def test_a_row_dated_1970_changes_nothing_but_a_note(time, file, home, capsys):
    assert read_history(file(f"{CLEAN}binary_sensor.motion,on,{time}"), home) == CHANGES
    assert "line 6: left out, as a date in 1970" in capsys.readouterr().err


def rows_of(entity, *states):
    return "".join(f"{entity},{s},2026-01-15T13:00:0{n}Z\n" for n, s in enumerate(states, 1))


def states_of(entity, changes):
    return [change.state for change in changes if change.entity == entity]


PRESSED = "2026-01-15T13:00:01.000+00:00"


@pytest.mark.parametrize(
    ("entity", "role", "written", "read", "doubt"),
    [
        ("sensor.n", Role.COUNT, ["2", '"1,0"', "Unknown"], ["2", "1.0", "unknown"], None),
        ("sensor.n", Role.COUNT, ["2", "1.5"], ["2", "1.5"], "has 1.5 for sensor.n, which should"),
        ("binary_sensor.b", Role.CONTROL, ["Automated:On", "off"], ["automated:on", "off"], None),
        ("light.l", Role.LIGHT, ["on", "manual:off"], ["on", "manual:off"], None),
        ("light.l", Role.LIGHT, ["on", "off"], ["on", "off"], "does not say who switched light.l"),
        ("sensor.n", Role.COUNT, ["2", "None"], ["2", "unknown"], None),
        (
            "lock.l",
            Role.EXIT,
            ["locked", "unlocked"],
            ["locked", "unlocked"],
            "never has lock.l as on",
        ),
        ("event.e", Role.BUTTON, [PRESSED.lower()], [PRESSED], None),
        ("event.e", Role.BUTTON, ["2026-01-15 14:00:01"], ["2026-01-15T13:00:01.000Z"], None),
    ],
)
def test_a_sensor_is_read_as_its_kind_needs(entity, role, written, read, doubt, file, home, capsys):
    home = replace(home, sensors=home.sensors | {entity: Sensor("no", role)})

    assert states_of(entity, read_history(file(CLEAN + rows_of(entity, *written)), home)) == read
    notes = capsys.readouterr().err
    assert doubt in notes if doubt else entity not in notes


def test_a_count_that_is_no_number_is_refused(file, home):
    home = replace(home, sensors=home.sensors | {"sensor.n": Sensor("no", Role.COUNT)})
    with pytest.raises(InputError, match="line 6: 'two' is not a plain number"):
        read_history(file(CLEAN + rows_of("sensor.n", "two")), home)


def with_sign(home, entity, state, attribute=None):
    sign = Sign(entity, state, "no", attribute=attribute)
    return replace(home, residents={"ben": Resident(signs=(sign,))})


def test_an_attribute_comes_from_rows_of_its_own(file, home):
    home, key = with_sign(home, "binary_sensor.pc", "@Ben", "user"), "binary_sensor.pc[user]"
    changes = read_history(file(CLEAN + rows_of(key, "'@Ben", "none")), home)

    assert states_of(key, changes) == ["@ben", "none"]


def test_an_attribute_comes_from_its_column(file, home):
    home = with_sign(home, "climate.den", "heating", "hvac_action")
    text = CLEAN.replace("last_changed", "last_changed,hvac_action") + (
        "climate.den,heat,2026-01-15T13:00:01Z,heating\n"
        "climate.den,off,2026-01-15T13:00:02Z\n"
        "climate.den,unavailable,2026-01-15T13:00:03Z,\n"
    )
    changes = read_history(file(text), home)

    assert states_of("climate.den[hvac_action]", changes) == ["heating", "none", "unavailable"]


def test_a_download_without_an_attribute_is_read_with_a_note(file, home, capsys):
    home = with_sign(home, "lock.front", "Ben", "changed_by")
    changes = read_history(file(CLEAN + rows_of("lock.front", "unlocked")), home)

    assert changes == [change for change in CHANGES if change.entity != "person.zoe"]
    assert "lacks the attributes lock.front[changed_by]" in capsys.readouterr().err


def test_a_sign_that_never_shows_is_pointed_out(file, home, capsys):
    home = with_sign(home, "sensor.focus", "sleep")
    read_history(file(CLEAN + rows_of("sensor.focus", "Sleeping")), home)

    assert "never has sensor.focus as 'sleep' for ben" in capsys.readouterr().err


def test_an_accent_is_the_same_however_it_is_stored(home, file):
    changes = read_history(file(CLEAN.replace("not_home", "Bu\u0308ro")), home)
    assert changes[1].state == "b\u00fcro"
