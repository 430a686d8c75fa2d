"""Turn a page or a lab that has been run into the site's Markdown and figures."""

import re
from collections.abc import Iterator
from pathlib import PurePosixPath
from typing import Any

from overfit.book.read.labs import Lab
from overfit.book.read.pages import IMAGE, Page, blank, fenced
from overfit.book.render import blocks, figures
from overfit.book.run.jobs import Failure, Results
from overfit.book.run.plans import sample_job

File = tuple[str, str]
"""A path from the project's root, and the text to serve there."""
OUTPUT = "{ .text .output }"


def page_files(page: Page, results: Results) -> Iterator[File]:
    swaps = dollars(page) | {image.span: "*Not drawn.*" for image in page.images}
    attributes = {}
    for sample in page.samples:
        if isinstance(result := results[sample_job(page, sample)], Failure):
            result = {"figures": []}
        attributes[sample.line] = blocks.attributes(sample, result)
        images, line = page.images_of(sample), sample.line
        for image, drawn in zip(images, result["figures"], strict=False):
            swaps[image.span] = figures.markup(image.alt, image.target, drawn, line)
            yield from figures.files(image.path, drawn)
    lines = swapped(page.text, swaps).split("\n")
    for line, runnable in attributes.items():
        lines[line - 1] = lines[line - 1].replace("python", runnable)
    for fence in page.outputs.values():
        lines[fence.line - 1] = lines[fence.line - 1].replace("text", OUTPUT)
    yield page.path, "\n".join(lines)


def lab_files(lab: Lab, result: Any) -> Iterator[File]:
    results = iter([] if isinstance(result, Failure) else result)
    script, parts, count = PurePosixPath(lab.path), [], 0
    for cell in lab.cells:
        if isinstance(cell, str):
            parts.append(swapped(cell, dollars(Page("", cell))))
            continue
        parts.append(fenced(cell.code, "python"))
        ran = next(results, None) or {"printed": "", "figures": []}
        if ran["printed"]:
            parts.append(fenced(ran["printed"], OUTPUT))
        for drawn in ran["figures"]:
            target = f"figures/{script.stem}.{(count := count + 1)}.svg"
            parts.append(figures.markup(cell.alt, target, drawn, cell.line))
            yield from figures.files(str(script.parent / target), drawn)
    yield lab.page_path, "\n\n".join(parts) + "\n"


def dollars(page: Page) -> dict[tuple[int, int], str]:
    """Make each \\$ an entity, so that any $ in the HTML is a broken formula's."""
    outside_alt = blank(IMAGE, page.prose)
    return {sign.span(): "&#36;" for sign in re.finditer(r"\\\$", outside_alt)}


def swapped(text: str, swaps: dict[tuple[int, int], str]) -> str:
    """Replace spans of a text, and keep every line's number."""
    for (start, end), new in sorted(swaps.items(), reverse=True):
        text = text[:start] + new + "\n" * text.count("\n", start, end) + text[end:]
    return text
