"""The letter of a multiple-choice answer."""

import re
from functools import lru_cache

from quorum.core.text.notation import normalise

_CHOICE = re.compile(r"(?:(?:option|choice|letter) )?[(\[]?([A-Ea-e])[)\]]?", re.IGNORECASE)
_CHOICE_WITH_TEXT = re.compile(r"\(([A-E])\) *\S.*|([A-E])(?:\)|\.|:) +\S.*")
_SAYS_MORE = re.compile(r"(?<=[A-E])\) (?:is|was) (?!correct|right|the (?:correct |right )?answer)|, [A-E]$")
"""A claim about the choice, or another choice, and not the choice's own text."""
_CHOICE_LABEL = re.compile(
    r"(?:\(?[A-E]\) +|\(?[a-h]\) +(?=\d)|A: +|\\(?:text|mathrm)\w* ?\{ ?\([A-E]\) ?\}(?:\\? )*)(?=[-\d$\\])"
)
_LISTED = re.compile(r"(?<!\S)\(?([A-E])(?:\)|[.:] )")
_FINAL = re.compile(r"\\boxed|\banswer(?= is|\W{0,2}:)|<answer>", re.IGNORECASE)
_BESIDE = re.compile(
    r"(?:(?P<before>-?\d[\d./]*),? (?:\(|which is )?(?:option |choice )?)?"
    r"(?<![^\s(\[])(?<!\d )(?P<letter>[A-E])(?![\w'])(?:[ )\].:,=(–—]|- |which is |i\.e\.|or )*"
    r"(?P<after>(?:(?![.,] | (?:is|because|since|as) )[^;])*)"
)
_VALUE_THEN_OPTION = re.compile(r"-?[\d./]*\d,? (?:which is )?(?:option|choice) \$?$")
_LONGEST_LIST = 2000


def cleaned(text: str) -> str:
    return " ".join(re.sub("[‹›]", " ", normalise(text)).split()).rstrip(". ")


def choice_letter(text: str) -> str | None:
    """The one letter that the text chooses, if it is a choice."""
    found = _CHOICE.fullmatch(text) or _CHOICE_WITH_TEXT.fullmatch(text)
    if not found or len(re.findall(r"\([A-E]\)|\b[A-E]\)", text)) > 1:
        return None
    return None if _SAYS_MORE.search(text, found.end(found.lastindex or 1)) else found[found.lastindex or 1]


def without_choice(text: str) -> str:
    """The value in "(B) 12 m"."""
    label = _CHOICE_LABEL.match(text)
    return text[label.end() :] if label else text


@lru_cache(maxsize=64)
def choices_in(problem: str) -> dict[str, str]:
    """The text of each choice that a question lists, by its letter."""
    text = "\n".join(map(_unmarked, problem[-_LONGEST_LIST:].splitlines()))
    marks: list[re.Match[str]] = []
    for mark in _LISTED.finditer(text):
        if mark[1] == "A" or (marks and ord(mark[1]) == ord(marks[-1][1]) + 1):
            marks = [mark] if mark[1] == "A" else [*marks, mark]
    ends = [*(mark.start() for mark in marks[1:]), len(text)]
    texts = (
        text[mark.end() : end].strip().partition("\n")[0] for mark, end in zip(marks, ends, strict=False)
    )
    values = [re.split(r"[.?] (?=[A-Z])", each)[0].strip(" ,;.?") for each in texts]
    return dict(zip("ABCDE", values, strict=False)) if len(marks) > 1 and all(values) else {}


def last_choice(reply: str) -> tuple[str, str]:
    """The letter that a reply's final answer names, and the text that stands beside it."""
    start = max((each.start() for each in _FINAL.finditer(reply)), default=0)
    if named := _VALUE_THEN_OPTION.search(reply, max(0, start - 40), start):
        start = named.start()
    text = _unmarked(re.sub(r"\\boxed|</?answer>", " ", reply[start:][:_LONGEST_LIST].replace("\n", " ; ")))
    text = re.sub(r"(?<![\w}^])\{([^{}]*)\}", r" \1 ", text)
    if not (found := _BESIDE.search(" ".join(text.split()))):
        return "", ""
    value = (found["after"] or "").strip(" .") or found["before"] or ""
    return found["letter"], value.removesuffix(")") if "(" not in value else value


def _unmarked(line: str) -> str:
    return cleaned(re.sub(r"\*\*|\\q?quad", " ", line))
