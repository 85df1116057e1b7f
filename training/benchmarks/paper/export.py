"""A benchmark GRU as an ONNX file."""

import json

import jax
import numpy as np

from ...activity.export import run_onnx, to_onnx
from .model import Floats
from .network import Network, logits

TOLERANCE = 1e-3
"""The most by which a probability may differ after a day of steps in single precision."""


def export(network: Network, inputs: Floats) -> bytes:
    """Return the file, once onnxruntime has agreed with the trainer on `inputs` [steps, features].

    Its output is a probability for each pair of activities, which the metadata's `labels` lists.
    """
    weights = jax.tree.map(np.asarray, network.weights)
    if network.separate:
        pairs = np.array(list(np.ndindex(weights.output_bias.shape[-1:] * 2)))
        classes = pairs.T
    else:
        pairs = network.pairs
        classes = np.arange(len(pairs))[None]
    heads = np.arange(len(classes))[:, None]
    # The product of two softmaxes is one softmax over the sums of their scores.
    data = to_onnx(
        {
            "W": weights.inputs.T[None],
            "R": weights.recurrent.T[None],
            "B": np.concatenate([weights.bias, np.zeros_like(weights.bias)])[None],
            "V": weights.outputs[:, heads, classes].sum(axis=1),
            "C": weights.output_bias[heads, classes].sum(axis=0),
        },
        {"labels": json.dumps(pairs.tolist())},
    )
    by_head = np.asarray(jax.nn.softmax(logits(network.cell, network.weights, inputs)))
    expected = by_head[:, heads, classes].prod(axis=1)
    difference = np.abs(run_onnx(data, inputs[:, None])[:, 0] - expected).max()
    if not difference <= TOLERANCE:
        raise ArithmeticError(f"onnxruntime and the trainer differ by {difference:.1e}")
    return data
