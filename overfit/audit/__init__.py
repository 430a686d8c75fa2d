"""Is my model overfitting? The chapter's checklist as one call, on scikit-learn.

To learn from it, read `checks.py`, which judges a model, and `leaks.py`, which makes
sure that the judgement is fair. `scores.py` has the folds and losses that both use. The
three private files only read the table and word the report.
"""

try:
    from overfit.audit._columns import AsNumbers
    from overfit.audit._report import Report
    from overfit.audit.checks import audit
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(
        f"overfit.audit needs the audit extra, and {error.name} is missing. In the "
        'project\'s folder, run: pip install ".[audit]"',
        name=error.name,
    ) from error

__all__ = ["AsNumbers", "Report", "audit"]
