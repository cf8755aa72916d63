"""Every file of a batch, made one at a time so that a large class fits in memory."""

import asyncio
import io
import re
import zipfile
from collections.abc import AsyncIterator, Callable, Mapping
from dataclasses import dataclass
from typing import Self

from quorum.errors import RunConflict
from quorum.exports.classwork.report import as_html, marked_paper
from quorum.exports.classwork.sheets import as_csv, as_xlsx, key_as_csv
from quorum.runs.runner import Runner
from quorum.schemas.grade import Page
from quorum.schemas.gradebook import Gradebook
from quorum.tools.models.ledger import Ledger
from quorum.tools.pages.images import require_vision

_WRITERS: dict[str, Callable[[Gradebook], str | bytes]] = {
    "csv": as_csv,
    "xlsx": as_xlsx,
    "html": as_html,
    "key": key_as_csv,
}


@dataclass(frozen=True)
class Classwork:
    book: Gradebook
    pages: Mapping[str, Page]
    ledger: Ledger

    @classmethod
    async def of(cls, runner: Runner, book: Gradebook) -> Self:
        if not book.pages:
            raise RunConflict(f"Run {book.run_id} has not been marked yet.")
        snapshot = await runner.adapter("grade").snapshot(book.run_id)
        return cls(book, snapshot.values["pages"], Ledger(book.run_id, runner.storage.store))

    async def export(self, format: str) -> str | bytes:
        if format in _WRITERS:
            return await asyncio.to_thread(_WRITERS[format], self.book)
        with zipfile.ZipFile(saved := io.BytesIO(), "w") as archive:
            async for name, data in self.marked_pages():
                archive.writestr(name, data)
        return saved.getvalue()

    async def marked_pages(self) -> AsyncIterator[tuple[str, bytes]]:
        for paper in self.book.papers:
            name = re.sub(r"[^\w-]+", " ", paper.student).strip()[:50].strip()
            if not all(self.pages[str(number)].picture for number in paper.pages):
                text = await asyncio.to_thread(marked_paper, self.book, paper)
                yield f"{paper.pages[0]:03} {name}".strip() + ".html", text.encode()
            for number in paper.pages:
                if url := await self._picture(number):
                    from quorum.exports.classwork.pictures import marked_page

                    picture = await asyncio.to_thread(marked_page, url, paper, number)
                    yield f"{number:03} {name}".strip() + ".jpg", picture

    async def crop(self, mark_id: str, *, answer_only: bool = False) -> bytes | None:
        mark = next((each for each in self.book.marks if each.id == mark_id), None)
        if not mark or not (url := await self._picture(mark.page)):
            return None
        from quorum.exports.classwork.pictures import crop

        if answer_only and mark.answer_box:
            mark = mark.model_copy(update={"box": mark.answer_box})
        return await asyncio.to_thread(crop, url, mark)

    async def page(self, number: int) -> bytes | None:
        """The whole page, with nothing drawn on it."""
        if str(number) not in self.pages or not (url := await self._picture(number)):
            return None
        from quorum.exports.classwork.pictures import whole

        return await asyncio.to_thread(whole, url)

    async def _picture(self, number: int) -> str:
        if reference := self.pages[str(number)].picture:
            require_vision()
        return await self.ledger.text(reference)
