import numpy as np
import pytest
from numpy.testing import assert_allclose

from overfit import ridge_regression
from overfit._numerics.rounding import EPS, norms
from overfit._numerics.svd import svd
from tests.oracles import mp, regression


@pytest.mark.parametrize("decades", [1, 5, 40])
@pytest.mark.parametrize("shape", [(30, 27), (4, 9)])  # LAPACK changes method at 26
def test_small_singular_values_are_as_accurate_as_large_ones(shape, decades):
    units = 10 ** np.random.default_rng(0).uniform(-decades, decades, shape[1])
    X = regression(0, *shape)[0] * units
    U, s, Vt = svd(X, norms(X), 10 * EPS * norms(X))
    with mp.workdps(110):
        expected = [float(value) for value in mp.svd_r(mp.matrix(X), compute_uv=False)]
    assert_allclose(sorted(s), sorted(expected), rtol=1e-11)
    assert_allclose((U * s) @ Vt / units, X / units, atol=1e-11)
    assert_allclose([U.T @ U, Vt @ Vt.T], [np.eye(len(s))] * 2, atol=1e-13)


def test_the_rank_counts_a_tiny_column_and_not_a_huge_copy():
    a, b = regression(0, 6, 2)[0].T
    X = np.column_stack([1e100 * a, 1e-100 * b, 3e100 * a, 0 * a])
    assert len(svd(X, norms(X), 10 * EPS * norms(X))[1]) == 2


@pytest.mark.parametrize("shape", [(30, 500), (60, 40), (27, 27), (200, 30)])
def test_a_twin_row_or_column_adds_no_direction_to_a_large_table(shape):
    for seed in range(10):
        X, y = regression(seed, *shape)
        X[1] = X[0]
        X[:, 1] = X[:, 0]
        least = np.linalg.pinv(X - X.mean(axis=0), 1e-10) @ y
        assert_allclose(ridge_regression(X, y, 0)[1:], least, rtol=1e-6, atol=1e-8)
