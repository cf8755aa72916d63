"""Whether two values are one answer, kind by kind."""

import re
from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction

from quorum.core.bounds.errors import CoreError
from quorum.core.expressions.arithmetic import as_float
from quorum.core.expressions.evaluation import evaluate
from quorum.core.expressions.printing import plain
from quorum.core.expressions.tree import (
    INFINITY,
    Name,
    Node,
    Number,
    Relation,
    call,
    children,
    contains,
    is_call,
    names,
    number,
    substitute,
    walk,
)
from quorum.core.judging.compare import compare
from quorum.core.judging.likeness import constant_ratio, same_antiderivative, same_expression
from quorum.core.judging.options import Options
from quorum.core.judging.words import canonical_words, verdict_in
from quorum.core.plans.held import GROUPS, leaves
from quorum.core.prose.choices import choice_letter, cleaned
from quorum.core.units import read_unit
from quorum.nodes.kinds import read_stored, tree_of, with_constants
from quorum.nodes.quantities import entry, quantity
from quorum.nodes.solve.facts import Facts
from quorum.nodes.solve.figures import numbers_agree
from quorum.nodes.solve.wanted import Wanted
from quorum.schemas.values import Value

WORDED = ("words", "choice")


def same_value(ours: Value, theirs: Value, wanted: Wanted, largest_term: float = 0.0) -> bool:
    if ours.kind in WORDED or theirs.kind in WORDED:
        is_computed = {ours.kind, theirs.kind} in ({"choice"}, set(WORDED))
        return is_computed and chosen(ours.text, wanted.facts) == chosen(theirs.text, wanted.facts)
    try:
        if ours.kind == theirs.kind == "number":
            return numbers_agree(ours, theirs, wanted, largest_term)
        return _Pair(ours, theirs, wanted, largest_term).agrees()
    except CoreError:
        return False


def chosen(text: str, facts: Facts) -> str:
    """The label of the option that a text chooses, or else the text in its plainest spelling."""
    for option in facts.options:
        if _plainest(option.text) == _plainest(text):
            return option.label
    letter = (choice_letter(cleaned(text)) or "").lower()
    labels = (option.label for option in facts.options if option.label.lower() == letter)
    return next(labels, _plainest(verdict_in(text)))


def _plainest(text: str) -> str:
    return canonical_words(cleaned(text)) or cleaned(text)


def with_numbers(value: Value, known: Mapping[str, Value]) -> Value:
    """With the known numbers, in SI, in place of their names."""
    if value.kind in (*WORDED, "number"):
        return value
    tree = tree_of(value)
    used = (known[name] for name in names(tree) if name in known)
    numbers = {each.name: read_stored(_in_si(each)) for each in used if each.kind == "number"}
    if not numbers:
        return value
    try:
        filled = entry(value, with_constants(substitute(tree, numbers), known))
    except CoreError:
        return value
    return filled.model_copy(update={"kind": "interval"}) if value.kind == "interval" else filled


def _in_si(value: Value) -> str:
    if value.form and not value.unit:
        return value.form
    size = quantity(value).scalar
    is_simple = isinstance(size, Fraction) and size.denominator < 1000
    return str(size) if is_simple else repr(as_float(size))


def complex_parts(node: Node) -> tuple[Node, Node] | None:
    """The real and imaginary parts, if i is its only name."""
    if names(node) - {"i"} or INFINITY in walk(node) or isinstance(node, Relation) or is_call(node, "ratio"):
        return None
    size = evaluate(node, real=False)
    real, imaginary = (Fraction(repr(as_float(part))) for part in (size.real, size.imag))
    return _decimal(real), _decimal(imaginary)


def _decimal(size: Fraction) -> Node:
    if size.denominator == 1 and abs(size) < 10**12:
        return number(size)
    return call("neg", _decimal(-size)) if size < 0 else Number(size, form="decimal")


def largest_entry(value: Value) -> float:
    """Beside it, what rounding left in the place of a zero can be told."""
    parts = (complex_parts(leaf) or () for leaf in leaves(tree_of(value)))
    return max((abs(as_float(evaluate(part))) for pair in parts for part in pair), default=0.0)


class _Pair:
    """Compares two values piece by piece, each piece in the unit of its whole."""

    def __init__(self, ours: Value, theirs: Value, wanted: Wanted, largest_term: float) -> None:
        self.ours, self.theirs, self.wanted = ours, theirs, wanted
        self.largest_term = largest_term
        self.kinds = {ours.kind, theirs.kind}

    def agrees(self) -> bool:
        a, b = tree_of(self.ours), tree_of(self.theirs)
        if "interval" in self.kinds:
            return self.intervals(a, b)
        if "set" not in self.kinds and not self.wanted.any_order:  # roots may differ in size by any amount
            self.largest_term = max(self.largest_term, largest_entry(self.ours))
        return self.same(a, b, is_whole=True)

    def same(self, a: Node, b: Node, *, is_whole: bool = False) -> bool:
        if not is_call(a, *GROUPS) and not is_call(b, *GROUPS):
            return self.single(a, b)
        first, second = (children(side) if is_call(side, *GROUPS) else (side,) for side in (a, b))
        is_ordered = is_call(a, "()") or is_call(b, "()")
        if (is_call(a, "set") or is_call(b, "set")) and not is_ordered:
            return _covers(first, second, self.same) and _covers(second, first, lambda y, x: self.same(x, y))
        if len(first) != len(second):
            return False
        are_points = self.wanted.asked.is_for_roots and all(is_call(each, "()") for each in first)
        is_roots = self.wanted.any_order or self.wanted.any_scale or are_points
        if (
            is_whole
            and is_roots
            and is_call(a, "[]")
            and is_call(b, "[]")
            and self.in_any_order(first, second)
        ):
            return True
        if self.is_eigenvector(first, second):
            return self.parallel(first, second)
        return all(map(self.same, first, second))

    def in_any_order(self, first: Sequence[Node], second: Sequence[Node]) -> bool:
        if self.is_eigenvector(first, second):
            return False
        left = list(second)
        for node in first:
            partner = next((other for other in left if self.same(node, other)), None)
            if partner is None:
                return False
            left.remove(partner)
        return True

    def is_eigenvector(self, first: Sequence[Node], second: Sequence[Node]) -> bool:
        if not self.wanted.any_scale or any(is_call(each, *GROUPS) for each in (*first, *second)):
            return False
        labels = f"{self.ours.name} {self.theirs.name}".lower()
        is_named = bool(re.search(r"vec|\bv_?\d?\b", labels)) or "eigenvalues" not in self.wanted.text
        return is_named and "val" not in labels and "matrix" not in self.kinds

    def parallel(self, first: Sequence[Node], second: Sequence[Node]) -> bool:
        sizes = [abs(evaluate(each, real=False)) for each in first]
        at = sizes.index(max(sizes))
        self.largest_term = 1.0
        scaled = ([call("/", each, side[at]) for each in side] for side in (first, second))
        return all(map(self.single, *scaled))

    def intervals(self, a: Node, b: Node) -> bool:
        first, second = (children(side) if is_call(side, "union") else (side,) for side in (a, b))

        def same(x: Node, y: Node) -> bool:
            is_alike = (
                is_call(x, "()", "[]", "(]", "[)") and is_call(y, x.head) and len(y.args) == len(x.args)
            )
            return is_alike and all(map(self.single, children(x), children(y)))

        return len(first) == len(second) and _covers(first, second, same) and _covers(second, first, same)

    def single(self, a: Node, b: Node) -> bool:
        if not names(a) and not names(b):
            ours, theirs = entry(self.ours, a), entry(self.theirs, b)
            if ours.kind == theirs.kind == "number":
                return numbers_agree(ours, theirs, self.wanted, self.largest_term)
        if "expression" not in self.kinds and (x := complex_parts(a)) and (y := complex_parts(b)):
            size = as_float(abs(evaluate(a, real=False)))
            return all(
                numbers_agree(entry(self.ours, p), entry(self.theirs, q), self.wanted, size)
                for p, q in zip(x, y, strict=True)
            )
        if self.ours.unit and self.theirs.unit and read_unit(self.ours.unit) != read_unit(self.theirs.unit):
            return False
        return a == b or self.symbolic(a, b)

    def symbolic(self, a: Node, b: Node) -> bool:
        if isinstance(a, Relation) and isinstance(b, Relation) and a.signs == b.signs == ("=",):
            return bool(constant_ratio(call("-", *a.args), call("-", *b.args)))
        if any(isinstance(side, Relation) or is_call(side, "ratio") for side in (a, b)):
            options = Options(variables=names(a) | names(b))
            return type(a) is type(b) and compare(plain(a), plain(b), options=options).status == "equivalent"
        if names(a) ^ names(b) == {"x", "t"} and not re.search(r"\b(?:\d*|d)[xt]\b", self.wanted.text):
            # The problem does not name its variable, so each route chose a letter.
            a, b = (substitute(side, {"t": Name("x")}) if "x" not in names(side) else side for side in (a, b))
        if self.wanted.antiderivative and (variable := self.variable(a)):
            return same_antiderivative(a, b, variable)
        # Letters other than those of algebra stand for magnitudes, unless a route minds their signs.
        are_sizes = not names(a) <= {*"abnxyzt", "C", "C1", "C2"} and not contains(call("list", a, b), "abs")
        is_physical = not self.wanted.is_pure or are_sizes
        return same_expression(a, b, measured=not self.wanted.is_pure, positive=is_physical)

    def variable(self, node: Node) -> str | None:
        """The variable of integration."""
        free = names(node) - {"C", "e"}
        written = [name for name in free if re.search(rf"\bd{re.escape(name)}\b", self.wanted.text)]
        found = written or list(free)
        return found[0] if len(found) == 1 else None


def _covers(first: Sequence[Node], second: Sequence[Node], same: Callable[[Node, Node], bool]) -> bool:
    return all(any(same(node, other) for other in second) for node in first)
