"""A file of feature version 1 answers as it did when it was written.

The code of commit 8fffbe7 exported `version_1.onnx`, from random weights so that every input
counts, and computed the answers in `version_1.json`. Neither may be made again with later code.
"""

import json
from pathlib import Path
from random import Random

import numpy as np
import pytest

from multiresident_engine.activity.channels import Channels
from multiresident_engine.activity.features import FEATURE_NAMES, FEATURES, Views
from multiresident_engine.activity.model import load_model
from multiresident_engine.activity.spots import Spots
from multiresident_engine.home import DAY, MINUTE, Activity, Home, Kind, Resident, Role, Sensor
from multiresident_engine.space.whereabouts import Posture, Whereabouts

FILE = Path(__file__).with_name("version_1.onnx")
PINNED = json.loads(FILE.with_suffix(".json").read_text())

KINDS = ("bedroom", "bathroom", "kitchen", "living", "dining", "office", "hall", "other")
ROLES = (
    *("motion", "presence", "door", "exit", "bed", "seat", "storage"),
    *("stove", "tap", "shower", "toilet", "tv", "control"),
)
POSTURES = ("WALKING", "ACTIVE", "STILL", "DORMANT", "SEATED", "IN_BED")
HOME = Home(
    time_zone="UTC",
    residents={"anna": Resident(areas=("office",), sensors=("living.seat",)), "ben": Resident()},
    areas={kind: Kind(kind) for kind in KINDS},
    sensors={f"{kind}.{role}": Sensor(kind, Role(role)) for kind in KINDS for role in ROLES},
)


def busy_morning():
    """Yield each minute's features while two people tour every place and sensors change."""
    random, start = Random(0).random, 20_000 * DAY
    channels, spots = Channels(HOME), Spots(HOME)
    views, sensors, places = Views(HOME, channels, spots), [*HOME.sensors], len(HOME.places)
    for minute in range(20 * places):
        time = start + minute * MINUTE
        for change in range(time - MINUTE, time, MINUTE // 10):
            sensor, draw = sensors[int(random() * len(sensors))], random()
            level = None if draw < 0.15 else draw < 0.4
            channels.sense(change, sensor, level)
            spots.sense(change, sensor, level)
        if minute % 4 == 0:
            spots.learn(spots.warmth(time), HOME.hour(time))
        postures = np.zeros((2, places, len(Posture)))
        for resident, place, posture in np.ndindex(2, places, len(POSTURES)):
            postures[resident, place, Posture[POSTURES[posture]]] = random()
        postures /= postures.sum((1, 2), keepdims=True)
        best = minute // 20, minute // 7 % places
        arrivals = [time - minute % stay * MINUTE for stay in (20, 7)]
        yield views.read(time, Whereabouts(best, postures.sum(2), postures), arrivals)[0]


def by_name(probabilities):
    return dict(zip(Activity, probabilities.tolist(), strict=True))


def pinned(answer):
    return pytest.approx(dict.fromkeys(Activity, 0) | answer, abs=2e-6)


def test_it_gives_the_same_answer_to_the_same_named_inputs():
    model, features = load_model(FILE.read_bytes()), np.zeros((1, FEATURES))
    for name, value in PINNED["inputs"].items():
        features[0, FEATURE_NAMES.index(name)] = value
    probabilities, _ = model.step(features, np.zeros((1, model.size)))
    assert by_name(probabilities[0]) == pinned(PINNED["outputs"])


def test_its_inputs_keep_their_meaning():
    model = load_model(FILE.read_bytes())
    hidden, answers = np.zeros((2, model.size)), []
    for features in busy_morning():
        probabilities, hidden = model.step(features, hidden)
        answers.append(probabilities)
    means = np.mean(answers, axis=0)
    assert [*map(by_name, means)] == [*map(pinned, PINNED["busy_morning"])]
