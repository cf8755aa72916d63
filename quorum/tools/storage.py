"""Where runs are kept on one machine: LangGraph's checkpointer and store, on SQLite."""

import asyncio
import importlib
import pkgutil
import sqlite3
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager, closing
from dataclasses import dataclass
from pathlib import Path

import aiosqlite
from filelock import FileLock
from langgraph.checkpoint.serde.jsonplus import JsonPlusSerializer
from langgraph.checkpoint.sqlite import SqliteSaver
from langgraph.checkpoint.sqlite.aio import AsyncSqliteSaver
from langgraph.store.sqlite import AsyncSqliteStore, SqliteStore
from pydantic import BaseModel

from quorum import schemas
from quorum.errors import ConfigurationError

FORMAT = 1
"""Kept in SQLite's `user_version`."""

_BUSY_SECONDS = 60


@dataclass(frozen=True)
class Storage:
    checkpointer: AsyncSqliteSaver
    store: AsyncSqliteStore


def serializer() -> JsonPlusSerializer:
    """Loads the classes in `quorum.schemas`, and no other that a checkpoint may name."""
    modules = [
        importlib.import_module(f"{schemas.__name__}.{found.name}")
        for found in pkgutil.iter_modules(schemas.__path__)
    ]
    classes = [
        member
        for module in modules
        for member in vars(module).values()
        if isinstance(member, type) and issubclass(member, BaseModel) and member.__module__ == module.__name__
    ]
    return JsonPlusSerializer(allowed_msgpack_modules=classes)


@asynccontextmanager
async def open_storage(home: Path) -> AsyncIterator[Storage]:
    path = home / "runs.sqlite"
    await asyncio.to_thread(_set_up, path)
    async with AsyncExitStack() as stack:
        checkpoints, texts = [
            await stack.enter_async_context(
                aiosqlite.connect(path, timeout=_BUSY_SECONDS, isolation_level=level)
            )
            for level in ("IMMEDIATE", None)
        ]
        store = AsyncSqliteStore(texts)
        if store._task:  # the store starts a batching task, and has no method that ends it
            stack.push_async_callback(asyncio.wait, [store._task])
            stack.callback(store._task.cancel)
        yield Storage(AsyncSqliteSaver(checkpoints, serde=serializer()), store)


def _set_up(path: Path) -> None:
    """Create the file and its tables. Two processes doing that at once would fail each other."""
    try:
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with FileLock(path.with_suffix(".lock"), mode=0o600):
            if not path.exists():
                path.touch(mode=0o600)
            with closing(sqlite3.connect(path, timeout=_BUSY_SECONDS, isolation_level=None)) as connection:
                (found,) = connection.execute("PRAGMA user_version").fetchone()
                if found > FORMAT:
                    raise ConfigurationError(
                        f"{path} has format {found}, from a newer Quorum; this one reads format {FORMAT}. "
                        "Upgrade Quorum, or set QUORUM_HOME to another folder."
                    )
                SqliteSaver(connection).setup()
                SqliteStore(connection).setup()
                if found < FORMAT:
                    connection.execute(f"PRAGMA user_version = {FORMAT}")
    except (OSError, sqlite3.Error) as error:
        reason = getattr(error, "strerror", None) or error
        raise ConfigurationError(
            f"Cannot keep runs in {path}: {reason}. Set QUORUM_HOME to a folder that you can write to."
        ) from error
