"""List the site's passages, in reading order and as plain text, for `search.js`."""

import re
from collections.abc import Iterator
from typing import Any

from selectolax.lexbor import LexborHTMLParser

from overfit.book.render.maths import in_plain_text

UNSEARCHED = "pre, script, summary, .headerlink, [class^=footnote-], .source, .drawing"


def passages(page: Any) -> Iterator[dict[str, Any]]:
    """A passage runs from one heading to the next. Its terms are its words in bold."""
    tree, title = LexborHTMLParser(in_plain_text(page.content)), ""
    for node in tree.css(UNSEARCHED):
        node.remove()
    for part in map(LexborHTMLParser, re.split("(?=<h[1-6] )", str(tree.html))[1:]):
        heading = part.css("body > *")[0]
        address, name = f"{page.url}#{heading.id}", heading.text().strip()
        heading.remove()
        yield {
            "address": address if title else page.url,
            "page": title or name,
            "heading": name if title else "",
            "terms": [term.text() for term in part.css("strong")],
            "text": " ".join(part.text().split()),
        }
        title = title or name
