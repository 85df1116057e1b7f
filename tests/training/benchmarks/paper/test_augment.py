from dataclasses import replace

import numpy as np
import pytest

from multiresident_training.benchmarks.paper.catalogue import MODELS
from multiresident_training.benchmarks.paper.episodes import Episode
from multiresident_training.benchmarks.paper.experiment import Experiment
from multiresident_training.benchmarks.paper.jitter import jitter
from multiresident_training.benchmarks.paper.protocols import DATASETS, Split
from multiresident_training.benchmarks.paper.recombine import AWAY, recombine, sensor_rates

HOUR = 3600
SLEEPING, STUDYING, READING = 11, 13, 18
FURNITURE = [(0, SLEEPING), (1, SLEEPING), (0, STUDYING), (1, READING)]
"""Whose activity turns on each sensor: two sides of a bed, a chair and a couch."""


def day(first, second):
    """Return a day from what each resident begins at which hour."""
    labels = np.full((24 * HOUR, 2), AWAY)
    for resident, plan in enumerate((first, second)):
        for hour, activity in plan.items():
            labels[hour * HOUR :, resident] = activity
    return Episode(np.arange(24.0 * HOUR), furniture(labels), furniture(labels), labels)


def furniture(labels):
    return np.column_stack([labels[:, resident] == doing for resident, doing in FURNITURE])


FIRST = {0: SLEEPING, 8: STUDYING, 10: AWAY, 20: STUDYING}
TOGETHER = day(FIRST, {0: SLEEPING, 7: READING, 10: AWAY, 20: READING})
LIE_IN = day(FIRST, {0: SLEEPING, 9: READING, 10: AWAY, 21: READING})


def test_our_model_does_not_invent_a_partner_who_has_always_been_there():
    episodes = {1: TOGETHER, 2: LIE_IN, 3: day(FIRST, {})}

    def accuracy(dataset):
        experiment = Experiment(replace(MODELS["ours"], step=120), dataset, episodes)
        (settings,) = experiment.spec.candidates(each_second=True)
        small = settings | {"units": 16, "rounds": 12, "members": 1}
        return experiment.validate(Split([1, 2], [3], []), small).r2

    assert accuracy(DATASETS["aras-b"]) > 95
    assert accuracy(replace(DATASETS["aras-b"], augment=lambda days, _: list(days))) < 75


def test_each_side_of_the_bed_is_credited_to_its_sleeper():
    rates = sensor_rates([TOGETHER, LIE_IN])
    assert rates[:, SLEEPING] == pytest.approx(np.eye(2, 4), abs=0.02)
    assert not rates[:, AWAY].any()


def test_recombined_days_leave_each_resident_alone_with_their_own_sensors():
    days = recombine([TOGETHER, LIE_IN], np.random.default_rng(0))
    assert all(np.array_equal(d.sensors, furniture(d.labels)) for d in days)
    at_home = {tuple((d.labels != AWAY).any(axis=0).tolist()) for d in days}
    assert at_home == {(True, True), (True, False), (False, True)}


def test_a_day_that_ends_early_can_be_recombined():
    short = Episode(*(column[: 9 * HOUR] for column in vars(LIE_IN).values()))
    days = recombine([TOGETHER, short], np.random.default_rng(0))
    lengths = {(len(d.seconds), len(d.sensors), len(d.labels)) for d in days}
    assert lengths == {(9 * HOUR,) * 3, (24 * HOUR,) * 3}


def session(task):
    """Have two residents take turns to trip a sensor each, two seconds apart."""
    resident, off = np.arange(200) % 2, np.arange(200) // 2 % 2
    changed = np.eye(2, dtype=bool)[resident]
    symbols = np.eye(4, dtype=bool)[2 * resident + off]
    return Episode(
        2.0 * np.arange(200), symbols, np.logical_xor.accumulate(changed), task * changed
    )


def test_jitter_misses_and_reorders_events_but_keeps_their_labels_and_levels():
    *_, varied = jitter([session(1)], np.random.default_rng(0))
    resident, off = np.divmod(varied.observations.argmax(axis=1), 2)
    assert 150 < len(resident) < 200
    assert (np.diff(resident) == 0).any()
    assert (np.diff(varied.seconds) >= 0).all()
    assert np.array_equal(varied.labels.argmax(axis=1), resident)
    assert np.array_equal(varied.sensors[range(len(resident)), resident], off == 0)


def test_later_sessions_are_trained_on_more_often():
    sessions = jitter([session(1), session(2), session(3)], np.random.default_rng(0))
    _, early, middle, late = np.bincount([s.labels.max() for s in sessions])
    assert 0 < early < middle < late
