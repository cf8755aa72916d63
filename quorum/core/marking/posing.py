"""A printed question as the core should take it, and how hard it is."""

import re
import unicodedata
from contextlib import suppress
from functools import lru_cache
from typing import Literal

from quorum.core.bounds.errors import CoreError
from quorum.core.exercises.task import read_task
from quorum.core.expressions.grammar import Dialect
from quorum.core.expressions.latex import as_text, latex
from quorum.core.expressions.printing import plain
from quorum.core.expressions.schoolwork import SIGNS, is_operand
from quorum.core.expressions.tree import Call, names, units_in, unknowns, walk
from quorum.core.judging.check import check
from quorum.core.marking import cues
from quorum.core.marking.sheet import BLANK
from quorum.core.prose.spans import try_read
from quorum.core.text.readable import readable

Difficulty = Literal["simple", "moderate", "complex"]

_ALGEBRA = re.compile(r"(solve|simplify|expand|factori[sz]e|factor|differentiate|integrate|reduce)\b", re.I)
_ROUNDS = r"round|estimat|nearest|places?\b|figures|\bd\.?p\b|\bs\.?f\b"
_CHANGES_THE_ANSWER = re.compile(rf"{_ROUNDS}|\b(?:as|to|into) (?:an? )?[a-z]|convert|\bbase\b", re.I)
_THESE, _NUMBERS = "these|the following", r"(?:number|fraction|decimal|percent\w*)s?"
_EACH = re.compile(rf"\b(?:each|{_THESE}|the)(?: of (?:{_THESE}))?(?: {_NUMBERS})?\b", re.I)
_IN_SIMPLEST = re.compile(r"\bin(?:to)? (?:\w+ )?(?:simplest|lowest) \w+|\bto simplest", re.I)
_SIMPLEST = re.compile(r"simplest|lowest terms|simplify", re.I)
_POWERS_OF_TEN = {"10": "ten", "100": "hundred", "1000": "thousand", "1,000": "thousand"}
_NOT_TYPESET = re.compile(r"[$£€¢:]|\d\s*[Rr]\s*\d")
_LEAD = re.compile(rf"(?:(?:{cues.VERBS}|is|the|value|of)\b:? ?)+", re.I)
_FUNCTIONS = re.compile(r"\b(?:sqrt|cbrt|a?(?:sin|cos|tan)h?|log|exp|abs|floor|ceil|gcd|lcm|mod)\b")
_ADVANCED = re.compile(r"[\^²³√(]|\d[a-z]\b|\b[b-z]\b")
_NOT_WHOLE = re.compile(r"\d ?/ ?\d|\.\d|%|[½¼¾⅓⅔]|percent|fraction|decimal")
_STORY_WORDS = 6


@lru_cache(maxsize=2048)
def as_printed(problem: str) -> str:
    """Plain text, with one sign for a blank, and without the answer's place at its end."""
    text = " ".join(readable(problem).split()) if "\\" in problem else " ".join(problem.split())
    text = re.sub(r"_{2,}|\.{4,}|…+|[☐▢◻]|\[ ?\]|\( ?\??\)|(?<=[-+×÷=] )\?|^\?(?= ?[-+×÷])", BLANK, text)
    text = re.sub(rf"(?<=\d) ?[xX] ?(?={BLANK})|(?<={BLANK}) ?[xX] ?(?=\d)", " × ", text)
    return re.sub(rf"(?: ?=)?(?: ?{BLANK})?$", "", text).strip()


@lru_cache(maxsize=2048)
def sameness(problem: str) -> str:
    """Equal for two readings of one printed question."""
    text = problem.lower().translate(str.maketrans("−–×*·", "--xxx")).replace("²", "^2").replace("³", "^3")
    return re.sub(r"[\s?]|[.:]$", "", text)


@lru_cache(maxsize=2048)
def posed(problem: str, instruction: str = "") -> str:
    """The problem under its section's instruction, so that it can be answered alone."""
    if units := re.fullmatch(rf"(.*\d ?[A-Za-z][\w/^²³]*) ?= ?{BLANK} ?([A-Za-z][\w/^²³]*)", problem):
        return f"Convert {units[1]} to {units[2]}"
    instruction = cues.without_section(instruction).strip(" .:")
    if instruction and not cues.is_instruction(problem) and cues.words_in(problem) < 4:
        verb = _ALGEBRA.match(instruction)
        if _CHANGES_THE_ANSWER.search(_IN_SIMPLEST.sub("", instruction)):
            text, replaced = _EACH.subn(lambda _: problem, instruction, count=1)
            fits = replaced and "nearest" not in instruction[: text.find(problem)]
            problem = text if fits else f"{instruction}: {problem}"
        elif verb and not cues.is_calculation(problem):
            problem = f"{verb[1]} {problem}"
        elif _SIMPLEST.search(instruction) and "/" in problem:
            problem = f"Simplify {problem}"
        elif not re.search(r"[\d)a-z] ?[-−+×÷*x=^]|of", problem):
            problem = f"{instruction}: {problem}"
    return re.sub(r"(?<=nearest )(1,000|10{1,3})\b", lambda found: _POWERS_OF_TEN[found[1]], problem)


def core_answer(problem: str) -> str:
    """Empty unless the core understands the whole question. A number alone asks nothing."""
    if (reading := try_read(problem, Dialect())) and is_operand(reading.tree) and "÷" not in problem:
        return ""
    left, blank, right = problem.partition(BLANK)
    between_sums = all(cues.is_calculation(side.strip()) for side in (left, right))
    if blank and between_sums and not re.match(r" ?[-+]", right):
        return next((sign for sign in "<>=" if check(f"{left} {sign} {right}").status == "verified_true"), "")
    with suppress(CoreError):
        return read_task(problem).key
    return ""


def difficulty_of(problem: str) -> Difficulty:
    """Whole-number arithmetic is simple, and fractions, decimals and percentages are moderate."""
    reading = try_read(_split(problem)[1].replace(BLANK, "1"), Dialect())
    if reading:
        calls = [each for each in walk(reading.tree) if isinstance(each, Call)]
        advanced = bool(unknowns(reading.tree)) or any(each.head not in (*SIGNS, "neg") for each in calls)
        advanced |= any(each.style == "bracketed" and not is_operand(each) for each in calls)
    else:
        advanced = cues.words_in(problem) > _STORY_WORDS or bool(_ADVANCED.search(problem))
    if advanced or not cues.has_digit(problem):
        return "complex"
    return "moderate" if _NOT_WHOLE.search(problem) else "simple"


def only_mathematics(problem: str) -> str:
    """The problem written out from its parse, or nothing if it holds a word."""
    verb, body = _split(problem)
    if re.search(r"[\"'_\\]|[A-Za-z]{3}", _FUNCTIONS.sub("", body)):
        return ""
    reading = try_read(body, Dialect(letter_units=False))
    if not reading or units_in(reading.tree) or is_operand(reading.tree):
        return ""
    if any(len(name) > 1 for name in names(reading.tree)):
        return ""
    task, text = _ALGEBRA.match(verb), plain(reading.tree).replace("**", "^")
    return f"{task[1].lower()} {text}" if task else text


def typeset(problem: str) -> str:
    """As LaTeX. What is not mathematics alone is set as text."""
    return as_latex(problem) or as_text(problem)


def as_latex(problem: str) -> str:
    """Empty unless it is mathematics, after a few words at most."""
    lead, body = _split(problem)
    if cues.words_in(_FUNCTIONS.sub("", body)) or not cues.has_digit(body):
        return ""
    parts = [try_read(part.strip(), Dialect()) for part in body.split("÷")]
    if not all(parts):
        return ""
    written = r" \div ".join(latex(part.tree) for part in parts if part)
    if _NOT_TYPESET.search(body) or _digits(written) != _digits(body):
        return ""  # the parse has the value of 1 1/2 or 0.(3), not the way that it was written
    if "×" in body or " x " in body:
        written = written.replace(r"\cdot ", r"\times ")
    if written.count(r"\times") < body.count("×"):
        return ""  # −6 × −4 would be set as −6(−4)
    return rf"{as_text(lead.strip())}\;{written}" if lead else written


def _digits(text: str) -> list[str]:
    return re.findall(r"\d", unicodedata.normalize("NFKC", text))


def _split(problem: str) -> tuple[str, str]:
    """The words that introduce some mathematics, and the rest."""
    lead = _LEAD.match(problem)
    return (lead[0] if lead else ""), problem[lead.end() if lead else 0 :].rstrip("?.= ")
