"""List the site's passages, in reading order and as plain text, for `search.js`."""

import re
from collections.abc import Iterator
from typing import Any

from selectolax.lexbor import LexborHTMLParser

from overfit.book.render.maths import in_plain_text

UNSEARCHED = "pre,script,summary,label,.headerlink,[class^=footnote-],.source,.drawing"


def passages(page: Any) -> Iterator[dict[str, Any]]:
    """A passage runs from one heading to the next. Its terms are its words in bold."""
    tree = LexborHTMLParser(in_plain_text(page.content))
    for node in tree.css(f"{UNSEARCHED},h1"):
        node.remove()
    for index, html in enumerate(re.split("(?=<h[2-6] [^>]*id=)", str(tree.html))):
        part, address, name = LexborHTMLParser(html), page.url, ""
        if index:
            heading = part.css("body > *")[0]
            address, name = f"{page.url}#{heading.id}", heading.text().strip()
            heading.remove()
        yield {
            "address": address,
            "page": page.title,
            "heading": name,
            "terms": [term.text() for term in part.css("strong")],
            "text": " ".join(part.text().split()),
        }
