"""A home that uses every setting."""

import pytest

from multiresident_engine.home import (
    Activity,
    Home,
    Kind,
    OwnActivity,
    Resident,
    Role,
    Sensor,
    Sign,
)


@pytest.fixture
def home():
    return Home(
        time_zone="Europe/Berlin",
        residents={
            "zoë": Resident(
                areas=("living_room",),
                sensors=("sensor.hob",),
                person="person.zoe",
                tracker="sensor.zoe_room",
            ),
            "=kid": Resident(never_alone=True),
        },
        areas={"living_room": Kind.LIVING, "no": Kind.KITCHEN, "1": Kind.BATHROOM},
        sensors={
            "binary_sensor.motion": Sensor("living_room", Role.MOTION),
            "sensor.hob": Sensor("no", Role.STOVE, above=0),
            "sensor.damp": Sensor("1", Role.SHOWER, rise=7.5),
        },
        neighbours=(("living_room", "no"), ("no", "1")),
        pets=True,
        vacuums=("vacuum.robot",),
        activities={
            "2048": OwnActivity(Activity.RELAXING, (Sign("binary_sensor.motion", "on", "no"),)),
            "board_games": OwnActivity(Activity.OTHER),
        },
    )


@pytest.fixture
def file(tmp_path):
    """Return a function that puts text in a file, byte for byte."""

    def write(text, encoding="utf-8"):
        path = tmp_path / "given"
        path.write_bytes(text.encode(encoding))
        return path

    return write
