import json
from dataclasses import replace

import numpy as np
import pytest
from click.testing import CliRunner

from multiresident_training.benchmarks.paper.catalogue import MODELS, read_choices
from multiresident_training.benchmarks.paper.episodes import Episode
from multiresident_training.benchmarks.paper.experiment import Experiment
from multiresident_training.benchmarks.paper.protocols import DATASETS, PAPER, WIDE, Split
from multiresident_training.benchmarks.paper.scores import score
from multiresident_training.cli import main


def session(number):
    """Return a session in which each sensor belongs to one resident's one task."""
    sensors = np.random.default_rng(number).integers(1, 5, size=30)
    return "".join(
        f"2008-11-{number:02} 10:00:{second:02} M0{sensor} ON {1 + sensor % 2} {sensor}\n"
        for second, sensor in enumerate(sensors)
    )


@pytest.fixture
def data(tmp_path):
    (tmp_path / "data").mkdir()
    for number in range(1, 27):
        (tmp_path / f"data/P{number:02}.txt").write_text(session(number))
    return tmp_path / "data"


@pytest.fixture
def run(tmp_path):
    def run(data, options):
        places = ["--data", str(data), "--out", str(tmp_path / "out")]
        arguments = ["benchmark", "activity", *places, *options.split()]
        return CliRunner().invoke(main, arguments, catch_exceptions=False)

    return run


def test_the_hmm_gives_the_papers_row_exactly(shared, run):
    (row,) = json.loads(run(shared / "data", "--dataset adlmr --model hmm --json").stdout)
    assert (row["dataset"], row["model"], row["looks_ahead"]) == ("adlmr", "hmm", True)
    assert (row["r1"], row["r2"], row["all"]) == (65.24, 65.82, 56.58)


def test_the_tables_stand_beside_the_papers_and_the_figure_is_drawn(data, run, tmp_path):
    result = run(data, "--model crf fcrf")
    assert (
        "| crf   | 100.00 | 100.00 | 100.00 | 100.00   | 76.40 / 66.07 / 64.32 |" in result.stdout
    )
    assert "| fcrf  | 100.00  | 53.60 |" in result.stdout
    assert "(3.6 h)" in result.stdout
    assert "left out: aras-a, aras-b" in result.stderr
    assert (tmp_path / "out/paper-combined-against-separate.png").read_bytes()[1:4] == b"PNG"


def test_a_network_is_run_for_each_seed_and_exported(data, run, tmp_path):
    (row,) = json.loads(run(data, "--model gru --seeds 2 --json").stdout)
    assert (row["seeds"], row["looks_ahead"], row["paper"]["all"]) == (2, False, 83.66)
    assert row["all"] > 95
    assert row["spread"].keys() == {"r1", "r2", "all", "macro_f1"}
    assert len(list(tmp_path.glob("out/results/*.json"))) == 2
    assert (tmp_path / "out/adlmr-gru.onnx").exists()


def test_a_saved_result_is_used_only_on_request_and_for_the_same_data(data, run, tmp_path):
    def accuracy(options):
        return json.loads(run(data, f"--model hmm --json {options}").stdout)[0]["all"]

    def mark():
        file = tmp_path / "out/results/paper-adlmr-hmm-0.json"
        file.write_text(file.read_text().replace('"all": 100.0', '"all": 1.0'))

    assert accuracy("--resume") == 100
    mark()
    assert accuracy("--resume") == 1
    assert accuracy("") == 100
    mark()
    (data / "P01.txt").write_text(session(27))
    assert accuracy("--resume") == 100


def test_selection_does_not_see_the_test_session(data, run, tmp_path):
    (data / "P26.txt").write_text("2008-11-26 10:00:00 M01 ON 1 9")
    (row,) = json.loads(run(data, "--model hmm --select --json").stdout)
    points = json.loads((tmp_path / "out/choices.json").read_text())["adlmr"]["hmm"]
    assert [point["all"] for point in points] == [100] * 3
    assert row["all"] == 0


def test_leaving_sessions_out_tests_each_once(data, run):
    (data / "P07.txt").write_text("2008-11-07 10:00:00 M01 ON 1 9")
    (row,) = json.loads(run(data, "--model hmm --protocol wide --json").stdout)
    assert row["all"] == round(100 * 25 / 26, 2)
    assert row["paper"] is None


def test_missing_data_is_named(data, run):
    assert "has no aras-b (files such as House B/DAY_1.txt)" in run(data, "--dataset aras-b").stderr
    (data / "P25.txt").unlink()
    result = run(data, "")
    assert result.exit_code == 1
    assert "adlmr lacks P25.txt" in result.stderr


@pytest.mark.parametrize("dataset", DATASETS.values(), ids=DATASETS)
def test_no_split_overlaps_and_every_choice_is_from_its_grid(dataset):
    for split in (*dataset.protocols[PAPER], *dataset.protocols[WIDE]):
        numbers = [*split.training, *split.validation, *split.test]
        assert len(numbers) == len(set(numbers))
    for name, spec in MODELS.items():
        points = read_choices()[dataset.name][name]
        assert [point["settings"] for point in points] == spec.candidates(dataset.each_second)


def test_accuracy_is_a_mean_over_episodes_and_f1_over_activities():
    truths = [np.array([[1, 1], [1, 1], [1, 1], [2, 1]]), np.array([[1, 1]])]
    guesses = [np.array([[1, 1], [1, 1], [1, 3], [1, 1]]), np.array([[1, 1]])]
    result = score(truths, guesses)
    assert (result.r1, result.r2, result.all, result.episodes) == (87.5, 87.5, 75, [50, 100])
    assert result.macro_f1 == pytest.approx(100 * (8 / 9 / 2 + 8 / 9) / 2)


def day(sensors, labels=None):
    labels = np.ones((len(sensors), 2), int) if labels is None else labels
    return Episode(np.arange(len(sensors), dtype=float), sensors, sensors, labels)


@pytest.mark.parametrize("dataset", ["adlmr", "aras-a"])
@pytest.mark.parametrize("model", ["gru", "ours"])
def test_a_steps_inputs_hold_nothing_of_later_rows_or_of_labels(model, dataset):
    whole = day(np.random.default_rng(0).random((600, 3)) < 0.02)
    episodes = {1: whole, 2: day(whole.sensors[:301], np.zeros((301, 2), int))}
    experiment = Experiment(MODELS[model], DATASETS[dataset], episodes)
    early = experiment.steps(episodes[2]).inputs
    assert len(early) == 300 // experiment.stride + 1
    assert np.array_equal(experiment.steps(whole).inputs[: len(early)], early)


def test_a_coarse_model_is_scored_on_every_second():
    """The bed is taken at second 90, which a model stepping by the minute learns at second 120."""
    in_bed = np.arange(300)[:, None] >= 90
    episodes = {1: day(in_bed, 1 + np.repeat(in_bed, 2, axis=1))}
    experiment = Experiment(replace(MODELS["hmm"], step=60), DATASETS["aras-a"], episodes)
    assert experiment.validate(Split([1], [1], []), {"smoothing": 1e-6}).all == 90


def test_our_model_tells_apart_what_only_the_time_of_day_can():
    """No sensor ever fires, and the residents change activity at noon."""
    afternoon = np.arange(86_400)[:, None] >= 43_200
    episodes = {1: day(np.zeros((86_400, 1), bool), 1 + np.repeat(afternoon, 2, axis=1))}
    experiment = Experiment(MODELS["ours"], DATASETS["aras-a"], episodes)
    (settings,) = experiment.spec.candidates(each_second=True)
    small = settings | {"units": 8, "rounds": 10, "members": 2}
    assert experiment.validate(Split([1], [1], []), small).all > 95
