"""What is asked of a list: a total, an average, a common factor or a common multiple."""

import re
from collections import Counter
from dataclasses import replace
from fractions import Fraction
from math import gcd, lcm

from quorum.core.exact import numbers, operands
from quorum.core.exact.answers import ExactAnswer, NotUnderstood, symbolic
from quorum.core.exact.qualifiers import Question
from quorum.core.exact.sums import Terms, term, terms_of, times, written
from quorum.core.exact.tasks.task import THE, Tasks, described
from quorum.core.expressions.arithmetic import rational
from quorum.core.expressions.evaluation import evaluate
from quorum.core.expressions.grammar import Reading
from quorum.core.expressions.printing import pretty
from quorum.core.expressions.schoolwork import whole
from quorum.core.expressions.tree import (
    Measure,
    Node,
    Number,
    call,
    is_call,
    number,
    units_in,
    unknowns,
    unsigned,
)

TASKS = Tasks()

_OF = "(?:(?: of| for)" + described("number|value|data|data set|monomial|term|expression") + ")?:?"
_FACTOR = r"gc[df]|hcf|(?:greatest|highest) common (?:factor|divisor)(?: \((?:gc[df]|hcf)\))?"
_MULTIPLE = r"lcm|(?:least|lowest) common multiple(?: \(lcm\))?"


def _members(text: str) -> list[str]:
    members = operands.items(text)
    if len(members) < 2 or (", " not in text and re.search(r"\d{2},\d{3}", text)):
        raise NotUnderstood  # "100,150 and 200" may be two numbers or three.
    return members


def _numbers(text: str) -> list[Node]:
    found = [operands.arithmetic(member).tree for member in _members(text)]
    if not all(isinstance(each, Number | Measure) or is_call(each, "neg", "/") for each in found):
        raise NotUnderstood
    return found


@TASKS.asked(THE + rf"(?:average|(?:arithmetic )?mean){_OF} (?P<items>.+)")
def _mean(match: re.Match[str], question: Question) -> ExactAnswer:
    return numbers.calculated(Reading(call("mean", *_numbers(match["items"]))), question.wanted)


@TASKS.asked(THE + rf"(?P<what>median|mode|range){_OF} (?P<items>.+)")
def _by_rank(match: re.Match[str], question: Question) -> ExactAnswer:
    given = _numbers(match["items"])
    if any(map(units_in, given)):
        raise NotUnderstood
    ordered, what = sorted(given, key=lambda each: rational(evaluate(each))), match["what"].lower()
    if what == "mode":
        (commonest, count), *others = Counter(ordered).most_common()
        if len(set(ordered)) != len(set(map(evaluate, ordered))) or any(n == count for _, n in others):
            raise NotUnderstood  # Books differ on whether a tie is two modes or none.
        result = commonest
    elif what == "range":
        result = call("-", ordered[-1], ordered[0])
    else:
        below, above = ordered[(len(ordered) - 1) // 2], ordered[len(ordered) // 2]
        result = below if len(ordered) % 2 else call("mean", below, above)
    answer = numbers.calculated(Reading(result), question.wanted)
    in_order = f"In order: {', '.join(map(pretty, ordered))}."
    return replace(answer, kind="property", steps=(in_order, f"The {what} is {answer.answers[0].text}."))


@TASKS.asked(THE + rf"(?:(?P<factor>{_FACTOR})|{_MULTIPLE}){_OF} (?P<items>.+)")
def _in_common(match: re.Match[str], question: Question) -> ExactAnswer:
    head = "gcd" if match["factor"] else "lcm"
    given = [operands.value(member).tree for member in _members(match["items"])]
    if not any(map(unknowns, given)):
        if None in map(whole, given):
            raise NotUnderstood
        return numbers.calculated(Reading(call(head, *given)), question.wanted)
    monomials = [terms_of(each) for each in given]
    if not all(len(each) == 1 and _is_whole(each) for each in monomials):
        raise NotUnderstood
    exponents = [dict(powers) for each in monomials for powers in each]
    sizes = [int(size) for each in monomials for size in each.values()]
    choose, size = (min, gcd(*sizes)) if match["factor"] else (max, lcm(*sizes))
    letters = {letter for each in exponents for letter in each}
    powers = [(letter, choose(each.get(letter, Fraction(0)) for each in exponents)) for letter in letters]
    result = written(term(Fraction(size), powers))
    for each in given:
        above, below = (each, result) if match["factor"] else (result, each)
        if not _is_whole(times(terms_of(above), terms_of(call("/", number(1), below)))):
            raise NotUnderstood
    answer = symbolic("answer", result, question.wanted)
    end = "lowest" if match["factor"] else "highest"
    step = f"Take the {head.upper()} of the numbers, and each letter's {end} power: {answer.text}."
    check = "It divides each of them." if match["factor"] else "Each of them divides it."
    return ExactAnswer("property", (answer,), (step,), (check,), call(f"{head}_list", call("list", *given)))


@TASKS.asked(
    THE + r"(?:lcd|(?:least|lowest) common denominator(?: \(lcd\))?)"
    r"(?: of| for)?(?: the fractions)?:? (?P<items>.+)"
)
def _common_denominator(match: re.Match[str], question: Question) -> ExactAnswer:
    fractions = [unsigned(each) for each in _numbers(match["items"])]
    below = [whole(each.args[1]) for each in fractions if is_call(each, "/")]
    sizes = [size for size in below if size]
    if len(sizes) < len(fractions):
        raise NotUnderstood
    return numbers.calculated(Reading(call("lcm", *map(number, sizes))), question.wanted)


def _is_whole(terms: Terms) -> bool:
    """Whether it is a polynomial in real letters, with whole coefficients."""
    powers = [each for product in terms for each in product]
    are_natural = all(base not in ("i", "pi") and n > 0 and n.denominator == 1 for base, n in powers)
    return are_natural and all(size.denominator == 1 for size in terms.values())
