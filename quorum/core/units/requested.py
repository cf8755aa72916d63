"""Find the units in which a problem wants its answer.

They only choose how a quantity is shown, so a miss or a false find changes no value.
"""

import re

from quorum.core.text.notation import plain_characters
from quorum.core.units.parsing import scan_unit
from quorum.core.units.unit import Unit

_LEAD = re.compile(r"\b(?:in units of|in|to|into|(?P<count>how many)) +(?!an? )", re.IGNORECASE)
_CLAUSE_END = re.compile(r" ?(?:$|[.,;?)\n]|and\b|of\b)")


def requested_units(problem: str, *, with_money: bool = False) -> list[Unit]:
    """From "How many litres ..." and from "... in km/h.", in the order of the text."""
    text, units = "\n".join(map(plain_characters, problem.splitlines())), []
    for lead in _LEAD.finditer(text):
        found = scan_unit(text[: lead.end() + 120], lead.end())
        is_wanted = found and (found[0].text or (with_money and found[0].currency))
        if found and is_wanted and (lead["count"] or _CLAUSE_END.match(text, found[1])):
            units.append(found[0])
    return units
