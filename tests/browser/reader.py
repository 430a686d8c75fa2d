"""A browser, and the things that a reader does with it."""

import shutil
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import sync_playwright

from tests.project import ROOT

SOURCES = sorted([*(ROOT / "docs").rglob("*.md"), *(ROOT / "docs").rglob("*.py")])
PHONE = {
    "viewport": {"width": 360, "height": 740},
    "is_mobile": True,
    "has_touch": True,
}


def address_of(source):
    name = source.relative_to(ROOT / "docs").with_suffix("").as_posix()
    return f"{name}/".removesuffix("index/")


PAGES = [address_of(source) for source in SOURCES]

BADLY_PLACED_FORMULAS = """[...document.querySelectorAll(".formula")].filter(box => {
    const room = box.getBoundingClientRect();
    const parts = [...box.firstChild.children].map(p => p.getBoundingClientRect());
    const left = Math.min(...parts.map(part => part.left)) - room.left;
    const right = room.right - Math.max(...parts.map(part => part.right));
    return box.scrollWidth > box.clientWidth + 1 || Math.abs(left - right) > 12;
}).map(box => box.textContent)"""

# Contrast is slow to check, so one piece of text stands for all that look alike.
AXE = """async only => {
    const oneOfEach = all => new Set(new Map(all.map(part => {
        const { color, backgroundColor, fontSize } = getComputedStyle(part);
        const ground = part.closest("[class]:is(div, details, header, nav), dialog");
        const look = [color, backgroundColor, fontSize, ground?.className];
        return [[part.tagName, part.className, ...look].join(), part];
    })).values());
    const shown = [...document.querySelectorAll("*")].filter(p => p.checkVisibility());
    const texts = oneOfEach(shown.filter(part =>
        [...part.childNodes].some(node => node.nodeType === 3 && node.data.trim())));
    for (const part of shown) part.toggleAttribute("data-text", texts.has(part));
    axe.configure({ rules: [{ id: "color-contrast", selector: "[data-text]" }] });
    const options = { resultTypes: ["violations"], ...(only && { runOnly: only }) };
    const { violations } = await axe.run(options);
    return violations.flatMap(rule => rule.nodes.map(node => [rule.id, node.html]));
}"""


@contextmanager
def chromium():
    """The Chromium on PATH, or else Playwright's own. Without either, tests fail."""
    with sync_playwright() as playwright:
        # The shell opens a tab with a quarter of the work.
        path = shutil.which("chromium-headless-shell") or shutil.which("chromium")
        if not path and not Path(playwright.chromium.executable_path).exists():
            install = [sys.executable, "-m", "playwright", "install", "chromium"]
            subprocess.run(install, check=True)
        with playwright.chromium.launch(executable_path=path) as browser:
            yield browser


def read_to_the_end(page, address):
    """Open a page and scroll to each figure, so that all that is lazy loads."""
    page.goto(address)
    page.evaluate("""async () => {
        for (const figure of document.querySelectorAll(".drawing, img")) {
            if (!figure.checkVisibility()) continue;
            figure.scrollIntoView({ block: "nearest" });
            await new Promise(requestAnimationFrame);
        }
    }""")
    page.wait_for_function(
        "[...document.images].every(img => img.complete || !img.checkVisibility())"
    )
    page.wait_for_load_state("networkidle")


def unfold(page, is_open=True):
    script = "(all, open) => all.forEach(box => (box.open = open))"
    page.locator("details").evaluate_all(script, is_open)


def violations(page, only=None):
    """What axe finds, by all of its rules or `only` some."""
    if not page.evaluate("'axe' in window"):
        page.evaluate(Axe().axe_script)
        # axe passes over text on a gradient, such as the shadows at the edges of code.
        page.add_style_tag(content="code { background-image: none !important }")
    return page.evaluate(AXE, only)


def scrolls_sideways(page):
    width = page.viewport_size["width"]
    return page.evaluate("document.documentElement.scrollWidth") > width
