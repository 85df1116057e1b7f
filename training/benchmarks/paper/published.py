"""Tables 1 and 2 of the paper (arXiv 1806.06611), as printed, errata and all."""

from dataclasses import dataclass

HOUR = 3600
"""Seconds."""


@dataclass(frozen=True)
class Published:
    """What the paper gives for a model on a dataset: percentages, and the time it took."""

    r1: float
    r2: float
    all: float
    seconds: float


_COLUMNS = ("adlmr", "aras-a", "aras-b")
_ACCURACY = {
    "hmm": ((65.24, 65.82, 56.58), (43.95, 54.93, 19.13), (79.29, 76.98, 75.07)),
    "fhmm": ((73.55, 67.44, 55.43), (44.19, 54.58, 19.13), (79.17, 77.10, 75.07)),
    "crf": ((76.40, 66.07, 64.32), (70.73, 78.17, 61.72), (88.36, 89.27, 76.23)),
    "fcrf": ((58.21, 56.76, 45.84), (69.50, 69.50, 55.95), (76.01, 76.01, 74.44)),
    "rnn": ((66.62, 64.88, 58.08), (67.02, 73.09, 53.07), (81.09, 78.16, 76.15)),
    "mrnn": ((69.14, 60.61, 47.94), (68.12, 74.74, 53.26), (91.93, 78.99, 76.86)),
    "gru": ((92.26, 87.68, 83.66), (69.79, 74.20, 56.23), (81.69, 78.95, 76.83)),
    "mgru": ((90.89, 83.97, 77.91), (70.03, 75.37, 56.65), (82.04, 78.90, 76.83)),
    "lstm": ((89.40, 87.45, 82.14), (69.94, 73.59, 56.44), (82.15, 77.84, 76.72)),
    "mlstm": ((69.05, 84.30, 77.49), (69.97, 75.39, 56.25), (81.66, 78.92, 76.60)),
}
_SECONDS = {
    "hmm": (0.17, 95.23, 50.74),
    "fhmm": (0.23, 97.52, 50.77),
    "crf": (64.32, 8 * HOUR, 289.17),
    "fcrf": (3.6 * HOUR, 419 * HOUR, 220 * HOUR),
    "rnn": (96.23, 3064.50, 3547.74),
    "mrnn": (406.31, 3.39 * HOUR, 3.44 * HOUR),
    "gru": (203.58, 1.31 * HOUR, 1.43 * HOUR),
    "mgru": (545.39, 1.47 * HOUR, 1.38 * HOUR),
    "lstm": (183.64, 7.87 * HOUR, 8.61 * HOUR),
    "mlstm": (638.35, 6.54 * HOUR, 1.71 * HOUR),
}

PUBLISHED = {
    (dataset, model): Published(*accuracy, seconds)
    for model, row in _ACCURACY.items()
    for dataset, accuracy, seconds in zip(_COLUMNS, row, _SECONDS[model], strict=True)
}
