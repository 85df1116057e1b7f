"""An event loop on which no time passes but that which it waits for, and waiting costs nothing."""

import asyncio
import selectors
from collections.abc import Callable, Coroutine
from math import ceil
from typing import Any, override

import time_machine

TICKS = 1_000_000
"""In a second. Each turn of the loop takes one, so that no rounding keeps a timer waiting."""


class _Skipper(selectors.SelectSelector):
    """Moves the wall clock on, where a selector would wait for a socket."""

    def __init__(self, wall: time_machine.Traveller, start: float) -> None:
        super().__init__()
        self._wall, self._start, self.ticks = wall, start, 0

    @override
    def select(self, timeout: float | None = None) -> list[tuple[selectors.SelectorKey, int]]:
        if timeout is None:
            raise RuntimeError("every task waits, and no timer is set")
        self.ticks += ceil(timeout * TICKS) + 1
        self._wall.move_to(self._start + self.ticks / TICKS)
        return []


class _Loop(asyncio.SelectorEventLoop):
    def __init__(self, skipper: _Skipper) -> None:
        self._skipper = skipper
        super().__init__(skipper)

    @override
    def time(self) -> float:
        return self._skipper.ticks / TICKS

    @override
    def run_in_executor[*Ts, T](
        self, executor: Any, func: Callable[[*Ts], T], *args: *Ts
    ) -> asyncio.Future[T]:
        """Do the job at once: a thread would make the result depend on the machine's speed."""
        future: asyncio.Future[T] = self.create_future()
        try:
            future.set_result(func(*args))
        except Exception as error:
            future.set_exception(error)
        return future


def run_from[T](start: float, main: Coroutine[Any, Any, T]) -> T:
    """Run a coroutine in virtual time, which begins at a POSIX time."""
    with time_machine.travel(start, tick=False) as wall:
        loop = _Loop(_Skipper(wall, start))
        try:
            return loop.run_until_complete(main)
        finally:
            loop.close()
