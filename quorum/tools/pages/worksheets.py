"""Take in a class's files a page at a time, and keep each page beside the run."""

import asyncio
import json
import os
import re
from collections.abc import AsyncIterator, Callable, Iterable, Iterator, Sequence
from functools import partial
from pathlib import Path
from urllib.parse import unquote

from quorum.core.marking.layout import number_order
from quorum.errors import ConfigurationError, InputError
from quorum.schemas.grade import Page, PageReading
from quorum.tools.files import parsers
from quorum.tools.files.opening import TooCostly, in_child
from quorum.tools.files.tables import read_answers
from quorum.tools.files.text import TEXT_TABLES, Source, bytes_of
from quorum.tools.models.ledger import Ledger
from quorum.tools.pages.images import require_vision
from quorum.tools.pages.uploads import REFERENCE, is_kept

Named = tuple[str, Source]

MOST_PAGES = 1000
_MOST_COSTLY_FILES = 3
"""Each keeps every other upload waiting until it reaches its limit."""
_PICTURES = (
    ".png",
    ".jpg",
    ".jpeg",
    ".jfif",
    ".webp",
    ".tif",
    ".tiff",
    ".heic",
    ".heif",
    ".bmp",
    ".gif",
    ".pdf",
)
_TABLES = (*TEXT_TABLES, ".xlsx")
_HEADED_TEXT = re.compile(rb"(?i)[^\x00-\x08]{0,400}?(?:name|student|pupil|answer)")
_HIDDEN = re.compile(r"(?:^|/)(?:\.|__MACOSX)")


def named_sources(files: Source | Iterable[Source | Named]) -> list[Named]:
    """A folder stands for the pictures in it, in the order of their names. Raises `InputError`."""
    found: list[Named] = []
    for each in [files] if isinstance(files, str | bytes | os.PathLike) else files:
        if isinstance(each, tuple):
            found.append(each)
        elif isinstance(each, bytes) or (isinstance(each, str) and each.lstrip().startswith("data:")):
            name = re.search(r";name=([^;,]*)", each[:2000]) if isinstance(each, str) else None
            found.append((unquote(name[1]) if name else f"file {len(found) + 1}", each))
        elif isinstance(each, str | os.PathLike):
            found += _on_disk(Path(each).expanduser())
        else:
            raise InputError(f"A file is a path, bytes or a data URL, not {type(each).__name__}.")
    if not found:
        raise InputError("Give the photos, scans or table of answers to mark.")
    if len(found) > MOST_PAGES:
        raise InputError(f"There are {len(found):,} files; the limit is {MOST_PAGES:,} pages.")
    return found


def _on_disk(path: Path) -> list[Named]:
    if not os.path.exists(path):  # noqa: PTH110  (Path.exists raises on a name that is too long)
        raise InputError(f"Cannot read {str(path)[:200]}: there is no such file or folder.")
    if not path.is_dir():
        return [(path.name, path.absolute())]
    names = [
        each.relative_to(path).as_posix()
        for each in path.rglob("*")
        if each.suffix.lower() in _PICTURES and each.is_file()
    ]
    names = [name for name in names if not _HIDDEN.search(name)]
    if not names:
        raise InputError(f"There is no photo or PDF in {path}. Name a table of answers itself.")
    names.sort(key=lambda name: number_order(name.lower()))
    return [(name, (path / name).absolute()) for name in names]


async def keep_pages(sources: Sequence[Named], ledger: Ledger, report: Callable[[int, int], None]) -> str:
    """The reference that state holds in place of the files. A bad file costs only its own pages."""
    pages: list[Page] = []
    costly: list[str] = []
    for done, (name, source) in enumerate(sources):
        contents = _contents(" ".join(name.encode(errors="replace").decode().split())[:200], source)
        while found := await asyncio.to_thread(next, contents, None):
            if len(pages) >= MOST_PAGES:
                raise InputError(f"There are more than {MOST_PAGES:,} pages or pupils. Mark fewer at a time.")
            report(done, len(sources))
            label, content = found
            page = partial(Page, number=len(pages) + 1, source=label)
            if isinstance(content, TooCostly):
                costly.append(label)
                if len(costly) >= _MOST_COSTLY_FILES:
                    raise InputError(f"Too many files could not be opened ({', '.join(costly)}). {content}")
            if isinstance(content, InputError):
                pages.append(page(error=str(content)))
            elif isinstance(content, PageReading):
                pages.append(page(reading=await ledger.keep(content.model_dump_json()), reader="typed"))
            else:
                kept = await ledger.keep(content)
                pages.append(page(upload=kept, picture=kept, has_picture=True))
    if all(page.error for page in pages):
        raise InputError(f"{pages[0].source}: {pages[0].error}")
    return REFERENCE + await ledger.keep(json.dumps([page.model_dump() for page in pages]))


async def admit_pages(files: list[str], ledger: Ledger) -> list[Page]:
    """For a graph's input, which may come from anyone: data URLs, or a reference into this very run."""
    if len(files) != 1 or not await is_kept(files[0], ledger):
        if not all(each.lstrip().startswith("data:") for each in files):
            raise InputError("The graph takes files as data URLs. It reads no path and fetches no address.")
        files = [await keep_pages(named_sources(files), ledger, lambda *_: None)]
    return [Page(**each) for each in json.loads(await ledger.text(files[0].removeprefix(REFERENCE)))]


async def pictures_in(sources: Sequence[Named]) -> AsyncIterator[str]:
    """Each page as a data URL. Raises `InputError` for anything else."""
    for name, source in sources:
        contents = _contents(name.encode(errors="replace").decode()[:200], source)
        while found := await asyncio.to_thread(next, contents, None):
            label, content = found
            if not isinstance(content, str):
                why = content if isinstance(content, InputError) else "It must be a PDF or a picture."
                raise InputError(f"The blank sheet {label} cannot be used. {why}")
            yield content


def _contents(name: str, source: Source) -> Iterator[tuple[str, str | PageReading | InputError]]:
    """Each page's label, with its picture, its typed answers, or why it could not be opened."""
    try:
        data = bytes_of(source)
        if _is_table(name.lower(), data):
            for label, cells in read_answers(data, name):
                yield label, PageReading(typed=cells)
            return
        require_vision()
        count = in_child(parsers.count_pages, data)
    except InputError as error:
        yield name, error
        return
    except ConfigurationError as error:
        if "HEIC" not in str(error):
            raise
        yield name, InputError(str(error))
        return
    for number in range(1, count + 1):
        label = f"{name} page {number}" if count > 1 else name
        try:
            yield label, in_child(parsers.worksheet_page, data, number)
        except TooCostly as error:  # the rest would probably cost as much each
            yield label, TooCostly(f"{error} Its later pages were not opened.") if number < count else error
            return
        except InputError as error:
            yield label, error


def _is_table(name: str, data: bytes) -> bool:
    if name.endswith(_TABLES) or data.startswith(b"PK\x03\x04"):  # an XLSX file is a zip
        return True
    return not name.endswith(_PICTURES) and b"%PDF" not in data[:1024] and bool(_HEADED_TEXT.match(data))
