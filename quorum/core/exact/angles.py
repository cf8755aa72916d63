"""Algebra on angles in degrees, such as 2x + 40° = 180°, where the letters count degrees too."""

from dataclasses import replace

from quorum.core.exact.answers import NotUnderstood
from quorum.core.expressions.grammar import Reading
from quorum.core.expressions.grammar.vocabulary import TRIGONOMETRIC
from quorum.core.expressions.tree import PI, Measure, Node, contains, is_call, unknowns, walk, with_children
from quorum.core.units.unit import DEGREE

INVERSES = ("asin", "acos", "atan", "acot", "asec", "acsc", "atan2")


def counted_in_degrees(read: Reading) -> Reading:
    """Without its degree signs, which would make each letter a number of radians."""
    node = read.tree
    solves_for_angle = any(is_call(part, *TRIGONOMETRIC, *INVERSES) and unknowns(part) for part in walk(node))
    bare = _without_degrees(node)
    if bare == node or solves_for_angle or not unknowns(node):
        return read
    if PI in walk(node) or contains(node, *INVERSES):
        raise NotUnderstood
    return replace(read, tree=bare, notes=(*read.notes, "each angle is a number of degrees"))


def _without_degrees(node: Node) -> Node:
    """A sine keeps those of its own angle."""
    if is_call(node, *TRIGONOMETRIC):
        return node
    if isinstance(node, Measure) and node.unit == DEGREE:
        return _without_degrees(node.value)
    return with_children(node, _without_degrees)
