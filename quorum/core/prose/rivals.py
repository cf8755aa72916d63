"""The values near a reply's answer that may be other guesses at it.

A hedge can be worded in any way and in any language, so its words are not looked for. Each value from the
last calculation onwards is a rival unless something accounts for it. The few English words here can only
account for a value, so a wording that they do not fit costs a reward and never earns one.
"""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from itertools import groupby, pairwise, takewhile

from quorum.core.bounds.limits import check_budget
from quorum.core.expressions.grammar.numerals import NUMBER_WORDS, scan_words
from quorum.core.prose.signals import GREATEST, LEAST
from quorum.core.prose.spans import is_mathematical, sentences
from quorum.core.prose.surroundings import COPULA, casts_doubt
from quorum.core.prose.things import is_plural
from quorum.core.prose.vocabulary import PREPOSITION
from quorum.core.units.parsing import scan_unit

MARK = "\ue000"
"""Stands in the answer's place, so that what is around it can be read."""

_WORDS_IN_LATEX = re.compile(r"\\(?:text\w{0,2}|mathrm|mbox)\{([^{}]{0,200})\}")
_MARKUP = re.compile(r"\\?\$|\\[()\[\],;! ]|\\(?:q?quad|left|right)\b|\*\*|\\(?:begin|end)\{\w+\*?\}|&")
_RULE = re.compile(r"\\hline|\\cline\{[\d-]+\}|\bequals\b")
"""The rule under a sum that is set out in columns is an equals sign."""
_NUMBERING = re.compile(
    r"^[ #]{0,9}(?:[-*•] |\d\d?[.)] |(?:Step|Solution|Method|Case|Part) \d\d?\b)", re.MULTILINE
)
_TOKEN = re.compile(r"(?:\([^()a-z]{0,60}\)|\[[^\]]{0,60}\]|\d,(?=\d{3})|[^\s,;:])+|\S")
_LETTER = re.compile(r"[b-zA-HJ-Z]\.?")
_CHOICE = re.compile(r"\(?[A-E]\)?\.?")
_UNSPACED = re.compile(r"[\u0e00-\u0e7f\u3040-\u9fff\uac00-\ud7af]+")
"""Scripts that put no space between a word and a number."""
_PUNCTUATION = str.maketrans(
    {"。": "\n", "，": ", ", "、": ", ", "：": ": ", "；": "; ", "（": "(", "）": ")"}
)
_RELATION = re.compile(r"[=<>≤≥≠≈]|\\(?:approx|[lgn]eq?|equiv)\b")
_LABEL = re.compile(r"[A-Za-z](?:_\S+)? ?= ?(?!.*=)")
_OPERATES = re.compile(r"[\d)}!] ?(?:[+×·÷*]|- |\\(?:times|cdot|div))|\\pmod")
_NUMERAL = re.compile(r"\d+(?:\.\d+)?|\b[B-E]\b")
_LOOSE_NUMBER = re.compile(r"(?<![^\s(\[|–—~])(?!\d\) )-?\d[\d./]*(?<![./])")
"""It is no exponent, index or part's label."""

_CONCLUDES = re.compile(r"\b(?:so|therefore|thus|hence|then|which|giv(?:es|ing)|since|because)\b|[⇒∴]", re.I)
_REASON = re.compile(r"\b(?:since|because)\b", re.IGNORECASE)
_EXTREME = re.compile(rf"\b(?:{GREATEST}|{LEAST})\b")
_ANSWER_WORDS = {"answer", "final", "result", "solution"}
_BEGINS_A_NAME = re.compile(r"\b(?:the|an?|its|his|her|their|there|s?he|they)\b")
_LINKS = re.compile(rf"\b(?:{COPULA}|ha(?:s|ve)|gets?|obtain|yields|leaves|needs?|takes)\b", re.IGNORECASE)
_TAKES_A_VALUE = re.compile(rf"\b(?:{PREPOSITION}|than|the|not)$", re.IGNORECASE)
_CONTRASTS = re.compile(r"\b(?:or|but)\b", re.IGNORECASE)
"""No other word accounts for a value across one of these."""
_NEXT_ITEM = re.compile(r",|(?:, )?(?:and|or)")
"""The items of "divided by 2, 3 or 4" share one use."""
_LISTS = (",", "and", ", and")
PRECISION = re.compile(r"decimal (?:place|digit)|places?\b|sig(?:nificant|\b)|[sd]\.? ?[fp]\b", re.IGNORECASE)


@dataclass(frozen=True)
class Value:
    """A stretch of mathematics, with the words that part it from its neighbours in the sentence."""

    sentence: int
    opening: str
    """The words before the sentence's first value."""
    before: str
    text: str
    after: str

    @property
    def label(self) -> str:
        if self.text.startswith("=") and self.text.count("=") == 1:
            word = self.before.rpartition(" ")[2]
            return "" if word.lower() in _ANSWER_WORDS else word
        return found[0].strip(" =") if (found := _LABEL.match(self.text)) else ""

    @property
    def is_relation(self) -> bool:
        return bool(self.label or _RELATION.search(self.text, 1))

    @property
    def is_calculation(self) -> bool:
        return self.is_relation and not self.label

    @property
    def has_a_reason(self) -> bool:
        return bool(_REASON.search(f"{self.opening} {self.before}"))

    @property
    def result(self) -> str:
        """Its last side, with any unit that follows. An inequality or a sum has none."""
        value, word = _RELATION.split(self.text)[-1].strip(" .!?"), self.after.partition(" ")[0].rstrip(".")
        value = value.strip("()") if value.count("(") != value.count(")") else value
        if _OPERATES.search(value) or (self.is_relation and _RELATION.findall(self.text)[-1] not in "=≈"):
            return ""
        unit = scan_unit(word, 0) if value[-1:].isdigit() and word not in ("in", "a") else None
        return f"{value} {word}" if unit and unit[1] == len(word) else value

    @property
    def loose_numbers(self) -> list[str]:
        """The 3 and the 5 of "(3) 5 ▢", where no sign joins them."""
        is_one_value = self.is_relation or _OPERATES.search(self.text) or " " not in self.text
        return [] if is_one_value else _LOOSE_NUMBER.findall(self.text)


@dataclass(frozen=True)
class _Known:
    """What may account for a value. The answer and the working are kept as their numerals."""

    answer: set[str]
    problem: str
    working: set[str]
    is_right: Callable[[str], bool]

    def is_the_answer(self, value: Value) -> bool:
        return bool(self.answer) and _numerals(value.result) == self.answer and self.is_right(value.result)

    def explains(self, value: Value) -> bool:
        """Whether it is calculated, has a reason, or is picked as the problem asks: "so the largest is"."""
        is_picked = any(each in self.problem for each in _EXTREME.findall(value.before))
        return value.is_calculation or value.has_a_reason or is_picked

    def rounds(self, value: Value) -> bool:
        """Whether the answer is a calculated value, rounded up or down."""
        numerals = [*self.answer, *_numerals(value.result)]
        if not value.is_relation or len(numerals) != 2 or any(map(str.isalpha, numerals)):
            return False
        short, long = (len(each.partition(".")[2]) for each in numerals)
        return short < long and abs(float(numerals[0]) - float(numerals[1])) < 0.1**short

    def gives(self, value: Value) -> bool:
        return not value.is_relation and set() < _numerals(value.result) <= _numerals(self.problem)

    def quotes(self, value: Value) -> bool:
        """Whether the problem has it beside the same word."""
        before, after = value.before.rpartition(" ")[2], value.after.partition(" ")[0].strip(".")
        phrases = [before and before + value.text, after and value.text + after]
        return any(each in re.sub(r"[\s$]", "", self.problem) for each in phrases if each)

    def has(self, value: Value) -> bool:
        return set() < _numerals(value.result) <= _numerals(self.problem) | self.working


def plain_sentences(text: str) -> list[str]:
    plain = _UNSPACED.sub(r" \g<0> ", _WORDS_IN_LATEX.sub(r" \1 ", text.translate(_PUNCTUATION)))
    plain = _RULE.sub(" = ", plain)
    return sentences(_NUMBERING.sub(" ", _MARKUP.sub(" ", plain.replace(" vs. ", " vs "))))


def rivals_in(
    text: str, answer: str, problem: str, is_right: Callable[[str], bool], *, is_last: bool
) -> list[str]:
    """`text` has `MARK` in the place of `answer`. If it has none, the answer is its last value."""
    if label := _LABEL.match(answer):
        text, answer = text.replace(MARK, f"{label[0]} {MARK}"), answer[label.end() :]
    values = [value for at, sentence in enumerate(plain_sentences(text)) for value in values_in(at, sentence)]
    values = [each for each in values if MARK in each.text or not PRECISION.match(each.after)]
    if not values:
        return []
    at = next((at for at, each in enumerate(values) if MARK in each.text), len(values) - 1)
    earlier, own = values[:at], values[at]
    later = [each for each in values[at + 1 :] if is_last or each.sentence == own.sentence]
    known = _Known(_numerals(answer), problem, _working(earlier), is_right)
    rivals = [*own.loose_numbers, *_unused(later, own, known)]
    while earlier and not known.explains(own) and known.is_the_answer(earlier[-1]):
        own = earlier.pop()  # What counts is how the reply first came to it.
    if earlier and not _counts(earlier, own, answer, problem):
        known = replace(known, working=_working(earlier))
        rivals += [] if own.is_calculation else _unaccounted(earlier, own, known)
        if not _leads_to(earlier[-1], own, known):
            rivals += [earlier[-1].result, *earlier[-1].loose_numbers]
    return rivals


def _counts(earlier: list[Value], own: Value, answer: str, problem: str) -> bool:
    """Whether a count is asked for, and the sentence before the answer lists just that many things."""
    items = [each for each in earlier if each.sentence == earlier[-1].sentence]
    items = items[max(at for at, each in enumerate(items) if not at or each.before not in _LISTS) :]
    is_a_list = len(items) > 2 and items[0].sentence != own.sentence and not casts_doubt(items[0].opening)
    is_named = _name_of(items[0]) & _name_in(problem) and not _ANSWER_WORDS & _name_of(items[0])
    return bool(is_a_list and is_named) and answer == str(len(items)) and "how many" in problem.lower()


def _numerals(text: str) -> set[str]:
    check_budget()
    spoken = (scan_words(word, 0) for word in re.findall("[a-z]{3,}", text.lower()) if word in NUMBER_WORDS)
    figures = _NUMERAL.findall(re.sub(r"(?<=\d)(?:,|\{,\}|,\\!)(?=\d{3})", "", text))
    return {*figures, *(str(each[0].value) for each in spoken if each and each[0].value.denominator == 1)}


def values_in(number: int, sentence: str) -> list[Value]:
    tokens = ["", *_TOKEN.findall(sentence), ""]  # so that the runs begin and end with words
    is_maths = [MARK in each or (is_mathematical(each) and each.lower() != "one") for each in tokens]

    def is_value(at: int) -> bool:
        is_in_formula = bool(_LETTER.fullmatch(tokens[at])) and any(is_maths[at - 1 : at + 2])
        return is_maths[at] or is_in_formula or bool(_CHOICE.fullmatch(tokens[at]))

    runs = [" ".join(tokens[at] for at in run).strip() for _, run in groupby(range(len(tokens)), is_value)]
    return [Value(number, runs[0], *runs[at - 1 : at + 2]) for at in range(1, len(runs), 2)]


def _working(values: list[Value]) -> set[str]:
    """The numerals up to the end of the last sentence that holds a relation."""
    last = max((each.sentence for each in values if each.is_relation), default=-1)
    return _numerals(" ; ".join(each.text for each in values if each.sentence <= last))


def _names_another_thing(own: Value, other: Value) -> bool:
    """As "the sum of its digits is" does. "It is", "the answer is" and the other value's own name do not."""
    clause = re.split(r"[,;:]", own.before.rstrip(",;: "))[-1].lower()
    if _ANSWER_WORDS & {*clause.split()}:
        return own.has_a_reason
    name, other_name = _name_in(f"{clause} {own.after}"), _name_of(other)
    is_the_same = name <= other_name or set() < other_name <= name
    return bool(_BEGINS_A_NAME.search(clause)) and not is_the_same


def _name_of(value: Value) -> set[str]:
    """The words before it, or before the list that it is in, and the word after it."""
    before = value.opening if _NEXT_ITEM.fullmatch(value.before) else value.before
    return _name_in(f"{before} {value.after.partition(' ')[0]}")


def _name_in(words: str) -> set[str]:
    rest = _BEGINS_A_NAME.sub("", _LINKS.sub("", _CONCLUDES.sub("", words.lower())))
    return set(re.findall(r"\w{3,}", rest)) - {"value", "number"}


def _unaccounted(earlier: list[Value], own: Value, known: _Known) -> Iterator[str]:
    """The values since the last relation that are new, and are not said to be of another thing."""
    is_in_subject = not known.problem  # "The chance of a 3 or a 5 is ▢" is then taken to quote the problem.
    is_concluded, is_apart = bool(_CONCLUDES.search(own.opening)), False
    for each in takewhile(lambda each: not each.is_relation, reversed(earlier)):
        is_near = each.sentence == own.sentence
        is_concluded |= is_near and bool(_CONCLUDES.search(each.after))
        is_apart |= not is_near or "," in each.after
        is_a_fact = is_apart and _name_of(each) and not casts_doubt(each.opening)
        if (is_concluded or is_a_fact) and (own.label or _names_another_thing(own, each)):
            return
        is_in_subject &= is_near and not re.search(r"[,;:]|\b(?:and|it) ", each.after)
        is_quoted = is_in_subject and not _LINKS.fullmatch(each.before.rpartition(" ")[2])
        if not (is_quoted or known.has(each)):
            yield each.result


def _leads_to(nearest: Value, own: Value, known: _Known) -> bool:
    """Whether the value just before the answer is a step towards it, as it is not in "41 ou ▢"."""
    is_near = nearest.sentence == own.sentence
    is_derived = bool(known.answer) and known.answer <= known.working
    if own.is_calculation:
        return not (is_near and "or" in own.before.split()[-1:] and not re.search("[A-Za-z]", nearest.text))
    if own.label and nearest.is_relation and nearest.label != own.label:
        return True
    is_a_fragment = not (nearest.is_relation or nearest.after) and 0 < len(nearest.before.split()) < 3
    if _CONTRASTS.search(own.before) or (is_a_fragment and not _names_another_thing(own, nearest)):
        return False
    if known.rounds(nearest) or (is_derived and (not is_near or _CONCLUDES.search(own.before))):
        return True
    if own.label:
        is_explained = known.has(nearest) or _CONCLUDES.search(f"{own.opening} {own.before}")
        return not nearest.label and bool(is_explained)
    is_linked = bool(_LINKS.search(own.before) or _CONCLUDES.search(own.before))
    if is_near and not nearest.is_calculation:
        is_quoted = is_derived and known.quotes(nearest) and any(map(str.isalpha, own.before))
        return is_linked or is_quoted or (known.gives(nearest) and _names_another_thing(own, nearest))
    if is_derived or known.gives(nearest):
        return is_linked
    return is_linked and _names_another_thing(own, nearest)


def _unused(later: list[Value], own: Value, known: _Known) -> Iterator[str]:
    """The values after the answer, but for checks, values of other names, and values that are put to use."""
    is_used = False
    for last, each in pairwise([own, *later]):
        goes_on = each.sentence == last.sentence
        is_joined = goes_on and (last is own or known.is_the_answer(last)) and len(each.before.split()) < 2
        is_joined &= not (each.before in ("from", "for", "in", "of") and known.has(each))
        is_set_against = is_joined or _CONTRASTS.search(each.before)
        if each.label:
            is_used = each.label != own.label and not _CONTRASTS.search(each.before)
        elif each.is_calculation:
            is_used = not is_set_against and (known.has(each) or bool(known.answer & _numerals(each.text)))
        elif is_joined or not (goes_on and _NEXT_ITEM.fullmatch(each.before)):
            is_about_it = each.sentence == own.sentence or (goes_on and known.is_the_answer(last))
            may_be_given = not known.problem and (is_about_it or each.after[:1].isalpha())
            is_used = (
                not is_set_against and (known.has(each) or may_be_given) and _has_a_use(each, own, known)
            )
        if not is_used:
            yield each.result


def _has_a_use(value: Value, own: Value, known: _Known) -> bool:
    """It quotes the problem, counts something other than the answer does, or follows a preposition."""
    thing, counted = (each.after.partition(" ")[0].strip(".") for each in (value, own))
    if known.quotes(replace(value, before="")):
        return True
    counts = is_plural(thing) and value.sentence == own.sentence
    return not (thing and thing == counted) and (counts or bool(_TAKES_A_VALUE.search(value.before)))
