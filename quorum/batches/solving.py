"""Solve each row of a table, with one budget, and go on from where an earlier try stopped."""

import asyncio
import logging
from collections import Counter
from collections.abc import AsyncIterator
from contextlib import ExitStack, asynccontextmanager, suppress
from importlib import metadata
from pathlib import Path
from typing import Any

from quorum.backends import Runs
from quorum.backends.local import Local
from quorum.batches.journal import InUse, Journal, open_journal
from quorum.batches.purse import Purse
from quorum.batches.solver import HOSTED_AT_ONCE, Solver, in_parallel, is_unfinished
from quorum.batches.tables import Row, Table
from quorum.core.bounds.errors import CoreError
from quorum.core.exact import answer_exactly
from quorum.errors import ConfigurationError, InputError, QuorumError, StorageError
from quorum.schemas.batch import RowSolution
from quorum.schemas.options import RunOptions
from quorum.schemas.progress import OnProgress, Progress
from quorum.schemas.solution import Solution
from quorum.settings import Settings
from quorum.tools.models.prompt import digest
from quorum.tools.session import SOLVING_ROLES

_SERVED_AT_ONCE, _MOST_AT_ONCE = 32, 1000
_LIMITS = {"timeout", "budget_usd", "max_calls"}
"""They only stop a run, so one that finished under other limits still stands."""


async def solve_table(
    runs: Runs,
    settings: Settings,
    table: Table,
    options: RunOptions,
    *,
    name: str,
    concurrency: int | None,
    fresh: bool,
    on_progress: OnProgress,
) -> list[RowSolution]:
    if concurrency is not None and not (isinstance(concurrency, int) and 1 <= concurrency <= _MOST_AT_ONCE):
        raise InputError(f"The concurrency must be from 1 to {_MOST_AT_ONCE}.")
    rows, show = _keyed(table.rows), on_progress or (lambda _: None)
    setup, usual_at_once, is_keyless = await _setup(runs, settings, options)
    at_once = concurrency or usual_at_once
    purse = None if options.budget_usd is None else Purse(options.budget_usd, at_once)
    solved: dict[str, Solution | None] = {}
    done, no_model = 0, ""

    def count_done(more: int) -> None:
        nonlocal done
        done += more
        fraction = done / len(rows) if rows else 1
        show(Progress(run_id="", stage="batch", message="Problems", fraction=fraction))

    def show_download(event: Progress) -> None:
        if event.fraction is not None:
            show(event)

    async def recall(key: str) -> None:
        solved[key] = _failed(rows[key], rows[key].fault) if rows[key].fault else await solver.earlier(key)

    async def solve(key: str) -> None:
        nonlocal no_model
        try:
            if bool(no_model) and await asyncio.to_thread(_needs_a_model, rows[key].problem):
                raise InputError(no_model)  # a download that failed is not tried again for each row
            solved[key] = await solver.solve(key, rows[key].problem, solved[key])
        except InputError as error:
            solved[key] = _failed(rows[key], str(error))
        except ConfigurationError as error:
            if not is_keyless or isinstance(error, StorageError):  # a bad key is put right at once
                raise
            no_model = f"This row needs a model. {error}"
            solved[key] = _failed(rows[key], no_model)
        except (QuorumError, OSError):  # a full disk would fail every row
            raise
        except Exception as error:
            logging.getLogger(__name__).exception("Row %d could not be solved.", rows[key].number)
            solved[key] = _failed(rows[key], f"Quorum failed on it ({type(error).__name__}).")
        count_done(1)

    folder = settings.home / "batches" / digest(name or table.path or list(rows), setup)
    async with _journal(folder, setup, show, fresh=fresh) as journal:
        solver = Solver(runs, journal, options, purse, show_download)
        await in_parallel(recall, rows, at_once)  # first, so that the budget counts all that was spent
        left = [key for key in rows if is_unfinished(solved[key])]
        count_done(len(rows) - len(left))
        await in_parallel(solve, left, at_once)
    return [RowSolution(**dict(solved[key] or ()), row=row.cells) for key, row in rows.items()]


def _keyed(rows: list[Row]) -> dict[str, Row]:
    """By the problem and not by its place, since rows get moved. Each repeat of one is a run of its own."""
    seen, keyed = Counter[str](), {}
    for row in rows:
        seen[row.problem] += 1
        keyed[digest(row.problem, seen[row.problem])] = row
    return keyed


def _needs_a_model(problem: str) -> bool:
    with suppress(CoreError):
        return not answer_exactly(problem)
    return False


def _failed(row: Row, why: str) -> Solution:
    return Solution(run_id="", problem=row.problem, status="failed", error=why)


async def _setup(runs: Runs, settings: Settings, options: RunOptions) -> tuple[dict[str, Any], int, bool]:
    """All else that an answer depends on, how many to solve at once, and whether no model is a hosted one."""
    setup: dict[str, Any] = {"version": metadata.version("quorum-solver")}
    setup["options"] = options.model_dump(exclude=_LIMITS)
    if not isinstance(runs, Local):
        return setup | {"service": digest(settings.url.rstrip("/"))}, _SERVED_AT_ONCE, False
    gateway, models = (await runs.open()).resources.gateway, []
    with suppress(ConfigurationError):  # the exact tier needs no model, and any other will report this
        models = [gateway.models[role] for role in SOLVING_ROLES]
    setup["models"] = [[model.name, model.profile.name] for model in models]
    are_local = [model.is_local for model in models]
    return setup, 1 if any(are_local) else HOSTED_AT_ONCE, all(are_local)


@asynccontextmanager
async def _journal(folder: Path, setup: dict[str, Any], show: Any, *, fresh: bool) -> AsyncIterator[Journal]:
    """A second caller with the same batch waits for the first, and then finds its rows done."""
    with suppress(OSError):  # opening the journal says what is wrong
        folder.parent.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    with ExitStack() as held:
        while True:
            with suppress(InUse):
                journal = held.enter_context(open_journal(folder, setup, fresh=fresh))
                break
            waiting = "Waiting for another command that has this batch"
            show(Progress(run_id="", stage="batch", message=waiting, fraction=0))
            await asyncio.sleep(0.25)
        yield journal
