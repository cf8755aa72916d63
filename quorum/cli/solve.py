"""`quorum solve`."""

import sys
from pathlib import Path
from typing import Annotated, Literal

import typer

from quorum.cli import options
from quorum.errors import InputError
from quorum.tools.files.text import read_file, read_stream

_MOST_BYTES = 100_000
_PICTURES = (".png", ".jpg", ".jpeg", ".webp", ".tif", ".tiff", ".heic", ".pdf")


def solve(
    problem: Annotated[
        list[str] | None, typer.Argument(help="The problem. Leave it out, or give -, to read standard input.")
    ] = None,
    file: Annotated[Path | None, typer.Option(help="Read the problem from a text file.")] = None,
    batch: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Solve the `problem` column of a CSV, XLSX or JSON Lines file."),
    ] = None,
    out: Annotated[
        Path | None, typer.Option(metavar="FILE", help="For a batch's results, if not NAME-solved beside it.")
    ] = None,
    concurrency: Annotated[int | None, typer.Option(help="Problems of a batch at once.")] = None,
    fresh: Annotated[bool, typer.Option("--fresh", help="Solve a batch's finished rows again.")] = False,
    encoding: options.Encoding = None,
    image: Annotated[Path | None, typer.Option(help="A photo, scan or PDF of the problem.")] = None,
    page: Annotated[int | None, typer.Option(help="Which page of a PDF or TIFF, from 1.")] = None,
    tier: Annotated[
        Literal["exact", "easy", "medium", "hard"] | None,
        typer.Option(help="Start at this tier and skip the router."),
    ] = None,
    approve: Annotated[bool, typer.Option("--approve", help="Pause for your approval of a plan.")] = False,
    model: options.Model = None,
    timeout: Annotated[float | None, typer.Option(metavar="SECONDS", help="The time limit.")] = None,
    budget: Annotated[float | None, typer.Option(metavar="USD", help="The spending cap.")] = None,
    plot: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Save a plot as a .png, .svg or .pdf file.")
    ] = None,
    vary: Annotated[
        str | None, typer.Option(metavar="GIVEN", help="Plot the answer against this given, such as m.")
    ] = None,
    overwrite: options.Overwrite = False,
    quiet: options.Quiet = False,
    url: options.Url = None,
    as_json: options.Json = False,
) -> int:
    """Solve a physics or mathematics problem, and check the answer."""
    settings = {"tier": tier, "model": model, "timeout": timeout, "budget_usd": budget, "url": url}
    if batch:
        options.refuse_strays(problem or [])
        if problem or file or image or page or approve or plot or vary:
            raise InputError("--batch takes no other problem, picture, --approve or --plot.")
        from quorum.cli.solve_batch import solve_batch

        flags = {"fresh": fresh, "overwrite": overwrite, "quiet": quiet, "as_json": as_json}
        return solve_batch(batch, out, settings, encoding=encoding, concurrency=concurrency, **flags)
    if out or fresh or concurrency is not None:
        raise InputError("--out, --fresh and --concurrency go with --batch FILE.")

    from quorum.cli.running import carry_out

    if vary and not plot:
        raise InputError("--vary chooses what a plot shows. Give --plot FILE too.")
    save_plot = None
    if plot:
        from quorum.cli.plot_file import plot_saver

        save_plot = plot_saver(plot, vary, overwrite=overwrite)
    if not image and problem and len(problem) == 1 and problem[0].lower().endswith(_PICTURES):
        image, problem = Path(problem[0]), None
    text = _problem(problem or [], file, encoding) if problem or file or not image else ""
    return carry_out(
        lambda quorum, show: quorum.solve(
            text, image=image, page=page, approve=approve or None, on_progress=show
        ),
        settings,
        quiet=quiet,
        as_json=as_json,
        afterwards=save_plot,
    )


def _problem(words: list[str], file: Path | None, encoding: str | None) -> str:
    options.refuse_strays(words)
    if file and words:
        raise InputError("Give the problem as an argument or with --file, not both.")
    if file and str(file) != "-":
        return read_file(file, _MOST_BYTES, encoding)
    if words and words != ["-"]:
        text = " ".join(words)
        if len(words) == 1 and text.endswith((".txt", ".md", ".tex")) and " " not in text:
            return read_file(Path(text), _MOST_BYTES, encoding)
        return text
    if sys.stdin is None or (sys.stdin.isatty() and not words and not file):
        raise InputError('Give a problem, as in: quorum solve "Convert 72 km/h to m/s"')
    return read_stream(sys.stdin.buffer, "Standard input", _MOST_BYTES, encoding)
