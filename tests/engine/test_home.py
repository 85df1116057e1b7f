"""A description that cannot be right is refused, with the cause."""

from dataclasses import replace

import pytest

from multiresident_engine.home import HomeError, Resident, Role, Sensor

from .story import FLAT


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"time_zone": "Mars/Olympus"}, "not a time zone"),
        ({"residents": {str(n): Resident() for n in range(9)}}, "1 to 8 residents"),
        ({"sensors": {str(n): Sensor("hall", Role.MOTION) for n in range(401)}}, "400 sensors"),
        ({"sensors": {"pir": Sensor("attic", Role.MOTION)}}, "sensor pir names the area 'attic'"),
        ({"residents": {"anna": Resident(sensors=("desk",))}}, "names the sensor 'desk'"),
        ({"residents": {"cleo": Resident(never_alone=True)}}, "at home alone"),
    ],
)
def test_a_wrong_home_is_refused(fields, cause):
    with pytest.raises(HomeError, match=cause):
        replace(FLAT, **fields)
