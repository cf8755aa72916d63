"""Judge an expression in a letter of the pupil's own, which stands for a part of the problem's."""

from quorum.core.expressions.schoolwork import fingerprint, written
from quorum.core.expressions.tree import Call, Name, Node, Relation, call, substitute, unknowns, walk
from quorum.core.tutoring.answers import progress
from quorum.core.tutoring.lesson import Judgement
from quorum.core.tutoring.route import Route


def judge_substituted(route: Route, tree: Node) -> Judgement | None:
    """u² + 4u - 12 is h⁴ + 4h² - 12, with u for h²."""
    posed = route.posed
    if not posed or not unknowns(posed) or len(own := unknowns(tree) - unknowns(posed)) != 1:
        return None
    (letter,) = own
    for part in walk(posed):
        if isinstance(part, Name | Relation) or not unknowns(part) or part == posed or isinstance(tree, Name):
            continue
        values = fingerprint(_gap(substitute(tree, {letter: part})))
        if None not in values and values == fingerprint(_gap(posed)):
            said = f"with {letter} for {written(part)}, it is {written(tree)}"
            return progress(said, question="What would you do next?")
    return None


def judge_new_letter(route: Route, name: str, tree: Node) -> Judgement | None:
    """u = h² helps where the problem is a quadratic in h²."""
    posed = route.posed
    if (
        not posed
        or len(name) != 1
        or name in unknowns(posed)
        or not (isinstance(tree, Call) and unknowns(tree))
    ):
        return None
    parts = [fingerprint(part) for part in walk(posed) if not isinstance(part, Relation)]
    if fingerprint(tree) in parts and fingerprint(call("*", tree, tree)) in parts:
        return progress(f"we can write {name} for {written(tree)}", question="What does it become?")
    return None


def _gap(node: Node) -> Node:
    return call("-", *node.args[:2]) if isinstance(node, Relation) else node
