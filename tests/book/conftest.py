import pytest

from overfit.book.site import Site
from tests.project import write


@pytest.fixture
def check(tmp_path):
    """Return a function that saves a page, and lists what the rules say of it."""

    def check(text, name="page.md", **others):
        write(tmp_path, {f"docs/{name}": text, **others})
        return Site(tmp_path).problems

    return check
