"""A GRU of any size as an ONNX file, and onnxruntime's reading of that file."""

import os
from collections.abc import Mapping

import numpy as np
from numpy.typing import ArrayLike, NDArray
from onnx import TensorProto, ValueInfoProto, checker, helper, numpy_helper

from multiresident_engine.activity.model import NODES, OPSET, gru_attributes

IR_VERSION = 8
"""The newest that every onnxruntime in use accepts."""


def to_onnx(weights: Mapping[str, ArrayLike], metadata: Mapping[str, str]) -> bytes:
    """Return the file for weights named and shaped as the engine's `shapes` says."""
    arrays = {name: np.asarray(weights[name], np.float32) for name in sorted(weights)}
    (hidden, classes), features = arrays["V"].shape, arrays["W"].shape[-1]
    nodes = [helper.make_node(node.operator, node.inputs, node.outputs) for node in NODES]
    nodes[0].attribute.extend(helper.make_attribute(*a) for a in gru_attributes(hidden).items())
    graph = helper.make_graph(
        nodes,
        "activity",
        [_port("features", "steps", "batch", features), _port("hidden", 1, "batch", hidden)],
        [
            _port("probabilities", "steps", 1, "batch", classes),
            _port("next_hidden", 1, "batch", hidden),
        ],
        [numpy_helper.from_array(array, name) for name, array in arrays.items()],
    )
    model = helper.make_model(
        graph,
        producer_name="multiresident",
        ir_version=IR_VERSION,
        opset_imports=[helper.make_opsetid("", OPSET)],
    )
    helper.set_model_props(model, dict(metadata))
    checker.check_model(model, full_check=True)
    data: bytes = model.SerializeToString()
    return data


def run_onnx(data: bytes, features: NDArray[np.floating]) -> NDArray[np.float32]:
    """Return onnxruntime's (steps, batch, classes) for (steps, batch, features), from rest."""
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # It is on by default, and is read on import.
    import onnxruntime

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    session = onnxruntime.InferenceSession(data, options, providers=["CPUExecutionProvider"])
    hidden = np.zeros((1, features.shape[1], session.get_inputs()[1].shape[-1]), np.float32)
    inputs = {"features": features.astype(np.float32), "hidden": hidden}
    return np.asarray(session.run(["probabilities"], inputs)[0][:, 0])


def _port(name: str, *shape: int | str) -> ValueInfoProto:
    return helper.make_tensor_value_info(name, TensorProto.FLOAT, shape)
