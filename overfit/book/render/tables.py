"""Let a phone show a wide table as a list of rows, each cell under its own label."""

import re

from selectolax.lexbor import LexborHTMLParser

from overfit.book.render.maths import in_plain_text

PHONE, WRAPPED = 42, 18  # In characters: a screen, and the narrowest readable prose.


def reflow(content: str) -> str:
    return re.sub(r"(?s)<table>.*?</table>", lambda table: labelled(table[0]), content)


def labelled(html: str) -> str:
    table, width = LexborHTMLParser(html).css("table")[0], 0
    for head, *cells in zip(*(r.css("th, td") for r in table.css("tr")), strict=False):
        label = LexborHTMLParser(in_plain_text(str(head.html))).text()
        for cell in cells:
            cell.attrs["data-label"] = label
        texts = [cell.text() for cell in cells]
        unbroken = [*" ".join([label, *texts]).split(), *(t[:WRAPPED] for t in texts)]
        width += 2 + max(map(len, unbroken), default=0)  # 2 is the padding.
    table.attrs["data-wide"] = ""
    return str(table.html) if width > PHONE else html
