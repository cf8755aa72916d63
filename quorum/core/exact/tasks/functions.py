"""Functions that a question defines: their values, combinations, compositions and inverses."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from quorum.core.algebra.child import ask
from quorum.core.algebra.roots import as_ratio, inversions
from quorum.core.bounds.errors import Undefined
from quorum.core.exact import expressions, operands, rewriting
from quorum.core.exact.answers import ExactAnswer, NotUnderstood, symbolic
from quorum.core.exact.checks import require_same
from quorum.core.exact.qualifiers import Question
from quorum.core.exact.tasks.task import GIVEN, THE, Tasks, by_algebra, described
from quorum.core.expressions.evaluation import evaluate
from quorum.core.expressions.grammar import Reading
from quorum.core.expressions.printing import pretty
from quorum.core.expressions.schoolwork import is_operand, whole
from quorum.core.expressions.tree import (
    BINDERS,
    Call,
    Name,
    Node,
    call,
    contains,
    is_call,
    joined,
    names,
    substitute,
    unknowns,
    walk,
    with_children,
)

TASKS = Tasks()

_HEAD = r"(?P<name>[A-Za-z])\((?P<variable>[^\W\d])\) ?= ?"
_DEFINITIONS = r"(?:(?:the )?(?:functions?|polynomials?) )?(?P<definitions>[a-z]\([^\W\d]\) ?=.+?)"
_FIND = (
    r"(?:find|evaluate|calculate|compute|determine|work out|simplify|what is|find and simplify):? "
    r"(?:the value of )?"
)
_COMBINED = re.compile(r"\((?P<f>[A-Za-z]) ?(?P<sign>[-+*/°]| o |) ?(?P<g>[A-Za-z])\) ?(?=\()")
_OVER = re.compile(r"\(\\frac\{([A-Za-z])\}\{([A-Za-z])\}\)(?= ?\()")
_STAND_IN = "Q"
_TWO_SCOPES = re.compile(rf"/ ?\d*\(1\*{_STAND_IN}_\d+\) ?[\w(]|\d [A-Za-z]")
"""1/f(1)f(2) is as doubtful as a/bc, and in v(2 s) the letter may be a unit."""


@dataclass(frozen=True)
class _Function:
    variable: Name
    formula: Node

    def at(self, argument: Node) -> Node:
        return substitute(self.formula, {self.variable.name: argument})


def _defined(text: str) -> dict[str, _Function]:
    functions = {}
    for definition in re.split(r"(?:,? and |[,;] ?)(?=[A-Za-z]\([^\W\d]\) ?=)", text):
        match = re.fullmatch(_HEAD + "(?P<formula>.+)", definition)
        if not match or match["name"] in functions:
            raise NotUnderstood
        formula = operands.expression(match["formula"]).tree
        functions[match["name"]] = _Function(Name(operands.variable(match["variable"])), formula)
    for function in functions.values():
        if function.variable.name not in names(function.formula):
            raise NotUnderstood  # P(A) = 0.3 gives one value, and defines nothing.
        if names(function.formula) & {*functions, _STAND_IN} or contains(function.formula, *BINDERS):
            raise NotUnderstood
    return functions


def _applied(text: str, functions: Mapping[str, _Function]) -> Node:
    """The expression, with each use of a function replaced by its formula."""
    text = _OVER.sub(r"(\1/\2)", text)
    while (both := _COMBINED.search(text)) and {both["f"], both["g"]} <= functions.keys():
        if not both["sign"]:
            raise NotUnderstood  # fg is a product in America, and a composition in Britain.
        argument = operands.bracket_at(text, both.end())
        inner, is_composed = f"{both['g']}({argument})", both["sign"] in ("°", " o ")
        spelled = (
            f"{both['f']}({inner})" if is_composed else f"({both['f']}({argument}){both['sign']}{inner})"
        )
        text = text[: both.start()] + spelled + text[both.end() + len(argument) + 2 :]
    uses: dict[str, Node] = {}
    while use := re.search(rf"(?<![A-Za-z_\\])([{''.join(functions)}])\(", text):
        argument, stand_in = operands.bracket_at(text, use.end() - 1), f"{_STAND_IN}_{len(uses)}"
        uses[stand_in] = functions[use[1]].at(_applied(argument, functions))
        text = f"{text[: use.start()]}(1*{stand_in}){text[use.end() + len(argument) + 1 :]}"
    node = operands.expression(text).tree
    if names(node) & functions.keys() or _TWO_SCOPES.search(text):
        raise NotUnderstood
    return _with_uses(node, uses)


def _with_uses(node: Node, uses: Mapping[str, Node]) -> Node:
    """Each stand-in was written as a product with 1, so that no neighbour could read it as a function."""

    def use(part: Node) -> Node:
        if is_call(part, "*") and isinstance(last := part.args[1], Name) and last.name in uses:
            return uses[last.name]
        return with_children(part, use)

    return use(node)


@TASKS.asked(
    rf"(?:(?:{GIVEN}|let|suppose) )?{_DEFINITIONS}[,.;:] (?:then )?{_FIND}(?P<sought>.+)",
    rf"{_FIND}(?P<sought>.+?),? {GIVEN} {_DEFINITIONS}",
)
def _of_defined_functions(match: re.Match[str], question: Question) -> ExactAnswer:
    functions, sought = _defined(match["definitions"]), match["sought"]
    if _STAND_IN in sought or not re.search(rf"[{''.join(functions)}]", sought):
        raise NotUnderstood
    if (slope := re.fullmatch(r"([A-Za-z])('+|\")\(([^()]+)\)", sought)) and slope[1] in functions:
        order = len(slope[2].replace('"', "''"))
        return _derivative(functions[slope[1]], order, operands.expression(slope[3]).tree, question)
    if (inverse := re.fullmatch(r"([A-Za-z])\^[{(]?-1[})]? ?\(([^()]+)\)", sought)) and inverse[
        1
    ] in functions:
        return _inverse(functions[inverse[1]], operands.expression(inverse[2]).tree, question)
    node = _applied(sought, functions)
    operands.require_clear_angles(node)
    for part in walk(node):
        if is_call(part, "sqrt", "ln", "log") and not unknowns(part) and "i" not in names(node):
            evaluate(part)  # Outside the domain this raises, with the reason.
    return by_algebra(lambda: rewriting.worked_out(Reading(node), question.wanted), node)


def _derivative(function: _Function, order: int, at: Node, question: Question) -> ExactAnswer:
    read = Reading(joined("diff", [function.formula, *[function.variable] * order]))
    point = None if at == function.variable else at
    return by_algebra(lambda: expressions.calculus(read, question.wanted, point), function.formula)


@TASKS.asked(THE + rf"inverse(?: function)?(?: of| for)?{described('function')}:? (?P<definition>.+=.+)")
def _inverse_of(match: re.Match[str], question: Question) -> ExactAnswer:
    (function, *others) = _defined(re.sub(r"^y ?=", "f(x) =", match["definition"])).values()
    if others:
        raise NotUnderstood
    return _inverse(function, function.variable, question)


def _inverse(function: _Function, at: Node, question: Question) -> ExactAnswer:
    x, output = function.variable, Name(_STAND_IN)
    if unknowns(function.formula) != {x.name} or not _is_one_to_one(function):
        raise NotUnderstood
    if not isinstance(at, Name) and not is_operand(at):
        raise NotUnderstood
    difference = call("-", function.formula, output)
    try:
        candidates = inversions(function.formula, output, x.name)[:1] or ask("rearrange", difference, x.name)
    except Undefined:
        raise NotUnderstood from None
    if len(candidates) != 1:
        raise NotUnderstood
    undone = _Function(output, candidates[0])
    require_same(undone.at(function.formula), x)
    require_same(function.at(undone.at(x)), x)
    try:
        found = rewriting.simplified(Reading(undone.at(at)), question.wanted).answers[0]
    except NotUnderstood:
        found = symbolic("answer", undone.at(at), question.wanted)
    steps = (
        f"Solve y = {pretty(function.formula)} for {pretty(x)}.",
        f"At {pretty(at)}, the inverse is {found.text}.",
    )
    check = "Each function undoes the other at sample values."
    recipe = call("solve", call("-", function.at(output), at), output)
    return ExactAnswer("property", (found,), steps, (check,), recipe)


def _is_one_to_one(function: _Function) -> bool:
    """Whether it is one linear function over another, or only uses steps that can each be undone."""
    letter = function.variable.name
    ratio = as_ratio(function.formula, letter, {})
    if ratio and max(map(len, ratio)) == 2:
        return True
    steps = [part for part in walk(function.formula) if isinstance(part, Call) and letter in names(part)]
    is_used_once = sum(part == function.variable for part in walk(function.formula)) == 1
    return is_used_once and all(map(_can_be_undone, steps))


def _can_be_undone(step: Call) -> bool:
    """A square root can, but its inverse needs a domain, so it is left out."""
    if step.head in ("^", "root") and not unknowns(step.args[1]):
        return (whole(step.args[1]) or 0) % 2 == 1
    return step.head in ("+", "-", "*", "/", "neg", "^", "exp", "ln", "log")
