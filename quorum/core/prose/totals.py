"""Claims in words about a total, such as "£12 on food and £15 on travel, a total of £27"."""

import re
from collections.abc import Iterator

from quorum.core.expressions.tree import joined
from quorum.core.prose.outlines import AMOUNT, NUMBER, Outline
from quorum.core.prose.wordings import (
    END,
    HEDGE,
    THAT_IS,
    WORD,
    WordedClaim,
    comparable,
    hedge_in,
    matches,
    span_of,
)

_ITEM = rf"{AMOUNT}(?:{WORD}){{0,3}}"
_LIST = rf"(?P<items>{_ITEM}(?:, {_ITEM}){{0,8}},? and {_ITEM})(?:{THAT_IS}|,? (?:for|so) )"
_TOTAL = rf"{HEDGE}(?P<total>{AMOUNT})(?P<thing>{WORD})??"
_TOTALS = (rf"{_LIST}a total of {_TOTAL}{END}", rf"{_LIST}{_TOTAL} (?:in total|in all|altogether){END}")
ANY_OF_THEM = {"people", "pupils", "students", "children", "items", "things"}


def total_claims(outline: Outline) -> Iterator[WordedClaim]:
    for match in matches(_TOTALS, outline) if re.search("total|in all|altogether", outline.text) else ():
        items = [outline.figure(character) for character in re.findall(AMOUNT, match["items"])]
        total = outline.figure(match["total"])
        if (values := comparable(*items, total)) and len(
            {bool(each.unit.parts) for each in (*items, total)}
        ) == 1:
            # Earlier numbers may be in the total, and 3 cars and 4 bikes have a total of 20 wheels.
            thing = (match["thing"] or "").strip()
            counts_them = not thing or thing in ANY_OF_THEM or match["items"].count(thing) == len(items)
            is_certain = counts_them and not re.search(NUMBER, outline.text[: match.start()])
            worked = joined("+", values[:-1])
            yield WordedClaim(*span_of(match, outline), worked, total, hedge_in(match), is_certain)
