import base64
import io
from html import unescape

import pytest
from fontTools.ttLib import TTFont

from overfit.book.render import mathfont, maths


def test_the_font_holds_what_a_formula_draws_without_writing_it():
    html = maths.typeset(r'<span class="arithmatex">\(\sqrt{h + x &lt; \beta}\)</span>')
    woff2 = mathfont.cut(maths.characters(html))
    font = TTFont(io.BytesIO(base64.b64decode(woff2)))
    assert {ord(sign) for sign in "√ℎ𝑥𝛽+<"} <= set(font.getBestCmap())
    assert ord("𝑞") not in font.getBestCmap()
    assert "MATH" in font


def test_the_accents_stand_on_the_baseline_as_webkit_needs():
    font = TTFont(io.BytesIO(base64.b64decode(mathfont.cut(accents := "ˆ¯˜˙¨ˇ˘"))))
    assert {font["glyf"][font.getBestCmap()[ord(a)]].yMin for a in accents} == {0}


@pytest.mark.parametrize(
    ("latex", "text"),
    [
        (r"\lambda = 0.1", "λ = 0.1"),
        (r"\sigma^2 < x_1", "σ² < x₁"),
        (r"y_i - q_i = \frac{y_i - \hat y_i}{1 - h_i}", "…"),
        (r"\hat y", "…"),
        (r"10^{-3}", "…"),
    ],
)
def test_a_formula_is_spelled_truly_in_plain_text_or_not_at_all(latex, text):
    formula = maths.CONVERTER.convert_with_local_state(latex, displaystyle=False)
    assert unescape(maths.in_plain_text(formula)) == text
