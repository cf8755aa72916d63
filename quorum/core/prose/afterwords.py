"""The numbers that a reply first brings up after its answer. Whatever is said of one, it may be a guess."""

import re
from contextlib import suppress

from quorum.core.bounds.errors import CoreError
from quorum.core.bounds.limits import check_budget
from quorum.core.expressions.arithmetic import leading_place
from quorum.core.expressions.quantity import Quantity, read_quantity
from quorum.core.prose.mentions import Mention, find_quantities, numbers_in, numerals_in
from quorum.core.prose.rivals import PRECISION, plain_sentences

_REFERS_BACK = re.compile(r"\b(?:the|these|those|all) $", re.IGNORECASE)
"""As in "the two roots"."""
_TAKEN = re.compile(r"[-−] ?(\d{1,30})")
_POWER = re.compile(r"(?<![\d.])(?!10\^)\d+\^[{(]?(\d{1,30})")
"""An exponent is no mention of its own. A square is common in a check, and a power of ten is read whole."""
_ASKS_TO_ROUND = re.compile(r"\b(?:round|nearest|approx|estimat|decimal place|significant)", re.IGNORECASE)
_WITH_DECIMAL = re.compile(r"(\d+/\d+|\\[dt]?frac\{\d+\}\{\d+\}) ?(?:≈|\\approx) ?(\d*\.\d+)(?=[$}. ]*\Z)")


def without_decimal(reply: str) -> str:
    """Of a closing "5/36 ≈ 0.139", only the fraction."""
    return _WITH_DECIMAL.sub(
        lambda found: found[1] if is_rounded(found[2], found[1], "") else found[0], reply
    )


def new_numbers(after: str, earlier: str, answer: str, question: str) -> list[str]:
    """Those in `after` that are not the answer again, and are not in `earlier`: the question and working."""
    text = "\n".join(plain_sentences(after))
    found = [each for each in find_quantities(text) if _is_a_value(each, text)]
    if not found:
        return []
    known = f"{earlier}\n{answer}"
    signed, own = numbers_in(known), _quantities(answer)
    old = {*signed, *map(abs, signed), *numerals_in(known), *(-int(each) for each in _TAKEN.findall(known))}
    unknown = [each for each in found if each.value not in old]
    new = [each.text for each in unknown if not any(_restates(each, it, question) for it in own)]
    return new + [power[0] for power in _POWER.finditer(text) if int(power[1]) not in {2, *old}]


def is_converted(value: str, answer: str) -> bool:
    """Whether it is the answer in another unit, to two figures or more, as 71 km/h is 19.8 m/s."""
    found, own = find_quantities(value), _quantities(answer)
    if len(found) != 1 or found[0].text != value or found[0].figures < 2 or len(own) != 1:
        return False
    units = found[0].quantity.unit, own[0].unit
    return all(unit.parts for unit in units) and units[0] != units[1] and _rounds(found[0], own[0])


def is_rounded(value: str, answer: str, question: str) -> bool:
    """Whether it is the answer again, in any unit, and has two figures or more."""
    found, own = find_quantities(value), _quantities(answer)
    return len(found) == len(own) == 1 and found[0].figures > 1 and _restates(found[0], own[0], question)


def _restates(mention: Mention, answer: Quantity, question: str) -> bool:
    """To three figures, unless rounding is asked for. Two will do for a value in another unit."""
    unit = mention.quantity.unit
    figures = 2 if unit.parts and answer.unit.parts and unit != answer.unit else 3
    return _rounds(mention, answer, 1 if _ASKS_TO_ROUND.search(question) else figures)


def _is_a_value(mention: Mention, text: str) -> bool:
    if mention.text.isalpha() and (mention.value == 1 or _REFERS_BACK.search(text[: mention.start])):
        return False
    figures_end = mention.start + len(mention.text.partition(" ")[0])
    return not PRECISION.match(text[figures_end:].lstrip())


def _quantities(answer: str) -> list[Quantity]:
    with suppress(CoreError):
        return [read_quantity(answer.rpartition("=")[2])]
    return [each.quantity for each in find_quantities(answer)]


def _rounds(mention: Mention, answer: Quantity, least_figures: int = 1) -> bool:
    check_budget()
    if not mention.value:
        return False
    unit, exact = mention.quantity.unit, [answer.magnitude]
    if unit.dimension == answer.unit.dimension:
        converted = (answer.magnitude * answer.unit.factor + answer.unit.offset - unit.offset) / unit.factor
        exact = [converted] if unit.parts and answer.unit.parts else [*exact, converted]
    with suppress(OverflowError):
        figures = min(max(mention.figures, least_figures), 9)
        half_step = 0.5 * 10.0 ** (leading_place(abs(mention.value)) - figures + 1)
        return any(abs(float(mention.value) - float(each)) <= half_step for each in exact)
    return False
