"""Draw plots with Matplotlib. A user's text is never read as its mathematics."""

import io
import math
import re
import textwrap
import threading
import warnings
from collections.abc import Sequence
from typing import Any

from matplotlib import rc_context
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.text import Text

from quorum.exports.plots.curves import Curve, Plot, Span, middle_of

_STYLE: dict[Any, Any] = {
    "text.parse_math": False, "text.usetex": False, "font.size": 11, "axes.titlesize": 11,
    "axes.spines.top": False, "axes.spines.right": False, "axes.formatter.limits": (-4, 6),
    "axes.formatter.useoffset": False, "svg.hashsalt": "quorum",
}  # fmt: skip
_LOCK = threading.Lock()
"""Matplotlib's settings and fonts belong to the whole process."""
_WIDTH, _HEIGHT, _DOTS_AN_INCH = 5.2, 3.7, 200
_COLOURS, _DASHES, _MARK = ("#1f5fbf", "#b35c00", "#5b6678"), ("-", "--", ":"), "#1c2330"
_LONGEST_LINE, _MOST_LABELS = 48, 5


def rendered(plots: Sequence[Plot], format: str) -> bytes:
    with _LOCK, rc_context(_STYLE), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")
        figure = Figure(figsize=(_WIDTH, _HEIGHT * len(plots)), layout="constrained")
        for row, plot in enumerate(plots, 1):
            _draw(figure.add_subplot(len(plots), 1, row), plot)
        for text in figure.findobj(Text):
            _lower_subscripts(text)
        undated = {"svg": {"Date": None}, "pdf": {"CreationDate": None}}.get(format)
        file = io.BytesIO()
        figure.savefig(file, format=format, dpi=_DOTS_AN_INCH, metadata=undated)
    return file.getvalue()


def _draw(axes: Axes, plot: Plot) -> None:
    low, high = view = _view(plot)
    xs = [x for curve in plot.curves for x, _ in curve.points]
    labels = list(dict.fromkeys(curve.label for curve in plot.curves))
    for curve in plot.curves:
        look = labels.index(curve.label) % len(_COLOURS)
        style = "o" if curve.is_dotted else _DASHES[look]
        axes.plot(*_within(curve, view), style, color=_COLOURS[look], linewidth=2, label=_short(curve.label))
    if plot.area:
        across, heights = zip(*plot.area.points, strict=True)
        clipped = [y if math.isnan(y) else min(max(y, low), high) for y in heights]
        axes.fill_between(across, clipped, color=_COLOURS[0], alpha=0.25, linewidth=0)
    for band in plot.bands:
        axes.axvspan(*band, color="#15703f", alpha=0.16, linewidth=0)
    if low <= 0 <= high:
        axes.axhline(0, color=_MARK, linewidth=0.8)
    axes.set(xlim=(min(xs), max(xs)) if not plot.curves[0].is_dotted else None, ylim=view)
    _mark(axes, plot, (min(xs), max(xs)))
    title = re.sub(" ([=<>≤≥→]) ", "\u00a0\\1\u00a0", plot.title)  # a line does not break at a sign
    axes.set_title(textwrap.fill(title, _LONGEST_LINE, max_lines=3, placeholder=" …"))
    axes.set(xlabel=_short(plot.x_label), ylabel=_short(plot.y_label))
    axes.grid(alpha=0.25)
    if len(labels) > 1:
        handles, names = axes.get_legend_handles_labels()
        unique = dict(zip(names, handles, strict=True))
        axes.legend(unique.values(), unique.keys(), fontsize=10)
    for artist in axes.get_children():  # all lies within the view, and a mark on its edge stays whole
        artist.set_clip_on(False)


def _mark(axes: Axes, plot: Plot, span: Span) -> None:
    """Labels go above and below in turn, and lean towards the middle."""
    for at, mark in enumerate(plot.marks):
        axes.plot(
            mark.x, mark.y, "o", color=_MARK, markerfacecolor="white" if mark.is_open else _MARK, zorder=3
        )
        if len(plot.marks) <= _MOST_LABELS:
            across = (mark.x - span[0]) / (span[1] - span[0])
            axes.annotate(
                _short(mark.label),
                (mark.x, mark.y),
                xytext=(0, -19 if at % 2 else 10),
                textcoords="offset points",
                horizontalalignment="left" if across < 0.2 else "right" if across > 0.8 else "center",
                fontsize=10,
                bbox={"boxstyle": "round,pad=0.15", "facecolor": "white", "edgecolor": "none", "alpha": 0.85},
            )


def _view(plot: Plot) -> Span:
    """All of each curve, unless one shoots off, as it does at a pole."""
    heights = [y for curve in plot.curves for _, y in curve.points if math.isfinite(y)]
    bottom, top = middle_of(heights)
    reach = 1.5 * (top - bottom) if top > bottom and not plot.curves[0].is_dotted else math.inf
    kept = [max(min(heights), bottom - reach), min(max(heights), top + reach), *(m.y for m in plot.marks)]
    if plot.area or plot.bands:
        kept.append(0.0)
    low, high = min(kept), max(kept)
    margin = (high - low) * 0.12 if not math.isclose(low, high) else abs(high) * 0.1 or 1.0
    return low - margin, high + margin


def _within(curve: Curve, view: Span) -> tuple[list[float], list[float]]:
    """It runs up to the edge of the view, and not along it."""
    xs, ys = map(list, zip(*curve.points, strict=True))
    inside = [view[0] <= y <= view[1] for y in ys]
    shown = [any(inside[max(at - 1, 0) : at + 2]) and not math.isnan(y) for at, y in enumerate(ys)]
    return xs, [
        min(max(y, view[0]), view[1]) if keep else math.nan for y, keep in zip(ys, shown, strict=True)
    ]


def _lower_subscripts(text: Text) -> None:
    """The one use of Matplotlib's mathematics: plain letters, in a label with no dollar or backslash."""
    written = text.get_text()
    lowered = re.sub(r"(?<=[\w′])_([A-Za-z0-9]+(?:,[A-Za-z0-9]+)*)", r"$_\\mathregular{\1}$", written)
    if lowered != written and not re.search(r"[$\\]", written):
        text.set(text=lowered, parse_math=True)


def _short(label: str) -> str:
    return textwrap.shorten(label, _LONGEST_LINE, placeholder=" …")
