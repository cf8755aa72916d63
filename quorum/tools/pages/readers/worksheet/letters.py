"""Read handwriting that is letters: a name, or the label of a choice."""

import re
import string

from quorum.tools.pages.images.ink import Ink, Mark, box_of
from quorum.tools.pages.images.typography import Baseline
from quorum.tools.pages.readers.ocr import strip_of
from quorum.tools.pages.readers.recogniser import Character, recognise, spelling

_NAME_LETTERS = string.ascii_letters + " '-.ÅÄÖÜäöüéèàçñ"


def read_name(ink: Ink, marks: list[Mark]) -> str:
    return spelling(_read(ink, marks, _NAME_LETTERS)).strip() if marks else ""


def read_words(ink: Ink, marks: list[Mark]) -> str:
    """Writing that may be words or mathematics."""
    return spelling(_read(ink, marks, None))


def as_a_name(text: str) -> str:
    """A hand's capitals are often small letters written large."""
    return text if re.search("Ma?c[A-Z]", text) else text.title()


def read_letter(ink: Ink, marks: list[Mark], labels: list[str]) -> tuple[str, float]:
    """The label that the marks spell and how sure that is, or nothing."""
    read = _read(ink, marks, string.ascii_letters + string.digits)
    label = next((each for each in labels if each.lower() == spelling(read).lower()), "")
    return label, min(each.confidence for each in read) if label else 0.0


def _read(ink: Ink, marks: list[Mark], alphabet: str | None) -> list[Character]:
    box = box_of(marks)
    strip, _ = strip_of(ink, marks, Baseline(0.0, box.bottom - 0.1 * box.height, 0.75 * box.height))
    return recognise(strip, alphabet=alphabet)
