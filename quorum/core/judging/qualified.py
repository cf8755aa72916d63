"""Compare two answers together with the words around them: limits, directions, rates and labels."""

import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from quorum.core.bounds.errors import CoreError
from quorum.core.expressions.grammar import Reading
from quorum.core.expressions.schoolwork import value_of
from quorum.core.expressions.tree import (
    Measure,
    Name,
    Node,
    Relation,
    call,
    is_call,
    units_in,
    unknowns,
    without_units,
)
from quorum.core.judging.amounts import amount, bare
from quorum.core.judging.answers import Answer, answer_of
from quorum.core.judging.asked import asked_in
from quorum.core.judging.intervals import is_region
from quorum.core.judging.items import is_single_value, items_of, labelled
from quorum.core.judging.labels import names_another
from quorum.core.judging.options import Options
from quorum.core.judging.outcome import Outcome, unsure
from quorum.core.judging.relations import FLIPPED
from quorum.core.judging.restating import is_rounded
from quorum.core.prose.directions import are_opposed, ways_in
from quorum.core.prose.mentions import find_quantities, numbers_in
from quorum.core.prose.parts import is_symbol, place_of
from quorum.core.prose.qualifiers import IS_WHOLE, Stated
from quorum.core.prose.things import changes_count, stems_in

Match = Callable[[Answer, Answer], Outcome]

_ANY_NAME = stems_in("the a of is final answer result solution solutions value values total number")
"""Words of a label that do not say which quantity it is."""
_NEEDLESS = {"left", "more", "less", "above", "slowing", "depth"}
"""A key may end in these and not need them back: "7 left", "2 more"."""
_MOST_PASSED = 20


def match_qualified(first: Answer, second: Answer, match: Match, options: Options) -> Outcome:
    """`match` compares the values alone."""
    a, b = first.stated, second.stated
    if a.is_bare and b.is_bare:
        outcome = match(first, second)
        return (outcome.holds and names_another(first, second, options)) or outcome
    if doubt := _unread(b, a, options):
        return doubt
    first, second = _with_rate(first, second, options), _with_rate(second, first, options)
    outcome = _match_limits(first, second, match) if a.bound or b.bound else match(first, second)
    if outcome.holds:
        return _directions(a, b) or _other_words(first, second, match, options) or outcome
    if outcome.holds is None:
        return outcome
    return (
        _signed_by_direction(first, second, match)
        or _rounded(first, second)
        or _elsewhere(first, second, match, options)
        or outcome
    )


def name_stems(label: str) -> set[str]:
    """The words that say what a label names. A symbol or the mark of a part has none."""
    return set() if is_symbol(label) or place_of(label) is not None else stems_in(label) - _ANY_NAME


def _unread(given: Stated, expected: Stated, options: Options) -> Outcome | None:
    known = asked_in(options.problem).stems | stems_in(f"{expected.value} {expected.unread} {expected.label}")
    new = {word for word in stems_in(given.unread) - known if re.sub(r"(?:ed|ing)$", "", word) not in known}
    if new or any(map(changes_count, given.unread.split())):
        return unsure(f"I cannot tell what '{given.unread}' does to {given.value}.")
    return None


def _with_rate(answer: Answer, other: Answer, options: Options) -> Answer:
    """The "each day" of "5 km each day" is part of its unit, unless the other answer is a plain "5 km"."""
    if not answer.stated.per:
        return answer
    units = units_in(other.tree) if other.tree else []
    if units and not other.stated.per and all(power > 0 for unit in units for _, power in unit.parts):
        return answer
    rate = answer.reread(f"{answer.text} per {answer.stated.per}", options.dialect)
    return rate if rate.reading else answer


def _limit(answer: Answer) -> tuple[str, Node] | None:
    """The sign and the end of "at least 5", or of `x ≥ 5`."""
    tree = answer.value
    if tree and answer.stated.bound:
        return (answer.stated.bound, tree) if is_single_value(tree) else None
    if isinstance(tree, Relation) and len(tree.signs) == 1 and tree.signs[0] in "<≤>≥":
        (left, right), sign = tree.args, tree.signs[0]
        if isinstance(left, Name) and not unknowns(right):
            return sign, right
        if isinstance(right, Name) and not unknowns(left):
            return FLIPPED[sign], left
    return None


def _as_answer(tree: Node) -> Answer:
    return Answer(Stated(""), Reading(tree))


def _match_limits(first: Answer, second: Answer, match: Match) -> Outcome:
    a, b = _limit(first), _limit(second)
    if a and b:
        ends = match(_as_answer(a[1]), _as_answer(b[1]))
        if a[0] == b[0] or ends.holds is None:
            return ends
        sizes = [value_of(without_units(end)) for _, end in (a, b)]
        is_same_way = {a[0], b[0]} in ({"<", "≤"}, {">", "≥"})
        if is_same_way and sizes[0] is not None and sizes[1] in (sizes[0] - 1, sizes[0] + 1):
            return unsure("They may be the same limit, if the values are whole numbers.")
        return Outcome(False, "structure", "The limits differ.")
    limit, other = (a, second) if first.stated.bound else (b, first)
    if limit and other.value and is_region(other.value) and not other.stated.bound:
        letter = Name(min(unknowns(other.value), default="x"))
        return match(other, _as_answer(Relation((limit[0],), (letter, bare(limit[1])))))
    return unsure("One is a limit, and I cannot tell whether the other is.")


def _directions(expected: Stated, given: Stated) -> Outcome | None:
    """The sizes agree. A direction that only the given answer has is more than was asked for."""
    first, second = expected.direction, given.direction
    if first == second or not first or (not second and set(first) <= _NEEDLESS):
        return None
    if not second:
        return unsure(f"The size is right, but it does not say '{' '.join(first)}'.")
    if len(first) == len(second) == 1 and are_opposed(first[0], second[0]):
        return Outcome(False, "text", "The sizes agree, but the directions do not.")
    return unsure("The sizes agree, but I cannot tell whether the directions do.")


def _other_words(first: Answer, second: Answer, match: Match, options: Options) -> Outcome | None:
    """The values agree. Whatever else is said of them must agree too."""
    a, b = first.stated, second.stated
    if a.shape and b.shape and a.shape != b.shape:
        return Outcome(False, "units", f"One is in {a.shape} units, and the other in {b.shape} units.")
    for own, other in ((a, second), (b, first)):
        if own.shape and other.tree and units_in(other.tree):
            return unsure(f"I cannot tell what the {own.shape} units are.")
    named = name_stems(a.label), name_stems(b.label)
    if all(named) and not (named[0] <= named[1] or named[1] <= named[0]):
        return unsure(f"I cannot tell whether '{b.label}' is '{a.label}'.")
    if doubt := names_another(first, second, options):
        return doubt
    if not {*numbers_in(" ; ".join(a.setting))} <= {*numbers_in(" ; ".join([*b.setting, options.problem]))}:
        return unsure(f"I cannot tell whether {a.setting[0]} is part of the answer.")
    if not a.direction and (ways := [way for way in b.direction if _is_unasked(way, options)]):
        return unsure(f"I cannot tell whether the expected answer also means '{ways[0]}'.")
    ranges = [each.condition for each in (a, b) if each.condition not in ("", IS_WHOLE)]
    if len(ranges) == 1:
        return unsure(f"I cannot tell whether '{ranges[0]}' is needed.")
    if ranges:
        outcome = match(*(answer_of(Stated(each), options.dialect) for each in ranges))
        return None if outcome.holds else outcome
    return None


def _is_unasked(way: str, options: Options) -> bool:
    """ "A decrease of 5" may be -5, so it is 5 only if the problem asks for a decrease or for a size."""
    question = asked_in(options.problem).question
    ways = set(ways_in(question))
    if way in ("decrease", "slowing"):
        is_for_size = re.search(
            r"magnitude|size|difference|how far|distance|discount|sav|final|new", question, re.I
        )
        is_told = not re.search("change|acceleration", question) and way in ways_in(options.problem)
        return not (ways & {way, "decrease", "less"} or ((is_for_size or is_told) and "increase" not in ways))
    return (
        way in ("increase", "more", "less")
        and way not in ways
        and any(are_opposed(way, each) for each in ways)
    )


def _signed_by_direction(first: Answer, second: Answer, match: Match) -> Outcome | None:
    """The values differ, but a word such as "downwards" may stand for a minus sign."""
    a, b = first.stated.direction, second.stated.direction
    if a == b or not (first.value and second.value and is_single_value(second.value)):
        return None
    if max(len(a), len(b)) > 1:
        return unsure("I cannot tell how the two directions relate.")
    negated = match(_as_answer(first.value), _as_answer(_negative(second.value)))
    if not negated.holds:
        return None
    worded = first if a else second
    if (
        a + b == ("decrease",)
        and (size := value_of(without_units(worded.value or second.value)))
        and size > 0
    ):
        return replace(negated, explanation=negated.explained(["a decrease or a loss is negative"]))
    if a + b == ("increase",):
        return None
    return unsure("It depends on which direction is taken as positive.")


def _negative(node: Node) -> Node:
    if isinstance(node, Measure):
        return replace(node, value=_negative(node.value))
    return node.args[0] if is_call(node, "neg") else call("neg", node)


def _rounded(first: Answer, second: Answer) -> Outcome | None:
    """An answer that says that it is rounded is not wrong, if the other rounds to it."""
    for rough, exact in ((second, first), (first, second)):
        if not (rough.stated.is_rough and rough.value and exact.value):
            continue
        pair = exact.value, rough.value
        if not all(is_single_value(each) and not unknowns(each) for each in pair):
            continue
        with suppress(CoreError):
            a, b = (amount(each if all(map(units_in, pair)) else bare(each)) for each in pair)
            if a.dimension == b.dimension and is_rounded(a, b):
                return unsure(f"{rough} is {exact} rounded. Set the figures or places that are enough.")
    return None


def _elsewhere(first: Answer, second: Answer, match: Match, options: Options) -> Outcome | None:
    """The values differ, but the expected one is also in the text, and may be the one that was meant."""
    given = second.stated
    if not first.tree or not (given.setting or given.passed_over):
        return None
    if is_region(first.tree) and re.search(r"(?:^|[ $])[a-z] ?[<>≤≥] ?-?[\d./]+\W*$", given.passed_over):
        return unsure("I cannot tell whether the line before the last is part of the answer.")
    texts = [*given.setting, *given.passed_over.split("; ")]
    texts += [each.text for each in find_quantities(given.passed_over)]
    wanted = [_as_answer(labelled(item)[1]) for item in items_of(first.tree)]
    for text in texts[-_MOST_PASSED:]:
        other = answer_of(Stated(text), options.dialect)
        with suppress(CoreError):
            if other.reading and any(match(each, other).holds for each in wanted):
                return unsure(f"The text also gives {other}, and I cannot tell which is its answer.")
    return None
