"""Results of slow steps, kept for as long as the code that made them stays the same."""

import hashlib
import pickle
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import multiresident_engine

from ..recording import write_files


@dataclass(frozen=True)
class Cache:
    """A folder of results. Without a folder, nothing is kept."""

    folder: Path | None = None

    def get[T](self, inputs: object, compute: Callable[[], T]) -> T:
        """Return a result that depends only on the engine's code and the `repr` of `inputs`."""
        if self.folder is None:
            return compute()
        key = hashlib.sha256(repr((_engine_digest(), inputs)).encode()).hexdigest()
        path = self.folder / f"{key[:20]}.pickle"
        if not path.exists():
            write_files({path: pickle.dumps(compute())})
        result: T = pickle.loads(path.read_bytes())
        return result


NO_CACHE = Cache()


@cache
def _engine_digest() -> str:
    sources = sorted(Path(multiresident_engine.__file__).parent.rglob("*.py"))
    return hashlib.sha256(b"".join(source.read_bytes() for source in sources)).hexdigest()
