"""The parts of training, each against what it must compute."""

from dataclasses import replace
from itertools import product
from math import inf
from random import Random

import numpy as np
import pytest

from multiresident_engine.activity.features import FEATURE_NAMES, FEATURES, GROUPS
from multiresident_engine.activity.model import load_model, shapes
from multiresident_engine.activity.possible import ACTIVITIES
from multiresident_engine.activity.signature import SIGNATURE, Signature
from multiresident_engine.home import (
    AWAY,
    DAY,
    HOUR,
    MINUTE,
    SECOND,
    Activity,
    Change,
    Home,
    Kind,
    Resident,
    Role,
    Sensor,
)
from multiresident_engine.recording.formats import Label
from multiresident_training.activity.augment import augment
from multiresident_training.activity.baselines import Chain, fit_crf, fit_hmm
from multiresident_training.activity.cache import Cache
from multiresident_training.activity.committee import merged
from multiresident_training.activity.corpus import WINDOW, Corpus, balanced, join
from multiresident_training.activity.evaluate import macro_f1
from multiresident_training.activity.examples import UNLABELLED, Examples, record, without_misplaced
from multiresident_training.activity.export import to_onnx
from multiresident_training.activity.network import (
    Schedule,
    export,
    fit,
    predict,
    untrained,
    warm_start,
)
from multiresident_training.activity.pooling import count_spells, pool, record_once
from multiresident_training.activity.sources import HOLDS, refit
from multiresident_training.activity.usual import favour_usual
from multiresident_training.benchmarks.activity.delays import to_get_up, to_start
from multiresident_training.recording import Recording
from multiresident_training.replay import Row
from multiresident_training.simulation import Kit, Scenario, simulate

START = 20_000 * DAY
HOME = Home(
    time_zone="UTC",
    residents={"anna": Resident()},
    areas={"lounge": Kind.LIVING},
    sensors={"pir": Sensor("lounge", Role.MOTION), "bed": Sensor("lounge", Role.BED)},
)


def recording(first, last, *labels):
    """Return a lounge with a movement every ten minutes, between two hours."""
    changes = [
        Change(time + delay, "pir", state)
        for time in range(START + first * HOUR, START + last * HOUR + 1, 10 * MINUTE)
        for delay, state in ((0, "on"), (30 * SECOND, "off"))
    ]
    return Recording(HOME, changes, list(labels))


def spell(first, last, activity):
    return Label("anna", START + first * HOUR, START + last * HOUR, "lounge", activity)


@pytest.fixture(scope="module")
def toy():
    """Spells of three activities, each of which shows in one noisy feature."""
    rng = np.random.default_rng(0)
    labels = rng.choice([3, 6, 7], 40).repeat(10).astype(np.int8)[:, None]
    features = np.zeros((400, 1, FEATURES), np.float16)
    features[..., :10] = np.eye(10)[labels] + rng.normal(0, 0.2, (400, 1, 10))
    return Examples(HOME, np.arange(400) * MINUTE, np.zeros_like(labels), features, labels)


def test_the_gru_learns_and_its_file_computes_the_same(toy):
    rng = np.random.default_rng(0)
    weights = fit(untrained(rng), balanced([toy]), Schedule(40, 0.02, 0), rng)
    assert (predict(weights, toy.features).argmax(-1) == toy.labels).mean() > 0.9
    assert export(weights, toy.features)[1] < 1e-4


def test_a_households_own_habit_is_left_out_of_the_model(toy):
    features = np.zeros_like(toy.features)
    features[..., FEATURE_NAMES.index("kind.living")] = 1
    relaxing, working = (
        replace(toy, features=features, labels=np.full_like(toy.labels, ACTIVITIES.index(activity)))
        for activity in (Activity.RELAXING, Activity.WORKING)
    )
    said = []
    for household in (0, 1):
        corpus = join([balanced([relaxing]), balanced([working], 2, household)])
        rng = np.random.default_rng(0)
        weights = fit(untrained(rng), corpus, Schedule(60, 0.02, 0), rng)
        said.append(ACTIVITIES[predict(weights, features)[-1, 0].argmax()])
    assert said == [Activity.WORKING, Activity.RELAXING]


def test_the_commonest_activity_of_a_room_and_hour_weighs_double():
    features, targets = np.zeros((6, FEATURES), np.float16), np.eye(10)[[1, 1, 6, 1, 6, 6]]
    features[:, FEATURE_NAMES.index("clock.sine_24h")] = [1, 1, 1, -1, -1, -1]
    favoured = favour_usual(Corpus(features, targets, np.zeros(6, np.int8)))
    assert favoured.targets.sum(1).tolist() == [2, 2, 1, 1, 2, 2]


def test_a_committee_gives_the_geometric_mean_of_its_members(toy):
    members = [untrained(np.random.default_rng(seed)) for seed in range(3)]
    mean = np.exp(np.mean([np.log(predict(each, toy.features)) for each in members], axis=0))
    together = predict(merged(members), toy.features)
    assert together == pytest.approx(mean / mean.sum(-1, keepdims=True), abs=1e-5)


def test_training_teaches_a_model_the_inputs_and_activities_that_it_did_not_name(toy):
    rng = np.random.default_rng(0)
    older = Signature(SIGNATURE.inputs[10:], SIGNATURE.outputs[:7])
    sizes = shapes(len(older.inputs), 32, len(older.outputs))
    data = to_onnx({k: rng.normal(0, 0.05, shape) for k, shape in sizes.items()}, older.metadata())
    start = warm_start(load_model(data))
    assert predict(start, toy.features).argmax(-1).max() < len(older.outputs)
    weights = fit(start, balanced([toy]), Schedule(40, 0.02, 0), rng)
    assert (predict(weights, toy.features).argmax(-1) == toy.labels).mean() > 0.9
    assert export(weights, toy.features)[1] < 1e-4


@pytest.mark.parametrize("fit_chain", [fit_hmm, fit_crf])
def test_a_baseline_learns_and_never_says_what_it_has_not_seen(toy, fit_chain):
    answers = fit_chain(balanced([toy]), np.random.default_rng(0)).predict(toy.features)
    assert (answers.argmax(-1) == toy.labels).mean() > 0.9
    assert answers[..., [3, 6, 7]].sum(-1) == pytest.approx(1)


def test_a_chain_gives_the_last_marginal_of_all_paths_so_far():
    rng = np.random.default_rng(0)
    chain = Chain(rng.normal(0, 0.1, (FEATURES + 1, 10)), rng.normal(size=(10, 10)), binary=False)
    features = rng.random((5, 1, FEATURES))
    scores = features[:, 0] @ chain.emissions[:-1] + chain.emissions[-1]
    odds = np.zeros(10)
    for a, b, c in product(range(10), repeat=3):
        moves = chain.transitions[a, b] + chain.transitions[b, c]
        odds[c] += np.exp(scores[0, a] + scores[1, b] + scores[2, c] + moves)
    assert chain.predict(features)[2, 0] == pytest.approx(odds / odds.sum())


def test_windows_give_each_minute_its_weight_even_at_the_ends():
    targets = np.zeros((500, 10), np.float32)
    targets[0, 0], targets[250:260, 1], targets[-1, 2] = 0.2, 0.05, 0.3
    corpus = Corpus(np.zeros((500, 1), np.float16), targets, np.zeros(500, np.int8))
    drawn = next(corpus.windows(4000, np.random.default_rng(0))).targets
    assert drawn.shape == (WINDOW, 4000, 10)
    assert drawn.sum(0).mean(0)[:3] == pytest.approx([0.2, 0.5, 0.3], abs=0.03)


def test_augmentation_moves_a_whole_window_to_another_true_time_of_day():
    features = np.zeros((2, 1000, FEATURES), np.float32)
    features[..., GROUPS["clock"]] = [[[0, 1, 0, 1]], [[1, 0, 0, -1]]]  # midnight, then 06:00
    augment(features, np.random.default_rng(0))
    sine, cosine, double_sine, _ = np.moveaxis(features[..., GROUPS["clock"]], -1, 0)
    assert sine[1] == pytest.approx(cosine[0], abs=1e-5)
    assert double_sine == pytest.approx(2 * sine * cosine, abs=1e-5)
    assert cosine[0].min() < -0.9 < 0.8 < np.median(cosine[0])


def test_a_refitted_home_has_one_motion_sensor_an_area_that_keeps_its_hold():
    original = simulate(Scenario(days=1, hold=5, kit=frozenset(Kit)))
    roles = set()
    for seed in range(8):
        refitted = refit(original, Random(seed))
        sensors = refitted.home.sensors
        added = {key: sensors[key] for key in sensors.keys() - original.home.sensors.keys()}
        assert len({sensor.area for sensor in added.values()}) == len(added)
        assert all(sensors[key].role is not Role.MOTION for key in sensors.keys() - added.keys())
        for key, sensor in added.items():
            own = [change for change in refitted.changes if change.entity == key]
            assert [change.state for change in own] == ["on", "off"] * (len(own) // 2)
            assert np.diff([change.time for change in own])[::2].min() >= min(HOLDS) * SECOND
            roles.add(sensor.role)
    assert roles == {Role.MOTION, Role.PRESENCE}


def test_labels_do_not_reach_the_features():
    labelled, bare = record(recording(0, 2, spell(1, 2, Activity.EATING))), record(recording(0, 2))
    assert np.array_equal(labelled.features, bare.features)
    assert (labelled.labels == ACTIVITIES.index(Activity.EATING)).sum() == 60
    assert (bare.labels == UNLABELLED).all()


def test_a_minute_in_which_the_tracker_has_the_wrong_place_teaches_nothing():
    spells = [
        spell(1, 2, Activity.EATING),
        replace(spell(2, 3, Activity.AWAY), area=AWAY),
        replace(spell(3, 4, Activity.WORKING), area=None),
    ]
    examples = record(recording(0, 5, *spells))

    def minutes(labels):
        return [int((labels == ACTIVITIES.index(each.activity)).sum()) for each in spells]

    assert minutes(without_misplaced(examples, spells).labels) == [60, 0, 60]
    assert minutes(examples.labels) == [60, 60, 60]


def test_overlapping_exports_count_each_minute_once_with_the_newest_label():
    older = recording(0, 3, spell(1, 2, Activity.EATING), spell(2, 3, Activity.RELAXING))
    newer = recording(2, 5, spell(1, 2, Activity.WORKING), spell(4, 5, Activity.EATING))
    group = list(record_once(pool([newer, older, newer])))
    times, labels = (np.concatenate([getattr(e, n) for e in group]) for n in ("times", "labels"))
    assert (np.diff(times) == MINUTE).all()
    said = [ACTIVITIES[labels[times == START + hour * HOUR].item()] for hour in (1, 2, 4)]
    assert said == [Activity.WORKING, Activity.RELAXING, Activity.EATING]
    assert count_spells(group) == 3


def test_exports_of_two_homes_keep_their_own_labels():
    one = recording(0, 1, spell(0, 1, Activity.EATING))
    other = replace(one, home=replace(HOME, residents={"ben": Resident()}), labels=[])
    assert [count_spells([each]) for each in record_once(pool([one, other]))] == [1, 0]


def test_delays_run_from_the_start_of_a_spell_and_from_the_first_sign_of_its_end():
    def row(time, activity):
        return Row(START + time, "anna", "lounge", activity, 1, "lounge", activity)

    sign = 8 * HOUR + 40 * SECOND
    changes = [Change(START + 8 * HOUR, "pir", "off"), Change(START + sign, "bed", "off")]
    labels = [spell(1, 8, Activity.SLEEPING), spell(12, 14, Activity.SLEEPING)]
    night = Recording(HOME, changes, labels)
    said = [row(HOUR + 90 * SECOND, Activity.SLEEPING), row(sign + 3 * SECOND, Activity.OTHER)]
    assert list(to_start(night, said, Activity.SLEEPING)) == [90, inf]
    assert list(to_get_up(night, said)) == [3]


def test_macro_f1_averages_over_the_activities_that_occur():
    assert macro_f1(np.array([[3, 0, 1], [1, 1, 0], [0, 0, 0]])) == pytest.approx(
        (6 / 8 + 2 / 3) / 2
    )


def test_the_cache_computes_once_for_the_same_inputs(tmp_path):
    answers = iter("abc")
    assert [Cache(tmp_path).get(key, lambda: next(answers)) for key in (1, 2, 1)] == list("aba")
