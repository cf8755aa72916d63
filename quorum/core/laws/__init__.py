"""School and first-year laws as data. They check the equations that a model writes; they solve no problem.

The laws are in topics/. `retrieve` picks those that bear on a solution, `match` names an equation,
`match_steps` names each step of a solution, and `out_of_range` tests a law's conditions on numbers.
"""

from quorum.core.laws.labels import Labelled
from quorum.core.laws.library import Law, Symbol, Trap, all_laws
from quorum.core.laws.matching import Match, match
from quorum.core.laws.ranges import out_of_range
from quorum.core.laws.retrieval import retrieve
from quorum.core.laws.steps import Written, match_steps

__all__ = [
    "Labelled",
    "Law",
    "Match",
    "Symbol",
    "Trap",
    "Written",
    "all_laws",
    "match",
    "match_steps",
    "out_of_range",
    "retrieve",
]
