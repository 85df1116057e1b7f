from dataclasses import replace

import pytest
from click.testing import CliRunner

from multiresident_engine.formats import Label
from multiresident_engine.home import Change
from multiresident_engine.separation.features import cannot_links
from multiresident_training.cli import main
from multiresident_training.recording import Recording, read_recording, write_recording
from multiresident_training.separation.comparison import Method, compare
from multiresident_training.separation.samples import UNLABELLED, Cut, samples
from multiresident_training.simulation import Scenario, simulate
from tests.engine.separation.flat import FLAT, MONDAY, edges, walk


def benchmark(*arguments):
    return CliRunner().invoke(main, ["benchmark", "separation", *map(str, arguments)])


def test_tracks_get_their_owners_from_the_labels():
    movements = [
        *walk(0, ("kitchen", 600)),
        *walk(305, ("bathroom", 200)),
        *walk(5000, ("lounge", 100)),
        *walk(9000, ("kitchen", 100)),
        *walk(20000, "hall"),
    ]
    changes = [
        Change(MONDAY + second * 1000, sensor, "on" if on else "off")
        for second, sensor, on in edges(movements)
    ]
    labels = [
        Label(resident, MONDAY + start * 1000, MONDAY + end * 1000, area, None)
        for resident, start, end, area in [
            ("anna", 0, 600, "kitchen"),
            ("ben", 300, 510, "bathroom"),
            ("anna", 4990, 5100, "lounge"),
            ("ben", 4990, 5100, "lounge"),
        ]
    ]
    found = samples(Recording(FLAT, changes, labels))
    exact, real = found[Cut.ERROR_FREE], found[Cut.REAL]
    assert [track.sensors for track in exact.tracks] == [("kitchen",), ("bathroom",)]
    assert exact.owners.tolist() == [0, 1]
    assert cannot_links(exact.tracks).tolist() == [[0, 1]]
    assert real.owners.tolist() == [0, 1, UNLABELLED, UNLABELLED]


def test_anchors_beat_the_papers_figure_on_a_real_home(shared):
    found = compare(samples(read_recording(shared / "homes" / "kyoto-2010"))[Cut.ERROR_FREE])
    anchored = found.measures[Method.CECM_ANCHORED].accuracy
    assert anchored > 0.875
    assert anchored > found.measures[Method.FUZZY].accuracy


def test_the_command_prints_every_method_and_draws(tmp_path):
    write_recording(simulate(Scenario(days=2)), tmp_path / "ours")
    result = benchmark(tmp_path / "ours", "--households", 0, "--plot", tmp_path / "plot.png")
    assert result.exit_code == 0, result.output
    rows = [line for line in result.output.splitlines() if line[:1] == "|" and " / " in line]
    assert [line.split("|")[1].strip() for line in rows] == [*Method] * len(Cut)
    assert "| ours " in result.output
    assert (tmp_path / "plot.png").read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize(
    ("residents", "labelled", "message"),
    [(1, True, "nobody to separate"), (2, False, "has 0 error-free tracks")],
)
def test_a_home_that_cannot_be_compared_on_is_refused(tmp_path, residents, labelled, message):
    recording = simulate(Scenario(days=1, residents=residents))
    write_recording(recording if labelled else replace(recording, labels=[]), tmp_path / "home")
    result = benchmark(tmp_path / "home", "--households", 0)
    assert result.exit_code == 1
    assert message in result.output


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--plot", "plot.txt"], "must end in .png, .svg or .pdf"),
        (["--households", 0], "nothing to compare on"),
    ],
)
def test_bad_options_are_refused_before_any_work(arguments, message):
    result = benchmark(*arguments)
    assert result.exit_code == 1
    assert message in result.output
