"""Find all that a reply marks as an answer, and the values around each mark, so that hedging can be told."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from quorum.core.bounds.errors import TooLarge, Unreadable
from quorum.core.bounds.limits import MAX_LENGTH, check_budget
from quorum.core.prose.afterwords import is_converted, new_numbers
from quorum.core.prose.contradictions import contradiction_in
from quorum.core.prose.rivals import MARK, plain_sentences, rivals_in
from quorum.core.text.notation import closing_brace

ANNOUNCEMENT = "The answer is "
"""How each announced answer begins, whatever words announced it."""

_NEAR = 500
_MOST_ANSWERS = 60

_OPENS_BOX = re.compile(r"\\(?:boxed|fbox|framebox)(?:\s{0,9}(?P<brace>\{)| (?P<bare>[^\s$]{1,200}))")
_ANSWER_TAG = re.compile(r"<(/?)answer>|^ ?#### ?(?=[-$\d.,/]{1,40} ?$)", re.IGNORECASE | re.MULTILINE)
_ANNOUNCED = re.compile(
    r"\b(?:answers?|ans)(?:\*{0,2} ?[:=\n]| (?:\w{1,9} )?(?:is|are)\b| (?:\w{1,9} ){1,2}be\b)[\s*:=]*",
    re.IGNORECASE,
)
_PRICE = re.compile(r"(?<![\w$])(-?)\\?\$(\d{1,3}(?:,\d{3})+|(?<=-\$)\d+)(?![^$\n]{0,12}\$(?!\d))")
"""Its dollar sign opens no LaTeX, so $15,000 is one number and -$20 is negative."""
DRAWING = re.compile(r"\[asy\](?:(?!\[asy\]).){0,9000}?\[/asy\]", re.DOTALL)


@dataclass(frozen=True)
class Offers:
    boxed: list[str]
    """What is in each box."""
    others: list[str]
    """What is announced as the answer, and the values near an answer that nothing accounts for."""
    ends_on_box: bool
    """No answer is announced after the last box."""
    is_marked: bool
    """Some answer is boxed or announced."""
    afterthoughts: list[str]
    """The numbers that first appear after the answer."""
    contradiction: str
    """A word beside the answer that goes against the question."""
    before: str
    after: str
    """The text on each side of the last box, or else of the start of the last announced answer."""


def offers_in(reply: str, answer: str, problem: str, is_right: Callable[[str], bool]) -> Offers:
    """Raises `Unreadable` for a box that is never closed, and `TooLarge` for too many answers."""
    boxed, text = without_boxes(reply)
    text = _PRICE.sub(lambda found: f"{found[1]}{found[2].replace(',', '')}", text)
    text = _ANSWER_TAG.sub(lambda tag: "\n" if tag[1] else "\nAnswer: ", DRAWING.sub("", text))
    boxes = [each.start() for each in re.finditer(MARK, text)]
    announced = [each.end() for each in _ANNOUNCED.finditer(text)]
    if len({*boxes, *announced}) > _MOST_ANSWERS:
        raise TooLarge("It states an answer too many times.")
    rests = {place: "".join(plain_sentences(text[place : place + _NEAR])[:1]) for place in announced}
    announced = [place for place, rest in rests.items() if rest and MARK not in rest]
    others = [ANNOUNCEMENT + rests[place] for place in announced]
    places = sorted(boxes + announced[-1:] if announced[-1:] > boxes[-1:] else boxes)
    for place in places:
        check_budget()
        before = text[max(0, place - MAX_LENGTH) : place].replace(MARK, f" {answer} ")
        after = text[place : place + 2 * MAX_LENGTH].removeprefix(MARK)
        if place != places[-1]:
            after = after[: min(later for later in places if later > place) - place].removesuffix(MARK)
        others += rivals_in(before + MARK + after, answer, problem, is_right, is_last=place == places[-1])
    if not places:
        others += rivals_in(text[-MAX_LENGTH:], answer, problem, is_right, is_last=True)
    ends_on_box = bool(boxes) and places[-1] == boxes[-1]
    others = [each for each in dict.fromkeys(others) if each and not is_converted(each, answer)]
    end = (boxes or places or [len(text.rstrip(". "))])[-1]
    before, after = text[max(0, end - MAX_LENGTH) : end], text[end:].removeprefix(MARK)[: 2 * MAX_LENGTH]
    return Offers(
        list(dict.fromkeys(boxed)),
        others,
        ends_on_box,
        is_marked=bool(places),
        afterthoughts=new_numbers(after, "\n".join([problem, before, *boxed]), answer, problem),
        contradiction=contradiction_in(before, after, problem),
        before=before,
        after=after,
    )


def without_boxes(text: str) -> tuple[list[str], str]:
    """An empty box only quotes the instruction to use one."""
    boxed, kept, position = [], [], 0
    text = text.replace(MARK, "")
    while box := _OPENS_BOX.search(text, position):
        check_budget()
        end = closing_brace(text, box.start("brace")) if box["brace"] else box.end() - 1
        if end is None:
            raise Unreadable("A box is never closed.")
        inside = (box["bare"] or text[box.end() : end]).strip()
        boxed += [inside] if inside else []
        kept += [text[position : box.start()], f" {MARK} " if inside else ""]
        position = end + 1
    return boxed, "".join([*kept, text[position:]])
