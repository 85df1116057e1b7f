"""The simulated figures, on cases worked out by hand."""

import numpy as np
import pytest

from multiresident_engine.home import DAY, MINUTE, Change
from multiresident_training.benchmarks.occupancy import Samples
from multiresident_training.benchmarks.tracking import tables
from multiresident_training.recording import Label, Recording
from multiresident_training.replay import replay
from multiresident_training.simulation import Scenario, simulate


def test_a_timeout_holds_an_area_for_so_long_after_its_sensor_goes_off():
    home = simulate(Scenario(residents=1, plan="flat", days=0.01)).home
    pir = "binary_sensor.kitchen_motion"
    states = {0: "on", 2: "off", 4: "unavailable", 20: "off"}
    recording = Recording(
        home,
        [Change(DAY + minute * MINUTE, pir, state) for minute, state in states.items()],
        [
            Label("anna", DAY, DAY + 10 * MINUTE, "kitchen", None),
            Label("anna", DAY + 12 * MINUTE, DAY + 20 * MINUTE, "away", None),
        ],
    )
    samples = Samples.of(recording, replay(home, recording.changes))
    assert len(samples.truth) == 18 * 12
    assert samples.f1(samples.timeout(3)) == pytest.approx(2 * 5 / (5 + 10), abs=0.01)
    assert samples.f1(samples.timeout(8)) == 1
    assert samples.f1(samples.occupied) > 0.5


def test_counts_are_judged_where_someone_is_or_is_said_to_be():
    truth, said = np.array([[2, 0, 0], [1, 1, 0]]), np.array([[1, 0, 1], [1, 1, 0]])
    samples = Samples(truth, said, np.zeros(truth.shape), said.clip(max=1))
    assert samples.count_error(said) == 2 / 4
    assert samples.all_right(said) == 1 / 2
    assert samples.f1(said) == 6 / 7


def test_the_tables_have_a_row_for_each_size_hold_and_method():
    sizes, holds, couple = (
        [line.split("|")[1].strip() for line in table.splitlines()[4:]]
        for table in tables([0], days=0.04)
    )
    assert sizes == ["1", "2", "3", "4", "5", "6"]
    assert holds == ["5 s", "60 s", "90 s", "180 s"]
    assert [method.split()[0] for method in couple] == ["Multi-Resident", "Timeout"]
