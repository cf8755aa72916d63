"""Where a question states its answer's value, what it asks for is another way to write it."""

import re
import unicodedata
from collections import Counter
from math import gcd

from quorum.core.exercises.attempts import status_of
from quorum.core.exercises.task import Task
from quorum.core.prose.mentions import find_quantities

_TIME_OR_RATIO = re.compile(r"(?i)\d+(?:[:.]\d+)* ?[ap]\.?m\b|\d+(?: ?: ?\d+)+")
_ASKS_FOR_PRIMES = re.compile(r"(?i)product of (?:its )?primes?\b")
_ASKS_FOR_LOWEST_TERMS = re.compile(r"(?i)simpl|reduc|lowest|cancel")


def not_rewritten(task: Task, given: str) -> str:
    """Why an answer with the key's value may not do, whatever the question's wording."""
    own, wanted = _notation(given), _notation(task.key)
    is_the_keys_number = own == wanted and _is_in(given, task.key)
    if _is_in(given, task.problem) and not _is_in(task.key, task.problem) and not is_the_keys_number:
        return f"It repeats the question, and the key has {task.key}."
    if _ASKS_FOR_PRIMES.search(task.problem):
        return ""  # `unfinished` has judged that form, in which 2 × 2 × 3 is as good as 2² × 3.
    if own == wanted or (wanted and own > wanted and "=" in given):
        return ""
    stated = [each.text for each in find_quantities(task.problem) if not each.is_part]
    stated += _TIME_OR_RATIO.findall(task.problem)
    others = [each for each in stated if _notation(each) != wanted]
    has_its_numerals = bool(own) and own in map(_notation, [task.problem, *others])
    if has_its_numerals or any(status_of(task, each) == "equivalent" for each in others):
        return f"The question states this value, and the key writes it as {task.key}."
    return ""


def cancelled_unasked(task: Task, given: str) -> str:
    """The answer in lowest terms, if it is not in them and the question does not ask for them."""
    found = re.search(r"(?<![\d.])(\d{1,9}) ?/ ?([1-9]\d{0,8})(?![\d.])", given)
    if not found or _ASKS_FOR_LOWEST_TERMS.search(task.problem) or _is_in(given, task.problem):
        return ""
    top, bottom = map(int, found.groups())
    common = gcd(top, bottom)
    return given.replace(found[0], f"{top // common}/{bottom // common}") if common > 1 else ""


def _notation(text: str) -> Counter[str]:
    """Its numerals, and any am or pm. Of two equal values, these differ if the unit or the notation does."""
    text = re.sub(r"(?<=\d)[, ](?=\d{3}\b)", "", re.sub(r"([²³¼-¾⁰-⁹⅐-⅞]+)", r" \1", text.lower()))
    found = re.findall(r"\d*\.\d+|\d+|(?<![a-z])[ap](?=\.?m\b)", unicodedata.normalize("NFKC", text))
    return Counter(each.strip("0").rstrip(".") or "0" if "." in each else each for each in found)


def _is_in(part: str, text: str) -> bool:
    """As whole words and numbers, whatever the spaces, capitals and hyphens between words."""
    own, whole = (" ".join(_tokens(each)) for each in (part, text))
    return f" {own} " in f" {whole} "


def _tokens(text: str) -> list[str]:
    text = re.sub(r"(?<=[a-z]{2})-(?=[a-z]{2})|(?<=\d),(?=\d{3}\b)", "", text.lower())
    return re.findall(r"\d*\.\d+|\d+(?:[/:]\d+)*|[a-z]+|[^\s.?!]", text)
