"""Start a batch: take in its pages and its key."""

import asyncio
import re
from typing import Any

from langgraph.runtime import Runtime
from langgraph.types import Overwrite

from quorum.errors import InputError
from quorum.schemas.grade import GradeState, KeyEntry
from quorum.schemas.solve import Run
from quorum.schemas.tables import Cells
from quorum.tools.files.tables import key_with_cells
from quorum.tools.files.text import from_data_url
from quorum.tools.pages.kept_sheets import admit_blank
from quorum.tools.pages.worksheets import admit_pages
from quorum.tools.resources import Supplied, new_run_id, resolve, run_options


async def intake(state: GradeState, *, runtime: Runtime[Any]) -> dict[str, Any]:
    if state.decision is not None and not state.files:
        if not state.run.id:
            raise InputError("There is no batch on this thread to change.")
        return {}
    context = runtime.context
    resources = await resolve(context)
    run = Run(id=new_run_id(context), options=run_options(context, resources.settings))
    entries, cells = await given_key(_as_accepted(state.key) if isinstance(context, Supplied) else state.key)
    ledger = await resources.ledger(run.id, runtime.store)
    pages, sheet = await admit_pages(state.files, ledger), await admit_blank(state.blank, ledger)
    kept = state.model_dump(include={"roster", "aliases", "pages_per_paper", "use_model"})
    # Every field is written, because a second batch on one Studio thread would inherit the first's state.
    fresh = GradeState(**kept, run=run, pages_may_leave=state.send_pages, entries=entries, key_table=cells)
    return dict(fresh) | {
        "sheet": sheet,
        "pages": Overwrite({str(page.number): page for page in pages}),
        "solved": Overwrite({}),
    }


def _as_accepted(key: str) -> str:
    """A client stores a key as JSON once it has accepted it. Earlier releases accepted 1,500, as 1.5."""
    return re.sub(r'("tolerance": "[^",]*),(?=\d{3})', r"\1.", key)


async def given_key(key: str) -> tuple[list[KeyEntry], Cells]:
    if not key.strip():
        return [], Cells()
    data = from_data_url(key) if key.lstrip().startswith("data:") else key.encode(errors="replace")
    return await asyncio.to_thread(key_with_cells, data, "")
