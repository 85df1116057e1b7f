import json
from dataclasses import replace

import numpy as np
import onnx
import pytest

from multiresident_training.activity.cells import CELLS
from multiresident_training.activity.export import run_onnx
from multiresident_training.benchmarks.paper.committee import Committee
from multiresident_training.benchmarks.paper.export import export
from multiresident_training.benchmarks.paper.model import Steps
from multiresident_training.benchmarks.paper.network import Network, logits

STEPS = 60


def echo(seed):
    """Have the first resident do what the input says, and the second what it said a step ago."""
    symbols = np.random.default_rng(seed).integers(3, size=STEPS)
    labels = np.stack([symbols + 1, np.concatenate([[0], symbols[:-1]])], axis=1)
    return Steps(np.eye(3, dtype=np.float32)[symbols], labels)


def trained(cell, separate, seed=0, **settings):
    network = Network(CELLS[cell], separate, seed, units=12, rate=0.03, **settings)
    network.fit([echo(n) for n in range(8)], [echo(8)])
    return network


@pytest.mark.parametrize(("cell", "separate"), [("rnn", False), ("lstm", True)])
def test_a_network_learns_what_takes_memory(cell, separate):
    unseen = echo(9)
    assert trained(cell, separate).predict(unseen.inputs).tolist() == unseen.labels.tolist()


@pytest.mark.parametrize("separate", [False, True])
def test_onnxruntime_gets_the_right_labels_from_an_exported_gru(separate):
    data = export(trained("gru", separate), echo(8).inputs)
    (labels,) = onnx.load_from_string(data).metadata_props
    unseen = echo(9)
    classes = run_onnx(data, unseen.inputs[:, None])[:, 0].argmax(axis=1)
    assert [json.loads(labels.value)[n] for n in classes] == unseen.labels.tolist()


def test_an_export_that_computes_something_else_is_refused():
    network = trained("gru", False)
    gru = network.cell
    network.cell = gru._replace(step=lambda *arguments: -gru.step(*arguments))
    with pytest.raises(ArithmeticError, match="differ by"):
        export(network, echo(8).inputs)


def test_the_seed_alone_decides_the_weights():
    first, again, other = (trained("gru", False, seed).weights.inputs for seed in (1, 1, 2))
    assert np.array_equal(first, again)
    assert not np.array_equal(first, other)


def test_a_committee_is_one_gru_that_scores_the_mean_of_its_members():
    committee = Committee(CELLS["gru"], False, seed=1, units=12, rate=0.03, rounds=1, members=2)
    members = [replace(committee, seed=seed, members=1) for seed in (2, 3)]
    for network in (committee, *members):
        network.fit([echo(n) for n in range(8)], [])
    joined, *own = (logits(n.cell, n.weights, echo(9).inputs) for n in (committee, *members))
    assert np.allclose(joined, np.mean(own, axis=0), atol=1e-4)


def test_a_committee_predicts_pairs_alone_whatever_else_it_was_trained_on():
    extras = {"sharing": 0.5, "tolerance": 0.6, "forecasting": 0.3}
    committee = Committee(CELLS["gru"], False, 0, units=12, rate=0.03, rounds=4, **extras)
    committee.fit([replace(s, symbols=s.inputs.argmax(axis=1)) for s in map(echo, range(8))], [])
    unseen = echo(9)
    probabilities = run_onnx(export(committee, unseen.inputs), unseen.inputs[:, None])[:, 0]
    assert probabilities.shape == (STEPS, len(committee.pairs))
    assert committee.pairs[probabilities.argmax(axis=1)].tolist() == unseen.labels.tolist()
