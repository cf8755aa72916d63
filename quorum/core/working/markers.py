"""What stands before and after the mathematics of a line: its number, its label and its margin note."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from quorum.core.bounds.limits import MAX_LENGTH
from quorum.core.text.fences import outside_code
from quorum.core.text.readable import without_emphasis

Opening = Literal["", "question", "heading", "number", "part", "case"]

_NUMBERED = (
    r"step|question|q|problem|exercise|ex\.?|example|part|line|item|task|no\.|day|week|case|#"
    r"|round(?! [\d.]+ [a-z])"
)
_SUBTRACTED = r"[\d.,]+ ?= ?-?[\d.,]+$|q\d"  # Question 10 - 3 = 7, and Q3 - Q1
_SPOKEN = r"plus|minus|times|divided|multiplied"
_AFTER_LABEL = rf" ?(?::|[.)](?!\d)|—|$) *| ?[-–] +(?!{_SUBTRACTED})| +(?=[\d($]|[a-z]{{3}})(?!{_SPOKEN})"
LABEL = rf"(?:{_NUMBERED}) ?\d+(?:\.\d+)*(?:[a-z]| ?\([a-z]\))?(?:{_AFTER_LABEL})"
_NOT_AN_OPERAND = r"(?![-+−×*/÷=] )"  # as (1) is in "(1) + (2)"
_ITEM = rf"\(?(?:\d{{1,3}}[a-h]?|[a-z]|[iv]{{2,3}})[.)](?: +{_NOT_AN_OPERAND}|$)|\d{{1,3}}\([a-h]\) +|[ⓐ-ⓩ] *"
_NAMED_PART = (
    r"(?:part|case) \(?(?:[a-z]|[iv]+)\b\)?[:.]? *|(?:problem|question|exercise|example)(?:[:.] *|$)"
)
MARKER = re.compile(rf"^\s*(?:{LABEL}|{_NAMED_PART}|[>#]+ +|[-*+•] +(?=\S)|{_ITEM})+", re.IGNORECASE)
_OPENINGS: dict[Opening, str] = {
    "": r"\b(?:step|line)\b",
    "case": r"\bcase",
    "question": r"\b(?:q|question|problem|exercise|ex|example|task|no|item)(?![a-z])|#\d",
    "part": r"part|[a-zⓐ-ⓩ]",
    "number": r"\d",
    "heading": "#",
}
_ENVIRONMENT = r"\\(?:begin|end)\{(?:align|aligned|equation|gather|cases)\*?\}"
_LAYOUT = re.compile(
    rf"{_ENVIRONMENT}|\\\\\s*$|&(?=\s*(?:[=<>]|\\))|^\s*(?:\$\$|\\[\[\]])\s*$|\\tag\{{\w+\}}"
    r"|[✓✔✅](?: *\d\d?(?:/\d\d?)?(?: marks?)?\s*$)?|\\checkmark|(?<=[\w)])\s{2,}(?:[MAB][01] ?)+$"
)
_TERM = r"\(?-?(?!ve\b|[A-Za-z]{3})[\w.²]{1,8}(?:/\w{1,4})?\)?"
_LABEL_AT_END = re.compile(
    r"(?<=[^-+*/×÷=^\s.…])(?P<gap>\s*(?:\.{2,}|…+|-{2,}|—+)\s*|\s+)"
    r"(?:[(\[](?:eqn?\.? ?)?(?P<label>\d{1,2}|[iv]{1,3}|\*|[A-D])[)\]]|[①-⑳])[.,]?$"
)
_BRACKETED_NOTE = re.compile(rf"(?<=[^-+*/×÷=^\s])(\s+)[(\[] ?([-−+×÷*/]|x(?= ?\d)) ?{_TERM} ?[)\]]$")
_LEADING_NOTE = re.compile(rf"[(\[][-−+×÷/] ?{_TERM}[)\]]\s+(?=[\w(-])(?!- )")
_SPACED_SIGN = r"(?:\s{2,}|\t)(?:\| ?)?[-−+×÷*/:·] ?| \| ?[-−+×÷*/:·] ?(?=[^|]*$)| [×÷/](?=\S)"
_LOOSE_NOTE = re.compile(rf"(?<=[^-+*/×÷=^\s|])(?:{_SPACED_SIGN}){_TERM}$")
_ONLY_NOTES = re.compile(
    rf"(?:\(?[-−+×÷/] ?{_TERM}\)?)\s+(?:\(?[-−+×÷/]{_TERM}\)?)|\(?[×÷/] ?{_TERM}\)?|[-_=—\s]+"
)


@dataclass(frozen=True)
class Line:
    """`content` is without its marker and its layout."""

    number: int
    content: str
    opening: Opening = ""
    is_cut: bool = False
    """It is only the start of a sentence that is too long to read."""


def lines_of(text: str) -> Iterator[Line]:
    """Apart from blank lines and code. A long line comes in pieces, all with its number."""
    for number, line in outside_code(text):
        line = re.sub(r"\s{5,}", "    ", line)  # A wider gap says no more, and is slow to search.
        for start in range(0, len(line), MAX_LENGTH):
            piece = _whole_sentences(line, start)
            if len(piece) > 2 * MAX_LENGTH:
                yield Line(number, piece[:80] + "…", is_cut=True)
                continue
            plain = without_emphasis(_LAYOUT.sub("", piece))
            marker = MARKER.match(plain)
            written = marker[0].lower() if marker else ""
            openings = [kind for kind, each in _OPENINGS.items() if re.search(each, written)]
            yield Line(number, plain[len(written) :].strip(), openings[0] if openings else "")


def _whole_sentences(line: str, start: int) -> str:
    """A piece ends where a sentence does, so that no calculation is cut."""
    begin = line.rfind(". ", 0, start) + 1 if start else 0
    end = len(line) if start + MAX_LENGTH >= len(line) else line.rfind(". ", 0, start + MAX_LENGTH) + 1
    return line[begin:end]


def is_only_notes(content: str) -> bool:
    """A rule across the page, or what is done to both sides written under them: `-3   -3`."""
    if not _ONLY_NOTES.fullmatch(content):
        return False
    parts = content.split()
    return len(parts) != 2 or parts[0] == parts[1] or parts[0] in "×÷/"


def without_label(text: str, labels: set[str]) -> str:
    """`labels` holds those seen so far, and gains this one. `y = 2 (3)` has none unless (2) came first."""
    match = _LABEL_AT_END.search(text[-40:]) if re.search("[=<>≤≥]", text) else None
    if not match:
        return text
    label = match["label"] or ""
    is_next = not label.isdigit() or label == "1" or str(int(label) - 1) in labels
    if match["gap"] == " " and not (is_next and re.search("[A-Za-z]", text[: -len(match[0])])):
        return text
    labels.add(label)
    return text[: -len(match[0])]


def ends_in_margin(text: str) -> bool:
    """Whether a wide gap sets a last term apart from an equation, as in `3x = 10   +2`."""
    return bool(re.search(rf"[A-Za-z].*=.*\w(?:\s{{2,}}|\t)[-−+×÷*/]{_TERM}$", text))


def with_and_without_note(text: str) -> tuple[str, ...]:
    """The ways to take a line that may end in a margin note such as `(-2x)` or `÷3`, the likeliest first."""
    if len(text) > 200 or not re.search("[=<>≤≥]", text):
        return (text,)
    if match := _LEADING_NOTE.match(text):
        return (text[match.end() :], text) if re.search("[A-Za-z]", text) else (text, text[match.end() :])
    if match := _BRACKETED_NOTE.search(text):
        bare = text[: match.start()]
        if match[1] != " " or match[2] not in "-−":
            return (bare,)
        is_equation = re.match(r"[^=<>≤≥]*[A-Za-z]", text) is not None
        return (bare, text) if is_equation else (text, bare)
    if match := re.search(r"(?<=\w) \(\d\)$", text):  # a label or a mark, unless it is a factor
        return (text, text[: match.start()]) if re.match(r"[^=]*[A-Za-z]", text) else (text,)
    if match := _LOOSE_NOTE.search(text):
        bare = text[: match.start()]
        is_solving = re.match(r"(?![A-Za-z]+ ?=)[^=<>≤≥]*[A-Za-z]", text) is not None
        return (bare, text) if is_solving else (text, bare)
    return (text,)
