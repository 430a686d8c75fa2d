"""Rule 5, and the other draws that it rests on."""

import numpy as np
import pytest

from overfit import experiment_a
from overfit.book.read.programs import unseeded
from overfit.book.run.draws import another_draw
from overfit.book.site import Site
from tests.book.samples import sample
from tests.claims import false_claims
from tests.project import write

NOISE = "import numpy as np\nnoise = np.random.default_rng(0).normal(size=100)\n"


def test_another_draw_is_repeatable_and_reaches_the_experiments():
    def first_point(number):
        with another_draw(number):
            return experiment_a()[0][0]

    assert len({first_point(number) for number in [0, 1, 2, 1]}) == 3
    assert first_point(0) == experiment_a()[0][0]


def test_another_draw_keeps_equal_seeds_equal_and_different_ones_different():
    with another_draw(3):
        a, b, c = (np.random.default_rng(seed).random() for seed in [1, 1, 2])
    assert a == b != c


@pytest.mark.parametrize(
    "line",
    [
        "np.random.default_rng().integers(3)",
        "np.random.default_rng(seed=None)",
        "np.random.RandomState()",
        "np.random.rand(3)",
        "random.random()",
        "from numpy.random import default_rng; default_rng()",
        "from random import choice; choice('ab')",
    ],
)
def test_luck_is_found(line):
    assert list(unseeded(f"x = 1\n{line}")) == [2]


@pytest.mark.parametrize(
    "code",
    [
        "rng = np.random.default_rng(0); rng.random()",
        "np.random.seed(0); np.random.rand()",
        "random.Random(0).random()",
    ],
)
def test_seeded_randomness_is_not_luck(code):
    assert not list(unseeded(code))


def test_luck_is_refused_whatever_it_happens_to_print(check):
    code = "import numpy as np\nprint(np.random.default_rng().integers(3))"
    [problem] = check(sample(code, "1"))
    assert problem.startswith("docs/page.md:3: this is random, with no seed")


def test_a_claim_about_random_data_needs_a_message(check):
    [problem] = check(sample(NOISE + "assert noise.std() > 0.5"))
    assert problem.startswith("docs/page.md:4: say what this concludes")


def test_a_claim_that_holds_only_on_its_own_seed_is_reported(tmp_path):
    general = sample(NOISE + "assert noise.std() > 0.5, 'noise has a spread'")
    lucky = sample(NOISE + "assert 0 < noise[0] < 0.2, 'the first value is small'")
    write(tmp_path, {"docs/page.md": general + lucky})
    assert Site(tmp_path).problems == []
    [problem] = false_claims(tmp_path)
    assert problem.startswith("docs/page.md:7: this fails on ")
    assert "with AssertionError: the first value is small." in problem
