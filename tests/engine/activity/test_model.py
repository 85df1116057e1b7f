"""The ONNX reader and the executor, against onnx and onnxruntime."""

import numpy as np
import onnx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from multiresident_engine.activity.features import FEATURES
from multiresident_engine.activity.model import (
    MAX_BYTES,
    SHIPPED,
    ModelError,
    Refusal,
    load_model,
    shapes,
)
from multiresident_engine.activity.signature import (
    INPUTS_KEY,
    OUTPUTS_KEY,
    SIGNATURE,
    Signature,
    read_signature,
)
from multiresident_training.activity.export import run_onnx, to_onnx

METADATA = SIGNATURE.metadata()
INPUTS, OUTPUTS = SIGNATURE


def weights(features=FEATURES, hidden=2, classes=None):
    rng, classes = np.random.default_rng(0), classes or len(OUTPUTS)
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


def named(inputs=INPUTS, outputs=OUTPUTS):
    sized = weights(len(inputs), classes=len(outputs))
    return to_onnx(sized, Signature(inputs, outputs).metadata())


def shuffled(names):
    return tuple(np.random.default_rng(2).permutation(names).tolist())


FILES = {
    "random": GOOD,
    "shipped": SHIPPED.read_bytes(),
    "reordered": named(shuffled(INPUTS), shuffled(OUTPUTS)),
    "without a role": named([name for name in INPUTS if not name.startswith("local.seat.")]),
    "without an activity": named(outputs=[name for name in OUTPUTS if name != "eating"]),
    "a few of each": named(("stay.5m", "kind.away", "local.tv.on"), ("working", "away")),
}


@pytest.mark.parametrize("data", FILES.values(), ids=FILES)
def test_the_executor_agrees_with_onnxruntime_given_the_inputs_that_the_file_names(data):
    metadata = {entry.key: entry.value for entry in onnx.load_from_string(data).metadata_props}
    inputs, outputs = read_signature(metadata)
    features = np.random.default_rng(1).random((2000, 2, FEATURES))
    expected = np.zeros((2000, 2, len(OUTPUTS)))
    expected[..., [*map(OUTPUTS.index, outputs)]] = run_onnx(
        data, features[..., [*map(INPUTS.index, inputs)]]
    )
    assert np.abs(run(load_model(data), features) - expected).max() < 1e-4


def test_a_kind_of_area_that_a_model_does_not_name_is_other_to_it():
    model = load_model(named([name for name in INPUTS if name != "kind.office"]))
    rooms = np.eye(FEATURES)[[INPUTS.index(f"kind.{k}") for k in ("office", "other", "hall")]]
    office, other, hall = run(model, rooms[None])[0]
    assert office == pytest.approx(other)
    assert office != pytest.approx(hall)


def test_a_file_cut_anywhere_is_refused():
    reasons = [refusal(GOOD[:length]) for length in range(len(GOOD))]
    # Cut exactly before either list of names, it is a whole model that lacks them.
    assert [r for r in reasons if r is not Refusal.TRUNCATED] == [Refusal.UNNAMED] * 2


def test_an_oversized_file_is_refused():
    data = to_onnx(weights(hidden=256), METADATA)
    assert len(data) > MAX_BYTES
    assert refusal(data) is Refusal.OVERSIZED


@pytest.mark.parametrize("data", [b"PK\x03\x04 a zip", b"<html>", b"\x08\x08" * 5000])
def test_other_files_are_unreadable(data):
    assert refusal(data) is Refusal.UNREADABLE


@pytest.mark.parametrize(
    "metadata",
    [
        {},
        {"feature_version": "2"},
        {"feature_version": "1", INPUTS_KEY: METADATA[INPUTS_KEY]},
        METADATA | {OUTPUTS_KEY: ""},
        Signature((*INPUTS[1:], ""), OUTPUTS).metadata(),
        Signature((*INPUTS[1:], INPUTS[1]), OUTPUTS).metadata(),
        Signature(INPUTS, (*OUTPUTS[1:], OUTPUTS[1])).metadata(),
    ],
)
def test_names_that_are_missing_or_given_twice_are_refused(metadata):
    assert refusal(to_onnx(weights(), metadata)) is Refusal.UNNAMED


@pytest.mark.parametrize(
    ("inputs", "outputs", "reason"),
    [
        ((*INPUTS, "local.juggling.on"), OUTPUTS, Refusal.UNKNOWN_INPUT),
        (INPUTS, (*OUTPUTS, "juggling"), Refusal.UNKNOWN_OUTPUT),
    ],
)
def test_a_name_from_a_newer_version_is_refused_and_shown(inputs, outputs, reason):
    with pytest.raises(ModelError, match=r"this version does not know: .*juggling") as caught:
        load_model(named(inputs, outputs))
    assert caught.value.reason is reason


@pytest.mark.parametrize("sizes", [{"features": 20}, {"classes": 27}])
def test_weights_that_do_not_match_the_names_are_another_architecture(sizes):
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


NAMES = sum(map(len, METADATA.values()))
# Most of a file is weights, so the structure at its two ends is aimed at as well.
positions = st.integers(0, len(GOOD) - 1) | st.integers(0, 500) | st.integers(-NAMES - 300, -1)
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
