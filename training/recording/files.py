"""Getting text from a file and into one, with errors that say what is wrong and where."""

import os
import shutil
import unicodedata
import zipfile
import zlib
from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path

from ..errors import InputError

type Source = Path | zipfile.Path


class LineError(InputError):
    """Something is wrong on one line of a file."""

    def __init__(self, source: Source, line: int, cause: object) -> None:
        super().__init__(f"{source}, line {line}: {cause}")


def read_text(source: Source) -> str:
    """Return the text of a UTF-8 file, with each accent joined to its letter."""
    try:
        return unicodedata.normalize("NFC", source.read_text(encoding="utf-8-sig"))
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        cause = 'this is not UTF-8 text; save it as UTF-8 (in a spreadsheet, "CSV UTF-8")'
        raise LineError(source, line, cause) from error
    except OSError as error:
        raise InputError(f"cannot read {source}: {error.strerror or 'no such file'}") from error
    except (zipfile.BadZipFile, zlib.error, RuntimeError) as error:
        raise InputError(f"cannot unpack {source}: {error}") from error


def refuse_unwritable(paths: Iterable[Path]) -> None:
    """Stop before long work whose result could not be kept."""
    for path in filter(_is_replaced, paths):
        folder = next(parent for parent in path.resolve().parents if parent.exists())
        if not (folder.is_dir() and os.access(folder, os.W_OK | os.X_OK)):
            raise InputError(f"cannot write {path}: {folder} is not a folder that you can write in")


def write_files(contents: Mapping[Path, str | bytes]) -> None:
    """Write files whole, and put none in its place until all are written."""
    drafts: dict[Path, Path] = {}
    try:
        for path, content in contents.items():
            data = content.encode() if isinstance(content, str) else content
            if not _is_replaced(path):
                path.write_bytes(data)
                continue
            target = path.resolve()
            target.parent.mkdir(parents=True, exist_ok=True)
            draft = drafts[target] = target.with_name(f".draft-{os.getpid()}-{len(drafts)}")
            draft.write_bytes(data)
            if target.exists():
                # A history shows when the home is empty, so a private file stays private.
                shutil.copymode(target, draft)
        for path, draft in drafts.items():
            draft.replace(path)
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror}") from error
    finally:
        for draft in drafts.values():
            with suppress(OSError):
                draft.unlink()


def _is_replaced(path: Path) -> bool:
    """Tell a file from a pipe or a device, such as /dev/stdout, which is written to in place."""
    return path.is_file() or not path.exists()
