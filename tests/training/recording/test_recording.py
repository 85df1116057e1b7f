"""Recordings are written whole and read back unchanged."""

import shutil
from pathlib import Path

import pytest

from multiresident_engine.home import Activity, Change
from multiresident_training.errors import InputError
from multiresident_training.recording import (
    Label,
    Recording,
    read_recording,
    write_files,
    write_recording,
)


@pytest.fixture
def recording(home):
    time = 1_768_478_400_007
    changes = [Change(time, "binary_sensor.motion", "on"), Change(time + 1, "sensor.hob", "-0.5")]
    labels = [
        Label("=kid", time, time + 5, "no", None),
        Label("zoë", time, time + 9, None, Activity.COOKING),
    ]
    return Recording(home, changes, labels)


@pytest.fixture
def folder(recording, tmp_path):
    write_recording(recording, tmp_path / "export")
    return tmp_path / "export"


def test_a_folder_reads_back_the_same(recording, folder):
    assert read_recording(folder) == recording


@pytest.mark.parametrize("inside", ["export", "."])
def test_a_zip_reads_back_the_same_with_or_without_a_folder_in_it(
    recording, folder, tmp_path_factory, inside
):
    archive = tmp_path_factory.mktemp("download") / "export"
    shutil.make_archive(archive, "zip", folder.parent / inside)
    assert read_recording(archive.with_suffix(".zip")) == recording


def test_a_name_is_no_formula_and_a_number_stays_a_number(folder):
    assert "\n'=kid," in (folder / "truth.csv").read_text()
    assert "sensor.hob,-0.5," in (folder / "history.csv").read_text()


def test_labels_are_optional_and_the_history_is_not(folder):
    (folder / "truth.csv").unlink()
    assert read_recording(folder).labels == []
    (folder / "history.csv").unlink()
    with pytest.raises(InputError, match=r"cannot read .*history\.csv"):
        read_recording(folder)


@pytest.mark.parametrize("name", ["truth.xlsx", "Truth.csv.txt", "truth (1).csv"])
def test_labels_under_another_name_are_pointed_out(folder, capsys, name):
    (folder / "truth.csv").rename(folder / name)
    for path in (folder, Path(shutil.make_archive(folder, "zip", folder))):
        assert read_recording(path).labels == []
        assert f"{name} is not read" in capsys.readouterr().err


def test_a_zip_from_the_finder_reads_back_the_same(recording, folder, tmp_path_factory):
    (forks := folder.parent / "__MACOSX" / folder.name).mkdir(parents=True)
    for file in folder.iterdir():
        (forks / f"._{file.name}").write_bytes(b"\0\5\x16\7\xff")
    archive = shutil.make_archive(tmp_path_factory.mktemp("finder") / "a", "zip", folder.parent)
    assert read_recording(Path(archive)) == recording


def test_what_is_no_recording_says_so(folder):
    with pytest.raises(InputError, match="neither a folder nor a readable zip"):
        read_recording(folder / "home.yaml")
    with pytest.raises(InputError, match="cannot read"):
        read_recording(folder / "missing.zip")
    (folder / "home.yaml").unlink()
    shutil.make_archive(folder, "zip", folder)
    with pytest.raises(InputError, match=r"should hold one home\.yaml"):
        read_recording(folder.with_suffix(".zip"))


def test_no_file_is_replaced_unless_all_can_be_written(tmp_path):
    kept = tmp_path / "kept.csv"
    kept.write_text("old")
    with pytest.raises(InputError, match="cannot write"):
        write_files({kept: "new", kept / "impossible.csv": "new"})
    assert kept.read_text() == "old"
    assert list(tmp_path.iterdir()) == [kept]


def test_a_name_that_is_too_long_is_an_error_like_any_other(tmp_path):
    with pytest.raises(InputError, match="cannot write"):
        write_files({tmp_path / ("n" * 300): "new"})
    assert list(tmp_path.iterdir()) == []


def test_a_private_file_stays_private(tmp_path):
    (private := tmp_path / "history.csv").touch(0o600)
    write_files({private: "new"})
    assert (private.read_text(), private.stat().st_mode & 0o777) == ("new", 0o600)


def test_a_damaged_zip_names_the_file_in_it(folder):
    archive = Path(shutil.make_archive(folder, "zip", folder))
    data = bytearray(archive.read_bytes())
    data[data.index(b"history.csv") + 30] ^= 0xFF
    archive.write_bytes(data)
    with pytest.raises(InputError, match=r"cannot unpack .*history\.csv"):
        read_recording(archive)


def test_no_row_of_a_reference_home_is_lost(shared):
    for folder in (shared / "homes").glob("*/"):
        rows = (folder / "history.csv").read_text().count("\n") - 1
        assert len(read_recording(folder).changes) == rows
