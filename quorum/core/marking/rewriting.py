"""Where a question states its answer's value, what it asks for is another way to write it."""

import re
import unicodedata
from collections import Counter
from math import gcd

from quorum.core.exercises.attempts import repeats_problem, result_in, status_of, value_given, work_left
from quorum.core.exercises.task import Task
from quorum.core.expressions.tree import PI, Relation, units_in, unknowns, walk
from quorum.core.judging.answers import answer_of
from quorum.core.judging.asked_forms import lacks_asked_form
from quorum.core.prose.mentions import find_quantities
from quorum.core.prose.qualifiers import Stated

_TIME_OR_RATIO = re.compile(r"(?i)\d+(?:[:.]\d+)* ?[ap]\.?m\b|\d+(?: ?: ?\d+)+")
_ASKS_FOR_PRIMES = re.compile(r"(?i)product of (?:its )?primes?\b")
_ASKS_FOR_LOWEST_TERMS = re.compile(r"(?i)simpl|reduc|lowest|cancel")
_ASKS_TO_SOLVE = re.compile(r"(?i)\b(?:solve|subject|rearrange)\b")
_ASKS_TO_REWRITE = re.compile(r"(?i)\b(?:expand|multiply out|factor(?:i[sz]e)?|collect)\b")
_ASKS_FOR_A_RESULT = re.compile(r"(?i)\b(?:differentiate|derivative|integrate|equation of|nth term)\b")
_MAY_ASK_FOR_A_FORM = re.compile(r"(?i)\b(?:form|simpl\w+|giv\w+|leav\w+|express|rewrite|as|terms)\b")


def takes_any_form(task: Task, given: str) -> bool:
    """A derivative, a line or an nth term is right in any form that has no arithmetic left in it."""
    tree = value_given(task, result_in(task, given))
    is_free = _ASKS_FOR_A_RESULT.search(task.problem) and not _MAY_ASK_FOR_A_FORM.search(task.problem)
    if not (is_free and tree) or re.search(r"d ?/ ?d[a-z]|∫|integra|deriv|diff|\\(?:int|frac\{d\})", given):
        return False
    return not work_left(tree)


def is_form_asked(task: Task, given: str) -> bool:
    """For an answer that is not in the key's form: whether the question asks for it, or is only repeated."""
    result = result_in(task, given)
    tree, key = value_given(task, result), task.answer
    if not (tree and key) or repeats_problem(task, tree) or _is_in(result, task.problem):
        return True
    sides = (answer_of(Stated(text), task.options.dialect) for text in (task.key, result))
    if lacks_asked_form(next(sides), next(sides), task.options):
        return True
    if isinstance(tree, Relation):
        return bool(_ASKS_TO_SOLVE.search(task.problem)) or task.kind in ("equation", "inequality")
    if unknowns(key):
        return bool(_ASKS_TO_REWRITE.search(task.problem))
    is_in_radians = bool(units_in(key)) and PI in walk(tree)
    return not is_in_radians and (bool(task.form) or task.kind not in ("other", "story"))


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
    text = re.sub(r"(?<=/s)(?:\^?2|²)", "", text)  # m/s² is m/s/s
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
