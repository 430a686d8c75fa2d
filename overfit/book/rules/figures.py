"""Rule 3: each figure is drawn by the sample above it, and none is committed."""

from collections.abc import Iterator
from pathlib import Path

from overfit.book.read.package import files_under
from overfit.book.read.pages import Fault, Page

UNTESTED_PAGES = {".ipynb", ".markdown", ".mdown", ".mkd", ".mkdn"}


def check_images(page: Page, taken: dict[str, str]) -> Iterator[Fault]:
    """`taken` gathers, from page to page, the place that draws each figure."""
    for image in page.images:
        path = image.path.casefold()  # Some file systems fold case.
        if not path.startswith("docs/"):
            yield image.line, "this figure would lie outside docs/."
        elif not image.sample:
            yield image.line, "no sample above draws this image. Add one."
        elif not image.alt:
            yield image.line, "add alt text: what it shows, for one who cannot see it."
        elif path in taken:
            yield image.line, f"{taken[path]} draws a figure of this name. Rename one."
        taken[path] = f"{page.path}:{image.line}"


def check_files(root: Path) -> Iterator[str]:
    for file in files_under(root / "docs"):
        if "/figures/" in (path := file.relative_to(root).as_posix()):
            yield f"{path}:1: figures/ is for what samples draw. Keep this elsewhere."
        elif file.suffix.lower() in UNTESTED_PAGES:
            yield f"{path}:1: nothing would run this. Make it an .md or .py file."
        elif file.suffix == ".py" and file.with_suffix(".md").exists():
            yield f"{path}:1: a page has this lab's address. Rename one of them."
