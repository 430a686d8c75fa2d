"""Rule 5: what a sample concludes from random data holds on other data too.

This is too slow for a build, so it is a test. The cache still spares what is unchanged.
"""

from collections import Counter

import matplotlib.pyplot as plt

from overfit import pictures
from overfit.book.read.pages import read_pages
from overfit.book.read.programs import asserts
from overfit.book.run import jobs
from overfit.book.run.draws import another_draw
from overfit.book.run.samples import captured, execute

DRAWS, MAY_FAIL = 10, 1


def false_claims(root):
    pages = read_pages(root)
    ran = jobs.run([page.job(s) for page in pages for s in page.samples], root)
    redraws = {
        f"{page.path}:{sample.line}": jobs.Job(
            f"{__name__}:redraw", sample.code, page.folder, DRAWS * jobs.TIME_LIMIT
        )
        for page in pages
        for sample in page.samples
        if makes_claims(sample, ran[page.job(sample)])
    }
    results = jobs.run(redraws.values(), root)
    faults = {place: fault(results[job]) for place, job in redraws.items()}
    return [f"{place}: {message}" for place, message in faults.items() if message]


def makes_claims(sample, result):
    seeded = not isinstance(result, jobs.Failure) and result["seeded"]
    return seeded and asserts(sample.code)


def redraw(code):
    """Run `code` on the other draws, painting nothing. Return what went wrong."""
    plt.show = lambda *_, **__: plt.close("all")
    failures = []
    for number in range(1, DRAWS + 1):
        try:
            with another_draw(number), pictures.collected(), captured():
                execute(code)
        except jobs.Failure as failure:
            failures.append(failure.message.partition("raised ")[2])
    return failures


def fault(failures):
    if isinstance(failures, jobs.Failure):
        return failures.message
    if len(failures) <= MAY_FAIL:
        return None
    [(commonest, _)] = Counter(failures).most_common(1)
    return (
        f"this fails on {len(failures)} of {DRAWS} other draws, with {commonest}. "
        "Change the claim, or count how often it holds."
    )
