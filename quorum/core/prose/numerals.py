"""What else figures may mean, in a text from another country or one that has lost its superscripts."""

import re
from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction

from quorum.core.expressions.grammar.numerals import scan_figures
from quorum.core.expressions.tree import Number

Reading = tuple[Number, int, bool]
"""A number, where it ends, and whether it is likelier than the usual reading if a unit follows it."""

_DECIMAL_COMMA = re.compile(r"(?<!\d,)(?:\d+|[1-9]\d{0,2}(?:[. ]\d{3})+),\d+(?![,.]?\d)")
_THOUSANDS = re.compile(r"[1-9]\d{0,2},\d{3}(?!\d)")
_DOTTED_THOUSANDS = re.compile(r"[1-9]\d{0,2}(?:\.\d{3})+(?!,?\d)")
_SURELY_A_COMMA = re.compile(r"\d,(?:\d\d?|\d{4,}) ?[A-Za-z°%]|\b0,\d+ ?[A-Za-z°%]")
_GROUPS = re.compile(r"(?<=[(\[{<⟨])\d{1,3}(?:[, ]\d{3})+(?!\d)")
_LOST_POWER = re.compile(
    r"(?: ?[*xX] ?10 ?(?P<tens>-? ?[1-9]\d?)| [eE] ?(?P<spaced>[-+]?\d\d?)"
    r"| ?\( ?10\^[({]?(?P<bracketed>-?\d\d?)[)}]?\))"
    r"(?![\d^]|[.,]\d)"
)
_TEN_ALONE = re.compile(r"10(-[1-9]\d?)(?![\d^]|[.,]\d)")


def other_readings(text: str, start: int) -> Iterator[Reading]:
    """For the figures at `start`, which `scan_figures` reads in the English way."""
    usual = scan_figures(text, start) if text[start] in ".0123456789" else None
    if not usual:
        return
    mantissas = [usual]
    has_comma = _DECIMAL_COMMA.match(text, start)
    has_dots = _DOTTED_THOUSANDS.match(text, start) and _SURELY_A_COMMA.search(text)
    if (has_comma or has_dots) and (found := scan_figures(text, start, decimal_comma=True)):
        is_sure = bool(has_comma) and not _THOUSANDS.match(text, start)
        yield *found, is_sure
        mantissas = [found] if is_sure else [usual, found]
    for number, end in mantissas:
        if power := _LOST_POWER.match(text, end):
            exponent = int(power[power.lastindex or 1].replace(" ", ""))
            # 3 x 10-8 may be a subtraction, and 2.5 x 108 a product.
            yield _scaled(number, exponent), power.end(), number.form == "decimal" and exponent < 0
    if power := _TEN_ALONE.match(text, start):
        yield _scaled(Number(Fraction(1)), int(power[1])), power.end(), False
    if groups := _GROUPS.match(text, start):  # they may be the entries of a row
        for piece in re.compile(r"\d+").finditer(text, start, groups.end()):
            yield Number(Fraction(piece[0])), piece.end(), False


def _scaled(number: Number, exponent: int) -> Number:
    places = None if number.places is None else number.places - exponent
    return replace(number, value=number.value * Fraction(10) ** exponent, places=places, form="scientific")
