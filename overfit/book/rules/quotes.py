"""Rule 4: a number in prose is a rounding of one in the samples nearest to it.

This catches a number that has drifted. It cannot catch a right number that is
attached to the wrong claim.
"""

from collections.abc import Iterator

from overfit.book.read import numbers
from overfit.book.read.numbers import Number
from overfit.book.read.pages import Fault, Page, Sample

UNVOUCHED = (
    "{0} is not a rounding of any number in the nearest samples or their output. Give "
    "two digits or more, as printed and in the same units. If it comes from elsewhere, "
    'write <span class="given">{0}</span>.'
)


def nearest(samples: list[Sample], line: int) -> list[Sample]:
    """From the last sample above the line that prints, to the first one below it."""
    above = sum(sample.line <= line for sample in samples)
    printing = [index for index in range(above) if samples[index].expected]
    return samples[max(printing, default=0) : above + 1]


def vouches(sample: Sample, number: Number) -> bool:
    """Code is quoted exactly, and output may be rounded."""
    output = numbers.printed(sample.expected)
    matches = [n for n in [*numbers.literals(sample.code), *output] if n == number]
    # A loose quote would match too much, so it keeps two digits and adds no decimal.
    if len(number.value.as_tuple().digits) > 1:
        matches += filter(number.is_rounding_of, output)
    return any(n.decimals >= number.decimals for n in matches)


def check_quotes(page: Page, samples: list[Sample]) -> Iterator[Fault]:
    for line, quote in numbers.quotes(page):
        near = nearest(samples, line)
        if quote.needs_proof and not any(vouches(sample, quote) for sample in near):
            yield line, UNVOUCHED.format(quote.text)
