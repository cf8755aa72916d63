"""Names and products as a person writes them: `θ` for `theta`, and `mg` or `2aL` with no sign."""

import re
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import islice

from quorum.core.bounds.errors import CoreError
from quorum.core.expressions.grammar.parser import split_divisor
from quorum.core.expressions.naming import symbol_for
from quorum.core.expressions.printing import plain
from quorum.core.expressions.tree import Node, Number, call, rewrite, walk
from quorum.core.plans.notation import read_step
from quorum.core.plans.signatures import free_names
from quorum.core.units import read_unit
from quorum.nodes.solve.edit_faults import fault_at
from quorum.schemas.decision import EditFault
from quorum.schemas.plan import Plan

_WORD = re.compile(r"[^\W\d]\w*")
_LONGEST_PRODUCT = 16
"""In characters."""


def with_spelt_names(formula: str, names: Collection[str]) -> str:
    """`theta` for `θ`, or the reverse, where the word is no name and just one name is shown as it is."""

    def spelt(word: re.Match[str]) -> str:
        shown = (word[0], symbol_for(word[0]).text) if word[0] in unknown else ()
        alike = [name for name in names if symbol_for(name).text in shown]
        is_greek = len(alike) == 1 and not (word[0] + alike[0]).isascii()
        return alike[0] if is_greek else word[0]

    unknown = _unknown(formula, names)
    return _WORD.sub(spelt, formula)


def with_products(formula: str, names: Collection[str]) -> str:
    """`m g` for `mg`, where the word is no name and splits into names in just one way."""

    def spaced(word: re.Match[str]) -> str:
        ways = _ways(word[0], names) if word[0] in unknown else []
        # In `e^kt` and `sqrt gh`, the power or the function may take the first factor or all of them.
        before = formula[: word.start()]
        is_an_operand = re.search(r"(?:\^|\*\*|√) *-?$", before) or any(
            each not in {*names, *unknown, "pi"} for each in re.findall(r"([^\W\d]\w*) +[\d.]*$", before)
        )
        if len(ways) != 1 or is_an_operand:
            return word[0]
        return " ".join(ways[0]) + (" " if formula.startswith("(", word.end()) else "")

    unknown = _unknown(formula, names)
    return _WORD.sub(spaced, formula)


def product_faults(rewritten: Sequence[str], plan: Plan, sent: Plan) -> Iterator[EditFault]:
    names = {step.output for step in plan.steps}
    for step in plan.steps:
        if step.output in rewritten and step.formula:
            for message in (*_unsplit(step.formula, names), *_divisors(step.formula)):
                yield fault_at(sent, step.output, "formula", message)


def unit_faults(rewritten: Sequence[str], plan: Plan, sent: Plan) -> Iterator[EditFault]:
    """A formula has no units, so the K of `T + 273 K` would be taken for a name."""
    names = {step.output for step in plan.steps}
    for step in plan.steps:
        unknown = _unknown(step.formula or "", names) if step.output in rewritten else set()
        for number, word in re.findall(r"(?<![\w.])([\d.]+) ([^\W\d]\w*)", step.formula or ""):
            with suppress(CoreError):
                if word in unknown and (unit := read_unit(word)):
                    message = f"{word} is not one of the plan's names. If it is a unit, add a given of "
                    message += f"{number} {word}, and use its name."
                    if unit.text == "K":
                        message += " A temperature in °C is already taken in kelvins."
                    yield fault_at(sent, step.output, "formula", message)


def _unsplit(formula: str, names: Collection[str]) -> Iterator[str]:
    for word in sorted(_unknown(formula, names)):
        if ways := _ways(word, names):
            products = " or ".join(f"({'*'.join(each)})" for each in ways)
            yield f"{word} is not one of the plan's names. For a product, write {products}."


def _divisors(formula: str) -> Iterator[str]:
    """`a/bc` has two readings. A fraction that stands apart, as in `1/2 m v^2`, has one."""
    with suppress(CoreError):  # it is reported with the other faults
        for node in walk(tree := read_step(formula)):
            if not (split := split_divisor(node)):
                continue
            quotient, factor = split
            top, bottom = quotient.args
            is_a_fraction = isinstance(top, Number) and isinstance(bottom, Number)
            if not is_a_fraction or re.search(r"\d/[\d.]+[^\W\d]", formula):
                ways = call("/", top, call("*", bottom, factor)), call("*", quotient, factor)
                whole = (rewrite(tree, partial(_swapped, node, each)) for each in ways)
                both = " or ".join(map(plain, whole)).replace("**", "^")
                yield f"This has two readings. Write the one you mean: {both}"


def _swapped(old: Node, new: Node, node: Node) -> Node:
    return new if node == old else node


def _unknown(formula: str, names: Collection[str]) -> set[str]:
    with suppress(CoreError):
        return set(free_names(read_step(formula))) - set(names)
    return set()


def _ways(word: str, names: Collection[str]) -> list[list[str]]:
    """At most two. No name comes twice, so `mm` is not m times m."""

    def splits(rest: str, left: frozenset[str]) -> Iterator[list[str]]:
        if not rest:
            yield []
        for name in sorted(filter(rest.startswith, left)):
            yield from ([name, *more] for more in splits(rest[len(name) :], left - {name}))

    return list(islice(splits(word, frozenset([*names, "pi"])), 2)) if len(word) <= _LONGEST_PRODUCT else []
