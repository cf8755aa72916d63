"""Vectors and matrices. The core does their arithmetic, and multiplies back what SymPy proposes."""

from collections.abc import Sequence
from functools import partial

from quorum.core.algebra.child import ask
from quorum.core.algebra.simultaneous import row_reduced
from quorum.core.bounds.errors import DimensionMismatch, TooLarge, Undefined
from quorum.core.expressions.arithmetic import STEEP_ERROR, agree
from quorum.core.expressions.evaluation import evaluate
from quorum.core.expressions.tree import Call, Name, Node, call, children, is_call, joined, number, substitute
from quorum.core.judging.matrices import multiplied_out, rows_of
from quorum.core.plans.held import leaves
from quorum.core.plans.operations.work import Work

Rows = list[list[Node]]
ARRAYS = ("[]", "()", "matrix")
_MOST_ROWS = 12


def rows(node: Node) -> Rows:
    """A vector is a column."""
    if is_call(node, "set"):
        raise Undefined("It has several solutions. Choose one with a condition.")
    if not is_call(node, *ARRAYS):
        raise Undefined("That needs a vector or a matrix.")
    found = (
        rows_of(node)
        if node.head == "matrix"
        else [list(children(each)) if is_call(each, *ARRAYS) else [each] for each in node.args]
    )
    if len({len(row) for row in found}) > 1:
        raise DimensionMismatch("The rows of a matrix must be of one length.")
    return found


def array(found: Sequence[Sequence[Node]]) -> Node:
    if len(found[0]) == 1:
        entries = [row[0] for row in found]
        return call("()", *entries) if entries[1:] else entries[0]
    return _matrix(found)


def _matrix(found: Sequence[Sequence[Node]]) -> Node:
    return call("matrix", *(call("row", *row) for row in found))


def _square(node: Node) -> Rows:
    found = rows(node)
    if len(found) != len(found[0]):
        raise DimensionMismatch("That needs a square matrix.")
    return found


def _columns(found: Rows) -> Rows:
    return [list(column) for column in zip(*found, strict=True)]


def _tidied(work: Work, found: Rows) -> Rows:
    return [[work.simplified(each) for each in row] for row in found]


def _times(a: Rows, b: Rows) -> Rows:
    if len(a[0]) == 1 and len(a) == len(b) and len(b[0]) > 1:  # a vector before a matrix is a row
        a = _columns(a)
    return rows_of(multiplied_out(call("*", _matrix(a), _matrix(b))))


def arithmetic(work: Work, node: Call) -> Node:
    """An operator of which at least one operand is a vector or a matrix."""
    first, last = node.args[0], node.args[-1]
    if node.head == "^":
        return _power(work, first, last)
    if node.head == "*" and is_call(first, *ARRAYS) and is_call(last, *ARRAYS):
        if not is_call(first, "matrix") and not is_call(last, "matrix"):
            raise Undefined("Write the product of two vectors with dot or cross.")
        return array(_tidied(work, _times(rows(first), rows(last))))
    operands = (_matrix(rows(each)) if is_call(each, *ARRAYS, "set") else each for each in node.args)
    return array(rows_of(multiplied_out(call(node.head, *operands))))


def _power(work: Work, matrix: Node, exponent: Node) -> Node:
    count = evaluate(substitute(exponent, work.numbers))
    if count not in range(-1000, 1001):
        raise Undefined("A matrix can be raised only to a whole power, up to 1000.")
    base = _square(inverse(work, matrix) if count < 0 else matrix)
    result = rows(eye(work, number(len(base))))
    for bit in f"{abs(int(count)):b}":
        result = _tidied(work, _times(result, result))
        if bit == "1":
            result = _tidied(work, _times(result, base))
    return array(result)


def eye(work: Work, size: Node) -> Node:
    if (count := evaluate(size)) not in range(2, _MOST_ROWS + 1):
        raise TooLarge(f"A matrix may have from 2 to {_MOST_ROWS} rows.")
    return _matrix([[number(int(i == j)) for j in range(int(count))] for i in range(int(count))])


def _vector(node: Node) -> list[Node]:
    if len((found := rows(node))[0]) > 1 and len(found) > 1:
        raise DimensionMismatch("That needs a vector, not a matrix.")
    return leaves(node)


def dot(work: Work, a: Node, b: Node) -> Node:
    if len(_vector(a)) != len(_vector(b)):
        raise DimensionMismatch("The vectors have different numbers of components.")
    return joined("+", map(partial(call, "*"), leaves(a), leaves(b)))


def cross(work: Work, a: Node, b: Node, product: str = "*") -> Node:
    """Two vectors in a plane have only the component that is normal to it."""
    u, v = _vector(a), _vector(b)
    if len(u) != len(v) or len(u) not in (2, 3):
        raise DimensionMismatch("A cross product needs two vectors of three components.")
    pairs = [(1, 2), (2, 0), (0, 1)] if len(u) == 3 else [(0, 1)]
    return array([[call("-", call(product, v[j], u[i]), call(product, v[i], u[j]))] for i, j in pairs])


def norm(work: Work, node: Node) -> Node:
    sizes = (call("abs", each) if work.is_complex(each) else each for each in leaves(node))
    return call("sqrt", joined("+", (call("^", each, number(2)) for each in sizes)))


def normalized(work: Work, node: Node) -> Node:
    return arithmetic(work, call("/", node, norm(work, node)))


def transpose(work: Work, node: Node) -> Node:
    """A vector that is transposed stays a row for the product that follows."""
    return _matrix(_columns(rows(node)))


def trace(work: Work, node: Node) -> Node:
    return joined("+", (row[place] for place, row in enumerate(_square(node))))


def det(work: Work, node: Node) -> Node:
    return multiplied_out(call("det", _matrix(_square(node))))


def inverse(work: Work, node: Node) -> Node:
    found = _square(node)
    proposed: Rows = ask("inverse", found, work.signs(node))
    back = _matrix(_times(found, proposed))
    identity = eye(work, number(len(found)))
    work.record(
        "an inverse, by multiplying it back", work.all_same(zip(leaves(back), leaves(identity), strict=True))
    )
    return array(proposed)


def rref(work: Work, node: Node) -> Node:
    found = rows(node)
    reduced = row_reduced([[evaluate(each, real=False) for each in row] for row in found])
    proposed: Rows = ask("row_echelon", found)
    ours = [*reduced.values(), *[[0] * len(found[0])] * (len(found) - len(reduced))]
    pairs = zip(leaves(_matrix(proposed)), (each for row in ours for each in row), strict=True)
    work.record(
        "a row reduction, by doing it again", all(agree(evaluate(a, real=False), b) for a, b in pairs)
    )
    return _matrix(proposed)


def rank(work: Work, node: Node) -> Node:
    return number(len(row_reduced([[evaluate(each, real=False) for each in row] for row in rows(node)])))


def nullspace(work: Work, node: Node) -> Node:
    """A basis: one vector, or a list of them."""
    found = rows(node)
    basis: Rows = ask("null_space", found, work.signs(node))
    if not basis:
        raise Undefined("Only the zero vector is mapped to zero.")
    images = leaves(_matrix(_times(found, _columns(basis))))
    is_whole = work.letters(node) or rank(work, node) == number(len(found[0]) - len(basis))
    passed = work.all_same((each, number(0)) for each in images) if is_whole else False
    work.record("each vector, by multiplying it back", passed)
    vectors = [call("()", *each) for each in basis]
    return call("[]", *vectors) if vectors[1:] else vectors[0]


def _shifted(work: Work, node: Node, value: Node) -> Node:
    identity = eye(work, number(len(_square(node))))
    return arithmetic(work, call("-", node, arithmetic(work, call("*", value, identity))))


def eigenvalues(work: Work, node: Node) -> Node:
    """In ascending order, each as often as it is a root."""
    found: list[Node] = ask("eigenvalues", _square(node), work.signs(node))
    shift = Name("(shift)")
    product = joined("*", (call("-", each, shift) for each in found))
    characteristic = det(work, _shifted(work, node, shift))
    work.record("the eigenvalues, against the characteristic polynomial", work.same(product, characteristic))
    return call("[]", *found)


def eigenvector(work: Work, node: Node, value: Node) -> Node:
    if not work.letters(call("-", node, value)):  # a rounded eigenvalue has no eigenvector
        wanted = evaluate(value, real=False)
        near = (
            each
            for each in leaves(eigenvalues(work, node))
            if agree(evaluate(each, real=False), wanted, STEEP_ERROR)
        )
        value = next(near, value)
    return nullspace(work, _shifted(work, node, value))


def linsolve(work: Work, matrix: Node, right: Node) -> Node:
    return arithmetic(work, call("*", inverse(work, matrix), right))
