"""Read working that is told in words, and do its arithmetic again.

A model sets a sum up better than it works one out. So each number that it got from an earlier line is taken
as a reference to that line, and a slip is put right everywhere that it was carried.
"""

import math
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import pairwise, product

from quorum.core.errors import CoreError
from quorum.core.formula import read_formula
from quorum.core.quantity import Quantity

_NUMBER = r"\d+(?:\.\d+)?"
_TRAILING_SUM = re.compile(r"(?<![\w.])[-(]*\d[-+*/()\d. ]*$")
_LEADING_VALUE = re.compile(
    rf" *(-?{_NUMBER}(?:/\d+)?)(?![\d.]*\d|(?![gmsh])[a-z]\b| *[-+*/] *[\d(]| \d+/\d)"
)
_UNIT_WORDS = re.compile(
    r"(?<=[\d)])[ /]?(?:[A-Za-z]{2,}|[mgshL])\b(?:[ /][A-Za-z]+){0,2}(?= (?:[-+*/] \(?\d|=))"
)
_ANNOUNCED = re.compile(
    rf"(?:answer is|####|boxed)(?:[-+*/()\d.:= ]*=)?\W*?(-?{_NUMBER}(?:/\d+)?)", re.IGNORECASE
)
_MOST_CALCULATIONS, _LONGEST_LINE = 30, 600


@dataclass(frozen=True)
class Calculation:
    name: str
    formula: str
    """In numbers and the names of earlier calculations."""
    value: Quantity
    claimed: float
    lead: str = ""
    """The words before it."""


def calculations_in(working: str, stated: Sequence[float]) -> list[Calculation]:
    """The last one gives the answer. There are none if no calculation leads to it from a stated number."""
    made = _up_to_the_answer(working, stated)
    numbers = {float(number) for each in made for number in re.findall(rf"(?<!\w){_NUMBER}", each.formula)}
    return [] if numbers.isdisjoint(stated) else made


def _up_to_the_answer(working: str, stated: Sequence[float]) -> list[Calculation]:
    text, made = _plain(working), list[Calculation]()
    for line in text.splitlines():
        for lead, formula, claimed in _claims(line[:_LONGEST_LINE]):
            if len(made) < _MOST_CALCULATIONS:
                made += _worked(_referring(formula, made, stated), claimed, made, lead)
    numbers = _ANNOUNCED.findall(text) or re.findall(rf"(?<![\w)])-?{_NUMBER}", text)
    if not numbers or (answer := _value(numbers[-1])) is None:
        return []
    for at in reversed(range(len(made))):
        if math.isclose(made[at].claimed, answer):
            return made[: at + 1]
    unwritten = (_worked(formula, answer, made) for formula in _last_steps(made, stated, answer))
    return next((made + last for last in unwritten if last), [])


def _plain(text: str) -> str:
    for pattern, replacement in (
        (r"\\d?frac\{([^{}]*)\}\{([^{}]*)\}", r"(\1/\2)"),
        (r"\\text\{([^{}]*)\}|\\[()\[\]$]|[$£€]|\*\*|<<[^<>]*>>", r"\1"),
        (r"(?<=\d),(?=\d{3}\b)", ""),
        (r"\\times|\\cdot|[×·]|(?<= )x(?= \(?\d)", "*"),
        (r"\\div|÷", "/"),
        (r"[−–]", "-"),
        (r"≈", "="),
        (r"(?<=[\w%]) \([A-Za-z][A-Za-z' ]{2,40}\)", ""),
        (r"(?<![\w.])\.(?=\d)", "0."),
        (r"(?<![\d.])(\d+) (\d+/\d+)", r"(\1 + \2)"),
        (rf"({_NUMBER})\\?% (?:of|\*) (?=[\d(])", r"\1 / 100 * "),
        (rf"\* ({_NUMBER})\\?%(?= = {_NUMBER}(?![\d.]*\\?%))", r"* \1 / 100"),
    ):
        text = re.sub(pattern, replacement, text)
    return text


def _claims(line: str) -> Iterator[tuple[str, str, float]]:
    """In `a + b * c = a + d = e`, the first sum is the one that is said to give e."""
    pending = None
    for left, right in pairwise(_UNIT_WORDS.sub("", line).split("=")):
        if found := _TRAILING_SUM.search(left.rstrip()):
            lead, formula = left[: found.start()].strip(), found[0]
            whole = not re.search(r"[-+*/^(%]$|\b[b-zB-HJ-Z]$", lead) and re.search(r"[\d)] *[-+*/]", formula)
            pending = pending if pending and not lead else (lead, formula) if whole else None
        else:
            pending = None
        if pending and (result := _LEADING_VALUE.match(right)) and (claimed := _value(result[1])) is not None:
            yield *pending, claimed
            pending = None


def _referring(formula: str, made: Sequence[Calculation], stated: Sequence[float]) -> str:
    def reference(number: re.Match[str]) -> str:
        source = next((each for each in reversed(made) if each.claimed == float(number[0])), None)
        return source.name if source and source.claimed not in stated else number[0]

    return re.sub(_NUMBER, reference, formula)


def _worked(formula: str, claimed: float, made: Sequence[Calculation], lead: str = "") -> list[Calculation]:
    with suppress(CoreError):
        value = read_formula(formula).evaluate({each.name: each.value for each in made}).quantity
        return [Calculation(f"step_{len(made) + 1}", formula.strip(), value, claimed, lead)]
    return []


def _last_steps(made: Sequence[Calculation], stated: Sequence[float], answer: float) -> Iterator[str]:
    """A last step that was left unwritten: a rounding, or one operation on two values at hand."""
    for last in made[-1:]:
        if last.claimed % 1 and answer in (math.floor(last.claimed), math.ceil(last.claimed)):
            yield f"{'floor' if answer < last.claimed else 'ceil'}({last.name})"
    at_hand = [(each.name, each.claimed) for each in reversed(made)] + [
        (f"{each:.12g}", each) for each in stated
    ]
    for (left, a), (right, b) in product(at_hand[:_MOST_CALCULATIONS], repeat=2):
        results = {"+": a + b, "-": a - b, "*": a * b, "/": a / b if b else math.nan}
        yield from (
            f"{left} {sign} {right}" for sign, value in results.items() if math.isclose(value, answer)
        )


def _value(number: str) -> float | None:
    top, _, bottom = number.partition("/")
    value = float(top) / float(bottom or 1) if float(bottom or 1) else math.inf
    return value if math.isfinite(value) else None
