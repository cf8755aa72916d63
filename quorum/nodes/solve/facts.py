"""What the core can tell about a problem from its text, worked out once and off the event loop."""

import asyncio
import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from quorum.core.prose.mentions import Mention, find_quantities
from quorum.core.units import DIMENSIONLESS, Unit
from quorum.core.units.requested import requested_units
from quorum.nodes.solve.layout import Item, layout_of

_NOTATION = re.compile(r"[=^²³√∫∑≤≥]|\\[a-z(\[]|\$[^\s$](?:[^$]*[^\s$])?\$(?!\d)")
"""An equation, a power, a sign of mathematics, or LaTeX. Two prices are not a pair of dollar signs."""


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

    @property
    def is_algebra(self) -> bool:
        """It is written in mathematical notation, and nothing in it was measured. This only picks routes."""
        units = [*(each.quantity.unit for each in self.mentions), *self.units]
        return bool(_NOTATION.search(self.problem)) and all(each.dimension == DIMENSIONLESS for each in units)


async def facts_of(problem: str) -> Facts:
    return await asyncio.to_thread(_facts_of, problem)


@lru_cache(maxsize=256)
def _facts_of(problem: str) -> Facts:
    layout = layout_of(problem)
    stem = layout.stem
    return Facts(stem, find_quantities(stem), requested_units(stem), layout.options, layout.parts)
