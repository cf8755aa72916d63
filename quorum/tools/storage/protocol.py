"""What every kind of storage offers."""

from dataclasses import dataclass
from typing import Any, Protocol

from langgraph.checkpoint.base import BaseCheckpointSaver
from langgraph.store.base import BaseStore

from quorum.errors import ConfigurationError

FORMAT = 1


class Locks(Protocol):
    """One holder for each name, among all processes. A process that dies lets go of its locks."""

    async def acquire(self, name: str) -> bool: ...

    async def release(self, name: str) -> None: ...


@dataclass(frozen=True)
class Storage:
    checkpointer: BaseCheckpointSaver[Any]
    store: BaseStore
    locks: Locks

    async def compact(self) -> None:
        """After a deletion, leave no copy of what was deleted, where that is in our power."""


def refuse_newer(found: int, place: str, advice: str) -> None:
    if found > FORMAT:
        raise ConfigurationError(
            f"{place} has format {found}, from a newer Quorum; this one reads format {FORMAT}. "
            f"Upgrade Quorum, or {advice}."
        )
