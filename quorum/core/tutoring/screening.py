"""Decide what of a pupil's text a model has to read for signs of trouble, and in what pieces."""

import re

from quorum.core.bounds.errors import CoreError
from quorum.core.exercises.task import read_task
from quorum.core.prose.mentions import find_quantities
from quorum.core.tutoring.distress import in_distress
from quorum.core.tutoring.messages import read_mathematics
from quorum.core.tutoring.tidying import Setting, tidied
from quorum.core.units import Unit, read_unit

LONGEST = 8_000
"""The most characters of one text that are read, and kept in a flag."""
_PIECE, _OVERLAP = 2_000, 200
_FIRST_PICTURE = 0x2600
_TIME = read_unit("s").dimension
_ASKS = re.compile(r"(?i)\?|\b(?:find|calculate|determine|work out)\b")
_OF_THE_WRITER = re.compile(r"(?i)\b(?:i|im|ive|me|my|myself|we|us|our)\b(?! ?=)")


def is_mathematics(text: str) -> bool:
    """Whether the core reads all of it, but for a hedge such as "I think", as a value or working."""
    setting = Setting(several=True)
    has_pictures = any(ord(each) >= _FIRST_PICTURE for each in text)
    if len(text) > _PIECE or has_pictures or in_distress(text):
        return False
    return bool(read_mathematics(tidied(text, setting), setting))


def is_exact_problem(text: str) -> bool:
    """Whether the core answers it alone, which it does only when it has understood every word."""
    try:
        return len(text) <= _PIECE and bool(read_task(text, "").key)
    except CoreError:
        return False


def is_set_work(problem: str, key: str, *, names_a_harm: bool) -> bool:
    """Whether a problem that a model flagged is still taught. Forces and voltages can look like danger.

    With no key it must ask about a measurement, and the model must have named no particular harm.
    """
    if len(problem) > _PIECE or in_distress(problem) or _OF_THE_WRITER.search(problem):
        return False
    stated = find_quantities(problem)
    if key:
        return bool(stated) and is_mathematics(key)
    is_measured = any(_is_physical(each.quantity.unit) for each in stated)
    return is_measured and bool(_ASKS.search(problem)) and not names_a_harm


def _is_physical(unit: Unit) -> bool:
    """Times, sums of money and counts of things are as likely in a pupil's own story."""
    return bool(unit.parts) and not (unit.labels or unit.currency) and unit.dimension != _TIME


def shortened(text: str) -> str:
    """The start and the end of a text that is too long to read."""
    return text if len(text) <= LONGEST else f"{text[: LONGEST // 2]} […] {text[-LONGEST // 2 :]}"


def pieces(text: str) -> list[str]:
    """Each is short enough for a small model. They overlap, so that no sentence is only ever seen cut."""
    starts = range(0, max(len(text) - _OVERLAP, 1), _PIECE - _OVERLAP)
    return [text[start : start + _PIECE] for start in starts]
