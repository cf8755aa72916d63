"""Give a key's lettered and Roman parts the number of the question that they stand under."""

import re
from itertools import pairwise
from typing import NamedTuple

_ROMAN = ("i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix", "x")
_NEXT_ROMAN = dict(pairwise(("", *_ROMAN)))
_NEXT_LETTER = dict(pairwise(("", *"abcdefgh")))
_LABELS = re.compile(
    r"(?is)(?:(?:q(?:uestion)? ?)?(\d{1,3})[.):]?\s*)?(?:\(?([a-h])(?:\)|\.(?= )|(?= ?\(i))\s*)?"
    rf"(?:\(?({'|'.join(_ROMAN)})(?:\)|\.(?= ))\s*)?(.*)"
)


class _Line(NamedTuple):
    number: str = ""
    letter: str = ""
    roman: str = ""
    answer: str = ""

    def followed_by(self, below: "_Line") -> "_Line | None":
        """The line below with its full label, if it is this question's next part."""
        if below.number or not self.number or (self.answer and not (self.letter or self.roman)):
            return None
        if below.letter == _NEXT_LETTER.get(self.letter):
            return below._replace(number=self.number)
        if not below.letter and below.roman == _NEXT_ROMAN.get(self.roman):
            return below._replace(number=self.number, letter=self.letter)
        return None


def with_parts_numbered(texts: list[str]) -> list[str]:
    """`1. a) 5` and then `b) 6` are 1a and 1b. With no `b)` under it, the `a)` may be a choice."""
    numbered: list[str] = []
    lines, last = list(map(_line_of, texts)), _Line()
    for text, line, below in zip(texts, lines, [*lines[1:], _Line()], strict=False):
        starts_parts = line.followed_by(below) or (line.number and line.letter and line.roman)
        last = line if starts_parts else last.followed_by(line) or _Line()
        if not last.number:
            numbered.append(text)
        elif last.answer:
            numbered.append(f"{last.number}{last.letter}{last.roman}) {last.answer}")
    return numbered


def _line_of(text: str) -> _Line:
    found = _LABELS.fullmatch(text)
    assert found is not None  # every part of it is optional
    number, letter, roman, answer = found.groups("")
    return _Line(number, letter.lower(), roman.lower(), answer)
