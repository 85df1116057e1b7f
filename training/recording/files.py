"""Getting text from a file and into one, with errors that say what is wrong and where."""

import os
import zipfile
from collections.abc import Mapping
from pathlib import Path

from ..errors import InputError

type Source = Path | zipfile.Path


class LineError(InputError):
    """Something is wrong on one line of a file."""

    def __init__(self, source: Source, line: int, cause: object) -> None:
        super().__init__(f"{source}, line {line}: {cause}")


def read_text(source: Source) -> str:
    """Return the text of a UTF-8 file."""
    try:
        return source.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        cause = 'this is not UTF-8 text; save it as UTF-8 (in a spreadsheet, "CSV UTF-8")'
        raise LineError(source, line, cause) from error
    except OSError as error:
        raise InputError(f"cannot read {source}: {error.strerror or 'no such file'}") from error


def write_files(contents: Mapping[Path, str | bytes]) -> None:
    """Write files whole, and put none in its place until all are written."""
    drafts: dict[Path, Path] = {}
    try:
        for path, content in contents.items():
            data = content.encode() if isinstance(content, str) else content
            if path.exists() and not path.is_file():
                # A pipe or a device, such as /dev/stdout, is written to and never replaced.
                path.write_bytes(data)
                continue
            target = path.resolve()
            target.parent.mkdir(parents=True, exist_ok=True)
            drafts[target] = target.with_name(f".{target.name}.{os.getpid()}")
            drafts[target].write_bytes(data)
        for path, draft in drafts.items():
            draft.replace(path)
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror}") from error
    finally:
        for draft in drafts.values():
            draft.unlink(missing_ok=True)
