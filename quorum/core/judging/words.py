"""Answers that are not mathematics: choice letters, runs of letters, words and times of day."""

import re

from quorum.core.expressions.grammar.vocabulary import is_word
from quorum.core.expressions.printing import pretty
from quorum.core.expressions.tree import Node, names
from quorum.core.judging.outcome import Outcome, unsure
from quorum.core.prose.alternatives import are_alternatives
from quorum.core.prose.ambiguity import roman_value
from quorum.core.prose.choices import choice_letter, cleaned
from quorum.core.prose.clock import Time, is_24_hour, time_of
from quorum.core.prose.directions import are_opposed, way_named
from quorum.core.prose.signals import DENIAL
from quorum.core.prose.vocabulary import AUXILIARY

_SYNONYMS = {
    r"yes|true|correct": "true",
    r"no|false|incorrect": "false",
    r"(?:there (?:is|are) )?no (?:real )?(?:solutions?|roots?)(?: exists?)?|none|(?:the )?empty set|∅"
    r"|⦃ ?⦄|\{ ?\}": "no solution",
    r"undefined|dne|(?:it |the limit )?does(?: not|n't) exist|not defined": "undefined",
    r"infinitely many(?: solutions)?|infinite solutions": "infinitely many",
    r"diverges|divergent": "diverges",
    r"converges|convergent": "converges",
}
_ALSO_MEANS = {"no solution": "0 {} i", "undefined": "∞", "diverges": "∞", "infinitely many": "∞ ℝ"}
"""Words that may stand for a value: "none" may be a count."""
_MAY_BE_SYNONYMS = ({"false", "no solution"}, {"undefined", "no solution"}, {"undefined", "diverges"})
_GIVES_A_REASON = re.compile(r"(?i)(?:because|since|as|it|th(?:e|ey|is|at|ere)|s?he|both|all|\w)\b|[^a-z]")
_WAVERS = re.compile(r"(?i)\b(?:yes|no(?! \w)|true|false|wait|actually|but|or|if|maybe|sure|my)\b")
_ECHO = re.compile(rf"(?i)(?:\w+ )?\w+(?:['’]s| {AUXILIARY})(?: ?not|n?['’]t)?\W*")
"""The "it is" of "Yes, it is", which must agree with the verdict."""
_RUN = r"[A-Za-z]{1,12}"
_RUNS = re.compile(rf"[⦃{{]? ?({_RUN}(?:(?:,| and|, and) ?{_RUN})*) ?[⦄}}]?")
_ALL_REALS = re.compile(r"(?:all|every|any) real(?:s| numbers?)(?: [a-z])?", re.IGNORECASE)
_SHORTHAND = (
    ("£", r"(\d+) ?p", r"\1 pence"),
    ("£", r"(\d+) pounds? (?:and )?(\d\d)(?: ?p| pence)?", r"£\1.\2"),
    (r"\d ?(?:h|hrs?|hours?|mins?|minutes?)\b", r"(\d+) ?(?:h|hrs?|hours?) ?([0-5]\d) ?m?", r"\1 h \2 min"),
    (r"\d ?(?:h|hrs?|hours?|mins?|minutes?)$", r"(\d+)m", r"\1 min"),
    (r"\d ?c?m$|met(?:re|er)s?$", r"(\d+) ?(?:m|met(?:re|er)s?) ?(\d\d)", r"\1.\2 m"),
)
"""What the expected answer must have, a short way to write a measure, and what that means."""


def as_mathematics(text: str) -> str:
    return "ℝ" if len(text) < 40 and "eal" in text and _ALL_REALS.fullmatch(cleaned(text)) else text


def canonical_words(text: str) -> str | None:
    """The words of an answer that has nothing else, in one spelling."""
    lower = text.lower().rstrip("!")
    for pattern, name in _SYNONYMS.items():
        if re.fullmatch(pattern, lower):
            return name
    if re.fullmatch(r"[^\W\d_]+(?:[ ,'-]+[^\W\d_]+)*", lower) and any(map(is_word, re.findall(r"\w+", text))):
        return re.sub(r"^(?:the|an?) ", "", " ".join(re.findall(r"\w+", lower)))
    return None


def match_choices(expected: str, given: str) -> Outcome | None:
    right, chosen = choice_letter(expected), choice_letter(given)
    if not (right and chosen):
        return None
    if right.upper() == chosen.upper():
        return Outcome(True, "text", f"Both choose {right}.")
    return Outcome(False, "text", f"{chosen} is not choice {right}.")


def match_times(expected: str, given: str, problem: str) -> Outcome | None:
    """2:30 and 1:15 are the same ratio, but they are more likely to be different times."""
    first, second = time_of(expected), time_of(given)
    if not (first and second) or all(re.fullmatch(r"\d+ ?pm", text) for text in (expected, given)):
        return None  # The second may be picometres.
    if first.minutes == second.minutes and not (first.half and second.half and first.half != second.half):
        halves = _likely_half(first, expected, problem), _likely_half(second, given, "")
        if first.half != second.half and halves[0] != halves[1]:  # 2:30 beside 14:30 or 2:30 pm
            return unsure("It depends on whether the time is before or after noon.")
        return Outcome(True, "text", "They are the same.")
    if first.may_be_ratio and second.may_be_ratio:
        (h1, m1, *_), (h2, m2, *_) = (map(int, re.findall(r"\d+", text)) for text in (expected, given))
        if min(m1, m2) >= 10 and h1 * m2 == h2 * m1:
            return unsure("They are equal as ratios, but not as times of day.")
    return Outcome(False, "text", f"{given} is not {expected}.")


def _likely_half(time: Time, text: str, problem: str) -> str:
    """03:25 is likely to be before noon. That refutes nothing, since a 12-hour display may show it."""
    has_two_figures = time.may_be_ratio and text[:2].isdigit()
    if time.half or not (has_two_figures and (is_24_hour(text) or is_24_hour(problem))):
        return time.half
    return "p" if text.startswith("12") else "a"


def match_letters(expected: str, given: str, variables: frozenset[str]) -> Outcome | None:
    """Runs of letters whose order may matter, such as HHT, XI or BCA. None if they are only products."""
    found = _RUNS.fullmatch(expected), _RUNS.fullmatch(given)
    if not (found[0] and found[1]):
        return None
    first, second = (re.findall(r"\b(?!and\b)\w+", each[1]) for each in found if each)
    runs = first + second
    if any(is_word(run) and not run.isupper() for run in runs) or set("".join(runs)) <= variables:
        return None
    if sorted(first) == sorted(second):
        return Outcome(True, "text", "They are the same letters.") if max(map(len, runs)) > 3 else None
    if len(first) != len(second):
        is_respaced = 1 in (len(first), len(second)) and sorted("".join(first)) == sorted("".join(second))
        return unsure("I cannot tell whether letters side by side are a list.") if is_respaced else None
    if sorted(map(sorted, first)) != sorted(map(sorted, second)):
        is_recased = sorted(map(str.lower, first)) == sorted(map(str.lower, second))
        return unsure("They differ only in their capitals.") if is_recased and len(runs[0]) > 1 else None
    moved = sorted(set(first) ^ set(second)) or runs
    if _are_sequences(moved):
        return Outcome(False, "text", f"The letters of {given} are in another order.")
    if any(
        run.isupper() or re.fullmatch("[a-e]{3,}|[ivx]+|[ht]+|[^aeiou][aeiou][^aeiou]", run) for run in moved
    ):
        return unsure("They are the same only if the letters are multiplied.")
    return None


def _are_sequences(runs: list[str]) -> bool:
    """Roman numerals, tosses of a coin, or an order of A, B, C. An angle or a side may be named backwards."""
    if all(map(roman_value, runs)) or all(re.fullmatch("[HT]+", run) for run in runs):
        return True
    if any(run[::-1] in runs and run[::-1] != run for run in runs):
        return False
    return all(
        run.isupper() and len(run) > 2 and (len(set(run)) < len(run) or max(run) < "H") for run in runs
    )


def match_words(expected: str, given: str, problem: str) -> Outcome:
    """Two words are different only if they are known to be, since "peak" may be "maximum"."""
    if expected == given:
        return Outcome(True, "text", "They are the same words.")
    if any(" " in words and words not in _SYNONYMS.values() for words in (expected, given)):
        return unsure("I cannot tell whether different wordings mean the same.")
    ways = way_named(expected), way_named(given)
    if expected.removesuffix("s") == given.removesuffix("s") or (ways[0] and ways[0] == ways[1]):
        return Outcome(True, "text", "They are the same word.")
    if ways[0] and ways[1]:
        is_known = are_opposed(ways[0], ways[1])
    elif is_definite(expected) and is_definite(given):
        is_known = {expected, given} not in _MAY_BE_SYNONYMS
    else:
        is_known = are_alternatives(expected, given, problem)
    if is_known:
        return Outcome(False, "text", f"'{given}' is not '{expected}'.")
    return unsure(f"I cannot tell whether '{given}' means '{expected}'.")


def may_mean(words: str, value: Node) -> bool:
    """Complex roots are "no solution" among the reals."""
    shown = "i" if "i" in names(value) else pretty(value).replace("(-∞, ∞)", "ℝ").lstrip("-")
    return shown in _ALSO_MEANS.get(words, "").split()


def verdict_in(text: str) -> str:
    """The "yes" of "Yes, since 7 is prime". The whole text if it opens with none, or wavers."""
    found = re.match(r"(yes|no|true|false)(?:[,.;:!] | - | because )(.*)", cleaned(text), re.IGNORECASE)
    if not found or _WAVERS.search(found[2]):
        return text
    is_reason = "because" in found[0] or found[2].lower().startswith(("since", "as "))
    is_yes, denies = found[1].lower() in ("yes", "true"), bool(re.search(DENIAL, found[2]))
    if _ECHO.fullmatch(found[2]):
        return found[1] if is_yes != denies else text
    return found[1] if is_reason or (_GIVES_A_REASON.match(found[2]) and not (is_yes and denies)) else text


def is_definite(words: str) -> bool:
    """Whether the words are an answer of their own, such as "no solution", and so are not any number."""
    return words in _SYNONYMS.values() or words in ("odd", "even", "north", "south", "east", "west", "prime")


def with_sterling(expected: str, given: str) -> tuple[str, str]:
    """Pounds are money, not mass, beside a £ sign or pence. A cent is a hundredth of any currency."""
    if not re.search(r"£|\bpence\b|\\pounds", expected + given):
        return expected, given
    first, second = (
        re.sub(r"\bpence\b", "cents", re.sub(r"(?<!\\)\bpounds?\b(?: sterling)?", "£", text))
        for text in (expected, given)
    )
    return first, second


def in_full(given: str, expected: str) -> str:
    """Beside money, a time or a length, `360p`, `1h30` and `1m45` are written with all their units."""
    for beside, short, meant in _SHORTHAND:
        if (found := re.fullmatch(short, given.strip())) and re.search(beside, expected):
            return found.expand(meant)
    return given
