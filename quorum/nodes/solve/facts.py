"""What the core can tell about a problem from its text, worked out once and off the event loop."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from quorum.core.prose.mentions import Mention, find_quantities
from quorum.core.units import Unit
from quorum.core.units.requested import requested_units
from quorum.nodes.solve.layout import Item, layout_of


@dataclass(frozen=True)
class Facts:
    problem: str
    """As the routes see it: without its options, if it can be solved without them."""
    mentions: Sequence[Mention]
    units: Sequence[Unit]
    """Those in which an answer is asked for."""
    options: Sequence[Item] = ()
    sections: Sequence[Item] = ()
    """What each labelled part asks."""

    @property
    def parts(self) -> tuple[str, ...]:
        return tuple(section.label for section in self.sections)


async def facts_of(problem: str) -> Facts:
    return await asyncio.to_thread(_facts_of, problem)


@lru_cache(maxsize=256)
def _facts_of(problem: str) -> Facts:
    layout = layout_of(problem)
    stem = layout.stem
    return Facts(stem, find_quantities(stem), requested_units(stem), layout.options, layout.parts)
