"""Arithmetic and geometric sequences that are given by their first terms, and sums in sigma notation."""

import re
from dataclasses import replace
from fractions import Fraction
from itertools import pairwise

from quorum.core.exact import numbers, operands
from quorum.core.exact.answers import ExactAnswer, NotUnderstood, symbolic
from quorum.core.exact.qualifiers import Question
from quorum.core.exact.sums import in_powers_of
from quorum.core.exact.tasks.task import THE, Tasks
from quorum.core.expressions.evaluation import evaluate
from quorum.core.expressions.grammar import Reading
from quorum.core.expressions.printing import pretty
from quorum.core.expressions.schoolwork import is_operand
from quorum.core.expressions.tree import Name, Node, call, number, substitute, units_in

TASKS = Tasks()

_N = Name("n")
_ORDINALS = ["first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth"]
_SEQUENCE = (
    r"(?:of|in|for)(?: (?:the|this) (?:following )?(?P<infinite>infinite )?"
    r"(?:(?P<kind>arithmetic|geometric) )?(?:sequence|series|progression)|(?=.*(?:…|\.\.\.)$))"
    r"[:,]? (?P<terms>.+?)(?P<goes_on> ?[,+]? ?(?:…|\.\.\.))?"
)


def _progression(match: re.Match[str]) -> tuple[Fraction, Fraction, bool]:
    """The first term, the common difference or ratio, and whether it is a ratio."""
    text = match["terms"]
    given = [
        operands.arithmetic(each.strip()).tree
        for each in (operands.items(text) if "," in text else text.split("+"))
    ]
    values = [evaluate(each) for each in given if is_operand(each) and not units_in(each)]
    kind = (match["kind"] or "").lower()
    if len(values) < len(given) or len(values) < (3 if kind else 4):
        raise NotUnderstood
    differences = {after - before for before, after in pairwise(values)}
    if kind != "geometric" and len(differences) == 1:
        return values[0], differences.pop(), False
    ratios = {after / before for before, after in pairwise(values)} if all(values) else set()
    if kind != "arithmetic" and len(ratios) == 1:
        return values[0], ratios.pop(), True
    raise NotUnderstood


def _general_term(first: Fraction, step: Fraction, is_geometric: bool) -> Node:
    earlier = call("-", _N, number(1))
    if not is_geometric:
        return in_powers_of("n", [first - step, step])
    power = call("^", number(step), earlier)
    return power if first == 1 else call("*", number(first), power)


def _about(match: re.Match[str], result: Node, question: Question) -> ExactAnswer:
    first, step, is_geometric = _progression(match)
    kind, common = ("geometric", "ratio") if is_geometric else ("arithmetic", "difference")
    reading = f"Reading: the sequence is {kind}, with first term {first} and common {common} {step}."
    check = f"Each of the given terms follows from the one before by that {common}."
    if _N.name in pretty(result):
        answer = symbolic("answer", result, question.wanted)
        return ExactAnswer("property", (answer,), (reading, f"Term n is {answer.text}."), (check,), result)
    found = numbers.calculated(Reading(result), question.wanted)
    return replace(found, kind="property", steps=(reading, found.steps[-1]), checks=(check,))


@TASKS.asked(
    THE + rf"(?:(?P<n>\d+)(?:st|nd|rd|th)|(?P<word>{'|'.join(_ORDINALS)})|nth|general) term {_SEQUENCE}"
)
def _term(match: re.Match[str], question: Question) -> ExactAnswer:
    general = _general_term(*_progression(match))
    if not match["n"] and not match["word"]:
        return _about(match, general, question)
    position = int(match["n"]) if match["n"] else _ORDINALS.index(match["word"].lower()) + 1
    if not position:
        raise NotUnderstood
    return _about(match, substitute(general, {_N.name: number(position)}), question)


@TASKS.asked(THE + rf"common (?P<common>difference|ratio) {_SEQUENCE}")
def _common(match: re.Match[str], question: Question) -> ExactAnswer:
    _, step, is_geometric = _progression(match)
    if is_geometric != (match["common"].lower() == "ratio"):
        raise NotUnderstood
    return _about(match, number(step), question)


@TASKS.asked(THE + rf"sum of the first (?P<n>\d+) terms {_SEQUENCE}")
def _partial_sum(match: re.Match[str], question: Question) -> ExactAnswer:
    first, step, is_geometric = _progression(match)
    count, one = number(int(match["n"])), number(1)
    if is_geometric:
        share = call("/", call("-", one, call("^", number(step), count)), call("-", one, number(step)))
        total = call("*", number(first), share if step != 1 else count)
    else:
        last = number(first + step * (int(match["n"]) - 1))
        total = call("/", call("*", count, call("+", number(first), last)), number(2))
    return _about(match, total, question)


@TASKS.asked(THE + rf"sum (?P<unending>to infinity )?{_SEQUENCE}")
def _infinite_sum(match: re.Match[str], question: Question) -> ExactAnswer:
    first, ratio, is_geometric = _progression(match)
    if (
        not (match["unending"] or match["infinite"] or match["goes_on"])
        or not is_geometric
        or abs(ratio) >= 1
    ):
        raise NotUnderstood
    return _about(match, call("/", number(first), call("-", number(1), number(ratio))), question)
