from dataclasses import replace
from itertools import pairwise, product

import numpy as np
import pytest
from scipy.optimize import minimize

from multiresident_engine.separation.cecm import (
    Problem,
    focal_sets,
    memberships,
    minimise_on_simplex,
)


def problem(seed, tracks=12, residents=2, links=0, anchored=0):
    random = np.random.default_rng(seed)
    allowed = np.ones((tracks, residents), bool)
    allowed[:anchored] = np.eye(residents)[random.integers(residents, size=anchored)]
    pairs = [random.choice(tracks, 2, replace=False) for _ in range(links)]
    posed = Problem(
        features=random.normal(size=(tracks, 3)),
        links=np.array(pairs, np.intp).reshape(-1, 2),
        allowed=allowed,
        link_cost=2.0,
        anchor_cost=3.0,
        outlier_distance=2.5,
    )
    return posed, random.normal(size=(residents, 3))


def cost_by_definition(posed, centres, masses):
    sets = [set(np.flatnonzero(row)) for row in focal_sets(len(centres))]
    total = 0
    for point, allowed, own in zip(posed.features, posed.allowed, masses, strict=True):
        for members, mass in zip(sets, own, strict=True):
            if members:
                distance = np.linalg.norm(point - centres[list(members)].mean(axis=0))
                total += len(members) * mass**2 * distance**2
            else:
                total += posed.outlier_distance**2 * mass**2
            if not allowed.all() and not (members and allowed[list(members)].all()):
                total += posed.anchor_cost * mass
    for (i, j), a, b in product(posed.links, range(len(sets)), range(len(sets))):
        total += posed.link_cost * masses[i, a] * masses[j, b] * bool(sets[a] & sets[b])
    return total


def optimise_masses(cost, start):
    """Run a general optimiser over rows that are each on the simplex."""
    return minimize(
        lambda flat: cost(flat.reshape(start.shape)),
        start.ravel(),
        method="SLSQP",
        bounds=[(0, 1)] * start.size,
        constraints={"type": "eq", "fun": lambda flat: flat.reshape(start.shape).sum(axis=1) - 1},
        options={"ftol": 1e-12, "maxiter": 500},
    )


@pytest.mark.parametrize(("residents", "sets"), [(1, 2), (2, 4), (3, 8), (4, 12), (8, 38)])
def test_large_households_keep_singletons_pairs_and_everyone(residents, sets):
    found = focal_sets(residents)
    assert len(np.unique(found, axis=0)) == len(found) == sets
    assert not found[0].any()
    assert found[-1].all()


def test_the_simplex_step_agrees_with_a_general_optimiser():
    random = np.random.default_rng(0)
    quadratic, linear = random.uniform(0.1, 3, (6, 5)), random.uniform(0, 4, (6, 5))
    best = optimise_masses(lambda m: (quadratic * m**2 + linear * m).sum(), np.full((6, 5), 0.2))
    found = minimise_on_simplex(quadratic, linear)
    assert (found == 0).any(), "the case should reach the simplex's boundary"
    assert found.ravel() == pytest.approx(best.x, abs=1e-5)


@pytest.mark.parametrize("residents", [2, 3])
def test_without_constraints_the_masses_are_those_of_ecm(residents):
    posed, centres = problem(1, residents=residents)
    sets = focal_sets(residents)[1:].astype(bool)
    distances = [
        [np.linalg.norm(x - centres[s].mean(axis=0)) for s in sets] for x in posed.features
    ]
    closeness = 1 / (sets.sum(axis=1) * np.square(distances))
    expected = closeness / (closeness.sum(axis=1, keepdims=True) + posed.outlier_distance**-2)
    _, masses = posed.solve(centres, sweeps=0)
    assert masses[:, 1:] == pytest.approx(expected)
    assert masses.sum(axis=1) == pytest.approx(1)


@pytest.mark.parametrize(("seed", "residents"), list(enumerate([2, 2, 3, 4, 6])))
def test_every_step_lowers_the_cost_as_defined(seed, residents):
    posed, centres = problem(seed, residents=residents, links=15, anchored=4)
    _, masses = posed.solve(centres, sweeps=0)
    costs = [posed.cost(centres, masses)]
    for _ in range(10):
        masses = posed.assign(centres, masses)
        costs.append(posed.cost(centres, masses))
        centres = posed.recentre(centres, masses)
        costs.append(posed.cost(centres, masses))
    assert all(after <= before + 1e-9 for before, after in pairwise(costs))
    assert costs[-1] < costs[0]
    assert costs[-1] == pytest.approx(cost_by_definition(posed, centres, masses))


@pytest.mark.parametrize("seed", range(3))
def test_a_general_optimiser_cannot_improve_on_the_result(seed):
    posed, start = problem(seed, tracks=5, links=3, anchored=1)
    centres, masses = posed.solve(start, sweeps=300)
    reached = posed.cost(centres, masses)
    by_masses = optimise_masses(lambda m: posed.cost(centres, m), masses)
    by_centres = minimize(lambda c: posed.cost(c.reshape(start.shape), masses), start.ravel())
    assert by_masses.fun == pytest.approx(reached, abs=1e-5)
    assert by_centres.fun == pytest.approx(reached, abs=1e-5)


def test_a_link_to_an_anchored_track_outweighs_likeness():
    posed = Problem(
        features=np.array([[0.0], [0.1], [0.2], [0.9], [1.0]]),
        links=np.empty((0, 2), np.intp),
        allowed=np.array([[True, False]] + [[True, True]] * 4),
        link_cost=4.0,
        anchor_cost=8.0,
        outlier_distance=3.0,
    )

    def owners(posed):
        return memberships(posed.solve(np.array([[0.0], [1.0]]), 10)[1], 2).argmax(axis=1).tolist()

    assert owners(posed) == [0, 0, 0, 1, 1]
    assert owners(replace(posed, links=np.array([[0, 2]]))) == [0, 0, 1, 1, 1]


def test_contradictory_links_still_give_masses():
    posed, centres = problem(0, tracks=3)
    _, masses = replace(posed, links=np.array([[0, 1], [1, 2], [0, 2]])).solve(centres, 20)
    assert (masses >= 0).all()
    assert masses.sum(axis=1) == pytest.approx(1)
