"""Labels, as people type them."""

import pytest

from multiresident_engine.home import HOUR, Activity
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
