"""Judge a plan in words, whose number says how to go on and is no answer."""

import re
from fractions import Fraction

from quorum.core.expressions.schoolwork import is_operand, is_percent, numeral, terms, written
from quorum.core.expressions.tree import Relation, is_call, number, unknowns
from quorum.core.prose.mentions import find_quantities, numerals_in
from quorum.core.tutoring.answers import mistaken, progress
from quorum.core.tutoring.grounding import NEGATION, named_signs
from quorum.core.tutoring.lesson import Judgement
from quorum.core.tutoring.own_methods import shares_of
from quorum.core.tutoring.parts import common_factors, factors, size_of
from quorum.core.tutoring.route import Route, bottoms_in, quadratic_in
from quorum.core.tutoring.wording import strangers

WHICH_PAIR = "Which are they?"

_PLAN = re.compile(
    r"(?:(?:i|you|u|we|think|so|ok|well|maybe|now|then|first|just|do|can|could|should|would|will|have|need|got"
    r"|gotta|to|lets|ill|id|im|going|gonna),? )*"
    r"(?:find|work out|calculate|make|change|turn|convert|use|start|split|round|borrow|carry|put|move|count"
    r"|swap|flip|cancel|add|subtract|take|times|multiply|divide|halve|double)\b(?!.*\b(?:answer|get|got|gives)\b)"
)
_WORDS = (
    "negative neg positive pos minus plus times multiply divide double signs answer both each goes into "
    "common factor multiple denominator bottom same lowest least smallest lcd lcm use change turn numbers "
    "add up sum product split break partition find work out calculate first terms"
)
"""All that these plans may say."""
_BOTTOMS = re.compile(r"denom|bott?oms?\b|\blc[dm]\b|common multiple")
_SHARED = re.compile(r"common|same|both|\blc[dm]\b")
_IS_SHARED = re.compile(
    r"(?=.*\b(?:both|all|each|common)\b)(?=.*(?:go(?:es)? in|divi|factor))"
    r"(?!.*(?:[-+*/=^]|est\b|\d[a-z]{1,2}\b))"
)
_SPLIT = re.compile(
    r"(?:split|break|partition)\w* (?:up |the )*(\d+) (?:up )?in ?to ((?:\d+(?:, | and | ?\+ ?| |$))+)\D*$"
)
_LETTER = r"\b[b-hj-tv-z]\b"
_SIGNS = {1: "positive", -1: "negative"}
_LEAST = re.compile(r"lowest|least|smallest|\blc[dm]\b")


def is_a_plan(message: str) -> bool:
    """It says what to do, and not what that gives."""
    return bool(_PLAN.match(message.lower().replace("'", "")))


def judge_plan(route: Route, message: str) -> Judgement | None:
    """A rule of signs, a common factor or denominator, a way to split a number, or a share to find first."""
    text = message.lower().replace("'", "")
    if NEGATION.search(text) or strangers(text, _WORDS):
        return None
    found = (
        _sign_rule(route, text)
        or _common_factor(route, text)
        or _sum_and_product(route, text)
        or _split(route, text)
    )
    if found or named_signs(text) or "=" in text:
        return found
    named = find_quantities(text)
    if _BOTTOMS.search(text) and _SHARED.search(text) and not re.search(r"\btops?\b|numer|\bor\b", text):
        wholes = [each.value for each in named if each.value.denominator == 1 and each.text != "one"]
        chosen = [each for each in wholes if each not in bottoms_in(route.task)] or wholes
        is_firm = len(chosen) == 1 and all(each.value in (*wholes, *route.task.numbers) for each in named)
        return judge_denominator(route, chosen[0], is_least=bool(_LEAST.search(text))) if is_firm else None
    aim = re.search(r"\b(?:find|work out|calculate) (\S+)(?: of (?:it|(\S+)))?(?: first)?\W*$", text)
    share = route.task.read(aim[1]) if aim and is_a_plan(text) else None
    for rate, amount in route.shares if aim and share else ():
        is_of_it = aim and (not aim[2] or aim[2].lstrip("£$€") == numeral(size_of(amount) or 0))
        if share and is_of_it and is_percent(share) == is_percent(rate) and size_of(share) in shares_of(rate):
            return progress(f"we can find {written(share)} of {written(amount)}", question="What is that?")
    return None


def _sign_rule(route: Route, text: str) -> Judgement | None:
    """Which sign a product or a quotient has, if the problem has one of that kind."""
    text = re.sub(r"\b(?:two|2|both|double) (neg|minus)", r"neg \1", text)
    signs = [-1 if word[0] in "nm" else 1 for word in re.findall(r"\b(?:neg|minus|pos(?!s)|plus)", text)]
    products = [each for each in route.operations if each.head in "*/"]
    pairs = [sorted(-1 if (size_of(arg) or 0) < 0 else 1 for arg in each.args) for each in products]
    if re.search(r"\d|\bor\b|\badd|subtr", text) or not any(-1 in pair for pair in pairs):
        return None
    if len(signs) == 3 and sorted(signs[:2]) in pairs and signs[0] * signs[1] == signs[2]:
        return progress(f"{'like' if signs[2] > 0 else 'unlike'} signs give a {_SIGNS[signs[2]]} result")
    is_said = len(signs) == 1 and re.search(r"\b(?:be|answer is|answers) (?:a )?(?:neg|pos|minus)", text)
    if is_said and route.posed in products and signs[0] * (route.task.size or 0) > 0:
        return progress(f"the result is {_SIGNS[signs[0]]}", question="What is its size?")
    return None


def _common_factor(route: Route, text: str) -> Judgement | None:
    """ "24 goes into both", of a fraction to be simplified or of terms to be factorised."""
    named = set(numerals_in(text))
    sizes = named - set(numerals_in(route.task.problem)) or named
    if not (route.posed and len(sizes) == 1 and _IS_SHARED.match(text)):
        return None
    (size,) = sizes
    if size in common_factors(route.posed):
        return progress(f"the top and the bottom both divide by {size}", question="What does that give?")
    outside = [each for each in route.key_factors if len(terms(each)) == 1 == len(factors(each))]
    are_shared = all(any(name in unknowns(each) for each in outside) for name in re.findall(_LETTER, text))
    if size > 1 and are_shared and any((size_of(each) or 1) % size == 0 for each in outside):
        return progress(f"every term divides by {size}", question="What does that give?")
    return None


def _sum_and_product(route: Route, text: str) -> Judgement | None:
    """The two numbers that factorise a quadratic multiply to a·c and add to b."""
    wanted = [
        re.search(rf"(?:{verb})\w* (?:[a-z]+ ){{0,3}}(-?\d+)", text)
        for verb in ("times|multipl|product", "add|sum")
    ]
    line = (
        route.posed
        if isinstance(route.posed, Relation)
        else route.posed and Relation(("=",), (route.posed, number(0)))
    )
    found = quadratic_in(line) if route.coefficients or route.task.form == "factored" else {}
    if not (wanted[0] and wanted[1] and found) or len(re.findall(r"\d+", text.replace("2 num", ""))) != 2:
        return None
    a, b, c = (size_of(found[name]) or 0 for name in "abc")
    if (int(wanted[0][1]), int(wanted[1][1])) != (a * c, b):
        return None
    return progress(f"we need two numbers that multiply to {a * c} and add to {b}", question=WHICH_PAIR)


def _split(route: Route, text: str) -> Judgement | None:
    """One number of a lone sum or product, split into parts that add up to it."""
    found = _SPLIT.search(text)
    posed = route.posed
    if not (found and posed and is_call(posed, "+", "*") and all(map(is_operand, posed.args))):
        return None
    parts = numerals_in(found[2])
    if (
        len(parts) > 1
        and sum(parts) == int(found[1])
        and sum(parts) in {size_of(each) for each in posed.args}
    ):
        return progress(
            f"{found[1]} = {' + '.join(map(str, parts))}", question="What do you do with each part?"
        )
    return None


def judge_denominator(route: Route, size: Fraction, *, is_least: bool = False) -> Judgement | None:
    """Any common multiple of the bottoms will do. Nothing, where the problem needs none."""
    least = route.least_denominator
    if not least or size <= 0 or size == route.task.size:
        return None
    if size % least:
        return mistaken(f"{size} is no common denominator.", f"Check whether every bottom goes into {size}.")
    if size == least:
        steps = [at for at, step in enumerate(route.steps) if step.answer == str(least)]
        return progress(f"{size} is a common denominator", *steps[:1])
    said = f"{size} is a common denominator" + (", though not the smallest" if is_least else "")
    return progress(said, question=f"What are the fractions when you write them over {size}?")
