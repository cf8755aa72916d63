"""The words around a value. Each is known and recorded, or stays in the text for a reader to refuse."""

import re
from dataclasses import dataclass, field, replace

from quorum.core.prose.directions import WAY, ways_in, with_compass_spelt
from quorum.core.prose.precision import split_precision
from quorum.core.text.notation import normalise


@dataclass(frozen=True)
class Stated:
    """One value that a text puts forward, and what the words around it say."""

    value: str
    label: str = ""
    """What it is called: "area", "x", or the "(a)" of a part."""
    bound: str = ""
    """The sign that makes it a limit: ≥ for "at least"."""
    direction: tuple[str, ...] = ()
    per: str = ""
    """The "day" of "each day"."""
    shape: str = ""
    """The "square" of "square units"."""
    condition: str = ""
    """The "x ≠ 2" of "x + 2, x ≠ 2"."""
    is_rough: bool = False
    unread: str = ""
    """Words beside it that are not known. They are harmless only if the problem or the key has them."""
    setting: tuple[str, ...] = ()
    """The values of its sentence that say when or where: the "3 s" of "after 3 s the speed is 6 m/s"."""
    passed_over: str = ""
    """Earlier boxes and sentences, which hold values that the writer may have meant instead."""
    lead: str = field(default="", compare=False)
    """The words of its sentence that lead up to it. Only with the problem can they be read."""
    ends_working: bool = field(default=False, compare=False)
    """It is boxed, and mathematics comes before it."""

    @property
    def is_bare(self) -> bool:
        limits = self.label or self.bound or self.direction or self.per or self.shape or self.condition
        return not (limits or self.is_rough or self.unread or self.setting or self.passed_over)


_PERIODS = {"hourly": "hour", "daily": "day", "weekly": "week", "monthly": "month", "yearly": "year"}
_PERIODS |= {"annually": "year", "per annum": "year"}
_EXTENT = "length|width|height|depth|diameter|radius|size|area|volume|magnitude"
_WHOLES = r"(?:an?|any|some|all|every) (?:integers?|whole numbers?)"
_LETTER = r"[a-zθ]"

_BEFORE = {
    "rough": r"about|approximately|approx\.?|roughly|around|circa|close to|≈|~",
    "harmless": r"exactly|just|simply|only|precisely|equal to|a total of|therefore|thus|hence|so|then|indeed"
    r"|still|now|clearly|actually|=|∴|⇒|=>",
    "≥": r"at least|not? (?:less|fewer) than|a minimum of|(?:greater|more) than or equal to",
    "≤": r"at most|not? (?:more|greater) than|a maximum of|up to|less than or equal to",
    ">": r"(?:more|greater|larger|bigger) than|over|above",
    "<": r"(?:less|fewer|smaller) than|under|below",
    "direction": r"an? (?:increase|decrease|rise|fall|drop|gain|loss|profit|reduction) of",
}
_AFTER = {
    "≥": r"or (?:more|greater|higher|larger|above|over)|and (?:above|over|up(?:wards)?)|at (?:the )?least"
    r"|minimum",
    "≤": r"or (?:less|fewer|lower|smaller|below|under)|and (?:below|under)|at (?:the )?most"
    r"|max(?:imum)?|tops",
    "rough": r"approximately|approx\.?|roughly",
    "shape": r"(?:square|sq\.?|cubic|cu\.?) units?|units? (?:squared|cubed)|units? ?\^ ?\{?[23]\}?",
    "per": rf"(?:each|every) (?:second|minute|hour|day|week|month|year)|{'|'.join(_PERIODS)}"
    r"|(?:(?<=^ )|(?<=\d )(?<!/\d ))an? (?:day|week|month|year)",
    "harmless": r"in total|in all|altogether|total|overall|exact(?:ly)?|only|remain(?:ing|s)?|left over"
    rf"|long|wide|tall|high|deep|thick|old|away(?! from)|apart|in (?:{_EXTENT})|each|apiece|respectively"
    r"|on average|now|today|yesterday"
    r"|as (?:required|expected|shown)|(?:in )?(?:its )?(?:simplest form|lowest terms)|simplified"
    r"|as an? (?:fraction|decimal|percentage|mixed number)|I (?:think|believe)|units?|[✓✔]"
    r"|(?<=[(\[])(?:(?:alternate|corresponding|co-interior|allied|vertically opposite) angles"
    r"|angles (?:in a triangle|on a (?:straight )?line|(?:at|around) a point)|pythagoras|(?:co)?sine rule)"
    r"|(?:where|for some|for any|with) (?:constant [A-Za-z]|[A-Za-z] (?:is )?(?:an?|any|the) "
    r"(?:arbitrary |real )?constant(?: of integration)?)",
    "direction": WAY,
}
_CONDITION = re.compile(
    rf"(?:(?:[,;] ?| \()(?:(?:for|where|with|provided|if|when)(?: that| all| any)? )?"
    rf"| (?:for|where|with|provided)(?: that| all| any)? )"
    rf"(?:(?P<range>(?P<letter>{_LETTER}) ?(?:≠|!=|[<>≤≥]=?)[^()]{{1,30}}?)"
    rf"|{_LETTER} ?(?:∈|in) ?(?:ℤ|Z|\\mathbb ?\{{?Z\}}?|the integers)|{_LETTER} (?:is )?{_WHOLES}"
    rf"|(?:{_WHOLES}|integers?) {_LETTER})\)?$"
)
IS_WHOLE = "whole"
"""The condition of "where k is an integer"."""


def _alternatives(kinds: dict[str, str]) -> str:
    return "|".join(f"({words})" for words in kinds.values())


_OPENING = re.compile(rf"(?:{_alternatives(_BEFORE)})(?:(?<![a-z])|,? |(?=[\d$]))\s*", re.IGNORECASE)
_JUST_BEFORE = re.compile(rf"(?:^| )(?:{_alternatives(_BEFORE)}),?$", re.IGNORECASE)
_ANY_AFTER = rf",? ?[ (\[](?:{_alternatives(_AFTER)})(?![\w-])[)\]]?"
_CLOSING, _JUST_AFTER = (re.compile(_ANY_AFTER + end, re.IGNORECASE) for end in ("$", ""))
_WORDS_IN_LATEX = re.compile(r"‹([^›]*(?:[A-Za-z]{3}|\w[ .]+\w|\bor\b|\bup\b|\()[^›]*)›")
_OTHER_FORM = re.compile(r"(?:(?<=[ (]or )|(?<= \())(?:about|approximately|approx\.?|roughly|≈|~) ?")
_MAY_BE_QUALIFIED = re.compile(
    r"(?<![\\A-Za-z])[A-Za-z]{2}|^\W*[=≈~∴⇒]|[ (]~|[≈≠<>≤≥∈✓✔]|\\(?:approx|[nlg]eq?|in)\b|[NSEW]\W*$"
)
"""Most answers have no word in them, and need no more looking at."""
_LONGEST_PHRASE = 70
_MOST_PHRASES = 6


def in_plain_words(text: str) -> str:
    """With the English that LaTeX set as text brought out, so that it can be told from the value."""
    if "\\" not in text and "$" not in text and "²" not in text and "³" not in text:
        return " ".join(text.split())
    plain = _WORDS_IN_LATEX.sub(r" \1 ", normalise(text))
    return re.sub(r" (?=[,.;)](?!\d))|(?<=\() ", "", " ".join(plain.split()))


def without_qualifiers(stated: Stated) -> Stated:
    """Take known words off both ends of a value. What is left may still hold words."""
    text = stated.value.strip()
    if not _MAY_BE_QUALIFIED.search(text):
        return stated if text == stated.value else replace(stated, value=text)
    original, plain = stated, re.sub(r"(?<=[^.])\.$", "", in_plain_words(text))
    stated = replace(stated, value=_OTHER_FORM.sub("", with_compass_spelt(plain)))
    for _ in range(_MOST_PHRASES):
        if (shorter := _without_one(stated)) is None:
            break
        stated = shorter
    return replace(original, value=text) if stated.value == plain else stated


def _without_one(stated: Stated) -> Stated | None:
    text = stated.value
    if (found := _OPENING.match(text)) and found.end() < len(text):
        return _noted(replace(stated, value=text[found.end() :]), found, _BEFORE)
    value, precision = split_precision(text)
    if precision:
        return replace(stated, value=value, is_rough=True)
    start = max(1, len(text) - _LONGEST_PHRASE)
    if re.search(r"[A-Za-z]{2}\S{0,6}$|[✓✔]$", text[start:]) and (found := _CLOSING.search(text, start)):
        value = text[: found.start()]
        if re.search(r"[\dπ√]|\b[a-zA-Z]\b", value) and value.count("(") == value.count(")"):
            return _noted(replace(stated, value=value), found, _AFTER)
    if (found := _CONDITION.search(text, start)) and not stated.condition:
        value = text[: found.start()]
        if not found["range"]:
            return replace(stated, value=value, condition=IS_WHOLE)
        is_about_it = found["letter"] in value and not re.search("[<>≤≥≠∈]|!=|[⦃{].*[|:]", value)
        if is_about_it and value.count("(") == value.count(")"):
            return replace(stated, value=value, condition=found["range"])
    return None


def take_before(stated: Stated, words: str) -> tuple[Stated, str]:
    """Note the known words that come just before a value in a sentence, and return the rest."""
    while (found := _JUST_BEFORE.search(words)) and (noted := _noted(stated, found, _BEFORE)):
        stated, words = noted, words[: found.start()]
    return stated, words


def take_after(stated: Stated, words: str) -> tuple[Stated, str]:
    """The same for the words that follow it, which begin with a space or a comma."""
    while (found := _JUST_AFTER.match(words)) and (noted := _noted(stated, found, _AFTER)):
        stated, words = noted, words[found.end() :]
    return stated, words


def _noted(stated: Stated, found: re.Match[str], kinds: dict[str, str]) -> Stated | None:
    """None if the phrase clashes with one that was noted before."""
    group = found.lastindex or 1
    kind, words = list(kinds)[group - 1], found[group].lower()
    if kind == "harmless":
        return stated
    if kind == "rough":
        return replace(stated, is_rough=True)
    if kind == "shape":
        return replace(stated, shape="cubic" if re.search("cu|3", words) else "square")
    if kind == "per":
        return None if stated.per else replace(stated, per=_PERIODS.get(words) or words.split()[-1])
    if kind == "direction":
        return None if stated.direction else replace(stated, direction=ways_in(words))
    return None if stated.bound else replace(stated, bound=kind)
