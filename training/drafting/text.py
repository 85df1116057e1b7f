"""A draft as the text of a home.yaml, with its doubts as comments."""

import sys
from collections.abc import Iterator
from dataclasses import asdict

import yaml

from multiresident_engine.recording.formats import describe

from .draft import Draft

MARK = "CHECK"


def home_yaml(draft: Draft) -> str:
    """Return a file with a line for each resident, area and sensor."""
    return "".join(f"{line}\n" for line in _lines(draft))


def _lines(draft: Draft) -> Iterator[str]:
    home = describe(draft.home)

    def marked(line: str, section: str, key: str = "") -> str:
        doubts = draft.doubts.get((section, key))
        return f"{line}  # {MARK}: {'; '.join(doubts)}" if doubts else line

    yield f"# Guessed from entity ids. Read it all, and first the lines marked {MARK}."
    yield marked(_entry("time_zone", home["time_zone"]), "time_zone")
    if "vacuums" in home:
        yield _entry("vacuums", home["vacuums"])
    yield "# pets: true  # if an animal trips the sensors"
    yield "# neighbours: [[hall, kitchen]]  # optional, as the floor plan is learned"
    for section in ("residents", "areas", "sensors"):
        yield f"{section}:"
        for key, value in home[section].items():
            yield marked(f"  {_entry(key, value)}", section, key)
    if optional := {key: sensor for key, sensor in draft.left_out.items() if sensor}:
        yield "  # Not proposed. To use one, remove its # and see that its area is listed."
        for key, sensor in optional.items():
            settings = asdict(sensor) | {"role": sensor.role.value}
            yield f"  # {_entry(key, {k: v for k, v in settings.items() if v is not None})}"
    if unused := [key for key in draft.left_out if key not in optional]:
        yield "# Also in the history:"
        yield from (f"#   {key}" for key in unused)


def _entry(key: str, value: object) -> str:
    """Return `key: value` on one line, quoted wherever YAML would take a name for anything else."""
    text = yaml.safe_dump(
        {key: value},
        default_flow_style=True,
        sort_keys=False,
        allow_unicode=True,
        width=sys.maxsize,
    )
    return text.strip()[1:-1]
