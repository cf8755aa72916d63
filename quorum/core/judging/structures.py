"""Compare answers of any shape, by taking them apart until single values are left."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import TypeGuard

from quorum.core.algebra.calculus import has_calculus, without_calculus
from quorum.core.bounds.errors import TooLarge, Undefined
from quorum.core.bounds.limits import JUDGING_SECONDS
from quorum.core.expressions.functions import EVALUATORS
from quorum.core.expressions.printing import plain, pretty
from quorum.core.expressions.schoolwork import value_of
from quorum.core.expressions.tree import (
    BRACKETS,
    COLLECTIONS,
    Call,
    Name,
    Node,
    Relation,
    call,
    children,
    contains,
    is_call,
    names,
    rewrite,
    substitute,
    units_in,
    unknowns,
    walk,
)
from quorum.core.judging.asked import asked_in
from quorum.core.judging.chains import is_working, match_last_side, match_working
from quorum.core.judging.intervals import describe, intervals_of, is_region, subject
from quorum.core.judging.items import LISTS, is_single_value, items_of, labelled, name_alike
from quorum.core.judging.lists import DOTS, as_points, has_dots, in_order, match_members
from quorum.core.judging.matrices import multiplied_out
from quorum.core.judging.options import Options
from quorum.core.judging.outcome import Outcome, all_of, best_of, unsure
from quorum.core.judging.relations import (
    FLIPPED,
    holds,
    match_conditions,
    match_equations,
    match_inequalities,
)
from quorum.core.judging.scalars import match_values
from quorum.core.judging.shapes import match_shapes

_MOST_ITEMS = 60


def prepared(node: Node) -> Node:
    """With its matrix arithmetic and calculus carried out."""
    if contains(node, "set") and any(map(_works_on_a_set, walk(node))):
        raise Undefined("I cannot do arithmetic with a set.")
    node = multiplied_out(node)
    if has_calculus(node):
        node = without_calculus(node, {}, {}, JUDGING_SECONDS)
    return node


def _works_on_a_set(node: Node) -> bool:
    return is_call(node, *EVALUATORS) and any(is_call(arg, "set") for arg in node.args)


def with_opaque_values(node: Node) -> Node:
    """f(2) is some number that we do not know, which is what a name is."""
    return rewrite(
        node, lambda part: Name(plain(part)) if is_call(part, "apply") and not names(part) else part
    )


def match(expected: Node, given: Node, options: Options) -> Outcome:
    if is_single_value(expected) and is_single_value(given):
        return match_values(expected, given, options)
    if is_region(labelled(expected)[1]) or is_region(labelled(given)[1]):
        return _match_regions(labelled(expected)[1], labelled(given)[1], options)
    first, second = items_of(expected), items_of(given)
    if first != [expected] or second != [given]:
        return _match_lists(first, second, expected, given, options)
    (label, a), (other_label, b) = labelled(expected), labelled(given)
    if is_working(a, is_labelled=bool(label)):
        return match_working(a, lambda step: match(step, b, options), match, options)
    if is_working(b, is_labelled=bool(other_label)):
        return match_working(b, lambda step: match(a, step, options), match, options)
    if _has_arrow(a) != _has_arrow(b):
        end, other_end = (side.args[1] if _has_arrow(side) else side for side in (a, b))
        outcome = match(end, other_end, options)
        return unsure("I cannot tell whether the arrow gives the answer.") if outcome.holds else outcome
    if isinstance(expected, Relation) and isinstance(given, Relation):
        if label and other_label and (label == other_label or not _is_rearranged(label, a, other_label, b)):
            return _with_labels(label, other_label, match(a, b, options))
        if len(expected.args) == len(given.args) == 2 and not _has_collection(expected, given):
            return match_equations(expected, given)
        return unsure("I cannot compare those chains of equations.")
    if isinstance(b, Relation) and (last := match_last_side(a, b, match, options)):
        return last
    if isinstance(a, Relation) or isinstance(b, Relation):
        return _unlike("One is an equation, and the other is not.")
    if label or other_label:
        return match(a, b, options)
    if is_call(a, *COLLECTIONS) or is_call(b, *COLLECTIONS):
        return match_shapes(a, b, partial(_in_order, options=options))
    return match_values(a, b, options)


def _unlike(explanation: str) -> Outcome:
    return Outcome(False, "structure", explanation)


def _has_arrow(node: Node) -> TypeGuard[Relation]:
    return isinstance(node, Relation) and node.signs == ("→",)


def _is_rearranged(label: Node, value: Node, other_label: Node, other_value: Node) -> bool:
    """Whether each equation is solved for a letter that the other has in its value."""
    pairs = (label, other_value), (other_label, value)
    return any(isinstance(own, Name | Call) and _letters(own) & unknowns(other) for own, other in pairs)


def _letters(label: Node) -> frozenset[str]:
    """The x of f(x) is no part of its name."""
    is_function = is_call(label, "apply") or (is_call(label, "*") and label.style == "applied")
    return names(children(label)[0]) if is_function else names(label)


def _with_labels(label: Node, other_label: Node, values: Outcome) -> Outcome:
    alike = name_alike(label, other_label)
    if alike is False:
        return _unlike(f"One gives {pretty(label)}, and the other {pretty(other_label)}.")
    if alike is None and values.holds:
        return unsure(
            f"The values agree, but I cannot tell whether {pretty(other_label)} is {pretty(label)}."
        )
    return values


def _has_collection(a: Node, b: Node) -> bool:
    return contains(a, *COLLECTIONS) or contains(b, *COLLECTIONS)


def match_in_order(expected: Node, given: Node, options: Options) -> Outcome | None:
    """Two lists whose order matters. None if their members have labels, which say which is which."""
    first, second = items_of(expected), items_of(given)
    is_labelled = any(isinstance(item, Relation) for item in first + second)
    return None if is_labelled else _in_order(first, second, options)


def _match_lists(
    first: list[Node], second: list[Node], expected: Node, given: Node, options: Options
) -> Outcome:
    if max(len(first), len(second)) > _MOST_ITEMS:
        raise TooLarge(f"I compare lists of up to {_MOST_ITEMS} items.")
    if has_dots(first) != has_dots(second):
        return unsure(DOTS)
    first, second = as_points(first), as_points(second)
    if _are_cases(expected) != _are_cases(given) and min(len(first), len(second)) > 1:
        outcome = match_members(first, second, partial(match, options=options), options.problem, is_set=False)
        return unsure("I cannot tell whether all of these hold, or any one.") if outcome.holds else outcome
    for many, one, written in ((first, second, expected), (second, first, given)):
        if len(one) == 1 < len(many) and (verdict := _many_against_one(many, one[0], written, options)):
            return verdict
    is_set = is_call(expected, "set") or is_call(given, "set")
    members = partial(match_members, first, second, partial(match, options=options), options.problem)
    outcome = members(is_set=is_set)
    if outcome.holds is False and _may_be_roots(first, second, options) and members(is_set=True).holds:
        return unsure("They are the same if a repeated root may be written once.")
    return outcome


def _may_be_roots(first: list[Node], second: list[Node], options: Options) -> bool:
    """In other lists, such as the prime factors 2, 2, 3, each repeat counts."""
    labels = {labelled(item)[0] for item in first + second} - {None}
    is_one_value = len(set(first)) == len(set(second)) == 1
    return len(first) != len(second) and (
        len(labels) == 1 or is_one_value or asked_in(options.problem).is_for_roots
    )


def _are_cases(node: Node) -> bool:
    """Whether "or" joins values of different letters, as in `a = 0 or b = 0`."""
    labels = [labelled(item)[0] for item in as_points(items_of(node))]
    return (
        is_call(node, "or")
        and all(labels)
        and len({plain(each).partition("_")[0] for each in labels if each}) > 1
    )


def _in_order(first: Sequence[Node], second: Sequence[Node], options: Options) -> Outcome:
    return in_order(first, second, partial(match, options=options))


def _many_against_one(many: list[Node], one: Node, whole: Node, options: Options) -> Outcome | None:
    """`x = 1, y = 2` against the pair (1, 2); or `x = ±2` against the equation x² = 4."""
    label, value = labelled(one)
    labels = [labelled(item)[0] for item in many]
    has_tuples = any(contains(item, "()") for item in many)
    if is_call(value, "()", "[]") and not is_call(whole, "set") and not has_tuples:
        order = children(label) if label else sorted(filter(None, labels), key=plain)
        if len(set(labels)) == len(many) and set(labels) == set(order):
            return _in_order([many[labels.index(name)] for name in order], list(value.args), options)
        if not any(labels) and is_call(whole, "list"):
            outcome = _in_order(many, list(value.args), options)
            if outcome.holds and not label and _may_be_an_interval(value, options):
                return unsure(f"{pretty(value)} may be an interval, which is not its two ends.")
            return outcome
    letters = {Name(name) for name in unknowns(value)}
    if isinstance(value, Relation) and len(letters) == 1 and set(labels) == letters:
        return _match_regions(call("or", *many), value, options)
    are_cases = all(isinstance(item, Relation) for item in many) and (
        not is_call(whole, "list", "and") or len(set(labels)) == 1
    )
    if are_cases and isinstance(one, Relation) and len(unknowns(one)) > 1:
        return match_conditions(call("or", *many), one)
    return None


def _may_be_an_interval(pair: Node, options: Options) -> bool:
    ends = [value_of(end) for end in children(pair)]
    if len(ends) != 2 or (ends[0] is not None and ends[1] is not None and ends[0] >= ends[1]):
        return False
    return not asked_in(options.problem).is_for_a_pair


def _match_regions(a: Node, b: Node, options: Options) -> Outcome:
    if any(isinstance(side, Relation) and not unknowns(side) for side in (a, b)):  # a fact, such as 3 < 5
        return _match_facts(a, b, options)
    a, b = map(_about_its_function, (a, b))
    about = subject(a), subject(b)
    if len(about[0]) == len(about[1]) == 1 and about[0] != about[1]:
        letter, other = Name(min(about[0])), Name(min(about[1]))
        return _with_labels(letter, other, _match_regions(a, substitute(b, {other.name: letter}), options))
    try:
        first, second = intervals_of(a), intervals_of(b)
    except Undefined as error:
        return _match_symbolic_regions(a, b, options, str(error))
    if [each.head for each in first] == [each.head for each in second]:
        ends = ([end for each in side for end in each.args] for side in (first, second))
        outcome = all_of((match_values(x, y, options) for x, y in zip(*ends, strict=True)), "")
        if outcome.holds:
            return replace(outcome, explanation=f"Both are the set {describe(first)}.")
        if outcome.holds is None:
            return outcome
    return Outcome(False, "exact", f"{describe(second)} is not the set {describe(first)}.")


def _about_its_function(region: Node) -> Node:
    """`f(x) ≥ 2` is a range of values of f(x), and not of x."""

    def named(part: Node) -> Node:
        is_applied = is_call(part, "apply") or (is_call(part, "*") and part.style == "applied")
        names = [each.name for each in children(part) if isinstance(each, Name)]
        return Name(f"{names[0]}({names[1]})") if is_applied and len(names) == 2 else part

    opaque = rewrite(region, named)
    return opaque if len(unknowns(opaque)) == 1 else region


def _may_be_region(node: Node) -> bool:
    if is_call(node, *LISTS):
        return all(map(_may_be_region, node.args))
    return isinstance(node, Relation) or is_region(node) or (is_call(node, *BRACKETS) and len(node.args) == 2)


def _match_facts(a: Node, b: Node, options: Options) -> Outcome:
    if not (isinstance(a, Relation) and isinstance(b, Relation)):
        fact, other = (a, b) if isinstance(a, Relation) else (b, a)
        return _match_ordering(fact, other, options) or _unlike("One is an inequality, and the other is not.")
    backwards = Relation(tuple(FLIPPED.get(sign, "") for sign in reversed(b.signs)), b.args[::-1])
    outcomes = [_in_order(a.args, each.args, options) for each in (b, backwards) if each.signs == a.signs]
    return best_of(outcomes) if outcomes else _unlike("The signs differ.")


def _match_ordering(fact: Node, other: Node, options: Options) -> Outcome | None:
    """`2 < 5 < 7` puts a list in order, and `3/4 > 2/3` may say which is the greater."""
    sides, items = children(fact), items_of(other)
    if len(items) == 1 and any(match(side, other, options).holds for side in sides):
        return unsure(f"I cannot tell which side of {pretty(fact)} is the answer.")
    if len(items) != len(sides) or not match(call("list", *sides), other, options).holds:
        return None
    if not units_in(fact) and holds(fact, {}) and (outcome := _in_order(sides, items, options)).holds:
        return outcome
    return unsure("The values are the same, but I cannot tell whether the order is.")


def _match_symbolic_regions(a: Node, b: Node, options: Options, reason: str) -> Outcome:
    a, b = (side.args[1] if isinstance(side, Relation) and side.signs == ("∈",) else side for side in (a, b))
    if isinstance(a, Relation) and isinstance(b, Relation) and not _has_collection(a, b):
        return match_inequalities(a, b)
    if is_call(a, *BRACKETS) and is_call(b, *BRACKETS):
        return match_shapes(a, b, partial(_in_order, options=options))
    if is_call(a, *LISTS, "union") and is_call(b, a.head, "list"):
        return _match_lists(list(a.args), list(b.args), a, b, options)
    if not all(map(_may_be_region, (a, b))):
        return _unlike("One is a range of values, and the other is not.")
    return unsure(reason)
