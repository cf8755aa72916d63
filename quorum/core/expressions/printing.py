"""Write numbers and trees: as Python-like text that reads back, or in Unicode for a terminal."""

import re
from collections.abc import Mapping
from decimal import Decimal
from fractions import Fraction

from quorum.core.expressions.arithmetic import Scalar, is_real, leading_place, rational, rounded_digits
from quorum.core.expressions.tree import (
    BRACKETS,
    Call,
    Measure,
    Name,
    Node,
    Number,
    Relation,
    call,
    is_call,
    number,
    side_of,
)
from quorum.core.text.notation import GREEK
from quorum.core.units import Unit
from quorum.core.units.dimension import superscript

_LIST, _RELATION, _SUM, _PRODUCT, _SIGNED, _POWER, _ATOM = range(7)
_JOINERS = {
    "list": ", ",
    "and": " and ",
    "or": " or ",
    "union": " ∪ ",
    "intersection": " ∩ ",
    "without": " ∖ ",
    "ratio": ":",
    "remainder": " R ",
}
FACTORIALS = {"factorial": "!", "factorial2": "!!"}
_LOWERED = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")

_RADICALS = {number(3): "∛", number(4): "∜"}
_RAISED = "[⁰¹²³⁴-⁹]*"
_MONOMIAL = re.compile(
    rf"-?[\d.]*(?:(?:[abcxyz]{_RAISED})+|(?:[mn]{_RAISED})+|(?:[pqr]{_RAISED})+|(?:[uvw]{_RAISED})+)"
)

_Written = tuple[str, int]


def _pointed(digits: str, places: int) -> str:
    return f"{Decimal(f'{digits}e{-places}'):f}"


def fixed(value: Fraction, places: int) -> str:
    """A decimal with exactly this many places."""
    digits = rounded_digits(value, places)
    text = _pointed(str(digits), places)
    return f"-{text}" if value.numerator < 0 and digits else text


def decimal(
    value: Fraction, figures: int, *, unicode: bool = True, zeros: bool = False, scientific: bool = False
) -> str:
    """A value to some significant figures, with a power of ten if it is very large or small."""
    place = leading_place(value)
    digits = str(rounded_digits(value, figures - 1 - place))
    if len(digits) > figures:  # 9.99 became 10.0.
        digits, place = digits[:-1], place + 1
    scientific = scientific or not -4 <= place < max(6, figures)
    sign = "-" if value.numerator < 0 else ""
    text = sign + _pointed(digits, figures - 1 - (0 if scientific else place))
    if "." in text and not zeros:
        text = text.rstrip("0").rstrip(".")
    if not scientific:
        return text
    return f"{text}×10{superscript(place)}" if unicode else f"{text}e{place}"


def terminating_figures(value: Fraction) -> int | None:
    """How many significant figures write a value exactly, if 40 are enough."""
    places = 39 - leading_place(value)
    above, below = abs(value.numerator), value.denominator
    digits, rest = divmod(above * 10**places, below) if places >= 0 else divmod(above, below * 10**-places)
    return None if rest else len(str(digits).rstrip("0")) or 1


def has_few_figures(value: Fraction, most: int) -> bool:
    """Whether its decimal ends within this many significant figures."""
    return (terminating_figures(value) or most + 1) <= most


def show(value: Scalar, figures: int = 10) -> str:
    """A computed value for an explanation: whole numbers and short decimals in full, otherwise rounded."""
    if isinstance(value, Fraction) and value.denominator == 1 and abs(value.numerator) < 10**15:
        return str(value.numerator)
    if not is_real(value):
        real, imaginary = rational(value.real), rational(value.imag)
        size = "" if abs(imaginary) == 1 else show(abs(imaginary), figures)
        if not real:
            return f"-{size}i" if imaginary < 0 else f"{size}i"
        return f"{show(real, figures)} {'-' if imaginary < 0 else '+'} {size}i"
    exact = rational(value)
    needed = terminating_figures(exact)
    if exact.denominator == 1 and needed and (abs(exact) < 10**15 or (needed > 10 and abs(exact) < 10**40)):
        return str(exact)
    return decimal(exact, needed if needed and needed <= 20 else figures)


def with_unit(number: str, unit: Unit) -> str:
    written = unit.pretty
    if unit.currency in ("$", "€", "£", "¥", "₹") and written[0] == unit.currency:
        sign = "-" if number.startswith("-") else ""
        return f"{sign}{unit.currency}{number.lstrip('-')}{written[1:]}"
    is_glued = written in ("", "°", "%", "¢") or written.startswith("×")
    return number + written if is_glued else f"{number} {written}"


def plain(node: Node) -> str:
    """Python-like text that the grammar reads back as the same tree."""
    return _Printer(unicode=False, values={}).write(node)[0]


def pretty(node: Node, values: Mapping[str, str] | None = None) -> str:
    """Unicode for a terminal. `values` are written in place of the names that they belong to."""
    return _Printer(unicode=True, values=values or {}).write(node)[0]


def stem_and_subscript(name: str) -> tuple[str, str]:
    """`v_0` and `v0` both have a subscript."""
    stem, _, subscript = re.sub(r"^([A-Za-z]+)(\d+)$", r"\1_\2", name).partition("_")
    return stem, subscript


def pretty_name(name: str) -> str:
    stem, subscript = stem_and_subscript(name)
    if stem.lower() == "delta" and len(subscript) == 1 and subscript.isalpha():
        return "Δ" + subscript
    stem = {"oo": "∞", "lamda": "λ"}.get(stem) or GREEK.get(stem, stem)
    if subscript.isascii() and subscript.isdigit():
        return stem + subscript.translate(_LOWERED)
    if re.search(r"\W", subscript.rstrip("'")):
        return f"{stem}_{{{subscript}}}"
    return f"{stem}_{subscript}" if subscript else stem


def _is_simple_fraction(node: Node) -> bool:
    if is_call(node, "/"):
        return all(isinstance(arg, Number) and arg.form == "whole" for arg in node.args)
    return isinstance(node, Number) and node.form in ("fraction", "mixed", "repeating")


def _base(node: Node) -> Node:
    return node.args[0] if is_call(node, "^") else node


def _is_monomial(text: str) -> bool:
    """Letters go side by side, as in 5x²y, only where they cannot spell a word, a unit or a function."""
    found = _MONOMIAL.fullmatch(text)
    letters = re.sub("[^a-z]", "", text)
    return found is not None and list(letters) == sorted(set(letters)) and len(letters) <= 3


class _Printer:
    """Each method returns text and how tightly it binds, so that a parent knows when to add brackets."""

    def __init__(self, *, unicode: bool, values: Mapping[str, str]) -> None:
        self.unicode, self.values = unicode, values

    def at(self, node: Node, level: int) -> str:
        text, binding = self.write(node)
        return text if binding >= level else f"({text})"

    def each(self, nodes: tuple[Node, ...], joiner: str = ", ") -> str:
        return joiner.join(self.at(node, _RELATION) for node in nodes)

    def write(self, node: Node) -> _Written:
        if isinstance(node, Number):
            return self.number(node)
        if isinstance(node, Name):
            if node.name in self.values:
                text = self.values[node.name]
                return text, _ATOM if re.fullmatch(r"[\d.]+", text) else _SUM
            is_rate = "/" in node.name and "_" not in node.name  # dy/dx
            text = pretty_name(node.name) if self.unicode or re.search(r"_.*[-+,]", node.name) else node.name
            return text, _PRODUCT if is_rate else _ATOM
        if isinstance(node, Measure):
            if not self.unicode and node.unit.text in ("deg", "%"):
                return self.at(node.value, _ATOM) + node.unit.pretty, _SIGNED
            text, binding = self.write(node.value)
            is_loose = binding < _PRODUCT or (node.unit.is_percent and "/" in text)  # 15/4% divides by 4%.
            text = with_unit(f"({text})" if is_loose else text, node.unit)
            return text, _SIGNED if binding > _PRODUCT else _PRODUCT
        if isinstance(node, Relation):
            first, *rest = (self.at(side, _LIST if is_call(side, *_JOINERS) else _SUM) for side in node.args)
            return first + "".join(map(" {} {}".format, node.signs, rest)), _RELATION
        return self.operator(node) or self.collection(node) or self.function(node)

    def number(self, node: Number) -> _Written:
        value = node.value
        if node.places is not None and node.form == "decimal" and 0 < node.places < 30:
            return fixed(value, node.places), _ATOM
        if value.denominator == 1 and node.form != "scientific":
            return str(value), _ATOM
        figures = terminating_figures(value)
        if figures is None or node.form not in ("decimal", "scientific"):
            return str(value), _PRODUCT
        text = decimal(value, figures, unicode=self.unicode)
        return text, _PRODUCT if "×" in text else _ATOM

    def operator(self, node: Call) -> _Written | None:
        head, args = node.head, node.args
        if head == "neg" and self.unicode and _is_simple_fraction(args[0]):
            return "-" + self.write(args[0])[0], _PRODUCT
        if head == "neg":
            return "-" + self.at(args[0], _POWER if is_call(args[0], "neg") else _SIGNED), _SIGNED
        if head in ("±", "∓") and args[0] == Number(Fraction(0)):
            return head + self.at(args[1], _PRODUCT), _SUM
        if head in ("+", "-", "±", "∓"):
            is_open_ended = self.unicode and is_call(args[0], "integrate") and len(args[0].args) > 2
            left, right = self.at(args[0], _ATOM if is_open_ended else _SUM), self.at(args[1], _PRODUCT)
            return f"{left} {head} {f'({right})' if right[0] == '-' else right}", _SUM
        if head in ("*", "/"):
            left, right = self.at(args[0], _PRODUCT), self.at(args[1], _POWER)
            if head == "*" and isinstance(args[1], Measure) and isinstance(args[1].value, Number):
                right = self.at(args[1], _SIGNED)
            if head == "/" and self.unicode and all(map(_is_simple_fraction, args)):
                return f"{left} ÷ {right}", _PRODUCT
            return left + (self.times(node, left, right) if head == "*" else "/") + right, _PRODUCT
        if head == "^":
            base, exponent = self.at(args[0], _ATOM), self.write(args[1])[0]
            if self.unicode and is_call(args[0], "ln", "log") and base[0] != "(":
                base = f"({base})"  # ln(x)² may be read as the logarithm of x².
            if self.unicode and re.fullmatch(r"-?\d{1,9}", exponent):
                return base + superscript(int(exponent)), _POWER
            return f"{base}{'^' if self.unicode else '**'}{self.at(args[1], _ATOM)}", _POWER
        return None

    def times(self, node: Call, left: str, right: str) -> str:
        if not self.unicode:
            return "*"
        if all(is_call(arg, "()") for arg in node.args):
            return "·"
        if self.values or right[0].isdigit() or any(isinstance(arg, Measure) for arg in node.args):
            return " × "
        if right[0] == "(" and (left[-1] == ")" or not re.search(r"[A-Za-z/]", left)):
            return "" if re.search(r"[^\W\d]", right) else " × "
        single = re.match(r"[^\W\d_](?![A-Za-z_])|[√∛∜|]", right)
        if single and re.search(r"(?:^-?| × )[\d.]+$", left):
            return ""
        is_enclosed = right[0] in "√∛∜" or (right[0] == "(" and is_call(_base(node.args[1]), "+", "-"))
        return "" if _is_monomial(left if is_enclosed else left + right) else "·"

    def collection(self, node: Call) -> _Written | None:
        if node.head in _JOINERS:
            binding = _LIST if node.head in ("list", "and", "or") else _RELATION
            return self.each(node.args, _JOINERS[node.head]), binding
        if node.head in BRACKETS:
            return node.head[0] + self.each(node.args) + node.head[1], _ATOM
        if node.head in ("matrix", "row"):
            return f"[{self.each(node.args)}]", _ATOM
        if node.head in ("set", "such"):
            return "{" + self.each(node.args, ", " if node.head == "set" else " | ") + "}", _ATOM
        return None

    def function(self, node: Call) -> _Written:
        head, args = node.head, node.args
        if head == "apply":
            return f"{self.write(args[0])[0]}({self.each(args[1:])})", _ATOM
        if head == "factorial2" or (head == "factorial" and self.unicode):
            return self.at(args[0], _ATOM) + FACTORIALS[head], _POWER
        if not self.unicode:
            return f"{'log10' if head == 'log' and len(args) == 1 else head}({self.each(args)})", _ATOM
        if head == "sqrt":
            return "√" + self.at(args[0], _ATOM), _POWER
        if head == "root" and args[1] in _RADICALS:
            return _RADICALS[args[1]] + self.at(args[0], _ATOM), _POWER
        if head == "log" and len(args) == 2 and (base := self.write(args[1])[0]).isdecimal():
            return f"log{base.translate(_LOWERED)}({self.each(args[:1])})", _ATOM
        if head == "abs":
            return f"|{self.each(args)}|", _ATOM
        if head == "exp":
            return ("e", _ATOM) if args[0] == number(1) else self.write(call("^", Name("e"), args[0]))
        if head == "diff":
            return f"d/d{self.each(args[1:])} ({self.each(args[:1])})", _SUM
        if head == "integrate":
            ends = " from {} to {}".format(*(self.at(end, _PRODUCT) for end in args[2:])) if args[2:] else ""
            return f"∫ {self.at(args[0], _PRODUCT)} d{self.each(args[1:2])}{ends}", _SUM
        if head == "limit":
            side = {"": "", "-": "⁻", "+": "⁺"}[side_of(node)]
            return f"lim({self.each(args[1:3], ' → ')}{side}) {self.at(args[0], _PRODUCT)}", _SUM
        inside = self.each(args)
        if head == "ln" and is_call(args[0], "abs"):
            return f"ln{inside}", _POWER
        return f"{re.sub('^a(?=sin|cos|tan|cot|sec|csc)', 'arc', head)}({inside})", _ATOM
