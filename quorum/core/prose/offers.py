"""Find all that a reply puts forward as an answer, and not only the last, so that hedging can be told."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby

from quorum.core.bounds.errors import TooLarge, Unreadable
from quorum.core.bounds.limits import MAX_LENGTH, check_budget
from quorum.core.prose.commitment import retracts
from quorum.core.prose.signals import DENIAL
from quorum.core.prose.spans import is_mathematical, sentences
from quorum.core.prose.vocabulary import PREPOSITION
from quorum.core.text.notation import closing_brace
from quorum.core.units.parsing import scan_unit

ANNOUNCEMENT = "The answer is "
"""How each announced answer begins, whatever words announced it."""

_BOX = "\ue000"
"""Stands in a box's place, so that the words around it can be read."""
_HERE = "\ue001"
"""Marks where a text is cut, so that the piece of a sentence there is never dropped as empty."""
_NEAR = 500
_MOST_ANSWERS = 60

_OPENS_BOX = re.compile(r"\\(?:boxed|fbox|framebox)(?:\s{0,9}(?P<brace>\{)| (?P<bare>[^\s$]{1,200}))")
_ANSWER_TAG = re.compile(r"<(/?)answer>|^ ?#### ?(?=[-$\d.,/]{1,40} ?$)", re.IGNORECASE | re.MULTILINE)
_ANNOUNCED = re.compile(
    r"\b(?:answers?|ans)(?:\*{0,2} ?[:=\n]| (?:\w{1,9} )?(?:is|are)\b| (?:\w{1,9} ){1,2}be\b)[\s*:=]*",
    re.IGNORECASE,
)
_DRAWING = re.compile(r"\[asy\].{0,9000}?\[/asy\]", re.DOTALL)
_WORDS_IN_LATEX = re.compile(r"\\(?:text\w{0,2}|mathrm|mbox)\{([^{}]{0,200})\}")
_MARKUP = re.compile(
    r"\\?\$|\\[()\[\],;! ]|\\q?quad|\*\*|\\(?:begin|end)\{\w+\*?\}|&|^ ?(?:[-*•]|\d\d?[.)]) ", re.M
)
_TOKEN = re.compile(r"(?:\([^()]{0,60}[,\d][^()a-z]{0,60}\)|\[[^\]]{0,60}\]|\d,(?=\d{3})|[^\s,;:()])+|\S")
_LETTER = re.compile(r"[b-zA-HJ-Z]\.?")
_RELATION = re.compile(r"[=<>≤≥≠≈]|\\(?:approx|[lgn]eq?|equiv)\b")
_LABEL = re.compile(r"[A-Za-z](?:_\S+)? ?= ?(?!.*=)")

_CALCULATES = re.compile(rf"{_RELATION.pattern}|[×·]|\\(?:times|cdot|pmod)")
_LOOSE_NUMBER = re.compile(r"(?<![^\s(\[|–—~])(?!\d\) )-?\d[\d./]*(?<![./])")
"""It is no exponent, index or part's label."""

_GUESSING = r"maybe|perhaps|possibly|might|guess\w*"
_UNSURE = rf"{_GUESSING}|possibility|alternative\w*|otherwise|else|candidates?|unless"
_GUESSES = re.compile(rf"\b(?:{_GUESSING})\b", re.IGNORECASE)
_NAMES_NOTHING = re.compile(
    rf"(?:(?:{_UNSURE}|it|its|this|that|the|an?|my|our|i|we|s|ll|d|is|be|could|may|can|would|will|should|must"
    r"|get|got|think|say|go|with|so|thus|hence|therefore|but|and|or|either|also|too|another|other|first|second"
    r"|final\w*|answers?|solution|result|value|option|correct|right|possible|plausible|likely|probably"
    r"|about)\b|[\W_])*+",
    re.IGNORECASE,
)
"""A value among only these words belongs to no radius, root or case. So it can only be an answer."""
_ASSERTS = re.compile(r"\b(?:is|be|s|g[eo]t|think|say|probably)\b|\w :(?!$)", re.IGNORECASE)
"""A heading such as "Solution 2" does not."""
_IN_DOUBT = re.compile(rf"\b(?:{_UNSURE}|(?:could|may|can|also)(?: also)? be(?! [a-z]))\b", re.IGNORECASE)
_OFFERS_ANOTHER = re.compile(
    rf"\b(?:{_UNSURE}|could|may|also|too(?! \w)|instead|(?:al)?though|however|depend\w+"
    r"|answers?|real|actual\w*)\b",
    re.IGNORECASE,
)
_ENDS_ON_OR = re.compile(r"\bor(?: (?:,|rather|even|just|about|it|it['’]s|is|the|answer|:))*$", re.IGNORECASE)
_CONCLUDES = re.compile(
    r"\b(?:so|therefore|thus|hence|giving|gives|which|because|since|but)\b", re.IGNORECASE
)
_JOINS = (",", ";", "and", ", and", "or", ", or", "vs", "versus")
_BEGINS_A_LIST = re.compile(r"(?:^|[:,;]|\b(?:is|are|be|of|between|both))$", re.IGNORECASE)
_USES_A_VALUE = re.compile(
    rf"\b(?:{PREPOSITION}|when|where|and|than|not|the|an?|us(?:e[ds]?|ing)|t(?:ook|aking)|assum\w+)$", re.I
)
_SUPPOSES = re.compile(r"(?:If|When|With|For) ")
_SPANS = re.compile(r"(?:up )?(?:to|through|until)", re.IGNORECASE)
_ONLY_MARKS = re.compile(r"[^\w:→⇒⟹∴]+")
_PRECISION = re.compile(r"decimal|places?|digits?|sig|[sd]\.? ?[fp]\b", re.IGNORECASE)


@dataclass(frozen=True)
class Offers:
    boxed: list[str]
    """What is in each box."""
    others: list[str]
    """What is announced as the answer, and the values that stand beside an answer as alternatives to it."""
    ends_on_box: bool
    """No answer is announced after the last box."""


@dataclass(frozen=True)
class _Value:
    """A stretch of mathematics, with the words that part it from its neighbours in the sentence."""

    before: str
    text: str
    after: str

    @property
    def label(self) -> str:
        return found[0].strip(" =") if (found := _LABEL.match(self.text)) else ""

    @property
    def is_working(self) -> bool:
        return not self.label and bool(_RELATION.search(self.text))

    @property
    def result(self) -> str:
        """Its last side, with any unit that follows."""
        value, word = _RELATION.split(self.text)[-1].strip(" .!?"), self.after.partition(" ")[0].rstrip(".")
        unit = scan_unit(word, 0) if value[-1:].isdigit() and word not in ("in", "a") else None
        return f"{value} {word}" if unit and unit[1] == len(word) else value


def offers_in(reply: str, problem: str) -> Offers:
    """Raises `Unreadable` for a box that is never closed, and `TooLarge` for too many answers."""
    boxed, text = _without_boxes(reply)
    text = _ANSWER_TAG.sub(lambda tag: "\n" if tag[1] else "\nAnswer: ", _DRAWING.sub("", text))
    places = {each.end() for each in _ANNOUNCED.finditer(text)}
    places |= {each.start() for each in re.finditer(_BOX, text)}
    if len(places) > _MOST_ANSWERS:
        raise TooLarge("It states an answer too many times.")
    if not places:
        *_, previous, last = ["", "", *_sentences(text[-_NEAR:])]
        return Offers([], list(_in_parallel(previous, last)), ends_on_box=False)
    others: list[str] = []
    for place in sorted(places):
        is_last = place == max(places)
        *earlier, lead = _sentences(text[max(0, place - _NEAR) : place] + _HERE)
        previous, known = "".join(earlier[-1:]), _known(problem, text[max(0, place - 8 * _NEAR) : place])
        earlier = earlier[1:] if place > _NEAR else earlier  # the first was cut
        rest, *later = _sentences(_HERE + text[place : place + (2 * MAX_LENGTH if is_last else _NEAR)])
        lead, rest = lead.removesuffix(_HERE), rest.removeprefix(_HERE)
        others += _underived(earlier, lead, known)
        if rest.startswith(_BOX):
            others += [*_before(previous, lead + _BOX, known), *_in_parallel(previous, lead + rest)]
            others += _after(_values(lead + _BOX)[-1].text + rest.removeprefix(_BOX))
        elif _BOX not in rest:
            others.append(ANNOUNCEMENT + rest)
        if is_last:
            others += [each for sentence in later for each in _after(sentence)]
    others = [each for each in dict.fromkeys(others) if each]
    return Offers(list(dict.fromkeys(boxed)), others, ends_on_box=text.startswith(_BOX, max(places)))


def only_discusses(sentence: str, answer: str) -> bool:
    """Whether a sentence says the answer again, does not deny it, and has a use for each other value."""
    values = [each for part in _sentences(sentence) for each in _values(part)]
    if retracts(sentence) or re.search(DENIAL, sentence) or answer not in (each.result for each in values):
        return False
    return {each for part in _sentences(sentence) for each in _after(part)} <= {answer}


def _known(problem: str, text: str) -> set[str]:
    """The numbers that the problem gives, or that stand in a calculation."""
    working = [each for each in sentences(text) if _CALCULATES.search(each)]
    return set(re.findall(r"\d+(?:\.\d+)?", " ".join([problem, *working])))


def _underived(earlier: list[str], lead: str, known: set[str]) -> Iterator[str]:
    """The values that are guessed, or stated of nothing, between the last working and an answer."""
    if any(each.is_working for each in _values(lead)):
        return
    follows_from_nothing = _NAMES_NOTHING.fullmatch(lead)
    for sentence in reversed(earlier):
        if not (values := [each for each in _values(sentence) if each.text.lower() != "one"]):  # one might
            continue
        if _BOX in sentence or any(each.is_working for each in values):
            return
        words = " ".join([values[0].before, *(each.after for each in values)])
        is_bare = _NAMES_NOTHING.fullmatch(words)
        if _GUESSES.search(words) or (is_bare and _IN_DOUBT.search(words)):
            yield from (each.result for each in values if is_bare or not _USES_A_VALUE.search(each.before))
        elif is_bare and follows_from_nothing and _ASSERTS.search(words):
            yield from (each.result for each in values if not each.label and each.result not in known)
        elif is_bare and len(values) == 1 and f" {lead}".rstrip().endswith(f" {values[0].label} ="):
            yield from [values[0].result] if values[0].label else []  # "x = 3. Final: x = ▢"
        else:
            return


def _without_boxes(text: str) -> tuple[list[str], str]:
    """An empty box only quotes the instruction to use one."""
    boxed, kept, position = [], [], 0
    text = text.replace(_BOX, "").replace(_HERE, "")
    while box := _OPENS_BOX.search(text, position):
        check_budget()
        end = closing_brace(text, box.start("brace")) if box["brace"] else box.end() - 1
        if end is None:
            raise Unreadable("A box is never closed.")
        inside = (box["bare"] or text[box.end() : end]).strip()
        boxed += [inside] if inside else []
        kept += [text[position : box.start()], _BOX if inside else ""]
        position = end + 1
    return boxed, "".join([*kept, text[position:]])


def _sentences(text: str) -> list[str]:
    plain = _WORDS_IN_LATEX.sub(r" \1 ", text).replace("and/or", "or").replace(" vs. ", " vs ")
    return sentences(_MARKUP.sub(" ", plain))


def _values(sentence: str) -> list[_Value]:
    def is_value(word: str) -> bool:
        return _BOX in word or is_mathematical(word) or bool(_LETTER.fullmatch(word))

    # An empty word at each end makes the runs alternate, beginning and ending with words.
    runs = [" ".join(run).strip() for _, run in groupby(["", *_TOKEN.findall(sentence), ""], is_value)]
    return [_Value(*runs[at - 1 : at + 2]) for at in range(1, len(runs), 2)]


def _before(previous: str, lead: str, known: set[str]) -> Iterator[str]:
    """The 3 of "3 or ▢", of "3, ▢" and of "It is 3. Or maybe ▢". `lead` ends with the box."""
    *earlier, box = _values(lead)
    clause = _CONCLUDES.split(lead)[-1]
    nearest = (earlier or _values(previous))[-1:]
    if _IN_DOUBT.search(clause):
        yield from (each.result for each in _values(clause)[:-1] or nearest)
    elif _ENDS_ON_OR.search(box.before) and not box.is_working:
        # In "2x = 8, or x = ▢", the word means "that is".
        restates = bool(box.label) and any(each.is_working for each in nearest)
        yield from (each.result for each in nearest if not restates)
    elif earlier and _SPANS.fullmatch(box.before):
        # "It rises from 40 to ▢" is a change, if the 40 comes from somewhere.
        start = re.sub(r"(?i) ?\b(?:(?:\w+where|rang\w+) )?from$", "", earlier[-1].before)
        if _BEGINS_A_LIST.search(start) or (start != earlier[-1].before and earlier[-1].result not in known):
            yield earlier[-1].result
    elif (box.before in _JOINS or _ONLY_MARKS.fullmatch(box.before)) and earlier and not box.is_working:
        listed = earlier[-1]
        is_listed = _BEGINS_A_LIST.search(listed.before) or _NAMES_NOTHING.fullmatch(listed.before)
        is_a_condition = box.before == "," and listed.before[-1:].isalpha() and _SUPPOSES.match(clause)
        if listed.label == box.label and not listed.is_working and is_listed and not is_a_condition:
            yield listed.result
    elif clause == lead and previous.startswith("If ") and lead.startswith("If "):
        yield from (each.result for each in _values(previous)[-1:] if not each.label)


def _in_parallel(previous: str, sentence: str) -> Iterator[str]:
    """The value of the sentence before, if the two differ only in their values, as a list's items do."""

    def wording(values: list[_Value]) -> list[tuple[str, ...]]:
        return [(each.before, each.label, each.after.strip(" .,;")) for each in values]

    first, second = _values(previous), _values(sentence)
    if first and wording(first) == wording(second) and not (first[-1].is_working or second[-1].is_working):
        yield first[-1].result


def _after(sentence: str) -> Iterator[str]:
    """The values that follow an answer, unless they are working or the words have another use for them."""
    is_used = follows_box = False
    for each in _values(sentence):
        joint = each.before.removeprefix(each.after.strip(" .") + " ")  # "▢ cats to 5 cats"
        ends_range = follows_box and _SPANS.fullmatch(joint) and not _PRECISION.match(each.after)
        is_offered = ends_range or _IN_DOUBT.search(each.before) or _ENDS_ON_OR.search(each.before)
        follows_box = _BOX in each.text
        if _BOX in each.text:
            is_used = False
            if not _CALCULATES.search(each.text):
                yield from _LOOSE_NUMBER.findall(each.text)
        elif each.is_working:
            is_used = True
            if is_offered:
                yield each.result
        else:
            if each.before not in _JOINS:  # The items of "divided by 2, 3 or 4" share one use.
                has_a_use = _USES_A_VALUE.search(each.before) or each.after[:1].isalpha()
                is_used = bool(has_a_use and not is_offered and not each.before.endswith(" is"))
            if not is_used or _OFFERS_ANOTHER.search(f"{each.before} {each.after}"):
                yield each.result
