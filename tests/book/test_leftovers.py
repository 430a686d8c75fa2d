"""The rendered page is judged: garbage is refused with its cause, and no more."""

import re

from tests.book.samples import drawing, sample
from tests.project import build, copy_project


def indented(text):
    return re.sub(r"(?m)^(?=.)", "    ", text)


ALIGNED = "$$\n\\begin{{aligned}}\n{}\n\\end{{aligned}}\n$$\n\n"
GARBLED = {
    "typo": (r"$\lamda$", 3, "mend this formula"),
    "display-typo": ("$$\n\\frac{1}{\n$$", 4, "mend this formula"),
    "open": (r"$\lambda is open", 3, "not part of a formula"),
    "spaced": (r"$ \lambda $", 3, "not part of a formula"),
    "inline": ("Text $$x$$ in a line.", 3, "not part of a formula"),
    "joined": ("Text.\n$$\nx\n$$", 4, "not part of a formula"),
    "bar": ("| a | b |\n| --- | --- |\n| $P(y|x)$ | c |", 5, r"| as \vert"),
    "list": ("1. Item.\n   $$x$$", 4, "indented by four spaces"),
    "heading": (
        "On $\\lambda$.\n\n## On $\\lambda$ too",
        5,
        "the contents list",
    ),
    "width": (drawing(image='![a](figures/w.svg){ width="300" }'), 9, "takes none"),
    "tag": ("If n<p it is small but if n>p it is not.", 3, "for a tag"),
    "box": ('Text.\n\n!!!note: "Title', 5, "opens no box"),
    "footnote": ("Text.[^lost]", 3, "footnote is not defined"),
    "table": ("Text.\n| a | b |\n| --- | --- |\n| c | d |", 5, "no table"),
    "alt": ("Text.\n\n![](cat.svg)", 5, "add alt text"),
    "undrawn": ('<img alt="a" src="../figures/none.svg">', 3, "no sample draws"),
    "indented": ("Text.\n\n    1 / 0", 5, "nothing runs"),
    "tabbed": ("Text.\n\n\t1 / 0", 5, "nothing runs"),
    "in-a-box": ("!!! note\n\n    Text.\n\n        1 / 0", 7, "nothing runs"),
    "after-a-box": ("!!! note\nText.\n\n    1 / 0", 6, "nothing runs"),
    "pre": ("<pre><code>1 / 0</code></pre>", 3, "nothing runs"),
    "shouted": ("<PRE><span>1 / 0</span></PRE>", 3, "nothing runs"),
    "second": (ALIGNED.format("x") + ALIGNED.format(r"\foo"), 10, "mend this formula"),
    "included": ('--8<-- "sample.py"', 3, "nothing runs"),
}
SOUND = {
    "note": "!!! note\n    $$x$$",
    "listed": "1. Item.\n\n    $$x$$",
    "item": "- An item\n  on two lines.\n\n    More of it.",
    "price": r"So $x = \$5$, and a backslash \\$x$ is none.",
    "given": r'It costs <span class="given">\$4.99</span>, or \$5 with $x$.',
    "tabs": '=== "One"\n\n' + indented(sample("print(1)", "1") + drawing()),
    "photograph": "![A cat.](cat.svg)",
    "code": "Write `$`, `{ .a }` or `[^a]`.\n\n```csv\n$,!!!\n```",
    "vert": "| a | b |\n| --- | --- |\n| $P(y \\vert x)$ | c |",
}
CAT = '<svg xmlns="http://www.w3.org/2000/svg"/>'


def project(folder, pages):
    titled = {f"{name}.md": f"# Title\n\n{text}\n" for name, text in pages.items()}
    return copy_project(folder, {**titled, "cat.svg": CAT})


def test_each_kind_of_garbage_is_refused_with_its_line_and_cause(tmp_path):
    pages = {name: text for name, (text, _, _) in GARBLED.items()}
    log = build(project(tmp_path, pages), check=False).splitlines()
    missed = [
        name
        for name, (_, line, words) in GARBLED.items()
        if not any(f"docs/{name}.md:{line}: " in row and words in row for row in log)
    ]
    assert not missed, "\n".join(log)


def test_ordinary_things_are_rendered(tmp_path):
    build(project(tmp_path, SOUND))

    def sound(name):
        return (tmp_path / "site" / name).read_text("utf-8")

    assert 'display="block"' in sound("note/index.html")
    assert 'display="block"' in sound("listed/index.html")
    assert "&#36;4.99" in sound("given/index.html")
    assert re.search(r"(?s)tabbed-block.*runnable.*line\.svg", sound("tabs/index.html"))
    assert 'src="../cat.svg"' in sound("photograph/index.html")
    assert sound("cat.svg") == CAT
