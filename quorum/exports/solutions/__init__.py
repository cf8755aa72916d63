"""A solve as a worked solution: Markdown, one HTML page, or a script."""

from collections.abc import Callable

from quorum.exports import plots
from quorum.exports.solutions import drawing
from quorum.exports.solutions.script import script
from quorum.exports.solutions.worked import Worked
from quorum.exports.templating import render

__all__ = ["WRITERS", "Worked"]


def _markdown(worked: Worked) -> str:
    """It is text alone, so it says what the plot shows."""
    plot = plots.described(plots.plots_of(worked.report))
    return render("solution.md", worked=worked, run=worked.report, shown=worked.layout, plot=plot)


def _html(worked: Worked) -> str:
    panels = plots.plots_of(worked.report)
    return render(
        "solution.html",
        worked=worked,
        run=worked.report,
        shown=worked.layout,
        plot={"svg": plots.inline_svg(panels), "alt": plots.described(panels)} if panels else None,
        drawing=drawing.drawing_of(worked),
        box={"width": drawing.WIDTH, "height": drawing.HEIGHT},
    )


WRITERS: dict[str, Callable[[Worked], str]] = {"markdown": _markdown, "html": _html, "python": script}
