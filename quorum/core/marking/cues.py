"""What the words and signs on a worksheet say about whose writing is whose."""

import re
from itertools import pairwise

_LABEL = re.compile(
    r"(?:(?:Q|Qu|Question|Problem|No|#)\.? ?(?P<named>\d{1,3}[a-h]?)[.):]?"
    r"|\((?P<bracketed>\d{1,3}|[a-h])\)"
    r"|(?P<closed>\d{1,3} ?\(?[a-h]|\d{1,3}|[a-hA-H]) ?\.?\)"
    r"|(?P<dotted>\d{1,3}[a-h]?|[a-hA-H])\.)"
)
_CIRCLED = re.compile("[①-⑳]")
VERBS = (
    "solve|simplify|expand|factori[sz]e|factor|evaluate|calculate|work out|find|what|how|write|convert|round"
    "|estimate|differentiate|integrate|add|subtract|multiply|divide|complete|fill|express|which|change|reduce"
)
_INSTRUCTION = re.compile(rf"(?:{VERBS})\b", re.I)
_CALCULATION = re.compile(
    r"(?:(?:work out|calculate|evaluate|find|simplify|what is):? ?)?"
    r"(?:[-−+×x*·÷/:^()\[\]√%£$€.,\d ²³½¼¾!|]|of\b)*[\d)²³½¼¾%!|] ?",
    re.I,
)
_ANSWER_WORD = re.compile(r"(?:\b(?:final )?answer|\bans)\b ?[:=.]|^(?:Answer|Ans)\b", re.I)
_PROMPT = re.compile(r"(?:(?:final )?answer|ans|working)? ?[:.]? ?(?:[A-Za-z] ?=|=)? ?[£$€]?", re.I)
POINTS = r"(?:marks?|points?|pts?)"
_WORTH = rf"[(\[]\d+ {POINTS}[)\]]"
_FOOTER = r"page \d+\b.{0,12}|.*(?:©|www\.|\.com\b|\.org\b|copyright).*|(?:please )?turn over|end of \w+"
_MARKS = rf"\[[\dlI|\[\]]{{1,2}}\]|\d+ {POINTS}"  # the 1 of [1] can read as a bracket
_SCORE = rf"(?:total|score|marks?)\b ?:?[ _/\d]*(?:marks?)?|{_WORTH}|{_MARKS}|\(total\b.*"
_FURNITURE = re.compile(f"{_FOOTER}|{_SCORE}", re.I)
NAME_FIELD = re.compile(
    r"\b(?:(?:full |student'?s? |pupil'?s? |your )?name|student|pupil) ?[:;.]|^name\b", re.I
)
OTHER_FIELD = re.compile(r"\b(?:date|class|period|teacher|score|grade|form|group|section|id) ?(?::|$)", re.I)


def label_in(text: str) -> tuple[str, int] | None:
    """The question number with which a text begins, and where it ends. 3.5 looks like one too."""
    if _CIRCLED.match(text):
        return str(ord(text[0]) - ord("①") + 1), 1
    found = _LABEL.match(re.sub(r"^(\(?\d?)[lI|](?=\d?[.)])", r"\g<1>1", text))
    return (re.sub(r"[ (]", "", found[found.lastgroup or 0]), found.end()) if found else None


def is_calculation(text: str) -> bool:
    """Numbers and operations, with no unknown."""
    letter = re.search(r"(?<![\d) ])x|x(?! ?[\d(])|^x|[-+(=] ?x", text)
    return bool(_CALCULATION.fullmatch(text)) and not letter


def answer_starts(text: str) -> int | None:
    """Where the print ends and a pupil's writing may begin, on a line that has both."""
    if word := _ANSWER_WORD.search(text):
        return word.end()
    left, sign, _ = text.partition("=")
    if sign and is_calculation(left.strip()):
        return len(left) + 1
    asked = text.rfind("?") + 1
    if asked > 4 and not re.match(r" ?[-+×÷=(\[]\s| ?[(\[]?[A-Za-z]{2,}", text[asked:]):
        return asked
    return None


def is_question(text: str) -> bool:
    """For a page with no question numbers."""
    return (text.endswith(("=", "?")) or is_instruction(text)) and has_digit(text)


def is_instruction(text: str) -> bool:
    return bool(_INSTRUCTION.match(text))


def without_section(text: str) -> str:
    return re.sub(r"(?i)^(?:part|section) \w+[:.] ?", "", text)


def is_prompt(text: str) -> bool:
    """Print that only introduces an answer line, such as "Answer:" or "x ="."""
    return bool(_PROMPT.fullmatch(text.strip()))


def is_furniture(text: str) -> bool:
    return bool(_FURNITURE.fullmatch(text.strip()))


def without_marks(text: str) -> str:
    return re.sub(f"(?i) ?{_WORTH}", "", text)


def has_digit(text: str) -> bool:
    return any(map(str.isdecimal, text))


def words_in(text: str) -> int:
    return len(re.findall(r"(?<![A-Za-z\\])[A-Za-z]{2,}", text))


def letters_in(problem: str) -> frozenset[str]:
    """Those that stand alone, as unknowns do."""
    return frozenset(re.findall(r"(?<![A-Za-z'])[b-z](?![A-Za-z])", problem))


def name_in(text: str) -> str:
    """What follows "Name:", up to the next field."""
    field = NAME_FIELD.search(text)
    written = OTHER_FIELD.split(text[field.end() if field else 0 :])[0]
    return " ".join(re.sub(r"[_:;|]+|\.{2,}", " ", written).split()).strip(" .,-")


def leading_numbers(numbers: list[str]) -> list[int]:
    """The 3 of 3a, for each that begins with a figure."""
    return [int(match[0]) for each in numbers if (match := re.match(r"\d{1,4}", each))]


def counts_up(numbers: list[str]) -> bool:
    """1, 2, 3a, 3b: the numbers of questions, and not a column of answers."""
    found = leading_numbers(numbers)
    if len(numbers) < 2 or not len(found) == len(set(numbers)) == len(numbers):
        return False
    return found[0] == 1 and all(b - a in (0, 1) for a, b in pairwise(found))
