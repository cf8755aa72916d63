"""Read a step's formula, which may be written as for SymPy: `A.inv()*b`, or `f.subs(x, 1)`.

Brackets are taken innermost first. The core's grammar reads whatever stands between their commas.
"""

import re
from collections.abc import Sequence
from functools import lru_cache

from quorum.core.algebra.formula import read_tree
from quorum.core.bounds.errors import TooLarge, Unreadable
from quorum.core.bounds.limits import MAX_DEPTH, MAX_LENGTH
from quorum.core.expressions.grammar import Dialect, parse
from quorum.core.expressions.grammar.vocabulary import CALLED_ONLY, FUNCTIONS
from quorum.core.expressions.tree import (
    BINDERS,
    COLLECTIONS,
    Call,
    Name,
    Node,
    Relation,
    call,
    children,
    depth,
    is_call,
    number,
    substitute,
    walk,
)
from quorum.core.plans.signatures import ALIASES, ARGUMENTS, SEQUENCES, UNCHANGED, built

_PIECE = "piece0of"
"""What the names that stand for brackets already read begin with."""
_NAME = r"[^\W\d]\w*'*"
_INNERMOST = re.compile(
    rf"(?:(?<![^\W\d])(?:(?P<owner>{_NAME}) *\.)?(?P<name>{_NAME})(?P<gap> *))?"
    r"(?P<open>[(\[{])(?P<inside>[^()\[\]{}]*)(?P<close>[)\]}])"
)
_RESPELLINGS = [
    (r"\b(?:math|np|numpy|sp|sympy)\.(?:linalg\.)?", ""),
    (r"\b(?:ics|dir) *= *", ""),
    (r""", *(['"])([+-])\1""", r", \g<2>1"),
    (r"\.(T|rhs|real|imag)\b(?!\()", r".\1()"),
    (r"(?<![\w.])([\d.]+)j\b|\bsqrt\(-(1)\)", r"(\1\2*I)"),
    (r"\(1\*I\)", "I"),
    (r"_\{(\w+)\}", r"_\1"),
    ("@", "*"),
]


@lru_cache(maxsize=1024)
def read_step(text: str) -> Node:
    """Raises `Unreadable` unless the whole text is read."""
    if len(text) > MAX_LENGTH:
        raise TooLarge(f"An expression may have at most {MAX_LENGTH} characters.")
    if "\\" in text:
        return read_tree(text)
    for pattern, replacement in _RESPELLINGS:
        text = re.sub(pattern, replacement, text)
    node = _Reader(text).read()
    if any(is_call(part, "±", "∓", "side", "ratio", "list") for part in walk(node)):
        raise Unreadable(f"'{text.strip()[:60]}' is not a single formula or equation.")
    return node


def read_condition(text: str) -> Node:
    """Comparisons, joined by `and` and `or`."""
    node = read_step(text)
    if not is_condition(node):
        raise Unreadable(f"'{text.strip()[:60]}' is not a comparison, such as t > 0.")
    return node


def is_condition(node: Node) -> bool:
    return all(map(is_condition, node.args)) if is_call(node, "and", "or") else isinstance(node, Relation)


def has_operations(node: Node) -> bool:
    """Whether it takes more than arithmetic and calculus on single numbers."""
    return any(is_call(part, *ARGUMENTS, *COLLECTIONS, "apply") for part in walk(node))


class _Reader:
    def __init__(self, text: str) -> None:
        self.text = text
        self.pieces: dict[str, Node] = {}

    def read(self) -> Node:
        text = self.text
        while found := _INNERMOST.search(text):
            text = text[: found.start()] + self._bracket(found) + text[found.end() :]
        return self._plain(text)

    def _kept(self, node: Node) -> str:
        if depth(node) > MAX_DEPTH:
            raise TooLarge(f"An expression may be at most {MAX_DEPTH} operations deep.")
        name = f"{_PIECE}{len(self.pieces)}"
        self.pieces[name] = node
        return f" {name} "

    def _plain(self, text: str) -> Node:
        """Text with no brackets left in it."""
        for head, joiner in (("or", r"(?<=\s)or(?=\s)"), ("and", r"(?<=\s)and(?=\s)|&")):
            if len(parts := re.split(joiner, text)) > 1:
                return call(head, *map(self._plain, parts))
        try:
            return substitute(parse(text, Dialect(identifiers=True)).tree, self.pieces, capture=True)
        except Unreadable as error:
            if _PIECE not in str(error):
                raise
            raise Unreadable(f"I cannot read '{self.text.strip()[:60]}'.") from None

    def _bracket(self, found: re.Match[str]) -> str:
        owner, name, inside = found["owner"], found["name"] or "", found["inside"]
        shape = found["open"] + found["close"]
        if shape not in ("()", "[]", "{}"):
            raise Unreadable("The brackets do not match.")
        inside = inside.replace(":", "=") if shape == "{}" else inside
        items = [self._plain(each) for each in inside.strip().removesuffix(",").split(",") if inside.strip()]
        if owner:
            return self._kept(_called(name, [self._plain(owner), *items], is_method=True))
        if name and name not in ("and", "or"):
            if shape == "[]" and all(map(_is_index, items)) and items:
                return self._kept(built("item", [self._plain(name), *items]))
            is_product = name.startswith(_PIECE) or (found["gap"] and not _is_function(name))
            if shape == "()" and not is_product:
                return self._kept(_called(name, items))
        return name + self._kept(_grouped(shape, items))


def _is_index(node: Node) -> bool:
    return node in map(number, range(-1, 20)) or isinstance(node, Name)


def _grouped(shape: str, items: Sequence[Node]) -> Node:
    if not items:
        raise Unreadable("The brackets are empty.")
    if len(items) == 1 and not (shape == "[]" and is_call(items[0], *SEQUENCES)):
        return items[0]
    is_even = len({len(children(each)) for each in items}) == 1
    if shape == "[]" and is_even and all(is_call(each, "[]") for each in items):
        return call("matrix", *(call("row", *children(each)) for each in items))
    return call("set" if shape == "{}" else shape, *items)


def _is_function(name: str) -> bool:
    lower = name.lower()
    known = (*ALIASES, *ARGUMENTS, *UNCHANGED, *FUNCTIONS, *CALLED_ONLY, "sqrt", "cbrt")
    return lower in known and lower not in ("gamma", "t")


def _called(name: str, args: list[Node], *, is_method: bool = False) -> Node:
    if not args:
        raise Unreadable(f"{name} needs an argument.")
    if not _is_function(name) and not (is_method and name == "T"):
        if is_method or len(args) > 3:
            raise Unreadable(f"'{name}' is not a function that I know.")
        return call("apply", Name(name), *args)
    head = ALIASES.get(name.lower(), name.lower())
    if head in UNCHANGED and (len(args) == 1 or is_method):
        return args[0]
    if head in (*ARGUMENTS, *BINDERS, "min", "max", "and", "or", "matrix") or (head == "pow" and args[2:]):
        return built(head, args)
    stand_ins = {f"{_PIECE}{place}": arg for place, arg in enumerate(args)}
    function = parse(f"{head}({', '.join(stand_ins)})", Dialect(identifiers=True)).tree
    if not isinstance(function, Call | Relation) or is_call(function, "apply", "*"):
        raise Unreadable(f"'{name}' is not a function that I know.")
    return substitute(function, stand_ins)
