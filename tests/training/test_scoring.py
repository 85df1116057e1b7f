"""The scores, on a case worked out by hand and against the reference scorer."""

import csv
import runpy
from dataclasses import asdict, replace
from random import Random

import pytest

from multiresident_engine.home import (
    DAY,
    MINUTE,
    Activity,
    Change,
    Home,
    Kind,
    Resident,
    Role,
    Sensor,
)
from multiresident_engine.recording.formats import describe, stamp, truth_csv
from multiresident_training.recording import Label, Recording, read_recording
from multiresident_training.replay import Row, replay
from multiresident_training.replay.tables import household_csv, timeline_csv
from multiresident_training.scoring import Scores, confusion, score
from multiresident_training.simulation import Scenario, simulate

AUTOMATIONS = ("occupied", "dark", "counts", "entries", "found")
COOKING, SLEEPING = Activity.COOKING, Activity.SLEEPING
RECORDING = Recording(
    Home(
        time_zone="UTC",
        residents={"anna": Resident(areas=("bedroom",)), "ben": Resident()},
        areas={"bedroom": Kind.BEDROOM, "kitchen": Kind.KITCHEN},
        sensors={"binary_sensor.a": Sensor("kitchen", Role.MOTION)},
    ),
    [Change(0, "binary_sensor.a", "on"), Change(DAY, "binary_sensor.a", "off")],
    [
        Label("anna", 0, 30 * MINUTE, "bedroom", SLEEPING),
        Label("anna", 30 * MINUTE, 40 * MINUTE, "kitchen", COOKING),
    ],
)
TIMELINE = [
    Row(0, "anna", "bedroom", SLEEPING, 0.9, "bedroom", SLEEPING),
    Row(0, "ben", "bedroom", SLEEPING, 0.9, "bedroom", SLEEPING),
    Row(32 * MINUTE, "anna", "kitchen", COOKING, 0.5, None, None),
    Row(37 * MINUTE, "ben", "kitchen", COOKING, 0.5, None, None),
]


def test_anna_is_seen_two_minutes_late_and_then_ben_is_placed_with_her():
    assert asdict(score(RECORDING, TIMELINE)) == pytest.approx(
        {
            "area": (1 + 0.8) / 2,
            "who": 0.5,
            "activity": 38 / 40,
            "f1": (60 / 62 + 16 / 18) / 2,
            "sure_share": (1 + 0.2) / 2,
            "sure_right": 1 / 1.2,
            "unknown": 8 / 40,
            "changes": 2,
            "blips": 0,
            "slept": 30 / 32,
        }
        | dict.fromkeys(AUTOMATIONS)
    )
    cooking = confusion(RECORDING, TIMELINE)[list(Activity).index(COOKING)]
    assert cooking.tolist() == [0, 24, 96, 0, 0, 0, 0, 0, 0, 0]


def test_with_complete_truth_it_scores_what_automations_would_meet():
    labels = [*RECORDING.labels, Label("ben", 0, 40 * MINUTE, "bedroom", SLEEPING)]
    timeline = [row._replace(shown_area=row.area) for row in TIMELINE]
    scores = score(replace(RECORDING, labels=labels), timeline)
    assert scores.occupied == pytest.approx((2 * 37 / 77 + 2 * 8 / 18) / 2)
    assert scores.dark == pytest.approx(2 / 10)
    assert scores.counts == pytest.approx(5 / 10)
    # Anna is shown entering the kitchen late, when she is there, and Ben when he is not.
    assert scores.entries == pytest.approx(1 / 2)
    assert scores.found == pytest.approx(2 / 3)


@pytest.fixture(scope="module")
def replayed():
    """A day with complete truth, and what the engine made of it."""
    recording = simulate(Scenario(days=1, walks=True))
    return recording, replay(recording.home, recording.changes)


def test_occupancy_and_counts_are_those_of_the_entities_whatever_the_timeline_says(replayed):
    recording, result = replayed
    scores = score(recording, [], households=result.households)
    assert scores.counts == score(recording, result.timeline, households=result.households).counts
    assert scores.dark < 0.5 < scores.occupied
    assert (score(recording, []).dark, scores.found) == (1, 0)


def test_only_spells_from_a_given_time_count():
    assert score(RECORDING, TIMELINE, since=MINUTE).area == pytest.approx(0.8)
    assert score(RECORDING, TIMELINE, since=DAY) == Scores(*[None] * 7, 2, blips=0, slept=None)


@pytest.mark.parametrize("name", ["kyoto-2010-sparse", "aras-b", "single"])
def test_it_agrees_with_the_reference_scorer(shared, name):
    recording, chance = read_recording(shared / "homes" / name), Random(1)
    home, start, end = recording.home, recording.changes[0].time, recording.changes[-1].time
    timeline = sorted(
        (
            Row(
                spell.start + chance.randrange(-MINUTE, 5 * MINUTE),
                spell.resident if chance.random() < 0.8 else chance.choice(list(home.residents)),
                spell.area or chance.choice(home.places),
                activity := spell.activity or Activity.OTHER,
                chance.choice([0.5, 0.8, 0.95]),
                None,
                chance.choice([activity, activity, None]),
            )
            for spell in recording.labels
        ),
        key=lambda row: row.time,
    )
    since = start + (end - start) // 2
    truth = csv.DictReader(truth_csv(recording.labels).splitlines())
    expected = runpy.run_path(shared / "score.py")["score_timeline"](
        describe(home),
        [spell for spell in truth if spell["start"] >= stamp(since)],
        list(csv.DictReader(timeline_csv(timeline).splitlines())),
        (end - start) / DAY,
    )
    scores = asdict(score(recording, timeline, since))
    assert scores == pytest.approx({key: expected.get(key) for key in scores}, abs=1e-4)


@pytest.mark.parametrize("shown", [True, False], ids=["entities", "best guesses"])
def test_it_agrees_with_the_reference_scorer_on_complete_truth(shared, replayed, shown):
    recording, result = replayed
    households = result.households if shown else ()
    files = truth_csv(recording.labels), timeline_csv(result.timeline), household_csv(households)
    truth, timeline, household = (list(csv.DictReader(file.splitlines())) for file in files)
    expected = runpy.run_path(shared / "score.py")["score_timeline"](
        describe(recording.home), truth, timeline, (result.end - result.start) / DAY, household
    )
    scores = asdict(score(recording, result.timeline, households=households))
    assert all(0 < scores[key] < 1 for key in ("area", "who", "occupied", "counts", "entries"))
    assert scores == pytest.approx({key: expected[key] for key in scores}, abs=1e-4)
