"""The inputs and outputs of a model file that names none, and says only "feature version 1".

Users hold such files, so these lists are frozen: they must not follow the engine's enums.
"""

KEY = "feature_version"

_KINDS = "bedroom bathroom kitchen living dining office hall other away"
_ROLES = "motion presence door exit bed seat storage stove tap shower toilet tv control"
_READINGS = "working on share_1m share_10m share_60m recency_0.5m recency_5m"
_GROUPS = {
    "kind": _KINDS,
    "setting": "has_dining has_office own_area",
    "clock": "sine_24h cosine_24h sine_12h cosine_12h",
    "stay": "1m 5m 20m 90m",
    "posture": "walking active still dormant seated in_bed",
    "company": "self_in_area another_in_area another_at_home",
    "spots": "sine cosine tv kitchen lasting use count own",
    **{f"local.{role}": _READINGS for role in _ROLES.split()},
    **{f"shared.{channel}": _READINGS for channel in ("kitchen", "stove", "exit")},
}

INPUTS = tuple(f"{group}.{name}" for group, names in _GROUPS.items() for name in names.split())
OUTPUTS = (
    "away",
    "sleeping",
    "cooking",
    "eating",
    "bathing",
    "personal_care",
    "working",
    "relaxing",
    "housework",
    "other",
)
