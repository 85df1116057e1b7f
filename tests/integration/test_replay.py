"""The integration is the engine that `multiresident replay` runs, and needs little to run."""

import subprocess
import sys
from bisect import bisect_right
from collections import defaultdict
from datetime import datetime
from pathlib import Path

from custom_components.multiresident.const import now
from multiresident_training.replay.run import replay
from multiresident_training.simulation import Clues, Kit, Scenario, simulate

from .house import title

TRAINING_ONLY = ("jax", "onnx", "onnxruntime", "optax", "scipy", "sklearn")
NEEDS_LITTLE = "test_a_resident_gets_an_activity"


async def test_the_same_changes_give_the_same_states_as_replay(bare_house, hass):
    house = bare_house
    kit = frozenset({Kit.EXIT, Kit.BED, Kit.TV, Kit.STOVE, Kit.HUMIDITY})
    start = datetime.fromisoformat("2026-01-05T18:30")
    recording = simulate(Scenario(seed=3, start=start, days=0.2, kit=kit, clues=Clues.PERSON))
    home, changes = recording.home, recording.changes
    rows = defaultdict(list)
    for row in replay(home, changes).timeline:
        rows[row.resident].append(row)

    await house.move_to(changes[0].time)
    opening = [change for change in changes if change.time == changes[0].time]
    for change in opening:
        hass.states.async_set(change.entity, change.state)
    await house.install(home)
    seen = set()
    for change, following in zip(changes, [*changes[1:], None], strict=True):
        while (wake := house.coordinator.engine.wake) <= change.time:
            await house.move_to(wake)
            assert house.coordinator.engine.time == wake < house.coordinator.engine.wake
        await house.move_to(change.time)
        await house.set(change.entity, change.state)
        if following and following.time == change.time:
            continue
        for resident, (area, activity) in zip(rows, house.shown().values(), strict=True):
            row = rows[resident][bisect_right(rows[resident], now(), key=lambda r: r.time) - 1]
            assert area.capitalize() == title(row.shown_area or "unknown"), (change, row)
            assert activity == (row.shown_activity or "unknown"), (change, row)
            seen |= {area, activity}

    assert len(seen) >= 8


def test_it_runs_without_the_training_libraries(tmp_path):
    # In a process of its own, where nothing has imported them yet.
    script = (
        f"import sys, pytest; sys.modules.update(dict.fromkeys({TRAINING_ONLY}));"
        "sys.exit(pytest.main(sys.argv[1:]))"
    )
    test = f"{Path(__file__).with_name('test_entities.py')}::{NEEDS_LITTLE}"
    command = [sys.executable, "-c", script, test, "-q", f"--basetemp={tmp_path}"]
    if "tests.newest" in sys.modules:
        command += ["-p", "tests.newest"]
    result = subprocess.run(command, capture_output=True, text=True, check=False)

    assert result.returncode == 0, result.stdout
