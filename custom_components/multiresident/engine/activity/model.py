"""The activity model: its ONNX file, and a numpy executor for it.

There is one contract: named features and a hidden state in, the probabilities of named activities
out. The executor does not interpret graphs. It checks that the file holds exactly `NODES`, and then
runs its weights.
"""

import hashlib
import math
import reprlib
from collections.abc import Mapping, Sequence
from enum import StrEnum
from pathlib import Path
from typing import NamedTuple

import numpy as np

from ..space.whereabouts import Array
from .protobuf import CutShortError, Message, WireError
from .signature import SIGNATURE, Signature, align, read_signature

SHIPPED = Path(__file__).with_name("shipped.onnx")

MAX_BYTES = 1_000_000
"""Ten times the shipped file, and small enough for a step to stay far below a millisecond."""

OPSET = 17


class Node(NamedTuple):
    """An operator of the graph."""

    operator: str
    inputs: tuple[str, ...]
    outputs: tuple[str, ...]


NODES = (
    Node("GRU", ("features", "W", "R", "B", "", "hidden"), ("states", "next_hidden")),
    Node("MatMul", ("states", "V"), ("scores",)),
    Node("Add", ("scores", "C"), ("logits",)),
    Node("Softmax", ("logits",), ("probabilities",)),
)


def gru_attributes(hidden: int) -> dict[str, int]:
    """Return the attributes of the `GRU` node. No other node has any."""
    return {"hidden_size": hidden, "linear_before_reset": 1}


def shapes(features: int, hidden: int, classes: int) -> dict[str, tuple[int, ...]]:
    """Return the shape of each weight, with the gates in ONNX's order: update, reset, new."""
    return {
        "W": (1, 3 * hidden, features),
        "R": (1, 3 * hidden, hidden),
        "B": (1, 6 * hidden),
        "V": (hidden, classes),
        "C": (classes,),
    }


class Refusal(StrEnum):
    """Why a file cannot be used. The values are translation keys."""

    OVERSIZED = "model_oversized"
    TRUNCATED = "model_truncated"
    UNREADABLE = "model_unreadable"
    ARCHITECTURE = "model_architecture"
    UNNAMED = "model_unnamed"
    UNKNOWN_INPUT = "model_unknown_input"
    UNKNOWN_OUTPUT = "model_unknown_output"
    NOT_FINITE = "model_not_finite"


_MESSAGES = {
    Refusal.OVERSIZED: f"the file is larger than a model can be ({MAX_BYTES:,} bytes)",
    Refusal.TRUNCATED: "the file is cut short",
    Refusal.UNREADABLE: "the file is not an ONNX model",
    Refusal.ARCHITECTURE: "the model is not a GRU of the kind that `multiresident train` writes",
    Refusal.UNNAMED: "the file does not name each of the model's inputs and outputs once",
    Refusal.UNKNOWN_INPUT: "the model needs inputs that this version does not know",
    Refusal.UNKNOWN_OUTPUT: "the model gives activities that this version does not know",
    Refusal.NOT_FINITE: "some of the model's weights are not numbers",
}


class ModelError(ValueError):
    """A file is refused, for `reason`. The message shows the first of the `names` at fault."""

    def __init__(self, reason: Refusal, names: Sequence[str] = ()) -> None:
        super().__init__(_MESSAGES[reason] + (f": {reprlib.repr(names)}" if names else ""))
        self.reason = reason


class Model:
    """A GRU and a softmax. In float64, no finite float32 weights can make it overflow."""

    def __init__(self, weights: Mapping[str, Array]) -> None:
        self.weights = weights
        """In the order of `SIGNATURE`, whatever the order in the file."""
        self.size: int = weights["V"].shape[0]
        """The length of the hidden state."""
        content = b"".join(weights[name].tobytes() for name in sorted(weights))
        self.digest = hashlib.sha256(content).hexdigest()[:12]
        """Tells one model from another."""
        # The logistic function is computed as 0.5 + 0.5 * tanh(x / 2), which cannot overflow. The
        # halving is done here, once.
        halves = np.repeat((0.5, 0.5, 1), self.size)
        self._input = np.ascontiguousarray(weights["W"][0].T * halves)
        self._recurrent = np.ascontiguousarray(weights["R"][0].T * halves)
        self._input_bias, self._recurrent_bias = weights["B"].reshape(2, -1) * halves

    def step(self, features: Array, hidden: Array) -> tuple[Array, Array]:
        """Return the probabilities (batch, activities) and the next hidden state (batch, size)."""
        size = self.size
        seen = features.dot(self._input) + self._input_bias
        kept = hidden.dot(self._recurrent) + self._recurrent_bias
        gates = 0.5 + 0.5 * np.tanh(seen + kept)
        new = np.tanh(seen[:, 2 * size :] + gates[:, size : 2 * size] * kept[:, 2 * size :])
        hidden = new + gates[:, :size] * (hidden - new)
        logits = hidden.dot(self.weights["V"]) + self.weights["C"]
        odds = np.exp(logits - logits.max(axis=1, keepdims=True))
        return odds / odds.sum(axis=1, keepdims=True), hidden


def load_model(data: bytes) -> Model:
    """Read an ONNX file, or raise `ModelError`."""
    if len(data) > MAX_BYTES:
        raise ModelError(Refusal.OVERSIZED)
    if data and not data.startswith(_FIRST_KEY):
        raise ModelError(Refusal.UNREADABLE)
    try:
        return Model(_read_weights(Message(data)))
    except CutShortError as error:
        raise ModelError(Refusal.TRUNCATED) from error
    except WireError as error:
        raise ModelError(Refusal.UNREADABLE) from error


# Field numbers of onnx.proto, by message.
_MODEL_GRAPH, _MODEL_OPSETS, _MODEL_METADATA = 7, 8, 14
_OPSET_VERSION = 2
_ENTRY_KEY, _ENTRY_VALUE = 1, 2
_GRAPH_NODES, _GRAPH_WEIGHTS = 1, 5
_NODE_INPUTS, _NODE_OUTPUTS, _NODE_OPERATOR, _NODE_ATTRIBUTES, _NODE_DOMAIN = 1, 2, 4, 5, 7
_ATTRIBUTE_NAME, _ATTRIBUTE_INTEGER = 1, 3
_TENSOR_SHAPE, _TENSOR_TYPE, _TENSOR_NAME, _TENSOR_DATA = 1, 2, 8, 9
_FLOAT32 = 1
_FIRST_KEY = b"\x08"
"""Every ONNX file starts with its IR version."""


def _read_weights(model: Message) -> dict[str, Array]:
    opsets = [opset.integers(_OPSET_VERSION) for opset in model.messages(_MODEL_OPSETS)]
    if not opsets:
        raise CutShortError  # They follow the graph, and no model lacks them.
    graph = Message(model.blob(_MODEL_GRAPH))
    size = _hidden_size(graph.messages(_GRAPH_NODES))
    metadata = {e.text(_ENTRY_KEY): e.text(_ENTRY_VALUE) for e in model.messages(_MODEL_METADATA)}
    if opsets != [[OPSET]]:
        raise ModelError(Refusal.ARCHITECTURE)
    signature = _known_signature(metadata)
    tensors = {tensor.text(_TENSOR_NAME): tensor for tensor in graph.messages(_GRAPH_WEIGHTS)}
    wanted = shapes(len(signature.inputs), size, len(signature.outputs))
    if tensors.keys() != wanted.keys():
        raise ModelError(Refusal.ARCHITECTURE)
    weights = {name: _read_tensor(tensors[name], shape) for name, shape in wanted.items()}
    return align(weights, signature)


def _known_signature(metadata: Mapping[str, str]) -> Signature:
    if (signature := read_signature(metadata)) is None:
        raise ModelError(Refusal.UNNAMED)
    if unknown := sorted({*signature.inputs}.difference(SIGNATURE.inputs)):
        raise ModelError(Refusal.UNKNOWN_INPUT, unknown)
    if unknown := sorted({*signature.outputs}.difference(SIGNATURE.outputs)):
        raise ModelError(Refusal.UNKNOWN_OUTPUT, unknown)
    return signature


def _hidden_size(nodes: list[Message]) -> int:
    """Return the size of the GRU, having checked that the nodes are ours."""
    found = tuple(
        Node(
            node.text(_NODE_DOMAIN) + node.text(_NODE_OPERATOR),
            node.texts(_NODE_INPUTS),
            node.texts(_NODE_OUTPUTS),
        )
        for node in nodes
    )
    if found != NODES:
        raise ModelError(Refusal.ARCHITECTURE)
    gru, *others = (
        {
            attribute.text(_ATTRIBUTE_NAME): max(attribute.integers(_ATTRIBUTE_INTEGER), default=0)
            for attribute in node.messages(_NODE_ATTRIBUTES)
        }
        for node in nodes
    )
    size = gru.get("hidden_size")
    if not size or gru != gru_attributes(size) or any(others):
        raise ModelError(Refusal.ARCHITECTURE)
    return size


def _read_tensor(tensor: Message, shape: tuple[int, ...]) -> Array:
    data = tensor.blob(_TENSOR_DATA)
    if (
        tuple(tensor.integers(_TENSOR_SHAPE)) != shape
        or tensor.integers(_TENSOR_TYPE) != [_FLOAT32]
        or len(data) != 4 * math.prod(shape)
    ):
        raise ModelError(Refusal.ARCHITECTURE)
    values = np.frombuffer(data, "<f4")
    if not np.isfinite(values).all():
        raise ModelError(Refusal.NOT_FINITE)
    return values.astype(np.float64).reshape(shape)
