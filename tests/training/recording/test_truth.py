"""Labels, as people type them."""

from dataclasses import replace

import pytest

from multiresident_engine.home import HOUR, Activity, Resident
from multiresident_training.errors import InputError
from multiresident_training.recording import Label, read_truth

HEADER = "resident,start,end,area,activity\n"


def test_typed_labels_are_understood(file, home):
    text = HEADER + (
        "ZOË,1970-01-01 04:00,1970-01-01 05:00,Away\n"
        "Zoë,1970-01-01 02:00,1970-01-01T02:00Z,Living room,Personal care\n"
        "=kid,1970-01-01 03:00,1970-01-01 04:00,,sleeping\n"
    )
    assert read_truth(file(text), home) == [
        Label("zoë", HOUR, 2 * HOUR, "living_room", Activity.PERSONAL_CARE),
        Label("=kid", 2 * HOUR, 3 * HOUR, None, Activity.SLEEPING),
        Label("zoë", 3 * HOUR, 4 * HOUR, "away", None),
    ]


@pytest.mark.parametrize(("key", "typed"), [("zoë", "zoe\u0308"), ("resident", "resident")])
def test_a_name_is_known_with_a_loose_accent_or_as_a_column_s_namesake(key, typed, file, home):
    text = f"{HEADER}{typed},2026-01-15 10:00,2026-01-15 11:00,,eating"
    (label,) = read_truth(file(text), replace(home, residents={key: Resident()}))
    assert label.resident == key


def test_a_spell_that_was_corrected_again_has_its_newest_label(file, home, capsys):
    text = HEADER + (
        "zoë,1970-01-01 01:00Z,1970-01-01 06:00Z,,working\n"
        "zoë,1970-01-01 03:00Z,1970-01-01 04:00Z,,sleeping\n"
        "zoë,1970-01-01 02:00Z,1970-01-01 04:00Z,,eating\n"
        "zoë,1970-01-01 05:00Z,1970-01-01 07:00Z,living_room,\n"
        "=kid,1970-01-01 01:00Z,1970-01-01 06:00Z,,sleeping\n"
    )
    assert read_truth(file(text), home) == [
        Label("=kid", HOUR, 6 * HOUR, None, Activity.SLEEPING),
        Label("zoë", HOUR, 2 * HOUR, None, Activity.WORKING),
        Label("zoë", 2 * HOUR, 4 * HOUR, None, Activity.EATING),
        Label("zoë", 4 * HOUR, 6 * HOUR, None, Activity.WORKING),
        Label("zoë", 5 * HOUR, 7 * HOUR, "living_room", None),
    ]
    assert "line 2: line 4 says otherwise" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("zoe,2026-01-15 10:00,2026-01-15 11:00,,eating", "not a resident.*did you mean 'zoë'"),
        ("zoë,2026-01-15 10:00,2026-01-15 11:00,attic,", "'attic' is not an area"),
        ("zoë,2026-01-15 10:00,2026-01-15 11:00,,tv", "'tv' is not an activity; use one of"),
        ("zoë,2026-01-15 10:00,2026-01-15 09:00,,eating", "before it starts"),
        ("zoë,2026-01-15 10:00,11:00,,eating", "not a date with a time"),
    ],
)
def test_a_wrong_label_is_named(row, cause, file, home):
    with pytest.raises(InputError, match=f"line 2: .*{cause}"):
        read_truth(file(HEADER + row), home)


def test_a_spell_from_1970_among_later_ones_changes_nothing_but_a_note(file, home, capsys):
    clean = "resident,start,end,area,activity\nzoë,2026-01-15 10:00,2026-01-15 11:00,,working\n"
    expected = read_truth(file(clean), home)
    stray = "zoë,1970-01-01 01:00,2026-01-15 12:00,,sleeping\n"
    assert read_truth(file(clean + stray), home) == expected
    assert "line 3: left out, as a date in 1970" in capsys.readouterr().err
