"""The recordings' own labels as the product's ten activities. The mapping is model-labelled."""

import re

from multiresident_engine.home import Activity, Kind

# The first pattern found in a label decides. Coming and going are moments, not time spent away.
_MEANINGS: tuple[tuple[str, Activity, Kind | None], ...] = (
    ("bed to toilet|bed toilet|go to sleep|wake up", Activity.OTHER, None),
    ("going out", Activity.AWAY, None),
    ("napping|sleep out of bed", Activity.SLEEPING, None),
    ("sleep", Activity.SLEEPING, Kind.BEDROOM),
    ("dishes", Activity.HOUSEWORK, Kind.KITCHEN),
    ("clean|laundry|housekeeping|wash bathtub|chore", Activity.HOUSEWORK, None),
    ("cook|prepar", Activity.COOKING, Kind.KITCHEN),
    (r"\beat|breakfast|lunch|dinner|snack", Activity.EATING, None),
    ("bathe|bathing|shower", Activity.BATHING, Kind.BATHROOM),
    ("toilet|hygiene|groom|shaving|brushing", Activity.PERSONAL_CARE, Kind.BATHROOM),
    ("work|study", Activity.WORKING, None),
    (r"\btv\b", Activity.RELAXING, Kind.LIVING),
    ("relax|read|music|internet|game", Activity.RELAXING, None),
    (
        "other$|wander|(enter|leave) home|step out|dress|clothes|meds|exercise|phone"
        "|conversation|guest",
        Activity.OTHER,
        None,
    ),
)

UNLABELLED = "Other_Activity"
"""What CASAS writes on an event that no annotation covers."""

ARAS = (
    "Other", "Going Out", "Preparing Breakfast", "Having Breakfast", "Preparing Lunch",
    "Having Lunch", "Preparing Dinner", "Having Dinner", "Washing Dishes", "Having Snack",
    "Sleeping", "Watching TV", "Studying", "Having Shower", "Toileting", "Napping",
    "Using Internet", "Reading Book", "Laundry", "Shaving", "Brushing Teeth",
    "Talking on the Phone", "Listening to Music", "Cleaning", "Having Conversation",
    "Having Guest", "Changing Clothes",
)  # fmt: skip
"""The activities of ARAS, from number 1."""

ADLMR = (
    "fill meds dispenser", "chore: hang up clothes", "chore: move furniture",
    "chore: move furniture", "read magazine", "chore: water plants", "chore: sweep kitchen",
    "game of checkers", "game of checkers", "prepare dinner", "chore: set table", "read magazine",
    "paperwork", "prepare picnic", "chore: pack picnic",
)  # fmt: skip
"""The tasks of adlmr, from number 1. Its README numbers them otherwise than its files do, so these
were matched to the numbers by who does each and which sensors fire."""


def meaning(label: str) -> tuple[Activity, Kind | None] | None:
    """Return a label's activity and any kind of area it implies, or None if it is not known."""
    words = label.lower().replace("_", " ")
    return next(((a, kind) for pattern, a, kind in _MEANINGS if re.search(pattern, words)), None)
