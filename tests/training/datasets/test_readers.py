import zipfile
from datetime import datetime

import pytest

from multiresident_training.datasets.aras import find_days, read_day
from multiresident_training.datasets.casas import find_sessions, read_events, read_session
from multiresident_training.datasets.files import find_files
from multiresident_training.errors import InputError

SESSION = (
    "2008-11-11\t17:25:04.99165\tM16\tON\n"
    "2008-11-11\t17:25:05\tD07\tOPENv 1 1\n"
    "2008-11-11\t17:25:06.571712345\tM16\tOF 211\n"
    "2008-11-11\t17:25:07.1\tM01\tON 2 13 1 12 1 13"
)
ROW = "0 1" + " 0" * 18 + " 12 2\n"


@pytest.fixture
def write(tmp_path):
    def write(text, name="data.txt"):
        (tmp_path / name).write_bytes(text.encode())
        return tmp_path / name

    return write


@pytest.mark.parametrize(
    "text",
    [
        SESSION,
        "\ufeff" + SESSION.replace("\n", "\r\n") + "\r\n\r\n",
        SESSION.replace("\t", ","),
        SESSION.replace("\t", '";"').replace(".", ","),
    ],
    ids=["published", "windows", "commas", "spreadsheet"],
)
def test_a_session_with_every_fault_of_adlmr_is_read_whole(write, text):
    notes = []
    events = read_session(write(text), notes.append)
    assert [event.tasks for event in events] == [{}, {0: 1}, {1: 11}, {0: 13, 1: 13}]
    assert [event.level for event in events] == [True, True, False, True]
    assert events[1].value == "OPENv"
    assert events[2].time == datetime.fromisoformat("2008-11-11T17:25:06.571712")
    assert notes == []


@pytest.mark.parametrize(("value", "level"), [("OFFF", False), ("ONF", None), ("2.82", None)])
def test_only_a_plain_value_or_an_unambiguous_slip_is_a_level(write, value, level):
    (event,) = read_events(write(f"2009-02-02 07:15:16.5 M35 {value}"), print)
    assert event.level is level


def test_a_sensor_may_be_named_by_room_and_place(write):
    text = "2011-06-15 01:03:39.1 Bedroom Closet OPEN Dress\n2011-06-15 01:03:40 Hall T 21 Dress"
    first, second = read_events(write(text), print)
    assert (first.sensor, first.level, first.labels) == (("Bedroom", "Closet"), True, ("Dress",))
    assert second.value == "21"


@pytest.mark.parametrize("date", ["2012/07/20", "20/07/2012", "7/20/2012", "20.07.2012"])
def test_dates_are_read_as_a_spreadsheet_leaves_them(write, date):
    (event,) = read_events(write(f"{date},7:38:54.5,Kitchen,ON"), pytest.fail)
    assert event.time == datetime.fromisoformat("2012-07-20T07:38:54.5")


def test_the_day_is_not_guessed_from_the_month(write):
    with pytest.raises(InputError, match="line 1"):
        read_events(write("01/02/2012,07:38:54,Kitchen,ON"), pytest.fail)


def test_skipped_lines_are_counted_and_the_first_is_named(write):
    notes = []
    file = write(SESSION + "\n2008-13-45 17:25:08 M01 ON\n2008-11-11 17:25:09 M0")
    assert len(read_events(file, notes.append)) == 4
    assert notes == [f"{file}: skipped 2 of 6 lines, first line 5: '2008-13-45 17:25:08 M01 ON'"]


@pytest.mark.parametrize(
    ("read", "text", "message"),
    [
        (read_events, "", " is empty"),
        (read_events, ROW * 3, ", line 1: .* is not a CASAS event"),
        (read_session, SESSION + "\n2008-11-11 17:26:00 M01 ON R1_Sleep begin", ", line 5: exp"),
        (read_session, SESSION + "\n2008-11-11 17:26:00 M01 ON 1 16", ", line 5: expected"),
        (read_session, SESSION + "\n2008-11-11 17:26:00 M01 ON 3 1", ", line 5: expected"),
        (read_session, "2008-11-11 17:26:00 M01 ON", ", line 1 and on: no resident"),
        (read_day, "\n", " is empty"),
        (read_day, SESSION, ", line 1: expected 20 sensor values"),
        (read_day, ROW + ROW[:20], ", line 2: expected"),
        (read_day, ROW + ROW.replace("12", "28"), ", line 2: expected"),
        (read_day, ROW + ROW.replace("0 1 ", "0 2 "), ", line 2: expected"),
        pytest.param(read_day, ROW * 86_401, ", line 86401: a day has only", id="long day"),
    ],
)
def test_a_wrong_file_is_named_with_its_line(write, read, text, message):
    with pytest.raises(InputError, match=r"data\.txt" + message):
        read(write(text), print)


def test_a_file_in_another_encoding_is_refused_with_its_line(tmp_path):
    file = tmp_path / "data.txt"
    file.write_text(SESSION + "\n2008-11-11 17:26:00 Küche ON", "cp1252")
    with pytest.raises(InputError, match=r"line 5: this is not UTF-8"):
        read_events(file, print)


def test_a_short_day_with_windows_line_ends_is_read_and_reported(write):
    notes = []
    text = (ROW * 2 + ROW.replace("0 1 ", "1 0 ").replace("12", "27")).replace("\n", "\r\n")
    sensors, activities = read_day(write(text), notes.append)
    assert sensors[:, :2].tolist() == [[False, True], [False, True], [True, False]]
    assert activities.tolist() == [[12, 2], [12, 2], [27, 2]]
    assert "ends after 3 of its 86400 seconds" in notes[0]


def test_recordings_are_found_inside_zips_and_past_what_macos_adds(tmp_path):
    with zipfile.ZipFile(tmp_path / "download.zip", "w") as archive:
        archive.writestr("Aras/House B/DAY_12.txt", ROW)
        archive.writestr("__MACOSX/Aras/House B/._DAY_13.txt", "\0")
        archive.writestr("adlmr/P03.txt", SESSION)
    files = list(find_files(tmp_path))
    assert {house: list(days) for house, days in find_days(files).items()} == {"b": [12]}
    assert len(read_session(find_sessions(files)[3], print)) == 4


def test_a_broken_download_is_named(write):
    with pytest.raises(InputError, match=r"aras\.zip cannot be opened as a zip"):
        list(find_files(write("PK", "aras.zip")))
