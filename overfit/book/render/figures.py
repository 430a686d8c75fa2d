"""Put a drawn figure on its page, in both themes.

A picture gets the markup that `picture.js` would give it, with an image in each panel.
So the live picture, when it comes, takes exactly the same room.
"""

import json
import re
from collections.abc import Iterator
from typing import Any
from urllib.parse import quote

from overfit.book.render import svg


def markup(alt: str, target: str, figure: svg.Figure, sample_line: int) -> str:
    """One line of Markdown, so that it can stand wherever an image can."""
    panels = [
        span("panel", both_themes("" if index else alt, target, index, drawing))
        for index, drawing in enumerate(figure["light"])
    ]
    sample = f' data-sample="{sample_line}"'
    if not (scene := figure.get("scene")):
        return span("drawing", *panels, attributes=sample)
    kind = "picture explorer" if scene["sliders"] else "picture"
    style = f' style="{scene["style"]}"'
    content = span(kind, legend(scene), *panels, controls(scene), attributes=style)
    return span("drawing", content, attributes=sample)


def both_themes(alt: str, target: str, index: int, drawing: str) -> str:
    """Two images, of which a browser fetches only the one that its theme shows."""
    width, height = svg.size(drawing)
    return "".join(
        f"![{plain(alt)}]({quote(path_of(target, index, theme))}#only-{theme})"
        f'{{ .figure loading="lazy" width="{width}" height="{height}" }}'
        for theme in ("light", "dark")
    )


def legend(scene: dict[str, Any]) -> str:
    entries = []
    for entry in scene["legend"]:
        keys = (f'<path d="{k["d"]}" style="{k["style"]}"/>' for k in entry["keys"])
        key = f'<svg viewBox="-13 -6 26 12">{"".join(keys)}</svg>'
        entries.append(span("entry", key, plain(entry["label"])))
    return span("legend", *entries, attributes=' aria-hidden="true"')


def controls(scene: dict[str, Any]) -> str:
    """Where the sliders will be, say which setting the images show."""
    settings = (f"{s['label']} = {s['values'][s['start']]}" for s in scene["sliders"])
    longest = f' data-longest="{plain(scene["longest"])}"'
    readout = span("readout", span("text", plain(scene["start"])), attributes=longest)
    return span("controls", *(span("slider", plain(s)) for s in settings), readout)


def span(name: str, *children: str, attributes: str = "") -> str:
    return f'<span class="{name}"{attributes}>{"".join(children)}</span>'


def plain(text: str) -> str:
    """Use entities, so that neither Markdown nor HTML finds any syntax in the text."""
    return re.sub(r"[\\\[\]`*_$&<>\"|{}\n]", lambda sign: f"&#{ord(sign[0])};", text)


def files(path: str, figure: svg.Figure) -> Iterator[tuple[str, str]]:
    for theme in ("light", "dark"):
        for index, drawing in enumerate(figure[theme]):
            yield path_of(path, index, theme), drawing
    if (scene := figure.get("scene")) and scene["sliders"]:
        text = json.dumps(scene, ensure_ascii=False, separators=(",", ":"))
        yield path.removesuffix(".svg") + ".json", text


def path_of(path: str, index: int, theme: str) -> str:
    suffix = (f".{index + 1}" if index else "") + (".dark" if theme == "dark" else "")
    return f"{path.removesuffix('.svg')}{suffix}.svg"
