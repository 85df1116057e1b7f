"""Decodes plain JSON into typed values, going by their annotations.

A section of the saved state is described once, as a dataclass, `NamedTuple` or `TypedDict`. What
`decode` returns has those types throughout, with no null, NaN or infinity where none is declared.
Unknown keys are ignored, and a key that is missing takes its field's default, if there is one.
A rule between fields goes in a dataclass's `__post_init__`, which raises `ValueError`.
"""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import MISSING, dataclass, fields, is_dataclass
from enum import Enum
from functools import cache
from types import NoneType
from typing import (
    Annotated,
    Any,
    TypeAliasType,
    Union,
    get_args,
    get_origin,
    get_type_hints,
    is_typeddict,
)

import numpy as np

from .home import SECOND


class DamageError(ValueError):
    """Saved data is not what was written. The message says where in it, and how."""


@dataclass(frozen=True)
class Between:
    """Annotates a number with its bounds, which are included."""

    low: float
    high: float = math.inf


SKIP_DAMAGED = object()
"""Annotates a list or dict of which a damaged item costs only itself, or a dataclass's field
which takes its default if it is damaged as a whole."""

type Time = Annotated[int, Between(0, 2**37 * SECOND)]
"""One of the engine's times, before the year 6000 so that it is a date in any time zone."""
type Section = dict[str, Any]
"""A JSON object that its owner decodes."""

type _Decoder = Callable[[Any, list[DamageError]], Any]


def decode[T](kind: type[T], data: object, skipped: list[DamageError] | None = None) -> T:
    """Return data as a value of a type, or raise `DamageError`.

    What is wrong with the items that `SKIP_DAMAGED` leaves out is added to `skipped`.
    """
    value: T = _decoder(kind)(data, [] if skipped is None else skipped)  # type: ignore[arg-type]
    return value


@cache
def _decoder(kind: Any) -> _Decoder:
    if isinstance(kind, TypeAliasType):
        return _decoder(kind.__value__)
    origin, arguments = get_origin(kind), get_args(kind)
    if origin is Annotated:
        kind, mark = arguments
        if isinstance(mark, Between):
            return _bounded(kind, mark)
        return _collection(kind, skip=True) if get_origin(kind) in (list, dict) else _decoder(kind)
    if origin is Union and NoneType in arguments:
        (other,) = (_decoder(each) for each in arguments if each is not NoneType)
        return lambda data, skipped: None if data is None else other(data, skipped)
    if origin is np.ndarray:
        return _array
    if origin is tuple and arguments[-1] is not ...:
        return _row(arguments, lambda *values: values)
    if origin:
        return _collection(kind, skip=False)
    if kind is Any:
        return lambda data, _: data
    if is_dataclass(kind) or is_typeddict(kind):
        return _object(kind)
    if issubclass(kind, tuple):
        return _row(tuple(get_type_hints(kind, include_extras=True).values()), kind)
    if issubclass(kind, Enum):
        return lambda data, _: _build(kind, data)
    return _scalar(kind)


def _scalar(kind: type) -> _Decoder:
    accepted = {bool: (bool,), int: (int,), float: (int, float), str: (str,)}[kind]

    def read(data: Any, _: list[DamageError]) -> Any:
        # To `isinstance`, a bool is an int.
        if type(data) not in accepted and not (kind is str and isinstance(data, str)):
            raise _mismatch(kind.__name__, data)
        if kind is float and not math.isfinite(_build(float, data)):
            raise _mismatch("a finite number", data)
        return kind(data)

    return read


def _bounded(kind: Any, bounds: Between) -> _Decoder:
    number = _decoder(kind)

    def read(data: Any, skipped: list[DamageError]) -> Any:
        if not bounds.low <= (value := number(data, skipped)) <= bounds.high:
            raise DamageError(f"a number is not between {bounds.low} and {bounds.high}")
        return value

    return read


def _array(data: Any, _: list[DamageError]) -> Any:
    values = _build(np.array, data)
    if not isinstance(data, list) or values.dtype.kind not in "if" or not np.isfinite(values).all():
        raise _mismatch("an array of finite numbers", data)
    return values.astype(np.float64)


def _collection(kind: Any, *, skip: bool) -> _Decoder:
    origin, arguments = get_origin(kind), get_args(kind)
    keyed = issubclass(origin, Mapping)
    name, item = _decoder(arguments[0] if keyed else int), _decoder(arguments[keyed])

    def read(data: Any, skipped: list[DamageError]) -> Any:
        if not isinstance(data, dict if keyed else list | tuple):
            raise _mismatch("an object" if keyed else "a list", data)
        values = {}
        for key, each in data.items() if isinstance(data, dict) else enumerate(data):
            try:
                values[name(key, skipped) if keyed else key] = item(each, skipped)
            except DamageError as error:
                if not skip:
                    raise _within(key, error) from None
                skipped.append(_within(key, error))
        return values if keyed else (list if origin is Sequence else origin)(values.values())

    return read


def _row(kinds: tuple[Any, ...], build: Callable[..., Any]) -> _Decoder:
    items = [_decoder(kind) for kind in kinds]

    def read(data: Any, skipped: list[DamageError]) -> Any:
        if not isinstance(data, list | tuple) or len(data) != len(items):
            raise _mismatch(f"a list of {len(items)}", data)
        return build(*[item(each, skipped) for item, each in zip(items, data, strict=True)])

    return read


def _object(kind: Any) -> _Decoder:
    hints = get_type_hints(kind, include_extras=True)
    items = {key: _decoder(hint) for key, hint in hints.items()}
    required = (
        kind.__required_keys__
        if is_typeddict(kind)
        else {f.name for f in fields(kind) if f.default is f.default_factory is MISSING}
    )
    dispensable = {key for key in hints.keys() - required if SKIP_DAMAGED in get_args(hints[key])}

    def read(data: Any, skipped: list[DamageError]) -> Any:
        if not isinstance(data, dict):
            raise _mismatch("an object", data)
        if missing := required - data.keys():
            raise DamageError(f"{min(missing)} is missing")
        values = {}
        for key, item in items.items():
            try:
                if key in data:
                    values[key] = item(data[key], skipped)
            except DamageError as error:
                if key not in dispensable:
                    raise _within(key, error) from None
                skipped.append(_within(key, error))
        return _build(kind, **values)

    return read


def _build(kind: Callable[..., Any], /, *values: Any, **named: Any) -> Any:
    try:
        return kind(*values, **named)
    except (OverflowError, ValueError) as error:
        raise DamageError(str(error)) from None


def _mismatch(expected: str, data: object) -> DamageError:
    # The value itself may say where someone was, and this message goes into the log.
    return DamageError(f"expected {expected}, not {type(data).__name__}")


def _within(key: object, error: DamageError) -> DamageError:
    return DamageError(f"{key}: {error}")
