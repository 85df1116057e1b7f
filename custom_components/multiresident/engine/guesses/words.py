"""Finding words in names.

A pattern lists slugs, in which a star stands for any letters. The words are English, German,
Dutch, French and Spanish, and the names of Material Design icons.
"""

import re
from collections.abc import Iterable, Mapping
from functools import lru_cache


def has(pattern: str, slug: str) -> bool:
    """Return whether a slug holds one of a pattern's words, whole or before a number."""
    return _compiled(pattern).search(slug) is not None


def first[T](table: Mapping[T, str], among: Iterable[T], slug: str) -> T | None:
    """Return the first of some keys whose pattern a slug matches."""
    return next((key for key in among if has(table[key], slug)), None)


def named_after(resident: str, slug: str) -> bool:
    """Return whether something bears a resident's first name, as "Anna's office" does."""
    name = resident.partition("_")[0]
    return has(f"{name} {name}s", slug)


@lru_cache(maxsize=256)
def _compiled(pattern: str) -> re.Pattern[str]:
    alternatives = "|".join(pattern.replace("*", "[a-z0-9]*").split())
    return re.compile(rf"(?:^|_)(?:{alternatives})\d*(?:_|$)")
