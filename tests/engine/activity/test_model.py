"""The ONNX reader and the executor, against onnx and onnxruntime."""

import numpy as np
import onnx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from multiresident_engine.activity.features import FEATURE_VERSION, FEATURES
from multiresident_engine.activity.model import (
    MAX_BYTES,
    SHIPPED,
    VERSION_KEY,
    ModelError,
    Refusal,
    load_model,
    shapes,
)
from multiresident_training.activity.export import run_onnx, to_onnx

METADATA = {VERSION_KEY: str(FEATURE_VERSION)}


def weights(features=FEATURES, hidden=2, classes=10):
    rng = np.random.default_rng(0)
    return {k: rng.normal(0, 0.3, shape) for k, shape in shapes(features, hidden, classes).items()}


GOOD = to_onnx(weights(), METADATA)


def refusal(data):
    with pytest.raises(ModelError) as caught:
        load_model(data)
    return caught.value.reason


def run(model, features):
    hidden, answers = np.zeros((features.shape[1], model.size)), []
    for minute in features:
        probabilities, hidden = model.step(minute, hidden)
        answers.append(probabilities)
    return np.array(answers)


@pytest.mark.parametrize("data", [GOOD, SHIPPED.read_bytes()], ids=["random", "shipped"])
def test_the_executor_agrees_with_onnxruntime_over_a_long_sequence(data):
    features = np.random.default_rng(1).random((2000, 2, FEATURES))
    assert np.abs(run(load_model(data), features) - run_onnx(data, features)).max() < 1e-4


def test_a_file_cut_anywhere_is_refused():
    reasons = [refusal(GOOD[:length]) for length in range(len(GOOD))]
    # Cut exactly before its metadata, it is a whole model that names no feature version.
    assert [r for r in reasons if r is not Refusal.TRUNCATED] == [Refusal.FEATURE_VERSION]


def test_an_oversized_file_is_refused():
    data = to_onnx(weights(hidden=256), METADATA)
    assert len(data) > MAX_BYTES
    assert refusal(data) is Refusal.OVERSIZED


@pytest.mark.parametrize("data", [b"PK\x03\x04 a zip", b"<html>", b"\x08\x08" * 5000])
def test_other_files_are_unreadable(data):
    assert refusal(data) is Refusal.UNREADABLE


@pytest.mark.parametrize("metadata", [{}, {VERSION_KEY: str(FEATURE_VERSION + 1)}])
def test_another_feature_version_is_named_before_the_shape_it_brings(metadata):
    assert refusal(to_onnx(weights(FEATURES + 3), metadata)) is Refusal.FEATURE_VERSION


@pytest.mark.parametrize("sizes", [{"features": 20}, {"classes": 27}])
def test_other_sizes_are_another_architecture(sizes):
    assert refusal(to_onnx(weights(**sizes), METADATA)) is Refusal.ARCHITECTURE


@pytest.mark.parametrize(
    "edit",
    [
        lambda m: setattr(m.graph.node[0], "op_type", "LSTM"),
        lambda m: setattr(m.graph.node[0], "domain", "com.example"),
        lambda m: setattr(m.graph.node[0].attribute[1], "i", 0),
        lambda m: m.graph.node[0].attribute.append(onnx.helper.make_attribute("clip", 1.0)),
        lambda m: m.graph.node[3].attribute.append(onnx.helper.make_attribute("axis", 0)),
        lambda m: m.graph.node.pop(),
        lambda m: m.graph.initializer.pop(),
        lambda m: setattr(m.graph.initializer[0], "data_type", onnx.TensorProto.INT32),
        lambda m: setattr(m.opset_import[0], "version", 11),
    ],
)
def test_a_graph_that_would_compute_something_else_is_refused(edit):
    model = onnx.load_from_string(GOOD)
    edit(model)
    assert refusal(model.SerializeToString()) is Refusal.ARCHITECTURE


@pytest.mark.parametrize("value", [np.nan, np.inf])
def test_weights_that_are_not_numbers_are_refused(value):
    broken = weights()
    broken["R"][0, 1, 1] = value
    assert refusal(to_onnx(broken, METADATA)) is Refusal.NOT_FINITE


def test_the_largest_weights_still_give_probabilities():
    huge = {name: np.sign(weight) * 3e38 for name, weight in weights().items()}
    answers = run(load_model(to_onnx(huge, METADATA)), np.ones((3, 1, FEATURES)))
    assert answers.sum(-1) == pytest.approx(1)


# Most of a file is weights, so the structure at its two ends is aimed at as well.
positions = st.integers(0, len(GOOD) - 1) | st.integers(0, 500) | st.integers(-300, -1)
mutations = st.lists(st.tuples(positions, st.integers(0, 4), st.binary(max_size=4)), max_size=4)


@settings(max_examples=600, derandomize=True, deadline=None)
@given(mutations)
def test_a_mutated_file_is_refused_or_gives_probabilities(edits):
    data = bytearray(GOOD)
    for position, length, replacement in edits:
        start = position % len(data)
        data[start : start + length] = replacement
    try:
        model = load_model(bytes(data))
    except ModelError:
        assert data != GOOD
    else:
        answers = run(model, np.ones((2, 1, FEATURES)))
        assert (answers >= 0).all()
        assert answers.sum(-1) == pytest.approx(1)


@settings(max_examples=200, derandomize=True, deadline=None)
@given(st.binary(max_size=200))
def test_noise_is_refused(noise):
    assert refusal(b"\x08\x08" + noise) in Refusal
