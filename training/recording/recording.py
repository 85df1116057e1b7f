"""A home with its history and labels, kept in a folder or in the zip that the export makes."""

import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import yaml

from multiresident_engine.home import Change, Home
from multiresident_engine.recording.formats import (
    HISTORY_FILE,
    HOME_FILE,
    TRUTH_FILE,
    Label,
    describe,
    history_csv,
    truth_csv,
)

from ..errors import InputError
from ..terminal import note
from .files import Source, write_files
from .history import read_history
from .home import read_home
from .movers import MOVERS_FILE, Mover, read_movers
from .truth import read_truth


@dataclass(frozen=True)
class Recording:
    """What a home's sensors said, in time order, and whatever is known of what really happened."""

    home: Home
    changes: list[Change]
    labels: list[Label]


def read_recording(path: Path) -> Recording:
    """Return the recording in a folder or a zip. Without a truth.csv it has no labels."""
    with _opened(path) as folder:
        home = read_home(folder / HOME_FILE)
        truth = folder / TRUTH_FILE
        labels = read_truth(truth, home) if _has(folder, TRUTH_FILE) else []
        return Recording(home, read_history(folder / HISTORY_FILE, home), labels)


def movers_of(path: Path, recording: Recording) -> list[Mover]:
    """Return the movers of the recording at `path`, or none if it has no movers.csv."""
    with _opened(path) as folder:
        if not _has(folder, MOVERS_FILE):
            return []
        return read_movers(folder / MOVERS_FILE, recording.home, recording.changes)


def files_of(path: Path) -> list[Path]:
    """Return the files that a recording is read from, whether or not it has them all."""
    names = (HOME_FILE, HISTORY_FILE, TRUTH_FILE, MOVERS_FILE)
    return [path / name for name in names] if path.is_dir() else [path]


def _has(folder: Source, name: str) -> bool:
    """Tell whether an optional file is there, and if not, point out any that was meant to be it."""
    if (folder / name).exists():
        return True
    for other in sorted(file.name for file in folder.iterdir()):
        if other.lower().startswith(Path(name).stem):
            note(f"{folder / other} is not read; to use it, save it as CSV under the name {name}")
    return False


@contextmanager
def _opened(path: Path) -> Iterator[Source]:
    if path.is_dir():
        yield path
        return
    try:
        with zipfile.ZipFile(path) as archive:
            # Zipping a folder again puts its files one level down.
            homes = [name for name in archive.namelist() if Path(name).name == HOME_FILE]
            if len(homes) != 1:
                raise InputError(f"{path} should hold one {HOME_FILE}, and holds {len(homes)}")
            yield zipfile.Path(archive, homes[0].removesuffix(HOME_FILE))
    except (zipfile.BadZipFile, NotImplementedError) as error:
        raise InputError(f"{path} is neither a folder nor a readable zip: {error}") from error
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from error


def write_recording(recording: Recording, folder: Path) -> None:
    """Write a recording's three files into a folder, which is made if need be."""
    home = yaml.safe_dump(
        describe(recording.home), sort_keys=False, default_flow_style=None, allow_unicode=True
    )
    write_files(
        {
            folder / HOME_FILE: home,
            folder / HISTORY_FILE: history_csv(recording.changes),
            folder / TRUTH_FILE: truth_csv(recording.labels),
        }
    )
