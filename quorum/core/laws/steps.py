"""Match each step of a solution, although one law may be spread over several steps."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass

from quorum.core.algebra.formula import Equation, Formula
from quorum.core.bounds.errors import CoreError
from quorum.core.expressions.tree import Name, Node, has_more_nodes, is_call, rewrite
from quorum.core.laws.labels import Labelled
from quorum.core.laws.matching import Match, matches

_MOST_NODES = 80
_SLIP, _SETTLED = 2, 3


@dataclass(frozen=True)
class Written:
    """A step's equation, and what its author says of it."""

    output: str
    equation: Equation
    principle: str
    goal: str


def match_steps(
    steps: Sequence[Written], variables: Mapping[str, Labelled], problem: str
) -> dict[str, list[Match]]:
    """What `matches` finds for each step's output. The steps are in order."""
    found: dict[str, list[Match]] = {}
    pieces: dict[str, Node] = {}  # the formulas of the steps that are no law by themselves
    for step in steps:
        whole = step.equation.substitute(pieces)
        if has_more_nodes(whole.difference, _MOST_NODES):
            whole = step.equation
        best: list[Match] = []
        for equation, known in _readings(step.equation, whole, pieces, variables):
            if known is not variables and _rank(best) == _SLIP:  # a sum taken as one would hide its sign
                break
            these = matches(equation, known, step.principle, step.goal, problem)
            if _rank(these) > _rank(best):
                best = these
                if these[0].is_exact and not these[0].is_loose:  # so its pieces were not laws misquoted
                    for piece in step.equation.names - equation.names:
                        found[piece] = [each for each in found.get(piece, []) if each.is_exact]
            if _rank(best) == _SETTLED:
                break
        found[step.output] = best
        if not (best and best[0].is_named) and (formula := whole.isolate(step.output)):
            pieces[step.output] = formula.tree
    return {output: each for output, each in found.items() if each}


def _rank(found: Sequence[Match]) -> int:
    """A law that suits the author's words outranks a slip, and that a law which only has the right form."""
    if not found:
        return 0
    if found[0].is_exact:
        return _SETTLED if not found[0].is_loose and (found[0].is_named or found[0].fit == 1) else 1
    return _SLIP


def _readings(
    equation: Equation, whole: Equation, pieces: Mapping[str, Node], variables: Mapping[str, Labelled]
) -> Iterator[tuple[Equation, Mapping[str, Labelled]]]:
    """As written; with earlier steps put in, all or one; and with each sum of two variables taken as one."""
    singly = (equation.substitute({name: pieces[name]}) for name in sorted(equation.names & pieces.keys()))
    for each in dict.fromkeys([equation, whole, *singly]):
        yield each, variables
    lumps: dict[str, Labelled] = {}

    def lumped(node: Node) -> Node:
        if is_call(node, "+", "-") and all(isinstance(arg, Name) for arg in node.args):
            formula = Formula(node)
            parts = [variables[name] for name in sorted(formula.names & variables.keys())]
            with suppress(CoreError):
                value = formula.evaluate({name: each.value for name, each in variables.items()}).quantity
                meaning = " ".join(each.meaning for each in parts)
                lumps[f"({formula.text})"] = Labelled(value, meaning, any(each.is_symbol for each in parts))
                return Name(f"({formula.text})")
        return node

    simpler = Equation(*(Formula(rewrite(side.tree, lumped)) for side in (equation.left, equation.right)))
    if lumps and len(simpler.names) > 2:
        yield simpler, {**variables, **lumps}
