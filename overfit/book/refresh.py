"""Rewrite the outputs that have changed, and find the sentences that quote them."""

import difflib
import re
from collections.abc import Iterator, Sized
from decimal import Decimal
from pathlib import Path

from overfit.book.read import numbers, pages
from overfit.book.read.numbers import Number
from overfit.book.read.pages import OUTPUT_MARK, Fault, Page, Sample, read_pages
from overfit.book.rules.fences import check_fences
from overfit.book.rules.quotes import nearest
from overfit.book.run import jobs

SENTENCE = re.compile(r"(?s)\S.*?(?:[.?!](?=\s)|\|\n|\n\s*\n|\Z)")  # Or a table's row.


def refresh(root: Path) -> tuple[list[str], list[str]]:
    """Return what was rewritten or should be reread, and what could not be run."""
    results = jobs.run([p.job(s) for p in read_pages(root) for s in p.samples], root)
    notes, failures = list[str](), list[str]()
    for page in read_pages(root):  # Again: the author may have saved meanwhile.
        if misspelled := check_fences(page):
            failures += page.blame(misspelled)
            continue
        changed = {}
        for sample in page.samples:
            result = results.get(page.job(sample))
            if isinstance(result, jobs.Failure):
                failures += page.blame([(sample.line + result.line, result.message)])
            elif result and result["printed"] != sample.expected:
                changed[sample] = result["printed"]
        if changed:
            fresh = Page(page.path, with_outputs(page, changed))
            save(root / page.path, fresh.text)
            notes += page.blame(what_moved(page, fresh))
    return notes, failures


def with_outputs(page: Page, changed: dict[Sample, str]) -> str:
    lines = page.text.split("\n")
    for sample, printed in reversed(changed.items()):
        margin = lines[sample.line - 1].partition("`")[0]
        # Blank lines of output are indented too, or pytest-codeblocks would drop them.
        output = [margin + line for line in pages.fenced(printed, "text").split("\n")]
        block = ["", margin + OUTPUT_MARK, "", *output] if printed else []
        lines[sample.end : page.outputs.get(sample.line, sample).end] = block
    return "\n".join(lines)


def save(file: Path, text: str) -> None:
    """Keep the file's line endings, and its byte-order mark if it has one."""
    before = file.read_bytes().decode()
    mark = "\ufeff" * before.startswith("\ufeff")
    file.write_text(mark + text, "utf-8", newline="\r\n" if "\r\n" in before else "\n")


def what_moved(stale: Page, fresh: Page) -> Iterator[Fault]:
    moves = {}
    for old, new in zip(stale.samples, fresh.samples, strict=True):
        if old.expected != new.expected:
            moves[new] = list(moved_values(old.expected, new.expected))
            yield new.line, "rewrote this sample's output."
    for line, quote in numbers.quotes(fresh):
        changes = dict.fromkeys(
            f"{old.text} → {new.text if new else 'gone'}"
            for sample in nearest(fresh.samples, line)
            for old, new in moves.get(sample, ())
            if quote.is_rounding_of(old) and not (new and quote.is_rounding_of(new))
            # 0 and 1 round from too much to be worth a look, unless exact.
            if quote.needs_proof or quote.value > 1 or old == quote
        )
        if changes:
            said = f"{quote.text} may have moved ({', '.join(changes)})"
            yield line, f"{said}: {sentence(fresh, line, quote)}"


def moved_values(old: str, new: str) -> Iterator[tuple[Number, Number | None]]:
    """Pair the numbers of two outputs. Prose may also count its lines or items."""
    before, after = old.splitlines(), new.splitlines()
    if before:
        yield count(before), count(after)
    if len(before) != len(after):  # Then a line's place no longer names its twin.
        after = ["".join(difflib.get_close_matches(line, after, 1)) for line in before]
    for line, twin in zip(before, after, strict=True):
        # Lists are counted part by part: "test 0.126, powers: 1 2 5" has three powers.
        parts, twins = (re.split(r"[,:;] ", text) for text in (line, twin))
        for part, other in zip(parts, twins + [""] * len(parts), strict=False):
            was, now = numbers.printed(part), numbers.printed(other)
            if len(was) == len(now):
                yield from zip(was, now, strict=True)
            else:
                yield from ((value, None) for value in was if value not in now)
                yield count(was), count(now)


def count(things: Sized) -> Number:
    return Number(Decimal(len(things)), text=str(len(things)))


def sentence(page: Page, line: int, quote: Number) -> str:
    """The sentences on this line that hold the quote, or failing that the line."""
    quoting = [
        one[0]
        for one in SENTENCE.finditer(page.unfenced)
        if page.line_at(one.start()) <= line <= page.line_at(one.end() - 1)
        if quote.text in [other.text for _, other in numbers.quotes(Page("", one[0]))]
    ]
    return " ".join(" ".join(quoting or [page.text.split("\n")[line - 1]]).split())
