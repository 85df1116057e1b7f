from itertools import combinations, permutations, product

import numpy as np
import pytest
from scipy.optimize import minimize
from sklearn.cluster import KMeans

from multiresident_training.benchmarks.separation.comparison import identifying_links
from multiresident_training.benchmarks.separation.cop import cop_k_means
from multiresident_training.benchmarks.separation.fuzzy import fuzzy_c_means
from multiresident_training.benchmarks.separation.measures import KEPT, best_names, measure
from multiresident_training.benchmarks.separation.tree import decision_tree

NO_LINKS = np.empty((0, 2), np.intp)


def blobs(seed, each=10, clusters=2):
    random = np.random.default_rng(seed)
    owners = np.tile(np.arange(clusters), each)
    return 3 * np.eye(clusters)[owners] + random.normal(size=(len(owners), clusters)), owners


@pytest.mark.parametrize("clusters", [2, 3])
def test_fuzzy_c_means_agrees_with_a_general_optimiser(clusters):
    points, _ = blobs(0, 4, clusters)
    size = len(points) * clusters

    def split(flat):
        odds = np.exp(flat[:size].reshape(-1, clusters))
        return odds / odds.sum(axis=1, keepdims=True), flat[size:].reshape(clusters, -1)

    def objective(flat):
        memberships, centres = split(flat)
        return (memberships**2 * ((points[:, None] - centres) ** 2).sum(axis=2)).sum()

    best = minimize(objective, np.r_[np.zeros(size), points[:clusters].ravel()], tol=1e-9)
    memberships, cost = fuzzy_c_means(points, points[:clusters])
    assert cost == pytest.approx(best.fun, rel=1e-5)
    assert memberships == pytest.approx(split(best.x)[0], abs=1e-3)


def test_cop_k_means_without_links_is_k_means():
    points, _ = blobs(1, 30, 3)
    oracle = KMeans(3, init=points[:3], n_init=1, tol=0).fit(points)
    members, cost = cop_k_means(points, NO_LINKS, points[:3])
    assert members.argmax(axis=1).tolist() == oracle.labels_.tolist()
    assert cost == pytest.approx(oracle.inertia_)


def test_cop_k_means_finds_the_best_split_that_meets_its_links():
    points = np.array([[0.0], [0.2], [0.4], [1.6], [3.6], [3.8], [4.0]])
    links = np.array([[0, 3], [1, 6]])

    def spread(split):
        return sum(points[split == k].var() * (split == k).sum() for k in (0, 1))

    splits = map(np.array, product((0, 1), repeat=len(points)))
    best = min((s for s in splits if all(s[i] != s[j] for i, j in links)), key=spread)
    members, cost = cop_k_means(points, links, points[[0, -1]])
    assert members.argmax(axis=1).tolist() == best.tolist() == [0, 0, 0, 1, 1, 1, 1]
    assert cost == pytest.approx(spread(best))


@pytest.mark.parametrize("seed", range(5))
def test_cop_k_means_meets_any_links_that_two_clusters_can(seed):
    random = np.random.default_rng(seed)
    points = random.normal(size=(30, 2))
    links = np.column_stack([random.integers(15, size=25), random.integers(15, 30, size=25)])
    owners = cop_k_means(points, links, points[:2])[0].argmax(axis=1)
    assert (owners[links[:, 0]] != owners[links[:, 1]]).all()


def test_cop_k_means_breaks_one_link_of_an_impossible_three():
    points, links = np.array([[0.0], [1.0], [2.0]]), np.array([[0, 1], [1, 2], [0, 2]])
    owners = cop_k_means(points, links, points[:2])[0].argmax(axis=1)
    assert (owners[links[:, 0]] == owners[links[:, 1]]).sum() == 1


def test_identifying_areas_link_every_pair_that_cannot_be_one_resident():
    allowed = np.array([row for row in product([False, True], repeat=3) if any(row)] * 2)
    expected = [
        [i, j] for i, j in combinations(range(len(allowed)), 2) if not any(allowed[i] & allowed[j])
    ]
    assert identifying_links(allowed).tolist() == expected


@pytest.mark.parametrize(
    ("column", "kind"), [(1, "hour"), (2, "weekday"), (4, "sensors"), (7, "sensors")]
)
def test_the_tree_finds_the_feature_that_tells(column, kind):
    random = np.random.default_rng(0)
    points, owners = random.normal(size=(100, 9)), random.integers(2, size=100)
    points[:, column] = owners
    memberships, merits = decision_tree(points, owners, 2)
    assert memberships.argmax(axis=1).tolist() == owners.tolist()
    assert next(iter(merits.items())) == (kind, pytest.approx(1))


def test_the_tree_is_scored_on_tracks_it_has_not_seen():
    random = np.random.default_rng(0)
    points, owners = random.normal(size=(400, 9)), random.integers(2, size=400)
    assert measure(decision_tree(points, owners, 2)[0], owners).accuracy < 0.6


def test_measures_agree_with_counting():
    random = np.random.default_rng(0)
    memberships, owners = random.dirichlet(np.ones(3), 40), random.integers(3, size=40)
    named = best_names(memberships, owners)
    guesses = named.argmax(axis=1)
    found = measure(named, owners)
    assert found.accuracy == max(
        (memberships[:, order].argmax(axis=1) == owners).mean() for order in permutations(range(3))
    )
    pairs = list(combinations(range(40), 2))
    agreeing = [(guesses[i] == guesses[j]) == (owners[i] == owners[j]) for i, j in pairs]
    assert found.rand == pytest.approx(np.mean(agreeing))
    surest = (guesses == owners)[np.argsort(-named.max(axis=1))]
    assert found.filtered == pytest.approx([surest[: round(40 * kept)].mean() for kept in KEPT])


def test_a_hard_clustering_gains_nothing_from_filtering():
    found = measure(np.eye(2)[[0] * 10], np.array([0] * 7 + [1] * 3))
    assert found.filtered == pytest.approx(0.7)
