"""`quorum grade`."""

from pathlib import Path
from typing import Annotated

import typer

from quorum.cli import options


def grade(
    files: Annotated[
        list[Path], typer.Argument(help="Photos, PDFs, folders of them, or a table of typed answers.")
    ],
    blank: Annotated[
        list[Path] | None,
        typer.Option(help="The unfilled sheet: a PDF, or this option for each page's picture."),
    ] = None,
    sheet: Annotated[str, typer.Option(metavar="ID", help="Use the sheet of this earlier class.")] = "",
    key: Annotated[Path | None, typer.Option(help="The answer key: CSV, XLSX, JSON or plain lines.")] = None,
    roster: Annotated[Path | None, typer.Option(help="The pupils' names.")] = None,
    name: Annotated[str, typer.Option(help="The class's name, for the list of runs and the report.")] = "",
    pages_per_paper: Annotated[
        int | None, typer.Option(min=1, help="Group pages by count, not by name.")
    ] = None,
    encoding: options.Encoding = None,
    out: options.OutFolder = None,
    overwrite: options.Overwrite = False,
    model: options.Model = None,
    solve: Annotated[bool, typer.Option(help="Have a model answer what the key and the core cannot.")] = True,
    send_pages: Annotated[
        bool,
        typer.Option(
            "--send-pages",
            help="Send crops of the answers to Mathpix or a vision model, which read handwriting better. "
            "A whole page is never sent.",
        ),
    ] = False,
    timeout: Annotated[
        float | None, typer.Option(metavar="SECONDS", help="For a page on hosted models.")
    ] = None,
    budget: Annotated[float | None, typer.Option(metavar="USD", help="The spending cap.")] = None,
    quiet: options.Quiet = False,
    url: options.Url = None,
    as_json: options.Json = False,
) -> int:
    """Mark a class's worksheets, and say which answers need a look."""
    from quorum.cli.running import carry_out
    from quorum.tools.files.text import as_utf8

    return carry_out(
        lambda quorum, show: quorum.grade(
            [as_utf8(each, encoding) for each in files],
            blank=blank,
            sheet=sheet,
            key=as_utf8(key, encoding) if key else None,
            roster=as_utf8(roster, encoding) if roster else None,
            name=name,
            pages_per_paper=pages_per_paper,
            use_model=solve,
            send_pages=send_pages,
            timeout=timeout,
            budget_usd=budget,
            on_progress=show,
        ),
        {"model": model, "url": url},
        quiet=quiet,
        as_json=as_json,
        out=out,
        overwrite=overwrite,
    )
