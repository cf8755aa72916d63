"""Plots of a solution. The core evaluates its checked formulas, and Matplotlib only draws the points."""

import re
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from quorum.core.bounds.errors import CoreError
from quorum.errors import InputError
from quorum.exports.plots.curves import Plot
from quorum.exports.plots.exact import plots_of_question
from quorum.exports.plots.formulas import areas, functions, roots
from quorum.exports.plots.motion import motions
from quorum.exports.plots.plans import WorkedPlan
from quorum.exports.plots.varying import MOST_PANELS, against, givens_of, varied
from quorum.schemas.solution import Solution

Format = Literal["svg", "png", "pdf"]
MEDIA_TYPES: dict[Format, str] = {"svg": "image/svg+xml", "png": "image/png", "pdf": "application/pdf"}

_NOTHING = (
    "There is nothing to plot. A plot needs a function of one variable, a definite integral, "
    "or a formula with a given that can be varied."
)


@dataclass(frozen=True)
class Picture:
    data: bytes
    alt: str
    """What it shows, in words."""


def plots_of(solution: Solution, vary: str | None = None, *, is_asked_for: bool = False) -> list[Plot]:
    """The panels of its picture, or none. `vary` is the name or symbol of a given."""
    try:
        if solution.status == "exact" and not vary:
            return list(plots_of_question(solution.problem))
        if solution.answers and solution.plan and solution.variables:
            worked = WorkedPlan(solution, solution.plan)
            return against(worked, vary) if vary else _chosen(worked, is_asked_for)
    except CoreError:
        pass
    return []


def _chosen(worked: WorkedPlan, is_asked_for: bool) -> list[Plot]:
    """The first kind that there is. To vary a pure number, such as an entry of a matrix, seldom helps."""
    for kind in (motions, areas, roots, functions):
        with suppress(CoreError):
            if found := [plot for plot in kind(worked) if plot.is_drawable]:
                return found[:MOST_PANELS]
    givens = [name for name in givens_of(worked) if is_asked_for or worked.numbers[name].unit.parts]
    tried = (varied(worked, name) for name in givens[:3])
    # A given that cancels, as a sliding block's mass does, has nothing to show.
    return next((plots for plots in tried if not all(plot.is_flat for plot in plots)), [])


def variable_givens(solution: Solution) -> list[str]:
    """The names that `vary` takes."""
    is_worked = solution.answers and solution.variables
    return givens_of(WorkedPlan(solution, solution.plan)) if solution.plan and is_worked else []


def described(plots: list[Plot]) -> str:
    return " ".join(plot.alt for plot in plots)


def draw(solution: Solution, format: Format = "svg", vary: str | None = None) -> Picture:
    """Raises `InputError` if there is nothing to draw."""
    if not (plots := plots_of(solution, vary, is_asked_for=True)):
        raise InputError(_NOTHING if solution.answers else "There is no answer to plot.")
    return Picture(_rendered(plots, format), described(plots))


def format_of(path: Path) -> Format:
    format = next((each for each in MEDIA_TYPES if path.suffix.lower() == f".{each}"), None)
    if format is None:
        raise InputError(f"Cannot save a plot as {path.name!r}. End its name with .png, .svg or .pdf.")
    return format


def save_plot(
    solution: Solution, path: str | Path, vary: str | None = None, *, overwrite: bool = False
) -> None:
    """Save a solution's plot as PNG, SVG or PDF. Raises `InputError` if there is none, or the file exists."""
    path = Path(path).expanduser()
    picture = draw(solution, format_of(path), vary)
    try:
        with path.open("wb" if overwrite else "xb") as file:
            file.write(picture.data)
    except FileExistsError:
        raise InputError(f"{path} exists. Pass overwrite=True to replace it.") from None


def inline_svg(plots: list[Plot]) -> str:
    """The element alone, to stand in a page. Its lettering is drawn as shapes."""
    svg = _rendered(plots, "svg").decode()
    return re.sub(r"<!--.*?-->|<metadata>.*?</metadata>", "", svg[svg.index("<svg") :], flags=re.DOTALL)


def _rendered(plots: list[Plot], format: Format) -> bytes:
    from quorum.exports.plots.figure import rendered  # Matplotlib takes a second to load

    return rendered(plots, format)
