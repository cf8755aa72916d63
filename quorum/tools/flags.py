"""Keep flags in LangGraph's store, apart from their conversations, which can be forgotten."""

import asyncio
from contextvars import ContextVar

from langgraph.store.base import BaseStore

from quorum.schemas.flags import Flag, Flags

# Two namespaces, so that a day of unscreened messages cannot bury a flagged one.
_FLAGGED, _UNSCREENED = ("quorum", "flagged"), ("quorum", "unscreened")
_REPORTED = ("quorum", "reported")
_MOST_FLAGGED, _MOST_UNSCREENED = 1_000_000, 200

sender: ContextVar[dict[str, str] | None] = ContextVar("sender", default=None)
"""For this task and its children: the fields that trace a flag to a pupil who has no token."""


async def keep_flag(store: BaseStore, flag: Flag) -> None:
    """It is written even if the turn is cancelled at this moment."""
    flag = flag.model_copy(update=sender.get())
    namespace = _FLAGGED if flag.flagged else _UNSCREENED
    await asyncio.shield(store.aput(namespace, flag.id, flag.model_dump(mode="json"), index=False))


async def keep_flag_once(store: BaseStore, flag: Flag) -> None:
    """Unless one with its id was ever kept. Only the id outlasts its dismissal."""
    if not await store.aget(_REPORTED, flag.id):
        await keep_flag(store, flag)
        await store.aput(_REPORTED, flag.id, {"reported": True}, index=False)


async def list_flags(store: BaseStore) -> Flags:
    async def newest(namespace: tuple[str, ...], limit: int) -> list[Flag]:
        flags = (Flag(**item.value) for item in await store.asearch(namespace, limit=limit))
        return sorted(flags, key=lambda flag: flag.created, reverse=True)

    unscreened = await newest(_UNSCREENED, _MOST_UNSCREENED + 1)
    return Flags(
        flagged=await newest(_FLAGGED, _MOST_FLAGGED),
        unscreened=unscreened[:_MOST_UNSCREENED],
        more_unscreened=len(unscreened) > _MOST_UNSCREENED,
    )


async def delete_flag(store: BaseStore, flag_id: str) -> bool:
    """Whether there was one with that id."""
    holders = [each for each in (_FLAGGED, _UNSCREENED) if await store.aget(each, flag_id)]
    for namespace in holders:
        await store.adelete(namespace, flag_id)
    return bool(holders)
