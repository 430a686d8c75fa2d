"""Draw with Matplotlib in the chapter's look: by hand, or from a picture."""

import math
import textwrap
from collections.abc import Iterator
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Patch, PathPatch
from matplotlib.path import Path
from matplotlib.ticker import NullLocator
from numpy.typing import ArrayLike

from overfit import pictures
from overfit._numerics.inputs import Array
from overfit.learners import Predictor
from overfit.palette import (
    GREY,
    GRID,
    INK,
    PAPER,
    STYLES,
    SYMBOLS,
    Style,
    style_of,
    tint,
)
from overfit.pictures import layout
from overfit.pictures import short as short
from overfit.pictures.marks import Mark

WIDTH = 4.2  # Inches.
POINTS_PER_INCH = 2.48  # Of text, for each inch of width: 11 px or more on a phone.
PIXEL = 0.75  # A CSS pixel, in points.
CARETS = {"left": 4, "right": 5, "up": 6, "down": 7}  # Markers that end in their tip.
LOOK = {
    "axes.axisbelow": True,
    "axes.edgecolor": GREY,
    "axes.grid": True,
    "axes.labelcolor": INK,
    "axes.spines.right": False,
    "axes.spines.top": False,
    "axes.titlelocation": "left",
    "axes.titlesize": "medium",
    "figure.constrained_layout.use": True,
    "grid.color": GRID,
    "legend.columnspacing": 1.2,
    "legend.handletextpad": 0.5,
    "legend.frameon": False,
    "lines.markersize": 4,
    "text.color": INK,
    "xtick.color": GREY,
    "ytick.color": GREY,
}
PICTURE_LOOK: dict[Any, Any] = LOOK | {
    "figure.constrained_layout.use": False,  # The picture has its margins already.
    "font.size": layout.TEXT * PIXEL,
    "path.simplify_threshold": 0.25,
    "text.parse_math": False,
}


def panels(rows: int = 1, columns: int = 1, **options: Any) -> Any:
    """Switch Matplotlib to the chapter's look, and start a figure.

    Returns the one panel, or a list of them. Options go to `plt.subplots`.
    """
    width, _ = options.setdefault("figsize", (WIDTH, 1.2 + 1.7 * rows))
    plt.style.use(LOOK | {"font.size": POINTS_PER_INCH * width})
    axes = plt.subplots(rows, columns, squeeze=False, **options)[1]
    return axes.item() if axes.size == 1 else list(axes.flat)


def curve(ax: Axes, x: ArrayLike, y: ArrayLike, role: str, label: str = "") -> None:
    """Draw y against x in the style of a role, such as "fit", "train" or "test"."""
    ax.plot(x, y, label=label, gid=role, **style_of(role))


def draw_fit(ax: Axes, x: Array, y: Array, predict: Predictor, title: str) -> None:
    """Draw the running example: its points, sin 2πx and a fit."""
    for mark in pictures.fit_panel(x, y, predict).marks:
        curve(ax, mark.x, mark.y, mark.role, mark.label)
    ax.set_title(title, wrap=True)  # Or the figure's edge may cut off a digit.
    ax.set(xlim=(0, 1), xticks=[0, 0.5, 1], xlabel="x", ylabel="y")
    ax.label_outer()
    frame(ax, -2, 2)


def frame(ax: Axes, low: float, high: float) -> None:
    """Fix the vertical range. Mark where a curve leaves it, and how far it goes."""
    ax.set_ylim(low, high)
    left, right = sorted(ax.get_xlim())
    bottom, top = sorted([low, high])
    x_axis = pictures.Axis("", left, right, ax.get_xscale() == "log")
    y_axis = pictures.Axis("", bottom, top, ax.get_yscale() == "log")
    marks = [
        Mark(
            "dots" if line.get_linestyle() == "None" else "line",
            str(line.get_gid()) if line.get_gid() in STYLES else "marker",
            "",
            *np.transpose(line.get_xydata()),
        )
        for line in ax.lines
    ]
    for mark in marks:
        for arrow in layout.arrows(mark, x_axis, y_axis):
            paint_mark(ax, arrow, x_axis)
    size = plt.rcParams["font.size"]
    for note in layout.notes(marks, x_axis, y_axis):
        paint_mark(ax, note, x_axis)
        if note.kind == "note up":
            ax.set_title(ax.get_title("left"), loc="left", pad=1.7 * size, y=1)
        else:
            ax.tick_params("x", length=0, pad=1.7 * size)


def logarithmic(ax: Axes, which: str) -> None:
    """Put the axes named in `which` ("x", "y" or "xy") on a logarithmic scale."""
    for name in which:
        ax.set(**{f"{name}scale": "log"})
        axis = getattr(ax, f"{name}axis")
        axis.set_major_formatter(lambda value, _: short(value))
        axis.set_minor_locator(NullLocator())


def legend() -> None:
    """Name each labelled curve of the current figure once, above all its panels."""
    figure = plt.gcf()
    lines = {str(line.get_label()): line for ax in figure.axes for line in ax.lines}
    named = [line for label, line in lines.items() if not label.startswith("_")]
    longest = max((len(str(line.get_label())) for line in named), default=0)
    columns = max(1, 50 // (longest + 7))  # About 50 letters fit across a figure.
    figure.legend(handles=named, loc="outside upper center", ncols=columns)


def show_picture(picture: layout.Picture) -> None:
    """Paint a picture's starting frame as one figure, two panels to a row."""
    start, columns = picture.start, min(2, len(picture.boxes))
    names = [
        (tuple(legend_key(kind, role) for kind in kinds), label)
        for (label, role), kinds in picture.legend.items()
    ]
    caption = textwrap.fill(start.readout, 50 * columns)
    above = 20 * math.ceil(len(names) / (2 * columns)) + 8
    below = 16 * len(caption.splitlines()) + 8
    rows = math.ceil(len(start.panels) / columns)
    width, height = layout.WIDTH * columns, picture.height * rows + above + below
    with plt.rc_context(PICTURE_LOOK):
        figure = plt.figure(figsize=(width / 96, height / 96))
        for i, panel in enumerate(start.panels):
            row, column = divmod(i, columns)
            corner = layout.WIDTH * column, below + picture.height * (rows - 1 - row)
            paint_panel(figure, corner, picture.height, panel, picture.boxes[i])
        if names:
            keys, labels = zip(*names, strict=True)
            figure.legend(keys, labels, loc="upper center", ncols=2 * columns)
        figure.text(0.5, 4 / height, caption, ha="center", va="bottom")
        plt.show()


def separate_panels(picture: layout.Picture) -> Iterator[Figure]:
    """Paint each starting panel as a figure of its own, without the legend."""
    for panel, box in zip(picture.start.panels, picture.boxes, strict=True):
        figure = Figure((layout.WIDTH / 96, picture.height / 96), frameon=False)
        paint_panel(figure, (0, 0), picture.height, panel, box)
        yield figure


def paint_panel(
    figure: Figure,
    corner: tuple[int, int],
    height: int,
    panel: pictures.Panel,
    box: layout.Box,
) -> None:
    """Paint a panel, with its lower left corner at that pixel of the figure."""
    size = figure.get_size_inches() * 96
    room = np.array(
        [layout.WIDTH - box.left - box.right, height - box.top - box.bottom]
    )
    shape = room
    if box.aspect:
        shape = np.minimum(room, [room[1] * box.aspect, room[0] / box.aspect])
    origin = np.add(corner, [box.left, box.bottom]) + (room - shape) * [0.5, 1]
    ax = figure.add_axes((*origin / size, *shape / size))
    for name, axis in (("x", panel.x_axis), ("y", panel.y_axis)):
        logarithmic(ax, name * axis.log)
        ticks = axis.named_ticks
        getattr(ax, f"set_{name}ticks")(list(ticks), ticks.values())
        ax.set(**{f"{name}lim": axis.ends})
    ax.tick_params(length=0, pad=4 * PIXEL)
    ax.tick_params("x", pad=(box.drop + 6) * PIXEL)

    def write(text: str, x: float, y: float, **options: Any) -> None:
        across, up = (origin + np.array([x, y])) / size
        figure.text(across, up, text, **options)

    middle = shape / 2
    write(panel.x_axis.label, middle[0], 4 - box.bottom, ha="center")
    write(panel.y_axis.label, 1 - box.left, middle[1], va="center", rotation=90)
    for i, row in enumerate(panel.title.splitlines(), start=1):
        top = float(shape[1]) + box.top - layout.ROW * i + 2
        write(row, 1 - box.left, top, weight="bold")
    for mark in panel.marks:
        paint_mark(ax, mark, panel.x_axis)


def paint_mark(ax: Axes, mark: Mark, x_axis: pictures.Axis) -> None:
    style = matplotlib_style(mark.kind, mark.role)
    if isinstance(mark, layout.Note):
        is_above = mark.kind == "note up"
        third = int(np.clip(3 * x_axis.place(mark.x[0]), 0, 2))
        ax.annotate(
            mark.text,
            (mark.x[0], mark.y[0]),
            (0, 1 if is_above else -3),
            textcoords="offset points",
            ha=("left", "center", "right")[third],
            va="bottom" if is_above else "top",
            color=style["color"],
            annotation_clip=False,
        )
    elif mark.kind == "region":
        points, gaps = np.column_stack([mark.x, mark.y]), np.isnan(mark.x)
        codes = np.where(np.roll(gaps, 1), Path.MOVETO, Path.LINETO)
        ax.add_artist(PathPatch(Path(points[~gaps], codes[~gaps]), **style))
    else:
        ax.add_artist(Line2D(mark.x, mark.y, label="_unnamed", **style))


def legend_key(kind: str, role: str) -> Patch | Line2D:
    style = matplotlib_style(kind, role)
    return Patch(**style) if kind == "region" else Line2D([], [], **style)


def matplotlib_style(kind: str, role: str) -> Style:
    style = style_of(role)
    colour = style["color"]
    if kind == "region":
        return {"facecolor": tint(role), "edgecolor": colour, "linewidth": PIXEL}
    if kind in ("line", "rule"):
        pen: Style = {key: style[key] for key in ("dashes", "alpha") if key in style}
        return {"color": colour, "linewidth": style.get("linewidth", 1), **pen}
    symbol = SYMBOLS.get(role, "o") if kind == "dots" else CARETS.get(kind)
    return {
        "color": colour,
        "linestyle": "",
        "clip_on": False,  # Or a dot on the frame is cut in half.
        "zorder": 3,
        "marker": "o" if symbol == "ring" else symbol,
        "markerfacecolor": "none" if symbol == "ring" else colour,
        "markeredgecolor": PAPER if symbol == "D" else colour,
        "markersize": 4 if symbol in ("o", "s", "x") else 6,
        "markeredgewidth": {"ring": 1.1, "x": 1.1, "D": PIXEL}.get(str(symbol), 0),
    }
