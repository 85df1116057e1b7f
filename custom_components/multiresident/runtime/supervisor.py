"""Catches what the engine raises, so that one failure freezes no entity."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from ..const import LOGGER, now
from ..engine.home import MINUTE

PROBATION = 15 * MINUTE
"""For this long after a failure, the engine's state is not trusted."""
RESTART_GAP = 5 * MINUTE
"""A restart forgets where everyone is, so a failure that it does not mend causes few of them."""


class Supervisor:
    """Lets the engine carry on after one failure, and has it restarted after another."""

    def __init__(self, restart: Callable[[], None]) -> None:
        self._restart = restart
        self._failed: int | None = None
        self._restarted: int | None = None
        self._logged: set[type[Exception] | str] = set()

    @property
    def failing(self) -> bool:
        """Whether the engine has raised lately."""
        return _within(self._failed, PROBATION)

    @contextmanager
    def guard(self) -> Iterator[None]:
        """Run calls of the engine, and go on after the block if one raises."""
        try:
            yield
        except Exception as error:
            if type(error) not in self._logged:
                self._logged.add(type(error))
                LOGGER.exception("The engine failed, and will be restarted if it fails again")
            again, self._failed = self.failing, now()
            if again and not _within(self._restarted, RESTART_GAP):
                self._restarted = now()
                self._restart()

    def log_once(self, message: str, *, exc_info: bool = True) -> None:
        """Log a failure that needs no restart, and that may recur at every step."""
        if message not in self._logged:
            self._logged.add(message)
            LOGGER.error(message, exc_info=exc_info)


def _within(time: int | None, duration: int) -> bool:
    return time is not None and abs(now() - time) < duration
