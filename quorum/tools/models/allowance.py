"""What one user of the service may spend in a day, over all their runs, checks and conversations."""

import secrets
from contextvars import ContextVar
from dataclasses import dataclass, field
from datetime import UTC, datetime

from langgraph.store.base import BaseStore

from quorum.tools.models.prompt import digest


@dataclass
class Accounts:
    """Each process keeps its own total for a user's day in the store, so that none overwrites another's."""

    store: BaseStore
    daily_usd: float
    _own: dict[tuple[str, ...], float] = field(default_factory=dict)
    _name: str = field(default_factory=lambda: secrets.token_hex(8))

    async def is_spent(self, user: str) -> bool:
        totals = await self.store.asearch(_today(user), limit=10_000)
        return bool(sum(each.value["usd"] for each in totals) >= self.daily_usd)

    async def charge(self, user: str, usd: float) -> None:
        day = _today(user)
        self._own[day] = self._own.get(day, 0.0) + usd
        await self.store.aput(day, self._name, {"usd": self._own[day]}, index=False)

    @property
    def refusal(self) -> str:
        return (
            f"Your spending limit of ${self.daily_usd:g} a day was reached. It starts again at midnight UTC."
        )


payer: ContextVar[tuple[Accounts, str] | None] = ContextVar("payer", default=None)
"""Whom the calls of this task and of its children are charged to."""


def _today(user: str) -> tuple[str, ...]:
    return ("quorum", "spending", digest(user), f"{datetime.now(UTC):%Y-%m-%d}")
