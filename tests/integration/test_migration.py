"""Taking over what release 0.1.0 stored."""

import io
import json
import os
from contextlib import ExitStack, contextmanager
from pathlib import Path
from unittest.mock import patch

import numpy as np
import pytest
from homeassistant.util import dt as dt_util

from custom_components.multiresident.engine.evidence.detectors import detectors_of
from custom_components.multiresident.engine.home import SECOND
from custom_components.multiresident.engine.learning.learner import Learner
from custom_components.multiresident.engine.separation.features import GENERAL
from multiresident_training.recording import read_home

from .house import House

OLD = Path(__file__).with_name("fixtures") / "release_0_1_0"
SHOWN = json.loads((OLD / "shown.json").read_text())


@pytest.fixture
async def old(bare_house, hass):
    """Return the old store, in a house that is about to start a minute after it was written."""
    house, home = bare_house, read_home(OLD / "home.yaml")
    house.entry = house.furnish(home)
    house.entry.add_to_hass(hass)
    text = (OLD / "learned.json").read_text()
    for entity_id in home.sensors:
        text = text.replace(entity_id, house.key(entity_id))
    house.folder.mkdir(parents=True)
    (store := house.folder / "learned.json").write_text(text)
    house.freezer.move_to(dt_util.parse_datetime(SHOWN["period"]["end"]))
    await house.wait(minutes=1)
    return store


def corrections(house: House):
    return [[c.resident, c.area, c.activity, *c.span] for c in house.coordinator.engine.corrections]


async def assert_whole(house: House):
    engine = house.coordinator.engine
    assert corrections(house) == SHOWN["corrections"]
    assert all(bool(each.inputs) == bool(each.activity) for each in engine.corrections)
    assert [list(edge) for edge in engine.edges()] == SHOWN["edges"]
    for name, shown in SHOWN["residents"].items():
        timeline = await house.timeline(name, **SHOWN["period"])
        for totals in ("areas", "activities"):
            # 0.1.0 left out the time before anything was known.
            known = {"unknown": timeline[totals]["unknown"]}
            assert timeline[totals] == shown[totals] | known
        assert house.state(f"sensor.{name}_last_active") == shown["last_active"]
    assert house.state("switch.household_guest_mode") == "on"
    assert house.state("sensor.household_status") == "ready"
    assert not house.issues()


async def test_everything_is_taken_over(old, bare_house):
    house = bare_house
    await house.start()
    await assert_whole(house)
    await house.restart()
    await assert_whole(house)
    assert json.loads(old.read_text())["version"] == 2


def taken_over(store, home) -> Learner:
    """Return the learner that the store on disk now gives."""
    section = json.loads(store.read_text())["data"]["learner"]
    return Learner(home, detectors_of(home), section, habits=True)


@pytest.fixture
async def was(old, bare_house):
    """Start on the old store, and return the engine's state that it held."""
    engine = json.loads(old.read_text())["data"]["engine"]
    await bare_house.start()
    return engine


@pytest.fixture
def home(was, bare_house):
    return bare_house.coordinator.config.home


async def test_the_map_is_taken_over(old, was, home):
    graph, before = taken_over(old, home).knowledge.graph, was["learner"]["graph"]

    assert graph.doorways == set(map(frozenset, before["areas"]))
    crossings = {frozenset(pair): count for *pair, count in before["crossings"]}
    # The old map was drawn at the last job, and the counts went on for some hours.
    assert {pair: graph.crossings[pair] for pair in crossings} == pytest.approx(crossings, rel=0.25)


async def test_the_habits_are_taken_over_and_learning_goes_on(old, was, home):
    learner, shares = taken_over(old, home), json.loads((OLD / "shares.json").read_text())
    annas = np.array([shares[area] for area in home.areas]).T

    def likeness():
        now = np.array([learner.knowledge.habits.shares(hour)[0] for hour in range(24)])
        return np.corrcoef(now.ravel(), annas.ravel())[0, 1]

    assert likeness() > 0.9
    assert learner.watched == was["learner"]["watched"]
    now, before = learner.separator.dump(), was["learner"]["separation"]
    assert [now[key] for key in ("past", "recent")] == [before[key] for key in ("past", "recent")]
    assert len(now["tracks"]) == len(before["tracks"]) > 100
    for centre, old_centre in zip(now["centres"], before["centres"], strict=True):
        by_sensor = dict(zip(home.sensors, centre[len(GENERAL) :], strict=True))
        keys = [key for key, _ in before["sensors"]]
        assert by_sensor == dict(zip(keys, old_centre[-len(keys) :], strict=True))

    learner.learn(learner.job()())
    assert likeness() > 0.8


async def test_the_holds_are_taken_over(old, was, home):
    learner = taken_over(old, home)
    holds = {
        detector.sensors[0]: hold.length / SECOND
        for detector, hold in zip(detectors_of(home), learner.knowledge.holds, strict=True)
        if detector.kind.holds
    }

    assert holds == pytest.approx(was["learner"]["graph"]["holds"], abs=2)
    assert any(hold.exact for hold in learner.knowledge.holds)
    assert learner.statistics.counts.on_times == was["learner"]["layout"]["quirks"]["on_times"]


async def test_strays_become_ghosts_except_where_people_doze(old, was, home):
    traits, quirks = taken_over(old, home).knowledge.traits, was["learner"]["layout"]["quirks"]
    areas = [home.places[detector.place] for detector in detectors_of(home)]
    ghosts = {area: count for area, count in zip(areas, traits.ghosts, strict=True) if count}

    assert ghosts == {"hall": 3, "kitchen": 16, "bathroom": 7}
    assert traits.quiet[areas.index("kitchen")] == quirks["quiet"] / SECOND
    assert traits.quiet[areas.index("bedroom_1")] == 0


async def test_the_sensors_health_and_use_are_taken_over(old, was):
    learned = json.loads(old.read_text())["data"]

    assert learned["health"]["faults"] == was["health"]["faults"]
    for key, record in was["health"]["records"].items():
        assert learned["health"]["records"][key].items() >= record.items()
    assert learned["spots"]["minutes"] == was["activity"]["spots"]["minutes"] > 0


async def test_a_spell_from_before_the_update_can_be_corrected_and_teaches(old, bare_house):
    house = bare_house
    await house.start()
    night = {"start": "2026-01-07T02:00+01:00", "end": "2026-01-07T04:00+01:00"}
    await house.correct("ben", activity="working", **night)

    assert house.coordinator.engine.corrections[-1].inputs


async def test_undoing_an_old_correction_leaves_its_time_unknown(old, bare_house):
    house, engine = bare_house, lambda: bare_house.coordinator.engine
    await house.start()
    starts = [(resident, start) for resident, *_, start, _ in SHOWN["corrections"]]
    before = {(key, start): engine().timeline(key, start - 1, start) for key, start in starts}
    told = sum(bool(track.named) for track in engine().tracks())
    for record in engine().corrections:
        await house.call("undo_correction", correction_id=record.id)
    await house.idle()
    await house.restart()

    for resident, _, _, start, end in SHOWN["corrections"]:
        spells = engine().timeline(resident, start, end)
        assert {(each.area, each.activity) for each in spells} <= {(None, None)}
        assert engine().timeline(resident, start - 1, start) == before[resident, start]
    assert told > sum(bool(track.named) for track in engine().tracks()) == 0


@contextmanager
def after_each_file_operation(folder):
    """Collect what a folder holds after each call that can change it, as a kill would leave it."""
    states, real_open = [], io.open

    def watched(operation):
        def run(*args, **kwargs):
            result, state = operation(*args, **kwargs), {}
            for path in folder.iterdir():
                with real_open(path, "rb") as file:
                    state[path.name] = file.read()
            torn = {k: v[: len(v) // 2] if k.endswith(".tmp") else v for k, v in state.items()}
            states.extend(each for each in (torn, state) if each not in states)
            return result

        return run

    with ExitStack() as patches:
        for module, name in ((io, "open"), *((os, n) for n in ("fsync", "replace", "unlink"))):
            patches.enter_context(patch.object(module, name, watched(getattr(module, name))))
        yield states


async def test_a_migration_that_is_killed_at_any_point_loses_nothing(old, bare_house):
    house = bare_house
    with after_each_file_operation(house.folder) as states:
        await house.start()
    assert {name for state in states for name in state} >= {"learned.json.tmp", "present.json"}

    for state in states:
        await house.stop()
        for path in house.folder.iterdir():
            path.unlink()
        for name, content in state.items():
            (house.folder / name).write_bytes(content)
        await house.start()
        await assert_whole(house)


async def test_a_migration_on_a_disk_that_fills_up_loses_nothing(old, bare_house, full_disk):
    house = bare_house
    with full_disk(room=1):
        await house.start()
        assert corrections(house) == SHOWN["corrections"]
        assert json.loads(old.read_text())["version"] == 1
    await house.wait(minutes=1)
    assert json.loads(old.read_text())["version"] == 2
    await house.restart()

    await assert_whole(house)


async def test_a_damaged_old_correction_costs_only_itself(old, bare_house):
    store = json.loads(old.read_text())
    store["data"]["engine"]["learner"]["corrections"][2][3] = None
    old.write_text(damaged := json.dumps(store))
    await bare_house.start()

    assert corrections(bare_house) == [*SHOWN["corrections"][:2], *SHOWN["corrections"][3:]]
    assert [path.read_text() for path in old.parent.glob("*.corrupt.*")] == [damaged]
    assert bare_house.issues()


@pytest.mark.parametrize("section", ["health", "activity", "reporter", "tracker"])
async def test_damage_elsewhere_in_the_old_store_costs_no_correction(old, bare_house, section):
    store = json.loads(old.read_text())
    store["data"]["engine"][section] = None
    old.write_text(json.dumps(store))
    await bare_house.start()

    assert corrections(bare_house) == SHOWN["corrections"]
