"""Find an answer that is given in LaTeX boxes."""

import re
from dataclasses import dataclass, replace

from quorum.core.bounds.errors import Unreadable
from quorum.core.bounds.limits import MAX_LENGTH
from quorum.core.prose.commitment import approves, require_standing, retracts
from quorum.core.prose.leads import with_lead
from quorum.core.prose.qualifiers import Stated, in_plain_words, take_after, take_before
from quorum.core.prose.signals import CHANGES_VALUE, DENIAL, LOOSE_END
from quorum.core.prose.surroundings import COPULA, begins_phrase, casts_doubt
from quorum.core.prose.things import changes_count, is_plural
from quorum.core.text.notation import closing_brace, normalise
from quorum.core.units.parsing import scan_unit

_BOX = re.compile(r"\\(?:boxed|fbox|framebox) ?(?=\{)|\\boxed (?=\w)")
_LABEL = r"(?:[A-Za-z](?:_\{?\w+\}?)?\s*=\s*)"
_SPACING = r"[\s$,;]|\\[()\[\], ]|\\q?quad"
_BETWEEN_BOXES = re.compile(rf"(?:{_SPACING}|\\text ?\{{[ ,]*(?:and|or)[ ,]*\}}|\band\b|\bor\b)*({_LABEL})?")
_FINAL = re.compile(r"final answer(?: is:?|:)[ *$\\(]*-?\d", re.IGNORECASE)
_CORRECTED = re.compile(
    r"\b(?:but|wait|actually|error|mistake|wrong|oops|sorry|correction|(?:correct|right|real)(?= answer))\b"
    r"[^?]{0,120}?\banswer(?: is| should be|:) (?:actually )?(?P<value>-?\d(?:[\d.,/]*\d)?)",
    re.IGNORECASE,
)
_OR_ANOTHER = re.compile(r"[ ,]*\(? ?or (-?[\d./]*\d%?)\)?[.,]?$")
_OPERATES_ON_NEXT = re.compile(
    r"(?:[+×÷√^]|[\d)] ?[-*/]|\\(?:times|cdot|div|pm|sqrt(?:\[\d\])?|[dt]?frac|ln|log|sin|cos|tan))[ {(]*$"
    r"|(?:[-−–\d]|frac\{[^{}]*\}\{)$"
)
_OPERATES_ON_LAST = re.compile(
    r" ?(?:\^[{ ]*[-\dn]|[-+*/×÷] ?(?:\d|\\(?:sqrt|frac|pi))|\\(?:times|cdot|div|pi|sqrt|[dt]?frac)(?![a-z]))"
)
_ENDS_A_CALCULATION = re.compile(
    r"(?:[\d})!]|[-+^] ?\w)\s*&?=(?:(?!(?<![\\A-Za-z])[A-Za-z]{2,}[ :]|\.\s)[^=$])*$"
)
_CONCLUDES = re.compile(
    r"\b(?:so|therefore|thus|hence|then|answer|gives?|giving|wait|actually|finally|now|again|no|correct\w*)\b",
    re.I,
)
_HAS_PARTS = re.compile(r"(?<!\\),|\\pm|\\\{|[<>±]")
_SCALE = re.compile(r"(?:hundred|thousand|[mb]illion|trillion)\b")
_DELIMITER = re.compile(r"(?<!\\)\$|\\[()\[\]]|\*\*")
_OPENS_MATHS = re.compile(r"(?:[ $*]|\\[(\[]?)+$")
_SAYS_OF_IT = re.compile(r" (?:is|was|would be) (?!the|our|my|correct|right|what|indeed)")
_GOES_ON = re.compile(
    r", \S+ \S|, \w+ly| \(| (?:as|because|since|such|than|in|at|mod\w*|must be the|works|satisfies)\b"
)
_SIGN_IN_WORDS = re.compile(
    rf"(?P<link>^|(?:\b(?:{COPULA}|gets?|gives)|[:=]) )?(?P<sign>\b(?:negative|minus))$", re.IGNORECASE
)
_UNSIGNED = re.compile(r"[\d\\][^-+=,]*")
_NEARBY = 80
_MOST_BOXES = 20


@dataclass(frozen=True)
class _Box:
    start: int
    end: int
    inside: str


def has_box(text: str) -> bool:
    return "\\boxed" in text or "\\fbox" in text


def boxed_answer(text: str, *, several: bool) -> list[Stated]:
    """The last box, with any boxes just before it that make a list or the parts of one answer with it."""
    if not has_box(text) or _FINAL.search(text, max(text.rfind("\\boxed"), text.rfind("\\fbox"))):
        return []  # A box holds only a step if a final answer is announced after it.
    boxes = _boxes(text)
    if not boxes or _is_corrected(text, boxes[-1]):
        return []
    parts = [_last_list(text, boxes)]
    while boxes and _are_parts(text, boxes[-1], parts[0][0], parts[0][1].value, several=several):
        parts.insert(0, _last_list(text, boxes))
    stated = [each for _, each in parts]
    if len({each.value for each in stated}) > 1:
        earlier = "; ".join(each.value for each in stated[:-1])
        named = [replace(each, label=_name_before(text, start)) for start, each in parts]
        return named if several else [*named[:-1], replace(named[-1], passed_over=earlier)]
    return [replace(stated[-1], passed_over="; ".join(box.inside for box in boxes)) if boxes else stated[-1]]


def _is_corrected(text: str, box: _Box) -> bool:
    """Whether the text goes on to announce another answer in its place. Raises if it only takes it back."""
    after = _DELIMITER.sub("", text[box.end : box.end + MAX_LENGTH])
    corrected = _CORRECTED.search(after)
    if corrected and corrected["value"] != box.inside.strip():
        return True
    rest = re.split(r"[.!?](?: |$)|\n|\.(?=\\)", after, maxsplit=1)[1:]
    if not corrected:
        require_standing(box.inside, "".join(rest))
    return False


def _boxes(text: str) -> list[_Box]:
    boxes: list[_Box] = []
    for match in list(_BOX.finditer(text))[-_MOST_BOXES:]:
        if boxes and match.start() < boxes[-1].end:
            continue
        window = text[match.end() : match.end() + MAX_LENGTH]
        if not window.startswith("{"):
            inside = re.split(r"[$\s]", window, maxsplit=1)[0]
            boxes.append(_Box(match.start(), match.end() + len(inside), inside))
        elif (end := closing_brace(window, 0)) is None:
            raise Unreadable("A box is never closed.")
        else:
            boxes.append(_Box(match.start(), match.end() + end + 1, window[1:end]))
    return boxes


def _last_list(text: str, boxes: list[_Box]) -> tuple[int, Stated]:
    """Take the last box off `boxes`, and those that only commas part from it. Also where they begin."""
    box = boxes.pop()
    if not box.inside.strip():
        raise Unreadable("The box is empty.")
    stated, start = _with_words_after(box.inside, text[box.end : box.end + _NEARBY]), box.start
    items = [stated.value]
    while boxes and (gap := _BETWEEN_BOXES.fullmatch(text[boxes[-1].end : start][:200])):
        earlier = boxes.pop()
        start = earlier.start
        if earlier.inside != items[0]:
            joint = " or " if re.search(r"\bor\b", gap[0]) else ", "
            items[:1] = [earlier.inside, joint + (gap[1] or "") + items[0]]
    before = text[max(0, start - _NEARBY) : start]
    if _is_denied(before):
        raise Unreadable("I cannot tell what the words before the box do to it.")
    after = text[box.end : box.end + _NEARBY]
    if _is_operand(before, after):
        raise Unreadable("The box holds only a part of a formula.")
    if len(items) > 1 and (label := re.search(_LABEL + "$", before)):
        items[0] = label[0] + items[0]
    words = text[max(0, start - MAX_LENGTH) : start - len(before)] + _OPENS_MATHS.sub("", before)
    if sign := _SIGN_IN_WORDS.search(words):
        if len(items) > 1 or not sign["link"] or not _UNSIGNED.fullmatch(box.inside.strip()):
            raise Unreadable(f"I cannot tell what '{sign['sign']}' does to the boxed value.")
        stated, words = replace(stated, value=f"-{stated.value.strip()}"), words[: sign.start("sign")]
    stated = replace(
        with_lead(stated, words, _DELIMITER.sub("", after)),
        ends_working=bool(re.search(r"[\d=]|\$.+\$", words)),
    )
    return start, replace(stated, value="".join(items)) if len(items) > 1 else stated


def _is_denied(before: str) -> bool:
    """Whether the last few words before a box deny its value, or make it a limit."""
    words = _OPENS_MATHS.sub("", before)
    if re.search(rf"(?:{DENIAL}|(?:wrong|incorrect) answer is)(?: be)?\W*$", before):
        return True
    if not re.search(r"(?<![\\A-Za-z])[A-Za-z']+$", words):  # a sign, a colon or a new line
        return bool(re.search(r"(?:\\neq?|≠|answer is\W*-)$", words))
    stated, clause = take_before(Stated(""), _DELIMITER.sub("", words))
    # "At most" may only repeat what was asked.
    if stated.bound in ("<", ">") or (stated.bound and clause.endswith("answer is")):
        return True
    last = re.findall(r"(?:\b[A-Za-z']+ ?){0,3}$", clause)[0]
    return not re.search(rf"\b(?:{COPULA})$", clause) and casts_doubt(last)


def _is_operand(before: str, after: str) -> bool:
    """As in `\\boxed{42}^2`. In `2^3 × 2^7 = 2^{\\boxed{10}}`, the box picks out a part on purpose."""
    is_worked_on = _OPERATES_ON_NEXT.search(before[-24:]) or _OPERATES_ON_LAST.match(after)
    return bool(is_worked_on) and not _ENDS_A_CALCULATION.search(before)


def _with_words_after(inside: str, following: str) -> Stated:
    """A unit, a word such as "million", a direction or another value may follow the box."""
    line = _DELIMITER.sub("", following.partition("\n")[0])
    if not re.match(r"[^.]*[\w%°]", line):
        return Stated(inside)
    if other := _OR_ANOTHER.match(line):
        return Stated(f"{inside} or {other[1]}")
    plain = normalise(line)
    if scale := _SCALE.match(plain.lstrip("‹ ")):
        return Stated(f"{inside} \\text{{{scale[0]}}}")
    found = scan_unit(plain, 0)
    unit, rest = (plain[: found[1]].strip("‹› "), plain[found[1] :]) if found else ("", plain)
    words = re.split(r"\.(?: |$)", " ".join(["", *re.sub("[‹›]", " ", rest).split()]))[0].replace(" ,", ",")
    stated, left = take_after(Stated(inside), words)
    if unit and (left != words or re.match(r" ?$|[,;]| ?\(", words) or unit in ("%", "percent")):
        stated = replace(stated, value=f"{inside} \\text{{{re.sub('[‹›]', ' ', unit)}}}")
    is_changed = not stated.bound and CHANGES_VALUE.match(words)
    if is_changed or not _only_goes_on(left, has_unit=bool(unit) or inside.strip() == "1"):
        raise Unreadable(f"I cannot tell what '{words.strip(' ,')[:40]}' does to the boxed value.")
    return stated


def _only_goes_on(after: str, *, has_unit: bool) -> bool:
    """Whether the words name what is counted, or begin a new phrase."""
    if not re.match(r",? \(?[A-Za-z]{2}", after):
        return True
    words = re.findall(r"\w+", after)[:4]
    if CHANGES_VALUE.match(after) or changes_count(words[0]):
        return False
    if retracts(after) or _SAYS_OF_IT.match(after):
        return False
    if is_plural(words[0]) or words[0] in ("than", "before", "after"):
        return True
    if words[0] == "or" or casts_doubt(" ".join(words[:2])):
        return False
    if words[0] == "which":
        return approves(after.partition("which ")[2])
    is_new_phrase = _GOES_ON.match(after) or begins_phrase(after) or any(map(is_plural, words))
    return bool(has_unit or is_new_phrase) and not LOOSE_END.match(after)


def _are_parts(text: str, earlier: _Box, start: int, later: str, *, several: bool) -> bool:
    """Whether a box goes with the next: they are near, and nothing says that the next replaces it."""
    gap = text[earlier.end : start]
    if len(gap) >= _NEARBY or _CONCLUDES.search(gap) or gap.count("=") > 1:
        return False
    if _HAS_PARTS.search(later) and not re.search(r"\b(?:and|or)\b", gap):
        return False
    is_listed = re.search(r"\b(?:or|and|possibly|maybe|perhaps|also)\b|^\W*\w+:", gap)
    return several or bool(is_listed and not re.search(r"\. |\n\n", gap))


def _name_before(text: str, start: int) -> str:
    """The "width" of "the width is \\boxed{5}"."""
    before = _DELIMITER.sub("", text[max(0, start - _NEARBY) : start]).rpartition("\n")[2]
    words = take_before(Stated(""), in_plain_words(before).rstrip("=≈ "))[1]
    found = re.search(r"([^\W\d]\w*(?:_\{\w+\})?) ?(?::| is| are| was| has)?$", words)
    return found[1] if found else ""
