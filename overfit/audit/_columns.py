"""Tell what each column of a raw table holds, and turn it into numbers."""

import warnings
from typing import Any, Self

import numpy as np
import pandas as pd
from pandas.api.types import (
    is_datetime64_any_dtype,
    is_numeric_dtype,
)
from pandas.tseries.api import guess_datetime_format
from scipy.sparse import issparse
from sklearn.base import BaseEstimator, TransformerMixin

from overfit._numerics.inputs import Array

MAX_LEVELS = 30


def as_frame(X: Any) -> pd.DataFrame:
    if issparse(X):
        raise ValueError(
            "X is sparse. Pass X.toarray(), or the table that it came from"
        )
    frame = pd.DataFrame(X).infer_objects()
    if twice := list(frame.columns[frame.columns.duplicated()]):
        raise ValueError(f"X has more than one column named {listed(twice)}")
    return frame


def date_format(values: pd.Series) -> str | None:
    """Return a format that fits all of some text, if one does."""
    text = values.dropna().astype(str)
    if text.empty:
        return None
    with warnings.catch_warnings(action="ignore"):  # We do try both orders.
        guesses = [guess_datetime_format(text.iloc[0], day) for day in (False, True)]
    for form in ["ISO8601", *filter(None, guesses)]:
        # A wrong format fails slowly, so try it on one value first.
        if all(as_dates(part, form).notna().all() for part in (text.iloc[:1], text)):
            return form
    return None


def as_dates(values: pd.Series, form: str) -> pd.Series:
    return pd.to_datetime(values.astype(str), format=form, errors="coerce", utc=True)


def kind(values: pd.Series) -> str:
    """Say how to read a column. A stray "?" among numbers is only a gap."""
    if is_numeric_dtype(values):
        return "numbers"
    if is_datetime64_any_dtype(values):
        return "dates"
    sample = values.dropna().iloc[:1000].astype(object)
    if pd.to_numeric(sample, errors="coerce").notna().mean() > 0.9:
        return "numbers"
    return "dates" if date_format(values) else "categories"


def has_gaps(values: pd.Series, how: str) -> bool:
    if how == "numbers":
        values = pd.to_numeric(values, errors="coerce").replace(
            [np.inf, -np.inf], np.nan
        )
    return bool(values.isna().any())


class AsNumbers(TransformerMixin, BaseEstimator):  # type: ignore[misc]
    """A pipeline's first step, which turns a raw table into numbers.

    Numbers and dates are standardised. Their gaps get the median, and a column that
    marks them. Other text gets a column of ones and zeros for each of its 30 commonest
    values that occur more than once. All of this is learned from the training rows.

    Examples:
        >>> import pandas as pd
        >>> from overfit.audit import AsNumbers
        >>> pets = ["cat", "cat", "dog", None]
        >>> table = pd.DataFrame({"kg": [1, 1, 3, 3], "pet": pets})
        >>> AsNumbers().fit_transform(table).tolist()
        [[-1.0, 1.0], [-1.0, 1.0], [1.0, 0.0], [1.0, 0.0]]
    """

    def fit(self, X: Any, y: Any = None) -> Self:
        X = as_frame(X)
        self.columns_ = X.columns
        self.formats_, self.levels_ = {}, {}
        for name in not_numeric(X):
            if (how := kind(X[name])) == "dates":
                self.formats_[name] = date_format(X[name]) or "ISO8601"
            elif how == "categories":
                counts = X[name].astype(str).value_counts()
                self.levels_[name] = list(counts.index[counts > 1][:MAX_LEVELS])
        numbers = self._numbers(X)
        self.gappy_ = np.isnan(numbers).any(axis=0)
        numbers[:, np.isnan(numbers).all(axis=0)] = 0
        self.median_ = np.nanmedian(numbers, axis=0)
        filled = np.where(np.isnan(numbers), self.median_, numbers)
        self.mean_ = filled.mean(axis=0)
        # A column that did not vary in training is 0 from then on.
        self.deviation_ = np.where(np.ptp(filled, axis=0), filled.std(axis=0), np.inf)
        return self

    def transform(self, X: Any) -> Array:
        X = as_frame(X)[self.columns_]
        numbers = self._numbers(X)
        gaps = np.isnan(numbers)
        scaled = (np.where(gaps, self.median_, numbers) - self.mean_) / self.deviation_
        parts = [scaled, gaps[:, self.gappy_]]
        for name, levels in self.levels_.items():
            codes = pd.Index(levels).get_indexer(X[name].astype(str))
            parts.append(codes[:, None] == np.arange(max(len(levels), 1)))
        return np.hstack(parts, dtype=float)

    def _numbers(self, X: pd.DataFrame) -> Array:
        X = X.drop(columns=list(self.levels_))
        for name, form in self.formats_.items():
            since = as_dates(X[name], form) - pd.Timestamp(0, tz="UTC")
            X[name] = since / pd.Timedelta(days=1)
        for name in not_numeric(X):
            X[name] = pd.to_numeric(X[name].astype(object), errors="coerce")
        numbers = X.to_numpy(dtype=float, na_value=np.nan)
        return np.asarray(np.where(np.isfinite(numbers), numbers, np.nan))


def not_numeric(X: pd.DataFrame) -> list[Any]:
    return [name for name, dtype in X.dtypes.items() if not is_numeric_dtype(dtype)]


def listed(names: list[Any], most: int = 8) -> str:
    more = f" and {len(names) - most:,} more" if len(names) > most else ""
    return ", ".join(map(str, names[:most])) + more
