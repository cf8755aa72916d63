"""Tell two statements with only a space between them, as in `x = 3 y = 1`, from one chain."""

import re
from collections.abc import Callable
from contextlib import suppress

from quorum.core.bounds.errors import CoreError, Unreadable
from quorum.core.expressions.tree import Node, units_in, unknowns
from quorum.core.units import Dimension
from quorum.core.working.notation import split_outside_brackets

_Read = Callable[[str], Node]

_SIGN = re.compile(r"([<>]=|[=≈<>≤≥])")
_GAP = re.compile(r"((?<=[\w)°%])\s+(?:[/|&] )?(?=[\w(]))")
_BEGINS = re.compile(r"(?!x [\d(]|[\d.]+(?:/\d+)? )")
"""Not a times sign, nor the rest of a number such as `2 1/2`."""
_LETTER = re.compile(r"\s*[^\W\d](?:_?[\d₀-₉])?\s*")
_VALUE = re.compile(r"\s*-?[\d./]+\s*(?:$|(?!x )[^\W\d])")
_NAME = re.compile(r"\s*(?:[^\W\d][\w']*(?:\(\w\))?|d\w/d\w)\s*")
_MOST_GAPS = 12


def statements_in(text: str, read: _Read, is_right: Callable[[str], bool]) -> list[str]:
    """Raises Unreadable if it may be either, and the lines above do not show which."""
    pieces = split_outside_brackets(text, _SIGN)
    if not 5 <= len(pieces) <= 2 * _MOST_GAPS:
        return [text]
    found, may_be_unit = [pieces[0]], False
    for at in range(2, len(pieces) - 1, 2):
        side, following = pieces[at], pieces[at + 2]
        end, *start = _cut(side, pieces[0], read)
        if start and (units := _dimensions(side, read)) is not None:
            is_worked = re.search(r"[×*+÷]| [-x/] ", side) or not _VALUE.match(following)
            if is_worked or units in ([], _dimensions(following, read)):
                end, start = side, []  # d = 5 m = 500 cm
            may_be_unit = may_be_unit or bool(start)
        found[-1:] = [found[-1] + pieces[at - 1] + end, *start]
    found[-1] += pieces[-2] + pieces[-1]
    heads = [_SIGN.split(each)[0].strip() for each in found]
    if len(found) == 1 or len(set(heads)) == 1 or pieces[2].split()[:1] == ["0"] or all(map(is_right, found)):
        return found
    links = [is_right("".join(pieces[at : at + 3])) for at in range(0, len(pieces) - 2, 2)]
    if links[0] and not all(map(_LETTER.fullmatch, heads)):
        return [text]
    if all(links) or may_be_unit:
        raise Unreadable("I cannot tell whether it is one statement or several.")
    return found


def _cut(side: str, head: str, read: _Read) -> list[str]:
    """The value that ends one statement and the start of the next, or else the side whole."""
    parts = split_outside_brackets(side.strip(), _GAP)
    for at in reversed(range(1, min(len(parts), 2 * _MOST_GAPS), 2)):
        end, start = "".join(parts[:at]), "".join(parts[at + 1 :])
        is_letter, is_zero = _LETTER.fullmatch(start), end == "0"
        is_multiple = re.fullmatch(r"\d+[a-z]", start)
        if not _BEGINS.match(start) or (_NAME.fullmatch(head) and not (is_letter or is_multiple or is_zero)):
            continue  # `P = 2 l + 2 w = 20` is a formula and its value.
        with suppress(CoreError):
            is_ended = not unknowns(read(end)) or (is_letter and re.search(r"\d[a-z].*\d$", end))
            if is_ended and unknowns(read(start)):
                return [end, start]
    return [side]


def _dimensions(side: str, read: _Read) -> list[Dimension] | None:
    """Those of its units. None if it is algebra."""
    with suppress(CoreError):
        tree = read(side)
        return None if unknowns(tree) else [unit.dimension for unit in units_in(tree)]
    return None
