"""Apply the rules to a page or a lab whose code has been run.

Rule 2 is here: a sample proves something, and the page shows just what it prints.
"""

import ast
import re
from collections.abc import Iterator
from typing import Any

from overfit.book.read.labs import Lab
from overfit.book.read.pages import OUTPUT_MARK, Page, Problem, Sample, fenced
from overfit.book.read.programs import asserts, nodes, unseeded
from overfit.book.rules.fences import check_fences, pasted_outputs
from overfit.book.rules.quotes import check_quotes
from overfit.book.run.jobs import Failure, Results
from overfit.book.run.plans import sample_job

UNSEEDED = "this is random, with no seed. Seed it: np.random.default_rng(0)."


def check_page(page: Page, results: Results) -> Iterator[Problem]:
    if problems := check_fences(page):
        yield from problems
        return  # The other rules would judge a page that they misread.
    for sample in page.samples:
        result = results[sample_job(page, sample)]
        for line, message in faults(sample, result, len(page.images_of(sample))):
            yield page.problem(sample.line + line, message)
    if page.is_chapter:
        yield from pasted_outputs(page)
        yield from check_quotes(page, page.samples)


def check_lab(lab: Lab, result: Any) -> Iterator[Problem]:
    for fence in lab.fences:
        yield lab.problem(fence.line, "this block never runs. Make it a cell.")
    if isinstance(result, Failure):
        yield lab.problem(lab.code[result.line].line, result.message)
        return
    samples = []
    for cell, shown in zip(lab.code, result, strict=True):
        samples.append(Sample(cell.line, cell.source, shown["printed"]))
        for line in unseeded(cell.source):
            yield lab.problem(cell.line + line, UNSEEDED)
        if shown["figures"] and not cell.alt:
            message = 'add alt text to the cell: # %% alt="What the figure shows"'
            yield lab.problem(cell.line, message)
    yield from check_quotes(lab, samples)


def faults(sample: Sample, result: Any, images: int) -> Iterator[tuple[int, str]]:
    """Yield a line of the sample (0 is its fence), and what is wrong there."""
    if isinstance(result, Failure):
        yield result.line, result.message
        return
    if luck := list(unseeded(sample.code)):  # It would be cached, and pass for a fact.
        yield from ((line, UNSEEDED) for line in luck)
        return  # Its output is beside the point.
    printed, drawn = result["printed"], len(result["figures"])
    if guard := re.search(r"(?m)^[^#\n]*(?<!\.)\b__name__\b", sample.code):
        line = sample.code.count("\n", 0, guard.start()) + 1
        yield line, "pytest never enters a __main__ guard. Remove it."
    elif not (printed or drawn or asserts_outside_functions(sample.code)):
        yield 0, "this sample proves nothing. Have it print, draw or assert."
    if printed != sample.expected:
        yield 0, wrong_output(printed, sample.expected)
    if drawn != images:
        count = f"this sample draws {drawn} figure(s), and {images} image(s) follow it."
        yield 0, f"{count} Give each one a plain ![alt text](figures/name.svg)."
    for claim in asserts(sample.code):
        if result["seeded"] and not claim.msg:  # New data shows a reader the message.
            yield claim.lineno, 'say what this concludes: assert ..., "the conclusion".'


def asserts_outside_functions(code: str) -> bool:
    kinds = ast.FunctionDef, ast.AsyncFunctionDef
    inside = {n for f in nodes(code) if isinstance(f, kinds) for n in ast.walk(f)}
    return not inside.issuperset(asserts(code))


def wrong_output(printed: str, expected: str) -> str:
    if printed and not printed.endswith("\n"):
        return "no fence can show this sample's output. End its last line."
    cause = "the page does not show what this sample prints"
    if printed.split() == expected.split():
        cause += ", though they differ only in white space, as at the end of a line"
    block = f"{OUTPUT_MARK}\n\n{fenced(printed, 'text')}\n"
    return f"{cause}. If the sample is right, `make outputs` will write:\n\n{block}"
