"""Real tables: labels, gaps, redundant columns and awkward shapes."""

from functools import partial

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import overfit as of
from overfit import ridge
from overfit.logistic import error_rate, log_loss, logistic_learner
from overfit.neighbours import neighbours_learner
from overfit.trees import tree_learner
from tests import oracles
from tests.bench.timing import peak_memory
from tests.oracles import fit_error, regression

LEARNERS = {
    "ridge": of.ridge_learner(1),
    "ridge, many λ": of.ridge_learner([1, 2]),
    "lasso": of.lasso_learner(0.1),
    "standardized": of.standardized(of.ridge_learner(1)),
    "neighbours": neighbours_learner(3),
    "logistic": logistic_learner(1),
    "tree": tree_learner(2),
}
EVERY_LEARNER = pytest.mark.parametrize("learner", LEARNERS.values(), ids=LEARNERS)


@pytest.fixture
def labelled():
    X, y = regression(0, 20, 3)
    return pd.DataFrame(X, columns=list("abc")), pd.Series(y > 0)


@EVERY_LEARNER
def test_columns_are_matched_by_name(learner, labelled):
    X, y = labelled
    predict = learner(X, y)
    assert_allclose(predict(X[["b", "c", "a"]]), predict(X.to_numpy()), rtol=1e-12)


@EVERY_LEARNER
@pytest.mark.parametrize("names", ["abd", "ab", "abb", "abca"])
def test_other_columns_are_refused_by_name(learner, labelled, names):
    other = pd.DataFrame(np.ones((2, len(names))), columns=list(names))
    with pytest.raises(ValueError, match=r"has columns \['a', 'b'.*knows \['a', 'b'"):
        learner(*labelled)(other)


@pytest.mark.parametrize("other", [["b"], "b"], ids=["frame", "series"])
def test_a_polynomial_refuses_another_column(labelled, other):
    X, y = labelled
    with pytest.raises(ValueError, match=r"has columns \['b'\]"):
        of.polynomial_learner(1)(X[["a"]], y)(X[other])


PAIRED = {
    **LEARNERS,
    "ridge_regression": partial(of.ridge_regression, lam=1),
    "lasso_regression": partial(of.lasso_regression, lam=1),
    "ridge_path": partial(of.ridge_path, lams=1),
    "lasso_path": partial(of.lasso_path, lams=1),
    "ridge_loo": partial(of.ridge_loo, lams=1),
    "fit_polynomial": partial(of.fit_polynomial, degree=1),
    "polynomial_learner": of.polynomial_learner(1),
    "cross_validate": partial(of.cross_validate, LEARNERS["ridge"]),
    "folds": lambda X, y: of.cross_validate(LEARNERS["ridge"], X, X.to_numpy(), y),
    "one_standard_error": lambda X, y: of.one_standard_error(y, X.assign(b=1)),
    "mse": of.mse,
    "log_loss": lambda X, y: log_loss(y, X),
    "error_rate": lambda X, y: error_rate(y, X),
}


@pytest.mark.parametrize("function", PAIRED.values(), ids=PAIRED)
def test_an_index_in_another_order_is_refused(function, labelled):
    X, y = labelled[0][["a"]].rank(pct=True), labelled[1]
    function(X, y)
    with pytest.raises(ValueError, match="differ in their index"):
        function(X, y.sort_values())


@pytest.mark.parametrize(
    ("cell", "cause"),
    [(np.nan, "NaN"), (None, "NaN"), (np.inf, "infinity"), ("n/a", r"'n/a' \(text")],
)
def test_an_error_about_one_cell_names_its_row_and_column(cell, cause):
    X, y = regression(0, 500, 30)
    rows = X.tolist()
    rows[417][12] = cell
    with pytest.raises(ValueError, match=f"row 417, column 12 holds {cause}"):
        of.ridge_regression(rows, y, 1)
    frame = pd.DataFrame(rows, index=range(1000, 1500)).add_prefix("x")
    with pytest.raises(ValueError, match=f"row 1417, column 'x12' holds {cause}"):
        of.ridge_regression(frame, y, 1)


@pytest.mark.parametrize("column", ["Leeds", pd.Timestamp(2020, 1, 1)])
def test_a_column_that_is_not_numbers_is_named(column, labelled):
    X, y = labelled
    with pytest.raises(ValueError, match="row 0, column 'town' holds"):
        of.cross_validate(LEARNERS["ridge"], X.assign(town=column), y)


@pytest.mark.parametrize("offset", [273.15, 1e6, 1.7e9])
@pytest.mark.parametrize("make", [of.ridge_learner, of.lasso_learner])
def test_standardising_does_not_turn_a_shifted_copy_into_signal(make, offset):
    learner = of.standardized(make(0))
    for seed in range(30):
        X, y = regression(seed, 40, 1 + seed % 3)
        copy = np.c_[X, X[:, 0] + offset]
        found, expected = (learner(A[:30], y[:30])(A[30:]) for A in (copy, X))
        assert_allclose(found, expected, rtol=0, atol=1e-14 * offset * y.std())


def test_standardising_keeps_the_ties_of_columns_that_copy_no_other():
    rng = np.random.default_rng(0)
    c, level = rng.normal(size=60), rng.integers(0, 4, 60)
    X = np.c_[np.eye(4)[level], rng.integers(2000, 2005, 60), c, c + 273.15]

    def distinct(X, y):
        return lambda _: [len(set(column)) for column in X.T]

    assert of.standardized(distinct)(X, c)(X)[:5] == [2, 2, 2, 2, 5]


@pytest.mark.parametrize(("degree", "least"), [(14, 40), (16, 35)])
def test_experiment_b_nearly_always_gets_a_fit_with_a_right_first_digit(degree, least):
    fits = 0
    for seed in range(40):
        x, y = of.noisy_sine(20, np.random.default_rng(seed))
        X = of.powers(x, degree)
        try:
            beta = of.ridge_regression(X, y, 0)
        except ValueError:
            continue
        fits += 1
        if seed < 10:
            assert fit_error(X, y, beta, oracles.ridge(X, y, 0, digits=80)) < 0.05
    assert fits >= least


@pytest.mark.parametrize("shape", [(34, 28), (28, 29)])  # LAPACK changes method at 26
def test_many_columns_in_mixed_units_match_mpmath(shape):
    (X, y), rng = regression(1, *shape), np.random.default_rng(0)
    X *= 10 ** rng.uniform(-9, 9, shape[1])
    total = X.copy()
    total[:, :2] = rng.integers(10**8, size=(len(X), 2))
    total[:, 2] = total[:, 0] + total[:, 1]
    for A in X, total:
        expected = oracles.ridge(A, y, 1, digits=80)
        assert fit_error(A, y, of.ridge_regression(A, y, 1), expected) < 1e-11


@pytest.mark.parametrize("kind", ["one column", "all columns", "one-hot"])
def test_mixed_units_cost_a_few_decompositions_however_many_columns(kind, monkeypatch):
    X, y = regression(0, 200, 100)
    X = {
        "one column": X * np.r_[20_000, np.ones(99)],
        "all columns": X * np.logspace(-4, 4, 100),
        "one-hot": np.c_[np.eye(100)[np.arange(200) % 100], 1e5 * X[:, 0]],
    }[kind]
    calls, svd = [], np.linalg.svd
    monkeypatch.setattr(
        np.linalg, "svd", lambda *args, **kw: calls.append(1) or svd(*args, **kw)
    )
    of.ridge_regression(X, y, 1)
    assert 1 <= len(calls) <= 3


def wide_with_a_twin():
    X, y = regression(0, 30, 500)
    X[1] = X[0]
    return X, y


@pytest.mark.parametrize("make", [wide_with_a_twin, partial(oracles.one_hot, 60, 30)])
def test_leave_one_out_refits_no_row_for_having_a_leverage_of_one(make, monkeypatch):
    (X, y), lams = make(), [0, 1e-9, 1]
    refitted = of.cross_validate(of.ridge_learner(lams), X, y, len(y)).mean(axis=1)
    monkeypatch.delattr(ridge, "refit_without")
    assert_allclose(of.ridge_loo(X, y, lams), refitted, rtol=1e-9)


def test_leave_one_out_never_holds_every_row_at_every_penalty():
    X, y = regression(0, 20_000, 10)
    lams = np.logspace(-3, 3, 100)
    # The QR of the table, with its ones and its y, takes twice the room in NumPy 2.6.
    qr = peak_memory(lambda: np.linalg.qr(np.c_[y, X, y]))
    assert peak_memory(lambda: of.ridge_loo(X, y, lams)) < max(6 * X.nbytes, 1.05 * qr)
    assert_allclose(of.ridge_loo(X, y, lams)[::50], of.ridge_loo(X, y, lams[::50]))


def test_gaps_reach_the_learner():
    X, y = regression(0, 12, 2)
    X[3, 1] = np.nan

    def filling(X, y):
        means = np.nanmean(X, axis=0)
        predict = of.ridge_learner(1)(np.where(np.isnan(X), means, X), y)
        return lambda X: predict(np.where(np.isnan(X), means, X))

    errors = of.cross_validate(filling, X, y, folds=np.arange(12) // 6)
    assert errors[0] == of.mse(y[:6], filling(X[6:], y[6:])(X[:6]))
    for same in pd.DataFrame(X).astype("Float64"), np.where(np.isnan(X), None, X):
        assert_array_equal(
            of.cross_validate(filling, same, y, np.arange(12) // 6), errors
        )


def test_a_gap_that_the_learner_refuses_is_named_by_its_place_in_the_whole_table(
    labelled,
):
    X, y = labelled
    X.loc[17, "b"] = np.nan
    with pytest.raises(ValueError, match="row 17, column 'b' holds NaN"):
        of.cross_validate(LEARNERS["standardized"], X, y)
