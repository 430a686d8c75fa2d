"""Measure a model: choose the folds, score every row, and compare row by row."""

import warnings
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sklearn import dummy, ensemble, linear_model
from sklearn import model_selection as splitters
from sklearn.base import clone
from sklearn.pipeline import make_pipeline
from sklearn.utils.class_weight import compute_sample_weight

from overfit._numerics.inputs import Array
from overfit.audit._columns import AsNumbers
from overfit.audit._table import Rows, Table

FOLDS = 5


@dataclass(frozen=True)
class Split:
    """The training and test rows of each fold, and the cluster of each row.

    The rows of a cluster share their luck, so a standard error counts clusters.
    """

    how: str
    folds: list[tuple[Rows, Rows]]
    clusters: NDArray[Any]


def split(table: Table) -> Split:
    """Hold out rows that are as new to the model as those that it will meet in use."""
    groups, time, rows = table.groups, table.time, np.arange(len(table.y))
    if groups is not None and time is not None:
        folds = [
            (np.intersect1d(past, known), np.intersect1d(future, new))
            for past, future in forward(time, 3)
            for known, new in by_group(groups, 3)
        ]
        folds = [(train, test) for train, test in folds if len(train) and len(test)]
        return Split("that tests on later rows of unseen groups", folds, groups)
    if groups is not None:
        return Split("that keeps each group together", by_group(groups, FOLDS), groups)
    if time is not None:
        how = "that trains on the past and tests on the later half"
        stretches = 20 * time // (time.max() + 1)
        # Fewer than four times leave one to test on, whose rows must stand in.
        return Split(how, forward(time, FOLDS), stretches if time.max() > 2 else rows)
    folds = dealt(table, shuffle=True, random_state=0)
    return Split("on shuffled rows", folds, rows)


def in_blocks(table: Table) -> Split:
    """Cut the rows, in their order, into a block for each fold."""
    n = len(table.y)
    return Split("that keeps neighbours together", dealt(table), 10 * np.arange(n) // n)


def dealt(table: Table, **options: Any) -> list[tuple[Rows, Rows]]:
    """Each class is dealt by itself, or a table sorted by class would lose some."""
    if not table.classifies:
        return list(splitters.KFold(FOLDS, **options).split(table.y))
    k = min(FOLDS, np.unique_counts(table.y).counts.max())
    return list(splitters.StratifiedKFold(k, **options).split(table.y, table.y))


def by_group(groups: NDArray[Any], k: int) -> list[tuple[Rows, Rows]]:
    k = min(k, groups.max() + 1)
    splitter = splitters.GroupKFold(k, shuffle=True, random_state=0)
    return list(splitter.split(groups, groups=groups))


def forward(time: NDArray[Any], k: int) -> list[tuple[Rows, Rows]]:
    """Split the times, not the rows, so that rows of the same time stay together."""
    times = np.arange(time.max() + 1)
    half = len(times) // 2
    return [
        (np.flatnonzero(time < tested[0]), np.flatnonzero(np.isin(time, tested)))
        for tested in np.array_split(times[-half:], min(k, half))
    ]


Loss = Callable[[Any, Any, NDArray[Any]], Array]
"""A function `loss(fitted model, X, y)` that returns one number for each row."""


def squared_error(model: Any, X: Any, y: NDArray[Any]) -> Array:
    return np.asarray((y - np.ravel(model.predict(X))) ** 2)


def brier_score(model: Any, X: Any, y: NDArray[Any]) -> Array:
    """The squared error of the probabilities, halved so that the worst is 1."""
    p, is_true = model.predict_proba(X), y[:, None] == model.classes_
    unseen = ~is_true.any(axis=1)  # A class that the training rows lacked has p = 0.
    return np.asarray((np.square(p - is_true).sum(axis=1) + unseen) / 2)


def error_rate(model: Any, X: Any, y: NDArray[Any]) -> Array:
    return np.asarray(np.ravel(model.predict(X)) != y, dtype=float)


@dataclass(frozen=True)
class Score:
    """Each row's loss in training and when held out, or NaN if it never was."""

    training: Array
    held_out: Array
    wrong: Array  # For a classifier, 1 where a held-out row got the wrong class.
    warned: list[str]

    @property
    def training_error(self) -> float:
        return float(np.nanmean(self.training))

    @property
    def error(self) -> float:
        return float(np.nanmean(self.held_out))


def mean_and_error(losses: Array, clusters: NDArray[Any]) -> tuple[float, float]:
    """Return the mean loss and its standard error. Only clusters are independent."""
    scored = ~np.isnan(losses)
    losses, clusters = losses[scored], clusters[scored]
    sums, m = np.bincount(clusters, losses - losses.mean()), len(set(clusters))
    spread = np.sqrt(sums @ sums * m / (m - 1)) if m > 1 else np.inf
    return float(losses.mean()), float(spread / len(losses))


@dataclass(frozen=True)
class Trial:
    """A model, a table and a split. Every rival meets the same folds."""

    model: Any
    table: Table
    split: Split
    tick: Callable[[], None]  # Called after each fit.

    @cached_property
    def loss(self) -> Loss:
        if not self.table.classifies:
            return squared_error
        return brier_score if hasattr(self.model, "predict_proba") else error_rate

    @cached_property
    def class_weight(self) -> str | None:
        """A model that was told to weigh all classes alike is judged that way."""
        settings = self.model.get_params().items()
        asked = [str(value) for name, value in settings if "class_weight" in name]
        return "balanced" if any("balanced" in value for value in asked) else None

    def weights(self, y: NDArray[Any]) -> Array:
        return np.asarray(compute_sample_weight(self.class_weight, y))

    def scorer(self, model: Any, X: Any, y: NDArray[Any]) -> float:
        """The loss as scikit-learn likes it: one number, and the higher the better."""
        return -float(np.average(self.loss(model, X, y), weights=self.weights(y)))

    def score(self, model: Any) -> Score:
        X, y = self.table.features, self.table.y
        training, held_out, wrong = np.full((3, len(self.split.folds), len(y)), np.nan)
        for k, (train, test) in enumerate(self.split.folds):
            with warnings.catch_warnings(record=True, action="always") as warned:
                fitted = clone(model).fit(X(train), y[train])
            training[k, train] = self.loss(fitted, X(train), y[train])
            held_out[k, test] = self.loss(fitted, X(test), y[test])
            if self.table.classifies:
                wrong[k, test] = error_rate(fitted, X(test), y[test])
            if not np.isfinite(held_out[k, test]).all():
                raise ValueError("some of its predictions are NaN or infinite")
            self.tick()
        by_row = np.nanmean([training, held_out, wrong], axis=1)
        training, held_out, wrong = by_row * self.weights(y)
        return Score(training, held_out, wrong, [str(each.message) for each in warned])

    @cached_property
    def yours(self) -> Score:
        self.table.check(self.split.folds)
        try:
            return self.score(self.model)
        except (ValueError, TypeError, KeyError) as error:
            raise ValueError(self.table.complaint(error)) from error

    @cached_property
    def constant(self) -> Score:
        """The mean, or the shares of the classes."""
        model = dummy.DummyRegressor()
        if self.table.classifies:
            strategy = "uniform" if self.class_weight else "prior"
            model = dummy.DummyClassifier(strategy=strategy, random_state=0)
        # It never looks at X, yet would refuse column names of mixed types.
        nameless = replace(self.table, as_given=np.asarray)
        return replace(self, table=nameless).score(model)

    @cached_property
    def simple(self) -> Score:
        """A linear model, with its penalty chosen inside each fold."""
        model = linear_model.RidgeCV(np.logspace(-3, 5, 17))
        if self.table.classifies:
            logistic = linear_model.LogisticRegression(class_weight=self.class_weight)
            inner = splitters.KFold(3, shuffle=True, random_state=0)
            grid = {"C": [0.01, 0.2, 4]}
            if "alpha" in logistic.get_params():  # scikit-learn 1.10 deprecates C.
                grid = {"alpha": [1 / C for C in grid["C"]]}
            model = splitters.GridSearchCV(
                logistic, grid, scoring=self.scorer, cv=inner
            )
        return self.score(make_pipeline(AsNumbers(), model))

    @cached_property
    def flexible(self) -> Score:
        """Boosted trees, which may grow larger when there are more rows."""
        n = len(self.table.y)
        model = ensemble.HistGradientBoostingRegressor()
        if self.table.classifies:
            model = ensemble.HistGradientBoostingClassifier(
                class_weight=self.class_weight
            )
        model.set_params(max_iter=50, learning_rate=0.15, early_stopping=False)
        model.set_params(max_leaf_nodes=int(np.clip(n // 50, 4, 31)), random_state=0)
        model.set_params(min_samples_leaf=min(n // 20 + 1, 15))
        return self.score(make_pipeline(AsNumbers(), model))

    def beats(self, a: Score, b: Score, by: float = 0.1) -> bool:
        """Does a save this share of b's error, and more than luck would?

        A few wild predictions swell the standard error as much as the error, so it is
        also enough to halve it. Between near-perfect models, nothing counts.
        """
        gain, luck = mean_and_error(b.held_out - a.held_out, self.split.clusters)
        trifle = (0.02 if self.table.classifies else 1e-9) * self.constant.error
        return gain > max(by * b.error, trifle) and gain > min(2 * luck, b.error / 2)
