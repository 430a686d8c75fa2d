"""List the site's passages, in reading order and as plain text, for `search.js`."""

import json
import re
from collections.abc import Iterable, Iterator
from typing import Any

from selectolax.lexbor import LexborHTMLParser

from overfit.book.render.maths import in_plain_text

UNSEARCHED = "pre, script, summary, .headerlink, [class^=footnote-], .source, .drawing"


def index(pages: Iterable[Any]) -> str:
    listed = [one for page in pages for one in passages(page.url, page.content)]
    return json.dumps(listed, ensure_ascii=False, separators=(",", ":"))


def passages(url: str, content: str) -> Iterator[dict[str, Any]]:
    """A passage runs from one heading to the next. Its terms are its words in bold."""
    page, title = LexborHTMLParser(in_plain_text(content)), ""
    for node in page.css(UNSEARCHED):
        node.remove()
    for part in map(LexborHTMLParser, re.split("(?=<h[1-6] )", str(page.html))[1:]):
        heading = part.css("body > *")[0]
        address, name = f"{url}#{heading.id}", heading.text().strip()
        heading.remove()
        yield {
            "address": address if title else url,
            "page": title or name,
            "heading": name if title else "",
            "terms": [term.text() for term in part.css("strong")],
            "text": " ".join(part.text().split()),
        }
        title = title or name
