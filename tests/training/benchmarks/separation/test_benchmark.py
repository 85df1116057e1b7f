from dataclasses import replace

import pytest
from click.testing import CliRunner

from multiresident_engine.home import Resident
from multiresident_engine.recording.formats import Label
from multiresident_engine.separation.features import cannot_links
from multiresident_engine.separation.learning import RESERVOIR
from multiresident_training.benchmarks.separation.comparison import Method, compare
from multiresident_training.benchmarks.separation.samples import UNLABELLED, Cut, samples
from multiresident_training.cli import main
from multiresident_training.recording import Recording, read_recording, write_recording
from multiresident_training.simulation import Scenario, simulate
from tests.engine.story import COUPLE, Story


def benchmark(*arguments):
    return CliRunner().invoke(main, ["benchmark", "separation", *map(str, arguments)])


def test_tracks_get_their_owners_from_the_labels():
    story = Story()
    story.busy(0, 10, "bedroom", every=50)
    story.busy(5, 8.5, "spare", every=50)
    story.busy(80, 82, "lounge", every=50)
    labels = [
        Label(resident, story.time(start), story.time(end), area, None)
        for resident, start, end, area in [
            ("anna", 0, 10, "bedroom"),
            ("ben", 5, 8.5, "spare"),
            ("anna", 79, 83, "lounge"),
            ("ben", 79, 83, "lounge"),
        ]
    ]
    exact = samples(Recording(story.home, story.changes(), labels))[Cut.ERROR_FREE]
    assert [track.sensors for track in exact.tracks] == [("bedroom",), ("spare",)]
    assert exact.owners.tolist() == [0, 1]
    assert cannot_links(exact.tracks).tolist() == [[0, 1]]


def test_real_tracks_outlast_the_engines_reservoir():
    # With both in one room, each report of a room tracker makes a track of its own.
    story = Story(
        replace(COUPLE, residents={key: Resident(tracker=key) for key in COUPLE.residents})
    )
    story.busy(0, 1800, "lounge", every=100)
    for minute in range(0, 1800, 4):
        for key in COUPLE.residents:
            story.set(minute, key, "lounge")
    tracks = samples(Recording(story.home, story.changes(), []))[Cut.REAL].tracks
    assert len(tracks) > RESERVOIR
    assert sorted(track.number for track in tracks) == list(range(1, len(tracks) + 1))


def test_real_tracks_have_owners_where_there_are_labels():
    recording = simulate(Scenario(days=2))
    middle = recording.changes[len(recording.changes) // 2].time
    labels = [label for label in recording.labels if label.end < middle]
    real = samples(replace(recording, labels=labels))[Cut.REAL]

    pairs = list(zip(real.tracks, real.owners, strict=True))
    assert {owner for track, owner in pairs if track.start > middle} == {UNLABELLED}
    for resident, clues in enumerate(recording.home.residents.values()):
        theirs = [o for t, o in pairs if t.end < middle and t.stays.keys() & clues.areas]
        assert theirs.count(resident) > len(theirs) / 2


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
