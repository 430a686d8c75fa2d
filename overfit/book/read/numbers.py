"""Read the numbers in prose, in output and in code, however they are spelled."""

import ast
import html
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from decimal import Decimal

from overfit.book.read.pages import PARAGRAPH, Page, blank
from overfit.book.read.programs import nodes

NOT_READ = re.compile(
    r"\A---\n[\s\S]*?\n---$"  # front matter
    r"|^#.*|^.+\n(?:=+|-+)$"  # headings
    r"|^\[\^[^\]]+\]:.*(?:\n(?:[ \t].*)?$)*"  # footnotes
    r"|^\[[^\]]+\]:.*|\[\^[^\]]+\]"  # link targets, footnote marks
    r"|(?<!!)\[[^\[\]]*\](?:\([^)]*\)|\[(?!\^)[^\]]*\])|https?://\S+"  # links
    r"|(?<=\])\([^)]*\)"  # an image's path; its alt text is read
    rf"|\$\${PARAGRAPH}+?\$\$"  # display maths
    rf'|<span class="given">{PARAGRAPH}*?</span>'  # a number from elsewhere
    r"""|</?(?!sup)[a-z][a-z0-9]*(?: [\w-]+(?:="[^"]*")?)* ?/?>"""  # HTML
    r"|\{:? [^{}\n]* \}",  # attributes
    re.MULTILINE,
)
EXPONENT = re.compile(r"(?<!10)\^-?\d\d?(?!\.?\d)")  # The 2 in s² counts nothing.

NUMBER = re.compile(
    r"""
    (?P<sign>(?<![^\W_])(?<![)%-])-)?
    (?<![^\W_])(?<!\d\.)
    (?: (?P<power>10\^(?P<order>-?\d+))
      | (?P<digits>(?:\d{1,3}(?:,\d{3})+(?!\d)|\d+)(?:\.\d+)?|\.\d+)
        (?:(?:[eE]|\s*[×·]\s*10\^)(?P<exponent>[-+]?\d+))?
    )
    (?P<percent>\s*(?:%|per\ ?cent\b))?
    """,
    re.VERBOSE,
)
WORDS = (
    "zero|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|thirteen|"
    "fourteen|fifteen|sixteen|seventeen|eighteen|nineteen|twenty"
)
SUPERSCRIPTS = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁻", "0123456789-")


@dataclass(frozen=True)
class Number:
    """A number as written. Its Decimal remembers how many digits were given."""

    value: Decimal
    is_percent: bool = False
    text: str = field(default="", compare=False)

    @property
    def decimals(self) -> int:
        return max(0, -int(self.value.as_tuple().exponent))

    @property
    def needs_proof(self) -> bool:
        """Small counts and years are everyday words; anything else is a result."""
        return not re.fullmatch(r"(?i)-?\d\d?|(?:19|20)\d\d|[a-z]+", self.text)

    def is_rounding_of(self, exact: "Number") -> bool:
        is_near = 2 * abs(exact.value - self.value) <= self.last_place()
        return is_near and self.is_percent == exact.is_percent

    def last_place(self) -> Decimal:
        """Trailing zeros may pad an integer, but its first three digits count."""
        _, digits, exponent = self.value.as_tuple()
        if exponent == 0:
            significant = max(3, len(self.value.normalize().as_tuple().digits))
            exponent = max(0, len(digits) - significant)
        return Decimal(1).scaleb(int(exponent))


def quotes(page: Page) -> Iterator[tuple[int, Number]]:
    """The numbers in a page's prose, each after its line."""
    prose = Page(page.path, blank(EXPONENT, plain(blank(NOT_READ, page.prose))))
    for match in NUMBER.finditer(prose.text):
        yield prose.line_at(match.start()), parse(match)
    # "One" is nearly always a pronoun, or a way to say "a".
    for word in re.finditer(rf"(?i)\b(?!one)(?:{WORDS})\b", prose.text):
        value = Decimal(WORDS.split("|").index(word[0].lower()))
        yield prose.line_at(word.start()), Number(value, text=word[0])


def printed(output: str) -> list[Number]:
    return [parse(match) for match in NUMBER.finditer(plain(output))]


def plain(text: str) -> str:
    """Spell Unicode's, HTML's and LaTeX's numbers one way: -1,234.5 × 10^8."""
    text = re.sub("[−–]", "-", html.unescape(text)).replace("{,}", ",")
    text = text.replace(r"\times", "×").replace(r"\cdot", "·").replace(r"\%", "%")
    text = re.sub(r"\\[a-zA-Z]+|\\[,;!]|\$", " ", text)
    text = re.sub(r"(?:\^\{|<sup>)(-?\d+)(?:\}|</sup>)", r"^\1", text)
    return re.sub("[⁰¹²³⁴-⁹⁻]+", lambda run: "^" + run[0].translate(SUPERSCRIPTS), text)


def parse(match: re.Match[str]) -> Number:
    digits = (match["digits"] or "1").replace(",", "")
    exponent = match["order"] or match["exponent"] or "0"
    value = Decimal(f"{match['sign'] or ''}{digits}e{exponent}")
    return Number(value, bool(match["percent"]), match[0])


def literals(program: str) -> Iterator[Number]:
    """The numbers that code computes with. A comment or a label proves nothing."""
    signs = [node for node in nodes(program) if isinstance(node, ast.UnaryOp)]
    negated = {sign.operand for sign in signs if isinstance(sign.op, ast.USub)}
    for node in nodes(program):
        if isinstance(node, ast.Constant) and type(node.value) in (int, float):
            value = Decimal(repr(node.value))
            yield Number(-value if node in negated else value)
            if 0 < value < 1:  # Code writes a share as 0.15, and prose as 15%.
                yield Number(value.scaleb(2), is_percent=True)
