"""The parameter file."""

import json
import re
from typing import Any, NamedTuple

import numpy as np

from multiresident_engine.parameters import Parameters

DECIMALS = 3


def parameter_file(parameters: Parameters) -> str:
    """Return the fitted parameters as JSON, with a line for each row of a table."""
    fitted = {
        "movement": _tables(parameters.movement),
        "sensors": {name: _tables(own) for name, own in sorted(parameters.sensors.items())},
        "phone": _tables(parameters.phone),
        "calibration": _tables(parameters.calibration),
    }
    text = json.dumps(fitted, indent=1, allow_nan=False)
    return re.sub(r"\[[^\[\]]*\]", lambda row: "".join(row[0].split()), text) + "\n"


def _tables(group: NamedTuple) -> dict[str, Any]:
    # Adding zero turns -0.0 into 0.0.
    return {
        name: (np.asarray(table, float).round(DECIMALS) + 0).tolist()
        for name, table in group._asdict().items()
    }
