"""Where runs are kept: SQLite on one machine, or Postgres."""

from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any

from langgraph.checkpoint.base import BaseCheckpointSaver

from quorum.errors import ConfigurationError
from quorum.tools.storage.protocol import Storage
from quorum.tools.storage.serialising import serializer, with_our_classes
from quorum.tools.storage.sqlite import open_sqlite
from quorum.tools.storage.threads import is_on_postgres

__all__ = ["Storage", "enter_storage", "open_storage", "serializer"]

_BLOCKING_SAVERS = ("PostgresSaver", "SqliteSaver")


@asynccontextmanager
async def open_storage(home: Path, postgres_url: str | None = None) -> AsyncIterator[Storage]:
    async with AsyncExitStack() as stack:
        yield await enter_storage(stack, home, postgres_url)


async def enter_storage(
    stack: AsyncExitStack,
    home: Path,
    postgres_url: str | None = None,
    checkpointer: BaseCheckpointSaver[Any] | None = None,
) -> Storage:
    """A caller's checkpointer takes the checkpoints. The rest goes beside them if it is on Postgres."""
    if (name := type(checkpointer).__name__) in _BLOCKING_SAVERS:
        raise ConfigurationError(f"Quorum is asynchronous, so pass an Async{name}, not a {name}.")
    on_postgres = is_on_postgres(checkpointer)
    if postgres_url or on_postgres:
        try:
            from quorum.tools.storage.postgres import address_of, open_postgres
        except ImportError:
            raise ConfigurationError(
                'Postgres needs an extra. Install it with: pip install "quorum-solver[cluster]"'
            ) from None
        storage = await open_postgres(address_of(checkpointer) if on_postgres else postgres_url, stack)
    else:
        storage = await open_sqlite(home, stack)
    return replace(storage, checkpointer=with_our_classes(checkpointer)) if checkpointer else storage
