"""Fixtures for every suite."""

import os
from pathlib import Path

import pytest

import custom_components  # noqa: F401  (before Home Assistant's test plugin offers its own)


@pytest.fixture(scope="session")
def shared():
    """The folder of public recordings, which the project may not redistribute."""
    folder = Path(os.environ.get("MULTIRESIDENT_SHARED", Path(__file__).parents[2] / "shared"))
    if not (folder / "homes").is_dir():
        pytest.skip(f"no recordings in {folder}; set MULTIRESIDENT_SHARED to their folder")
    return folder
