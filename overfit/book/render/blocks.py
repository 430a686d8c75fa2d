"""Tell the page's scripts which blocks they can run, and which are exercises."""

import re
import sys
from typing import Any

from overfit.book.read.pages import Sample
from overfit.book.read.programs import imports

IN_BROWSER = {"numpy", "overfit", *sys.stdlib_module_names}
CHECK = re.compile(r"(?ms)overfit\.exercises.*?^check\(\s*[\"']([\w-]+)[\"']")


def attributes(sample: Sample, result: dict[str, Any]) -> str:
    """`result` is what `run_sample` returned. A failed sample's has no hints."""
    # The browser has no copy of the files beside a page.
    if result.get("reads_data") or not runs_in_browser(sample):
        return "python"
    hints = f'data-sample="{sample.line}"'
    if exercise := CHECK.search(sample.code):  # A check keeps its own data.
        if sample.expected != "correct\n":  # Or it is the solution.
            hints += f' data-exercise="{exercise[1]}"'
    elif result.get("seeded"):
        hints += ' data-seeded="1"'
    return f"{{ .python .runnable {hints} }}"


def runs_in_browser(sample: Sample) -> bool:
    return all(
        name.partition(".")[0] in IN_BROWSER
        and not name.startswith(("overfit.plots", "overfit.audit", "overfit.book"))
        for name in imports(sample.code)
    )
