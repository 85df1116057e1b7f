"""Refusing YAML that would take no end of stack or time to read."""

from dataclasses import dataclass

import yaml

from .files import LineError, Source

DEEPEST = 100
"""Levels. A home needs four, and one more for each `<<` that leads to another."""
LARGEST = 100_000
"""Values, with aliases spelt out. A home at every limit has under 10,000."""


@dataclass
class _Extent:
    anchor: str | None = None
    depth: int = 1
    size: int = 1


def refuse_endless(source: Source, text: str) -> None:
    """Stop at nesting without bounds, by the parser's events, which take no recursion."""
    unclosed = [_Extent()]
    anchored: dict[str | None, _Extent] = {}
    for event in yaml.parse(text, yaml.SafeLoader):
        line = event.start_mark.line + 1 if event.start_mark else 1
        match event:
            case yaml.CollectionStartEvent():
                unclosed.append(_Extent(event.anchor))
                value = _Extent(depth=0, size=0)
            case yaml.CollectionEndEvent():
                value = unclosed.pop()
                anchored[value.anchor] = value
            case yaml.AliasEvent() if any(outer.anchor == event.anchor for outer in unclosed):
                cause = f"*{event.anchor} stands inside &{event.anchor}, which so refers to itself"
                raise LineError(source, line, cause)
            case yaml.AliasEvent():
                value = anchored.get(event.anchor, _Extent())
            case _:
                value = _Extent()
        parent = unclosed[-1]
        parent.depth = max(parent.depth, value.depth + 1)
        parent.size += value.size
        if len(unclosed) + value.depth > DEEPEST:
            raise LineError(source, line, f"this is nested more than {DEEPEST} levels deep")
        if parent.size > LARGEST:
            cause = f"with its aliases spelt out, this holds more than {LARGEST:,} values"
            raise LineError(source, line, cause)
