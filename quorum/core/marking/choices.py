"""Tell the choices that are printed under a question from its lettered parts."""

import re
from dataclasses import dataclass
from string import ascii_uppercase

from quorum.core.marking import cues
from quorum.core.marking.boxes import Box, around
from quorum.core.marking.layout import Fragment, rows_of

_LETTERED = re.compile(r"\(?([A-Ha-h])(?:[.):] ?| |$)(.*)")
_CHOOSES = re.compile(r"(?i)\b(?:circle|ring|tick|underline|choose|select|which|true)\b")


@dataclass(frozen=True)
class Option:
    label: str
    text: str
    fragments: list[Fragment]

    @property
    def box(self) -> Box:
        return around([each.box for each in self.fragments])


def options_in(fragments: list[Fragment], size: float) -> list[Option]:
    """Of one question's fragments. It gives none, or at least two."""
    rows = rows_of([each for each in fragments if each.role != "drawing"], size)
    found = _lettered(rows, size) or _boxed(rows, size) or _listed(rows)
    return found if len({each.label for each in found}) == len(found) > 1 else []


def _is_tick_box(each: Fragment, size: float) -> bool:
    return each.role == "slot" and max(each.box.width, each.box.height) < 2 * size


def _lettered(rows: list[list[Fragment]], size: float) -> list[Option]:
    options: list[Option] = []
    for row in rows:
        starts = [at for at, each in enumerate(row) if _LETTERED.fullmatch(each.text)]
        for start, end in zip(starts, [*starts[1:], len(row)], strict=False):
            own = [each for each in row[start:end] if not _is_tick_box(each, size)]
            ticks = [each for each in row[max(start - 1, 0) : start] if _is_tick_box(each, size)]
            lead = _LETTERED.fullmatch(own[0].text)
            assert lead is not None
            text = " ".join([lead[2], *(each.text for each in own[1:])]).strip()
            is_sentence = own[0].text[1:2] == " " and row is rows[0]  # "A bag holds ..."
            options += [] if is_sentence else [Option(lead[1], text, [*ticks, *own])]
    options.sort(key=lambda each: each.label.upper())
    if not ascii_uppercase.startswith("".join(each.label for each in options).upper()) or len(options) < 2:
        return []
    asks = [e for e in options if any(f.role == "slot" and not _is_tick_box(f, size) for f in e.fragments)]
    if len(asks) > 1 or any(cues.is_question(each.text) for each in options):
        return []
    taken = {fragment for each in options for fragment in each.fragments}
    stem = " ".join(each.text for row in rows for each in row if each not in taken)
    is_one_question = _CHOOSES.search(stem) or (re.search("[?=]", stem) and "each" not in stem)
    return options if sum(each.label.isupper() for each in options) > 1 or is_one_question else []


def _boxed(rows: list[list[Fragment]], size: float) -> list[Option]:
    """A small box before each, or else after each. One beside a sign is a gap in a sum."""
    for way in (1, -1):
        pairs = [
            (each, row[at + way] if 0 <= at + way < len(row) else each)
            for row in rows
            for at, each in enumerate(row)
            if _is_tick_box(each, size)
        ]
        if all(text.text and not re.search(r"^[+×÷=]|^- |[-+×÷=]$", text.text) for _, text in pairs):
            return [
                Option(ascii_uppercase[at], pair[1].text, list(pair)) for at, pair in enumerate(pairs[:26])
            ]
    return []


def _listed(rows: list[list[Fragment]]) -> list[Option]:
    """As in "Ring the prime number.  12  15  17"."""
    if not rows or any(each.role == "slot" for row in rows for each in row):
        return []
    short = [each for each in rows[-1][len(rows) == 1 :] if len(each.text.split()) < 3]
    if not _CHOOSES.search(" ".join(each.text for row in rows for each in row)):
        return []
    return [Option(ascii_uppercase[at], each.text, [each]) for at, each in enumerate(short[:26])]
