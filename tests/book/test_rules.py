"""Each rule, on pages that break it and on pages that only seem to."""

import textwrap

import pytest

from tests.book.samples import MARK, drawing, lab, sample

GOOD = sample("print(1 / 8)", "0.125")


def assert_reported(problems, line, words, name="page.md"):
    place = f"docs/{name}:{line}: "
    assert any(p.startswith(place) and words in p for p in problems), problems


@pytest.mark.parametrize(
    "info",
    [
        *["py", "py3", "python3", "Python", "pycon", "ipython", "pyhton", "", "sage"],
        *[
            " python",
            'python title="x"',
            "{.python}",
            "{ .py }",
            "{python}",
            "python{1}",
        ],
    ],
)
def test_a_fence_that_pytest_would_pass_over_is_reported(check, info):
    assert_reported(check(f"Text.\n\n```{info}\n1 / 0\n```\n"), 3, "never run")


@pytest.mark.parametrize(
    ("page", "line", "words"),
    [
        ("~~~python\n1 / 0\n~~~\n", 1, "backticks"),
        ("> ```python\n> 1 / 0\n> ```\n", 1, "outside any quote"),
        ("- ```python\n  1 / 0\n  ```\n", 1, "line of its own"),
        ("```console\n>>> 1 / 0\n```\n", 1, "session is never run"),
        ("```bash\nmake serve\n```\n", 1, "```console"),
        ("Text.\n\n```python\n1 / 0\n", 3, "close this fence"),
        ("```python\nassert True\n```python\n1 / 0\n```\n", 1, "whole"),
        ("```x``` is code.\n\n" + sample("1 / 0"), 3, "whole"),
        (f"<!--\n{GOOD}-->\n", 1, "hides a block"),
        (sample("assert True") + f"{MARK}\n\n" + sample("1 / 0"), 5, "remove this"),
        (
            sample("print(1)") + f"Text.\n\n{MARK}\n\n```text\n1\n```\n",
            7,
            "remove this",
        ),
        ("```text\n0.125\n```\n", 1, "nothing checks this"),
        ("```console\n$ python fit.py\n0.125\n```\n", 1, "nothing checks this"),
    ],
)
def test_code_that_is_shown_but_not_run_is_reported(check, page, line, words):
    assert_reported(check(page), line, words)


@pytest.mark.parametrize(
    "mark",
    [
        "<!--pytest-codeblocks:skipfile-->",
        "<!--pytest-codeblocks:skip-->",
        "<!--pytest-codeblocks:cont-->",
        "<!--pytest-codeblocks:importorskip(missing)-->",
        "<!--pytest-codeblocks:expected-output-ignore-whitespace-->",
        "<!--pytest-codeblocks:typo-->",
        "<!--pytest.mark.skip-->",
        "<!--- pytest.mark.xfail -->",
    ],
)
def test_a_mark_that_excuses_a_sample_is_reported(check, mark):
    assert_reported(check(f"{mark}\n\n{sample('1 / 0')}"), 1, "remove this mark")


@pytest.mark.parametrize(
    ("page", "line", "words"),
    [
        (sample('if __name__ == "__main__":\n    assert True'), 2, "__main__ guard"),
        (sample("assert 1\nif '__main__' in __name__:\n    pass"), 3, "__main__ guard"),
        (sample("def main():\n    assert False"), 1, "proves nothing"),
        (sample("print(1)"), 1, f"{MARK}\n\n```text\n1\n```"),
        (sample("import sys\nsys.stdout.write('1')"), 1, "End its last line"),
        (sample("import os\nassert not os.system('echo 7')"), 1, "```text\n7\n```"),
        (sample("assert open('notes.txt', 'w')"), 2, "is in the project"),
        (sample("print(1)", "2"), 1, "does not show"),
        (sample("print(1)", "1 "), 1, "only in white space"),
        (sample("assert True", "2"), 1, "does not show"),
        (sample("x = 1\nx / 0"), 3, "ZeroDivisionError"),
        ("!!! note\n" + textwrap.indent(sample("x = 1\n\nx / 0"), "    "), 5, "Zero"),
        (sample("x = 1\nx +"), 3, "SyntaxError"),
        (sample("x = 1\nassert x") + sample("assert x"), 7, "NameError"),
        (sample("import numpy as np\nassert np.log(0)"), 3, "RuntimeWarning"),
        (sample("import sys\nassert print(1, file=sys.stderr) is None"), 1, "stderr"),
        (sample("import sys\nsys.exit(0)\nassert False"), 3, "SystemExit"),
        (sample("import pytest\npytest.skip()\nassert False"), 3, "Skipped"),
        (sample("import os\nos._exit(0)"), 1, "abruptly"),
        (sample("while True:\n    print('x' * 99)"), 3, "printed more than"),
        (sample("assert open('README.md')"), 2, "FileNotFoundError"),
    ],
)
def test_a_sample_that_proves_nothing_is_reported(check, page, line, words):
    assert_reported(check(page), line, words)


def test_a_sample_leaves_nothing_for_the_next(check):
    spoil = sample("import numpy as np\nnp.pi = 3\nassert np.pi == 3")
    later = [
        sample(f"import numpy as np\nassert np.pi > 3 + {i} / 99") for i in range(4)
    ]
    assert check(spoil + "".join(later)) == []


@pytest.mark.parametrize(
    ("page", "line", "words"),
    [
        (drawing(image="![](figures/a.svg)"), 7, "alt text"),
        (drawing(image=""), 1, "draws 1 figure(s), and 0"),
        (drawing("plt.figure(); plt.figure()"), 1, "draws 2 figure(s), and 1"),
        (GOOD + "![A line.](figures/a.svg)", 1, "draws 0 figure(s), and 1"),
        ("![A line.](figures/a.svg)", 1, "no sample above"),
        (drawing(image="![A line.](figures/a.png)"), 1, "a plain ![alt text]"),
        (drawing(image="![A line.](../figures/a.svg)"), 7, "outside docs/"),
        (drawing(image='<img src="figures/a.svg">'), 1, "a plain ![alt text]"),
        (drawing(image="![A line.][a]\n\n[a]: figures/a.svg"), 1, "a plain ![alt"),
        (drawing() + drawing(), 15, "docs/page.md:7 draws a figure of this name"),
        (sample("import matplotlib.pyplot as plt\nplt.plot([1])"), 1, "plt.show()"),
    ],
)
def test_a_figure_without_its_sample_is_reported(check, page, line, words):
    assert_reported(check(page), line, words)


@pytest.mark.parametrize(
    "name", ["figures/a.svg", "figures/photo.PNG", "page.markdown"]
)
def test_a_file_that_no_sample_stands_behind_is_reported(check, name):
    assert_reported(check("", name), 1, "", name)


def test_prose_that_contradicts_the_output_is_reported(check):
    assert_reported(check(f"{GOOD}It is 0.135.\n"), 11, "0.135 is not a rounding")


def test_a_new_page_is_never_exempt_but_the_readme_is(check):
    assert check("", **{"README.md": "It takes 2.5 s."}) == []
    assert_reported(check("It takes 2.5 s.", "new/api.md"), 1, "2.5", "new/api.md")


def test_samples_in_the_readme_are_checked(check):
    [problem] = check("", **{"README.md": sample("1 / 0")})
    assert problem.startswith("README.md:2: ")


def test_a_lab_may_quote_its_code_and_its_output_and_must_be_seeded(check):
    prose = " [markdown]\n# Half of 0.5 is 0.25,\n# not 0.35."
    luck = "\nimport numpy as np\nrng = np.random.default_rng()"
    drifted, unseeded = check(lab("\nprint(0.5 / 2)", prose, luck), "lab.py")
    assert drifted.startswith("docs/lab.py:9: 0.35 is not a rounding")
    assert unseeded.startswith("docs/lab.py:13: this is random, with no seed")


def test_a_labs_lines_are_right_however_its_cells_are_marked(check):
    [problem] = check("#%% alt=5\nx = 1\n\n#%% [markdown]\n# It is 0.35.\n", "lab.py")
    assert problem.startswith("docs/lab.py:5: 0.35 is not a rounding")


def test_a_lab_that_a_page_would_hide_is_reported(check):
    assert_reported(check("", "a.md", **{"docs/a.py": lab()}), 1, "address", "a.py")


@pytest.mark.parametrize(
    "page",
    [
        f"````markdown\n{sample('1 / 0', '7.5')}![x](y.png)\n````\n",
        '??? note "Code"\n\n' + textwrap.indent(GOOD, "    ") + "    It is 0.125.\n",
        "```console\n$ make serve\n```\n",
        f"Write `{MARK}`, `![a](b.png)`, `<pre>` or `$`, and pay \\$5.\n",
        sample("assert print.__name__ == 'print'"),
        drawing(),
        "```csv\nx,y\n0.5,1\n```\n",
        "![A cat.](photos/cat.jpg)\n",
        'Guessing gets <span class="given">50%</span>.\n',
        sample("import os\nprint(6)\nos.system('echo 7')\nprint(8)", "6\n7\n8"),
    ],
)
def test_a_sound_page_passes(check, page):
    assert check(page) == []


@pytest.mark.parametrize("page", [GOOD + drawing(), sample("1 / 0") + "It is 0.7."])
def test_line_endings_and_a_byte_order_mark_change_nothing(check, page):
    assert check("\ufeff" + page.replace("\n", "\r\n")) == check(page)


def test_a_page_in_another_encoding_is_refused_by_name(check):
    with pytest.raises(ValueError, match=r"docs/page\.md is not UTF-8"):
        check("café".encode("latin-1"))
