"""Tell a key's answer from what a mark scheme writes after it, such as `B1` or `(2)`.

A key is a finished answer, so `12 (2)` is never taken for the product 24.
"""

import re
from math import gcd

from quorum.core.marking.cues import POINTS, has_digit

_WORTH = re.compile(
    rf"(?i)(?:\s+\[(\d\d?)\]|\s*[(\[](\d+(?:\.\d+)?) ?{POINTS}[)\]]"
    r"|(?:\s[-–—/]\s?|[,;:]\s|(?<=[\d)%°])\s)(\d) ?(?:marks?|pts?)\.?)$"
)
_CODE = r"(?:d?[MABCP]|SC)[1-9](?:ft)?"
_WORD = r"(?i:o\.?e\.?|c\.?a\.?o\.?|cso|isw|nfww|www|or equivalent)"
_CODES = rf"(?:{_CODE}|{_WORD})(?:,? ?(?:{_CODE}|{_WORD}))*"
_CODES_AT_THE_END = re.compile(rf"(?:[,;]|\s[-–—])?\s+(?:{_CODES}|\({_CODES}\)|\[{_CODES}\])$")
_GOES_ON = re.compile(r"(?i)(?:[-−+×÷*/=^<>≤≥±√.]|\b(?:or|and|to|of|sqrt|sin|cos|tan|log|ln))$")
_FIGURE = re.compile(r"\s(?:\((\d)\)|/(\d))$")
_ANY_CODE = r"(?:(?!R\d)[A-Z]{1,3}\d\*?|[MAB] \d|[abx]\d|m1)"
"""Each board has its own. R2 is a remainder."""
_NOTES = [
    re.compile(pattern)
    for pattern in (
        rf"(?P<answer>.+?)[,;]?\s+[(\[]?(?P<note>{_CODE}(?:[\s)\]].*)?)",
        r"(?P<answer>.+?)(?:\s+|(?<=[\d)%]))[(\[{](?P<note>[^()\[\]]+)[)\]}]\.?",
        rf"(?i)(?P<answer>.+?)(?:[,;:]|\s[-–—/+])?\s+(?P<note>\d\d? ?{POINTS}\b.*)",
        r"(?P<answer>.+?)\s+/ ?(?P<note>\d\d?)",
        r"(?P<answer>\S*\d)\s+(?:-- ?)?(?P<note>\d ?m?)",
        rf"(?P<answer>.*?\d.*?)[,;]?\s+(?P<note>{_ANY_CODE}(?: ?{_ANY_CODE})*)",
        rf"(?P<note>{_CODES}|[(\[]\d[)\]]|[(\[]?\d ?{POINTS}[)\]]?)[:,]?\s+(?:- )?"
        r"(?P<answer>[^-+×÷*/=(].*|-\d.*)",
    )
]
_OPTIONAL_START = re.compile(r"^[(\[](0(?=.\.\d)|[£$€]|[a-z] ?=)[)\]]")
"""A mark scheme brackets what a pupil may leave out, as in [0].75 and (x =) 4."""
_LONGEST = 300


def without_annotations(text: str) -> tuple[str, str]:
    """The answer, and its points if they are given. Only what can be no part of an answer is taken off."""
    stated, coded = "", 0
    while len(text) <= _LONGEST:
        found = (None if stated else _WORTH.search(text)) or _CODES_AT_THE_END.search(text)
        answer = text[: found.start()].strip() if found else ""
        if not found or not answer or _GOES_ON.search(answer.rstrip(".")):
            break
        if found.re is _WORTH:
            stated = next(filter(None, found.groups()))
        elif has_digit(found[0]) and not has_a_number(answer):
            break  # Vitamin B1, or the squares D4, B1
        else:
            coded += _worth_of_codes(found[0])
        text = answer
    return _OPTIONAL_START.sub(r"\1", text), stated or str(coded or "")


def with_points_spelt_out(texts: list[str]) -> list[str]:
    """Where every line of a key ends as `(2)` or `/2` does, those are its points."""
    found = [_FIGURE.search(text) for text in texts]
    if len(texts) < 2 or not all(found):
        return texts
    return [_FIGURE.sub(r" [\1\2]", text) for text in texts]


def possible_note(text: str) -> tuple[str, str, int | None] | None:
    """An answer, what follows it that may be no part of it, and the points which that would give."""
    spaced = re.fullmatch(r"-?(\d+) / (\d+)", text)
    if len(text) > _LONGEST or (spaced and gcd(int(spaced[1]), int(spaced[2])) == 1 != int(spaced[2])):
        return None
    for found in filter(None, (each.fullmatch(text) for each in _NOTES)):
        answer, note = without_annotations(found["answer"])[0], found["note"]
        is_algebra = re.search(r"(?<![A-Za-z])[a-zθ](?![A-Za-z])", note) and re.search(r"[-−+]", note)
        if _GOES_ON.search(answer) or (is_algebra and not re.search(rf"[a-z]{{3}}|{_CODE}", note)):
            continue
        worth = re.fullmatch(rf"(?i)[/(\[]?(\d\d?) ?(?:m|{POINTS})?[)\]]?", note)
        codes = re.match(rf"{_CODES}(?!\w| for)", note)
        return answer, note, int(worth[1]) if worth else (codes and _worth_of_codes(codes[0])) or None
    return None


def has_a_number(text: str) -> bool:
    """Apart from the figures in names such as B1."""
    return has_digit(re.sub(r"\b[A-Z]+\d+", "", text))


def _worth_of_codes(codes: str) -> int:
    """M1 A1 is worth 2. A special case, SC1, is given in place of the others."""
    return sum(map(int, re.findall(r"(?<!S)[MABCP](\d)", codes)))
