"""The job that runs each kind of program."""

from overfit.book.read.labs import Lab
from overfit.book.read.pages import Page, Sample
from overfit.book.run.jobs import TIME_LIMIT, Job


def sample_job(page: Page, sample: Sample) -> Job:
    return Job("overfit.book.run.samples:run_sample", sample.code, page.folder)


def sample_jobs(pages: list[Page]) -> list[Job]:
    """The samples with the most loops come first: they are likely to take longest."""
    jobs = [sample_job(page, sample) for page in pages for sample in page.samples]
    return sorted(jobs, key=lambda job: job.argument.count("for "), reverse=True)


def lab_job(lab: Lab) -> Job:
    """The job holds the code alone, so an edit to the prose reruns nothing."""
    sources = tuple(cell.code for cell in lab.samples)
    # Each cell has the usual limit. This one is for a kernel that never starts.
    seconds = TIME_LIMIT * len(sources) + 120
    return Job("overfit.book.run.jupyter:run_cells", sources, lab.folder, seconds)
