"""What `opening.in_child` runs. Each function loads its own libraries, as some come with an extra."""

_WORKSHEET_SIDE = 2400


def count_pages(data: bytes) -> int:
    from quorum.tools.pages.images.loading import pages_in

    return pages_in(data)


def problem_page(data: bytes, page: int | None) -> tuple[str, str]:
    """The page's picture as a data URL, and a PDF's own text."""
    from quorum.tools.pages.images.loading import LONGEST_SIDE, load_page
    from quorum.tools.pages.images.pixels import to_url

    found = load_page(data, page)
    return to_url(found.pixels, longest=LONGEST_SIDE), found.text


def worksheet_page(data: bytes, page: int) -> str:
    """The page's picture as a data URL."""
    from quorum.tools.pages.images.loading import load_page
    from quorum.tools.pages.images.pixels import to_url

    return to_url(load_page(data, page, with_text=False).pixels, longest=_WORKSHEET_SIDE, photo=True)


def workbook(data: bytes, name: str, most_cells: int) -> list[tuple[str, bool, list[list[str]], list[int]]]:
    from quorum.tools.files.workbooks import sheets_in

    return sheets_in(data, name, most_cells)
