"""Put an audit into words, in lines that fit a phone, and draw its learning curve."""

import sys
import warnings
from collections.abc import Iterator
from time import monotonic
from typing import Self

import numpy as np
from sklearn.model_selection import learning_curve

from overfit._numerics.inputs import Array
from overfit.audit._columns import has_gaps, kind, listed
from overfit.audit._table import Rows
from overfit.audit.scores import Trial, mean_and_error

WIDTH = 38
PATIENCE = 2  # Seconds of silence before progress is shown.
LOSSES = {
    "squared_error": "mean squared error",
    "brier_score": "Brier score",
    "error_rate": "error rate",
}
TEST_SET = '"When the test set lies" (test-set)'
ADVICE = {
    "repeated rows": (
        "Drop the copies before you split, as this report did. If you oversample, do "
        f"it inside each fold. See {TEST_SET}."
    ),
    "dependent rows": (
        "Find what neighbouring rows share, and pass it as groups= or time=. Until "
        f"then, even the error above may be too low. See {TEST_SET}."
    ),
    "row number": (
        "Drop the column: this report blanked it. If it is really a time, pass it as "
        'time=. See leakage, in "Choosing λ" (choosing-lambda).'
    ),
    "overfits": (
        "Try a stronger penalty, fewer features, averaging or more rows. See "
        '"Ridge" (ridge) and "Trees" (trees).'
    ),
    "underfits": (
        "Try a weaker penalty, better features or a more flexible model. More rows "
        'will not help this one. See "Bias and variance" (bias-variance).'
    ),
    "no signal": (
        "Do not use this model. If no other does better, look for better features or "
        'more rows. See "What overfitting is" (what-it-is).'
    ),
}


class Report:
    """What `audit` found. Print it.

    Attributes:
        findings: The names of the findings, leaks first: any of "repeated rows",
            "dependent rows", "row number", "overfits", "underfits" and "no signal".
        error: The model's held-out error, after every leak found was mended. It is the
            mean squared error; for a classifier the Brier score, from 0 to 1, or the
            error rate if it gives no probabilities.
        standard_error: How much that error owes to the luck of the held-out rows.
        errors: The held-out errors of "yours", "constant", "simple" and "flexible".
        headline: The error in one sentence.
    """

    def __init__(self, trial: Trial, evidence: dict[str, str]) -> None:
        self._trial, self._evidence = trial, evidence
        names = ["yours", "constant", "simple", "flexible"]
        self._scores = {name: getattr(trial, name) for name in names}
        self._loss = (
            "balanced " * bool(trial.class_weight) + LOSSES[trial.loss.__name__]
        )
        self.findings = list(evidence)
        self.errors = {name: score.error for name, score in self._scores.items()}
        self.error, self.standard_error = mean_and_error(
            trial.yours.held_out, trial.split.clusters
        )
        self.headline = (
            f"Held-out {self._loss}: {self._uncertain(trial.yours.held_out)}, against "
            f"{short(trial.constant.error)} for a constant, from "
            f"{len(trial.split.folds)}-fold cross-validation {trial.split.how}."
        )

    def __repr__(self) -> str:
        found = f"Findings: {', '.join(self.findings) or 'none'}."
        findings = [
            f"{name.upper()}. {evidence} {ADVICE[name]}"
            for name, evidence in self._evidence.items()
        ]
        sections = [
            f"{found}\n{self.headline}",
            self._table(),
            " ".join(self._key()),
            *(findings or [self._all_clear()]),
            "\n".join(self._columns()),
            " ".join(self._blind_spots()),
        ]
        return "\n\n".join(sections)

    def _uncertain(self, losses: Array) -> str:
        mean, error = mean_and_error(losses, self._trial.split.clusters)
        return f"{short(mean)} ± {short(error, 2)}"

    def _table(self) -> str:
        rows = [("", "training", "held out")] + [
            (name, self._uncertain(score.training), self._uncertain(score.held_out))
            for name, score in self._scores.items()
        ]
        for sign, gap in [(" ± ", 2), ("±", 2), ("±", 1)]:
            cells = [[cell.replace(" ± ", sign) for cell in row] for row in rows]
            left, right = (max(len(row[i]) for row in cells) + gap for i in (1, 2))
            if len("constant") + left + right <= WIDTH:
                break
        return "\n".join(f"{a:8}{b:>{left}}{c:>{right}}" for a, b, c in cells)

    def _key(self) -> Iterator[str]:
        trial = self._trial
        yield "Each ± is one standard error."
        tested = trial.split.clusters[~np.isnan(trial.yours.held_out)]
        time = trial.table.time
        if len(set(tested)) < 5 or (time is not None and time.max() < 3):
            yield "So few groups or times were held out that it may be far too small."
        yield "Simple is a tuned linear model, and flexible is boosted trees."
        if trial.loss.__name__ == "brier_score":
            yours, constant = (
                np.nanmean(s.wrong) for s in (trial.yours, trial.constant)
            )
            yield "The Brier score is the squared error of the probabilities."
            yield f"Your model picks the wrong class for {yours:.1%} of held-out rows,"
            yield f"and the constant for {constant:.1%}."
        if trial.class_weight:
            yield "All classes weigh the same, as your model's class_weight asks."
        for message in trial.yours.warned[:1]:
            yield f"Your model warned: {message.strip().splitlines()[0].rstrip(':.')}."

    def _all_clear(self) -> str:
        trial, words = self._trial, "It beats the constant."
        words += " A gap between training and held-out error is no fault in itself."
        for name in ("simple", "flexible"):
            if trial.beats(self._scores[name], trial.yours):
                words += f" But the {name} reference predicts better, so try its kind."
        return words

    def _columns(self) -> Iterator[str]:
        X = self._trial.table.X
        kinds = {
            name: kind(values) if values.nunique(dropna=False) > 1 else "constant"
            for name, values in X.items()
        }
        yield f"{len(X):,} rows. Simple and flexible read the columns:"
        for how in dict.fromkeys(kinds.values()):
            names = [name for name in kinds if kinds[name] == how]
            yield f"- as {how}: {listed(names, 40)}"
        if gaps := [name for name in kinds if has_gaps(X[name], kinds[name])]:
            yield f"- with gaps: {listed(gaps, 40)}"

    def _blind_spots(self) -> Iterator[str]:
        table = self._trial.table
        yield "This audit cannot see: a shift between this table and the rows to come;"
        if table.groups is None:
            yield "groups whose rows are scattered;"
        if table.time is None:
            yield "time, if the rows are out of order;"
        yield "a column that is known only after the target; or choices that you made"
        yield "by looking at these rows."
        dates = [name for name, values in table.X.items() if kind(values) == "dates"]
        if dates and table.time is None:
            yield f"There are dates in {listed(dates)}."
            yield "If the model is meant for the future, pass them as time=."

    def plot(self) -> None:
        """Draw the learning curve: both errors, as the training rows grow in number.

        This fits the model again, five times in each fold.
        """
        import matplotlib.pyplot as plt

        from overfit import plots

        sizes, training, held_out = self._learning_curve()
        ax = plots.panels()
        plots.curve(ax, sizes, training, "train", "training")
        plots.curve(ax, sizes, held_out, "estimate", "held out")
        plots.curve(
            ax, sizes, [self.errors["constant"]] * len(sizes), "guide", "constant"
        )
        ax.set(xlabel="training rows", ylabel=self._loss, ylim=(0, None))
        plots.legend()
        plt.show()

    def _learning_curve(self) -> tuple[Array, Array, Array]:
        trial, table = self._trial, self._trial.table
        folds = [(self._in_order(train), test) for train, test in trial.split.folds]
        most = min(len(train) for train, _ in folds)
        with warnings.catch_warnings(action="ignore"):  # A fit on few rows may fail.
            sizes, training, held_out = learning_curve(
                trial.model,
                table.features(np.arange(len(table.y))),
                table.y,
                train_sizes=np.linspace(most / 5, most, 5).astype(int),
                cv=folds,
                scoring=trial.scorer,
            )
            return sizes, -np.nanmean(training, axis=1), -np.nanmean(held_out, axis=1)

    def _in_order(self, rows: Rows) -> Rows:
        """Order training rows as they would be added: the latest, or a group, first."""
        table, rng = self._trial.table, np.random.default_rng(0)
        if table.time is not None:
            return np.asarray(rows[np.argsort(-table.time[rows], kind="stable")])
        clusters = self._trial.split.clusters
        if table.classifies and table.groups is None:  # It may be sorted by class.
            return rng.permutation(rows)
        turn = rng.permutation(clusters.max() + 1)
        return np.asarray(rows[np.argsort(turn[clusters[rows]], kind="stable")])


class Progress:
    """Count the fits on one line of stderr, if they are slow, and then wipe it."""

    def __init__(self, wanted: bool) -> None:
        self.start, self.wanted, self.fits, self.line = monotonic(), wanted, 0, ""

    def __call__(self) -> None:
        self.fits += 1
        if self.wanted and (seconds := monotonic() - self.start) >= PATIENCE:
            self.line = f"audit: {self.fits} fits done in {seconds:.0f} s"
            print(f"\r{self.line}", end="", file=sys.stderr, flush=True)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        if self.line:
            print(f"\r{' ' * len(self.line)}\r", end="", file=sys.stderr, flush=True)


def short(number: float, digits: int = 3) -> str:
    """Round a number, to seven characters at most.

    Examples:
        >>> from overfit.audit._report import short
        >>> [short(number) for number in (0.0012345, 86612.3, 2.79884e8, 0)]
        ['0.00123', '86,600', '2.80e8', '0']
    """
    rounded = float(f"{number:.{digits}g}")
    if rounded in (0, np.inf) or 1e-3 <= rounded < 1e5:
        return f"{rounded:,g}"
    front, exponent = f"{number:.{digits - 1 - (rounded < 1e-9)}e}".split("e")
    return f"{front}e{int(exponent)}"
