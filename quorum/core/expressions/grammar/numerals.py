"""Numbers as people write them: in figures, with separators and exponents, or in English words."""

import re
from dataclasses import replace
from fractions import Fraction
from math import gcd

from quorum.core.bounds.errors import TooLarge
from quorum.core.bounds.limits import MAX_DIGITS
from quorum.core.expressions.tree import Number
from quorum.core.units.parsing import scan_unit

_Found = tuple[Number, int]


def _figures(point: str, comma: str) -> re.Pattern[str]:
    grouped = (
        rf"[1-9]\d{{0,2}}(?:(?:{comma}|\{{,\}}|_)\d{{3}})+(?!\d|{comma}\d)"
        rf"|[1-9]\d{{0,2}}(?: \d{{3}})+(?![\d/])"
    )
    lakhs = rf"[1-9]\d?(?:{comma}\d\d)+{comma}\d{{3}}(?![\d,])"
    return re.compile(rf"(?=\.?\d)({grouped}|{lakhs}|[0-9]*)(?:(?:{point}|\{{,\}})([0-9]+))?", re.ASCII)


_ENGLISH, _CONTINENTAL = _figures(r"\.", ","), _figures("[,.]", r"\.")
_UNGROUPED = re.compile(r"(?=\.?\d)([0-9]*)(?:\.([0-9]+))?", re.ASCII)
_REPEATING = re.compile(
    r"(\.?)(?:\\(?:overline|bar)\{(\d+)\}|\\dot\{(\d)\}(?:(\d*)\\dot\{(\d)\})?|((?:\d[\u0305\u0307])+))"
)
_BRACKETED_REPEAT = re.compile(r"\.\((\d+)\)")
_ELLIPSIS = re.compile(r" ?(?:\.\.\.|…| recurring| repeating)")
_EXPONENT = re.compile(r"[eE]([-+]?\d+)(?!\.\d)")
_TIMES_TEN = re.compile(r" ?[*xX] ?10 ?\^ ?(?:[({] ?([-+]? ?\d+) ?[)}]|([-+]?\d+)(?!\.?\d))(?! ?[\^!])")
_MIXED = re.compile(
    r"(?: | and )([1-9]\d{0,8})/(\d{1,9})(?![\d^!]|\.\d)| ?\\frac\{ ?(\d{1,9}) ?\}\{ ?(\d{1,9}) ?\}(?! ?\^)"
)
_ORDINAL = re.compile(r"(?:\^\{)?‹?(st|nd|rd|th)(s?)\b›?(?:(?<=›)\})?")
_SMALL_DENOMINATOR = re.compile(r"/([0-9]{1,2})(?= )")
_ARTICLE = re.compile(r" (?:of )?an?(?= )")
_BASE = re.compile(r"_(?:\{ ?(\d\d?) ?\}|(\d\d?)(?!\d))")

_SMALL = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen "
    "seventeen eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_ORDINALS = (
    "third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth fourteenth fifteenth "
    "sixteenth seventeenth eighteenth nineteenth twentieth"
)
_CARDINALS = (
    {word: value for value, word in enumerate(_SMALL.split())}
    | {word: 10 * value for value, word in enumerate(_TENS.split(), 2)}
    | {"nought": 0, "naught": 0}
)
_SCALES = {"thousand": 3, "million": 6, "billion": 9, "trillion": 12}
_PARTS = {word: value for value, word in enumerate(_ORDINALS.split(), 3)} | {
    "half": 2, "halve": 2, "quarter": 4, "thirtieth": 30, "fortieth": 40, "fiftieth": 50, "sixtieth": 60,
    "seventieth": 70, "eightieth": 80, "ninetieth": 90, "hundredth": 100, "thousandth": 1000,
    "millionth": 10**6,
}  # fmt: skip
_RANKS = {"first": 1} | {word: _PARTS[word] for word in _ORDINALS.split()[:7]}
"""Not "second", because "twenty second" is as likely to be a time."""
_DIGITS = {word: str(value) for word, value in _CARDINALS.items() if value < 10} | {"o": "0", "oh": "0"}
PART = "|".join(_PARTS)
"""A pattern for the name of a fraction's part, in the singular."""
_DIGIT = "|".join(_DIGITS)
_POINT = re.compile(rf" point((?: (?:\d+|{_DIGIT})\b)+)(?![.,/]\d)", re.IGNORECASE)
_AND_PARTS = re.compile(rf" and (an?|\d{{1,9}}|{_DIGIT})[ -]({PART})(s?)\b(?! of)", re.IGNORECASE)
_COUNTED_PARTS = rf"(?!quarters|halves)(?:{PART})s|(?<=\b1 )(?:{PART})(?=\W*$)"
"""Quarters and halves may be things, such as coins. So may "1 third", if a word follows."""
_SCALE = re.compile(
    rf"[ ‹]+((?:hundred|thousand|[mb]illion|trillion|dozen)s?|{_COUNTED_PARTS})\b›?", re.IGNORECASE
)
_WORDS = re.compile(r"[A-Za-z]+(?:(?:,? |-)[A-Za-z]+){0,40}")

NUMBER_WORDS = frozenset({*_CARDINALS, "a", "an", "oh", "half", "point", "hundred", "dozen"})
"""The words that a number can begin with."""


def scan_figures(
    text: str, start: int, *, decimal_comma: bool = False, grouped: bool = True, compound: bool = True
) -> _Found | None:
    """The number at `start`. Without `compound`, as in an exponent, "2 1/2" and "2*10^3" stop at the 2."""
    with_point = _ENGLISH if grouped else _UNGROUPED
    match = (_CONTINENTAL if decimal_comma else with_point).match(text, start)
    if not match or not match[0]:
        return None
    whole = match[1] if match[1].isdigit() else re.sub(r"\D", "", match[1])
    decimals, end = match[2] or "", match.end()
    if not decimals and (spoken := _POINT.match(text, end)):
        decimals, end = "".join(_DIGITS.get(each, each) for each in spoken[1].lower().split()), spoken.end()
    if len(whole) + len(decimals) > MAX_DIGITS:
        raise TooLarge(f"A number has more than {MAX_DIGITS} digits.")
    value = Fraction(int(whole + decimals), 10 ** len(decimals)) if decimals else Fraction(int(whole))
    found = Number(value, len(decimals), "decimal") if decimals else Number(value)
    if end == len(text):
        return found, end
    if not decimals and (suffix := _ORDINAL.match(text, end)):
        last_digit = 0 if value % 100 in (11, 12, 13) else int(value) % 10
        if suffix[1] == {1: "st", 2: "nd", 3: "rd"}.get(last_digit, "th") and (
            not suffix[2] or text[start - 1 : start] == "/"  # 2/3rds
        ):
            return found, suffix.end()
    if repeating := _repeating(text, end, value, decimals):
        return repeating
    if power := _EXPONENT.match(text, end) or (compound and _TIMES_TEN.match(text, end)):
        written = power[power.lastindex or 1].replace(" ", "")
        if len(written) > 6 or abs(int(written)) + len(whole + decimals) > MAX_DIGITS:
            raise TooLarge(f"A number has more than {MAX_DIGITS} digits.")
        places = len(decimals) - int(written) if decimals else None
        return Number(value * Fraction(10) ** int(written), places, "scientific"), power.end()
    if compound and not decimals and (mixed := _MIXED.match(text, end)):
        above, below = int(mixed[1] or mixed[3]), int(mixed[2] or mixed[4])
        if below and (above < below or (mixed[1] and len(mixed[1]) != 3)):  # 1 200/4 may be 1200/4.
            found, end = _mixed(value, above, below), mixed.end()
    elif compound and not decimals and (part := _AND_PARTS.match(text, end)):
        count = int(part[1]) if part[1].isdigit() else _CARDINALS.get(part[1].lower(), 1)
        if count == 1 or part[3]:  # not "5 and 2 fifth graders"
            found, end = _mixed(value, count, _PARTS[part[2].lower()]), part.end()
    elif compound and not decimals and (stroke := _scaled_fraction(text, start, end)):
        found, end = Number(value / int(stroke[1]), None, "fraction"), stroke.end()
    elif not decimals and (base := _BASE.match(text, end)):
        radix = int(base[1] or base[2])
        if radix < 2 or radix > 10 or int(max(whole)) >= radix:
            return found, end
        return Number(Fraction(int(whole, radix)), None, "whole" if radix == 10 else "based"), base.end()
    while compound and (scale := _SCALE.match(text, end)) and found.value < 10**30:
        found, end = _scaled(found, scale[1].lower()), scale.end()
    return found, end


def _scaled_fraction(text: str, start: int, end: int) -> re.Match[str] | None:
    """The /4 of "3/4 million", which is not 3 over 4 million."""
    below = _SMALL_DENOMINATOR.match(text, end)
    if not below or end - start > 2 or not _SCALE.match(text, below.end()):
        return None
    return below if int(text[start:end]) < int(below[1]) else None


def _mixed(whole: Fraction, above: int, below: int) -> Number:
    lowest = above < below and gcd(above, below) == 1
    return Number(whole + Fraction(above, below), None, "mixed", lowest)


def _scaled(found: Number, word: str) -> Number:
    word = word.removesuffix("s")
    if word in _PARTS:
        lowest = gcd(found.value.numerator, _PARTS[word]) == 1
        return Number(found.value / _PARTS[word], None, "fraction", lowest)
    if word == "dozen":
        return Number(found.value * 12)
    power = _SCALES.get(word, 2)
    places = found.places - power if found.places else found.places
    return replace(found, value=found.value * 10**power, places=places)


def _repeating(text: str, end: int, value: Fraction, decimals: str) -> _Found | None:
    if (match := _REPEATING.match(text, end)) and bool(match[1]) != bool(decimals):
        block = re.sub(r"\D", "", "".join(group or "" for group in match.groups()[1:]))
    elif not decimals and (match := _BRACKETED_REPEAT.match(text, end)):
        block = match[1]
    elif decimals and text.startswith(("\u0305", "\u0307"), end):
        match = re.compile(r"(?:[\u0305\u0307]\d?)+").match(text, end)
        block = decimals[-1] + re.sub(r"\D", "", match[0] if match else "")
        value, decimals = value - Fraction(int(decimals[-1]), 10 ** len(decimals)), decimals[:-1]
    elif decimals and (match := _ELLIPSIS.match(text, end)):
        cycle = re.search(r"(\d{1,6}?)\1{2,}$|(\d{2,6}?)\2$", decimals[-36:])
        if not cycle and (len(decimals) > 1 or "r" not in match[0]):
            return None
        block = (cycle[1] or cycle[2]) if cycle else decimals
    else:
        return None
    if not match or len(block) > 100:
        return None
    tail = Fraction(int(block), (10 ** len(block) - 1) * 10 ** len(decimals))
    return Number(value + tail, None, "repeating"), match.end()


def scan_words(text: str, start: int) -> _Found | None:
    """The number that English words at `start` spell, such as "two and a half"."""
    run = _WORDS.match(text, start)
    if not run:
        return None
    spans = list(re.finditer("[A-Za-z]+", run[0]))
    words = [span[0].lower() for span in spans]
    for index in range(1, len(words)):  # A comma ends the number, except in "one thousand, two hundred".
        if run[0][spans[index - 1].end()] == "," and words[index - 1] not in _SCALES:
            words = words[:index]
            break
    found = _spoken([*words, "", "", ""])
    if not found:
        return None
    end = start + spans[found[1] - 1].end()
    article = _ARTICLE.match(text, end) if found[0].form == "fraction" else None
    return found[0], article.end() if article and scan_unit(text, article.end()) else end  # half an hour


def _spoken(words: list[str]) -> _Found | None:
    if fraction := _fraction(words, 0):
        above, below, used = fraction
        found = Number(Fraction(above, below), None, "fraction", gcd(above, below) == 1)
        if words[used] == "a" and words[used + 1] in (*_SCALES, "dozen"):
            return _scaled(found, words[used + 1]), used + 2
        return found, used
    whole, used = (0, 1) if words[:2] == ["oh", "point"] else _in_pairs(words) or _cardinal(words, 0)
    found = Number(Fraction(whole))
    if words[used] == "point" and words[used + 1] in _CARDINALS | _DIGITS:
        digits, used = "", used + 1
        if words[used] not in _DIGITS:  # "three point fourteen"
            pair, used = _below_hundred(words, used)
            digits = str(pair)
        while words[used] in _DIGITS:
            digits, used = digits + _DIGITS[words[used]], used + 1
        found = Number(whole + Fraction(int(digits), 10 ** len(digits)), len(digits), "decimal")
    elif used and words[used] == "and" and (fraction := _fraction(words, used + 1)):
        found, used = _mixed(found.value, fraction[0], fraction[1]), fraction[2]
    if used and words[used] in (*_SCALES, "dozen"):
        found, used = _scaled(found, words[used]), used + 1
    return (found, used) if used else None


def _in_pairs(words: list[str]) -> tuple[int, int] | None:
    """Years and room numbers, as in "nineteen eighty-four" and "one oh five", and ranks: "twenty-first"."""
    high, used = _below_hundred(words, 0)
    if high and words[used] in ("oh", "o") and 0 < _CARDINALS.get(words[used + 1], 0) < 10:
        return high * 100 + _CARDINALS[words[used + 1]], used + 2
    rank = _RANKS.get(words[used])
    if rank and high >= 20 and high % 10 == 0 and not words[used + 1]:
        return high + rank, used + 1
    low, end = _below_hundred(words, used)
    return (high * 100 + low, end) if 11 <= high <= 20 and low >= 10 and not words[end] else None


def _fraction(words: list[str], start: int) -> tuple[int, int, int] | None:
    if words[start] == "half":
        return 1, 2, start + 1
    above, used = (1, start + 1) if words[start] in ("a", "an") else _cardinal(words, start, joined=False)
    part, after = words[used].removesuffix("s"), words[used + 1].removesuffix("s")
    units = {"first": 1, "second": 2}.get(after) or _PARTS.get(after, 0)
    is_ordinal = 0 < units < 10 and after not in ("half", "halve", "quarter")
    if used > start and _CARDINALS.get(part, 0) >= 20 and is_ordinal:
        return above, _CARDINALS[part] + units, used + 2  # two twenty-fifths
    if used > start and part == "one" and units >= 100:  # three one-hundredths
        return above, units, used + 2
    if used == start or part not in _PARTS or (above > 1 and part == words[used] and above % 10 == 0):
        return None
    return above, _PARTS[part], used + 1


def _below_hundred(words: list[str], start: int) -> tuple[int, int]:
    if words[start] not in _CARDINALS:
        return 0, start
    value = _CARDINALS[words[start]]
    if value >= 20 and 0 < _CARDINALS.get(words[start + 1], 0) < 10:
        return value + _CARDINALS[words[start + 1]], start + 2
    return value, start + 1


def _cardinal(words: list[str], start: int, *, joined: bool = True) -> tuple[int, int]:
    """A whole number, and the index after it. `joined` lets "and" continue it."""

    def after_and(index: int) -> int:
        follows = joined and words[index] == "and" and words[index + 1] in _CARDINALS
        return index + 1 if follows and not _fraction(words, index + 1) else index

    total, position, ceiling = 0, start, 99
    while True:
        group, used = _below_hundred(words, position)
        if position == start and words[start] == "a" and words[start + 1] in (*_SCALES, "hundred", "dozen"):
            group, used = 1, start + 1
        if used == position:
            return total, position
        if words[used] == "hundred":
            rest, used = _below_hundred(words, after_and(used + 1))
            group = group * 100 + rest
        if _SCALES.get(words[used], ceiling) >= ceiling:
            return total + group, used
        ceiling = _SCALES[words[used]]
        total, position = total + group * 10**ceiling, after_and(used + 1)
