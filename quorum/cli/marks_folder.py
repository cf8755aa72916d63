"""The folder that `--out` fills with a batch's gradebook, report and marked pages."""

from pathlib import Path
from typing import TYPE_CHECKING

from quorum.cli.saving import Saver, make_folder
from quorum.errors import InputError

if TYPE_CHECKING:
    from quorum.client import Quorum
    from quorum.schemas.runs import Format

_NAMES: dict["Format", str] = {"csv": "gradebook.csv", "xlsx": "gradebook.xlsx", "html": "report.html"}
_KEY = "key-used.csv"
_MARKED_PAGES = ("pages/[0-9][0-9][0-9]*.jpg", "pages/[0-9][0-9][0-9]*.html")
"""Their names follow the pupils', which are not known before the marking."""


class MarksFolder:
    def __init__(self, path: Path, *, overwrite: bool) -> None:
        """Raises `InputError` if the folder cannot be made, or a person's file would be replaced."""
        self._path, self._saver = path.expanduser(), Saver(overwrite=overwrite)
        self._files = {format: self._path / name for format, name in _NAMES.items()}
        make_folder(self._path)
        self._saver.check([*self._files.values(), self._path / _KEY, *sorted(self._pages())])

    def _pages(self) -> set[Path]:
        return {page for pattern in _MARKED_PAGES for page in self._path.glob(pattern)}

    async def write(self, quorum: "Quorum", run_id: str) -> None:
        stale = self._pages()
        try:
            for format, file in self._files.items():
                self._saver.write(file, await quorum.runs.export(run_id, format))
            if (key := await quorum.runs.export(run_id, "key")).count("\n") > 1:
                self._saver.write(self._path / _KEY, key)
            async for name, picture in quorum.runs.marked_pages(run_id):
                make_folder(self._path / "pages")
                stale.discard(self._saver.write(self._path / "pages" / name, picture))
            for page in sorted(stale):  # of an earlier batch, or under a name that has been corrected
                self._saver.remove(page)
        except InputError as error:
            advice = f"The marks are stored. Save them with: quorum resume {run_id} --out FOLDER"
            raise InputError(f"{error} {advice}") from None
