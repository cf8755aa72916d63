"""The record of one run's model calls, written through to LangGraph's store."""

import uuid

from langgraph.store.base import BaseStore

from quorum.schemas.usage import Call
from quorum.tools.models.prompt import digest

_MOST_CALLS = 100_000


class Ledger:
    """Parallel branches share it, so each sees what the others have spent.

    It also keeps programs and raw replies under their hash, because state is repeated in every checkpoint.
    """

    def __init__(self, run_id: str, store: BaseStore | None) -> None:
        self._calls_at = ("quorum", run_id, "calls")
        self._texts_at = ("quorum", run_id, "texts")
        self._store = store
        self._texts: dict[str, str] = {}
        self.calls: list[Call] = []

    async def load(self) -> None:
        if self._store:
            items = await self._store.asearch(self._calls_at, limit=_MOST_CALLS)
            self.calls = sorted((Call(**item.value) for item in items), key=lambda call: call.started)

    @property
    def spent(self) -> float:
        return sum(call.cost_usd or 0.0 for call in self.calls)

    async def record(self, call: Call) -> None:
        self.calls.append(call)
        if self._store:
            await self._store.aput(self._calls_at, uuid.uuid4().hex, call.model_dump(), index=False)

    def answered(self, request: str) -> Call | None:
        """The call that already got a reply to this request, so that it is not paid for twice."""
        return next((call for call in self.calls if call.request == request and call.reply), None)

    async def keep(self, text: str) -> str:
        reference = digest(text)
        if reference not in self._texts:
            self._texts[reference] = text
            if self._store:
                await self._store.aput(self._texts_at, reference, {"text": text}, index=False)
        return reference

    async def text(self, reference: str | None) -> str:
        """The text kept under a hash, or an empty one if it is gone."""
        if reference in self._texts:
            return self._texts[reference]
        item = await self._store.aget(self._texts_at, reference) if self._store and reference else None
        return str(item.value["text"]) if item else ""
