"""Write a tree as LaTeX. Only letters, digits and known signs come out, whatever a name holds."""

import re

from quorum.core.expressions.printing import FACTORIALS, pretty, stem_and_subscript
from quorum.core.expressions.tree import (
    BRACKETS,
    Call,
    Measure,
    Name,
    Node,
    Number,
    Relation,
    is_call,
    links,
    number,
    side_of,
)
from quorum.core.text.notation import GREEK, GREEK_NAMES

_SIGNS = {
    "≈": r"\approx", "≠": r"\neq", "≤": r"\leq", "≥": r"\geq", "<": r"\lt", ">": r"\gt", "∈": r"\in",
    "→": r"\to", "±": r"\pm", "∓": r"\mp",
}  # fmt: skip
_ACCENTS = {"\u0307": "dot", "\u0308": "ddot", "\u0304": "bar", "\u0302": "hat"}
_FENCES = {
    "abs": ("|", "|"), "norm": ("|", "|"), "floor": (r"\lfloor", r"\rfloor"), "ceil": (r"\lceil", r"\rceil"),
}  # fmt: skip
_RATE = re.compile(r"([d∂])([²³]?)(\w)/[d∂](\w)[²³]?")
_MONEY = {"$": r"\$", **{sign: rf"\text{{{sign}}}" for sign in "€£¥₹"}}
_JOINERS = {
    "list": r",\; ", "and": r"\;\text{and}\;", "or": r"\;\text{or}\;", "union": r" \cup ",
    "intersection": r" \cap ", "without": r" \setminus ", "ratio": " : ", "remainder": r"\;\text{R}\;",
}  # fmt: skip
_ESCAPED = {
    "%": r"\%", "$": r"\$", "&": r"\&", "#": r"\#", "*": "*", "<": r"\lt ", ">": r"\gt ", "^": r"\hat{\;}",
}  # fmt: skip
_OPERATIONS = {
    "dot": r"{} \cdot {}", "cross": r"{} \times {}", "inverse": "{{{}}}^{{-1}}", "transpose": "{{{}}}^{{T}}",
    "grad": r"\nabla {}", "div": r"\nabla \cdot {}", "curl": r"\nabla \times {}",
    "powmod": r"{{{}}}^{{{}}} \;\text{{mod}}\; {}", "mod_inverse": r"{{{}}}^{{-1}} \;\text{{mod}}\; {}",
}  # fmt: skip
IN_WORDS = {
    "eigenvalues": "eigenvalues of {}", "eigenvector": "eigenvector of {} for {}", "total": "sum of {}",
    "nullspace": "null space of {}", "rref": "reduced row echelon form of {}", "len": "how many are in {}",
    "normalized": "unit vector along {}", "series": "series of {} about {} = {}", "expand": "{} expanded",
    "factor": "{} in factors", "apart": "{} in partial fractions", "linsolve": "solution for {} and {}",
}  # fmt: skip
"""Operations for which a textbook has no sign."""
_SUMS = ("+", "-", "±", "∓", "neg")


def latex(node: Node) -> str:
    if isinstance(node, Name):
        return _name(node.name)
    if isinstance(node, Number):
        return _number(node)
    if isinstance(node, Measure):
        return _measure(node)
    if isinstance(node, Relation):
        rest = (f" {_SIGNS.get(sign, sign)} {latex(side)}" for _, sign, side in links(node))
        return latex(node.args[0]) + "".join(rest)
    return _operator(node) or _calculus(node) or _function(node)


def _measure(node: Measure) -> str:
    value, unit = _factor(node.value), node.unit.pretty
    if is_call(node.value, "neg") and isinstance(node.value.args[0], Number):
        value = latex(node.value)
    if unit[:1] in _MONEY:
        return _MONEY[unit[0]] + value + (as_text(unit[1:]) if unit[1:] else "")
    return value + ("" if unit in ("°", "%") else r"\,") + as_text(unit)


def as_text(text: str) -> str:
    plain = re.sub(r"[^\w .,/()°·×⁻%‰¢€£¥₹=≈:;?!'÷√≤≥≠+$<>^&#*-]", "", text).replace("_", " ")
    parts = re.split(r"([%$<>^&#*])", plain)
    return "".join(_ESCAPED.get(part) or rf"\text{{{part}}}" for part in parts if part)


def _name(name: str) -> str:
    """`v_0` has a subscript, but `final_speed` is two words."""
    if name.endswith("'"):
        return _name(name[:-1]).rstrip() + "'"
    if name.endswith("^{-1}"):
        return _name(name.removesuffix("^{-1}")) + "^{-1}"
    if rate := _RATE.fullmatch(name):
        d, power = r"\partial " if rate[1] == "∂" else "d", {"": "", "²": "^{2}", "³": "^{3}"}[rate[2]]
        return rf"\frac{{{d}{power}{_name(rate[3])}}}{{{d}{_name(rate[4])}{power}}}"
    if name == "…":
        return r"\ldots "
    stem, subscript = stem_and_subscript(name)
    if stem == "oo":
        return r"\infty "
    if head := _letter(stem):
        return f"{head.rstrip()}_{{{as_text(subscript)}}}" if subscript else head
    words, _, index = name.rpartition("_")
    return f"{as_text(words)}_{{{index}}}" if words and index.isdecimal() else as_text(name)


def _letter(stem: str) -> str:
    """A letter, which may have Δ before it or a mark above it, or a few capitals. Empty for a word."""
    stem = GREEK_NAMES.get(stem, stem)
    if stem in GREEK:
        return rf"\{stem} "
    if stem[-1:] in _ACCENTS and (marked := _letter(stem[:-1])):
        return rf"\{_ACCENTS[stem[-1]]}{{{marked}}}"
    if stem.startswith("Δ") and (changed := _letter(stem[1:])):
        return rf"\Delta {changed}"
    if re.fullmatch("[A-Z]{2,3}", stem):
        return as_text(stem)
    return stem if len(stem) == 1 and stem.isalpha() else ""


def _number(node: Number) -> str:
    if node.value.denominator > 1 and "/" in pretty(node):
        return rf"\frac{{{node.value.numerator}}}{{{node.value.denominator}}}"
    digits, _, power = pretty(node).partition("×10")
    exponent = power.translate(str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁻", "0123456789-"))
    return rf"{digits} \times 10^{{{exponent}}}" if power else digits


def _bracketed(node: Node) -> str:
    return rf"\left({latex(node)}\right)"


def _factor(node: Node) -> str:
    written = latex(node)
    is_loose = written.startswith("-") or is_call(node, *_SUMS, "dot", "cross")
    return rf"\left({written}\right)" if is_loose else written


def _left_factor(node: Node) -> str:
    """A derivative, limit or sum would take in the factors after it."""
    last = node.args[1] if is_call(node, "*") else node
    if is_call(last, "diff", "limit", "sum", "product"):
        return _bracketed(node)
    has_a_plain_sign = is_call(node, "neg") and isinstance(node.args[0], Number | Name)
    return latex(node) if has_a_plain_sign or is_call(node, "*") else _factor(node)


def _base(node: Node) -> str:
    plain = isinstance(node, Name) or (isinstance(node, Number) and "\\" not in _number(node))
    return latex(node) if plain or is_call(node, *_FENCES) else _bracketed(node)


def _operand(node: Node) -> str:
    return latex(node) if is_call(node, "matrix", *BRACKETS) else _base(node)


def place_of(index: Node) -> Node:
    """A program counts from 0, and a textbook from 1."""
    return number(index.value + 1) if isinstance(index, Number) else index


def _operator(node: Call) -> str | None:
    head, args = node.head, node.args
    if head == "neg":
        return "-" + _factor(args[0])
    if head in ("±", "∓") and args[0] == number(0):
        return f"{_SIGNS[head]} {_factor(args[1])}"
    if head in _SUMS:
        return f"{latex(args[0])} {_SIGNS.get(head, head)} {_factor(args[1])}"
    if head == "*":
        left, right = _left_factor(args[0]), _factor(args[1])
        if any(isinstance(arg, Measure) for arg in args):
            return rf"{left} \times {right}"
        begins_with_letter = re.match(r"[A-Za-z]|\\(?!text|frac|\$|operatorname\{mod)", right)
        follows_number = re.search(r"(?:^-?|\\cdot |\\times )[\d.]+$", left)
        joined = begins_with_letter and follows_number
        return f"{left} {right}" if joined else rf"{left} \cdot {right}"
    if head == "/" and isinstance(top := args[0], Call) and top.head == "*" and is_call(top.args[0], "/"):
        return rf"{latex(top.args[0])} \cdot \frac{{{latex(top.args[1])}}}{{{latex(args[1])}}}"  # 5/6 × 3/4
    if head == "/":
        return rf"\frac{{{latex(args[0])}}}{{{latex(args[1])}}}"
    if head == "^":
        return f"{{{_base(args[0])}}}^{{{latex(args[1])}}}"
    return _base(args[0]) + FACTORIALS[head] if head in FACTORIALS else None


def _calculus(node: Call) -> str | None:
    body, *rest = (_factor(node.args[0]), *map(latex, node.args[1:])) if node.args else ("",)
    if node.head == "diff":
        return rf"\frac{{d}}{{d{rest[0]}}} {_bracketed(node.args[0])}"
    if node.head == "integrate":
        ends = f"_{{{rest[1]}}}^{{{rest[2]}}}" if len(rest) > 1 else ""
        return rf"\int{ends} {body} \, d{rest[0]}"
    if node.head == "limit":
        side = f"^{{{side_of(node)}}}" if side_of(node) else ""
        return rf"\lim_{{{rest[0]} \to {rest[1]}{side}}} {body}"
    if node.head in ("sum", "product"):
        return rf"\{node.head[:4]}_{{{rest[0]} = {rest[1]}}}^{{{rest[2]}}} {body}"
    return None


def _function(node: Call) -> str:
    head, args = node.head, [latex(arg) for arg in node.args]
    if head in ("sqrt", "root"):
        return rf"\sqrt{f'[{args[1]}]' if head == 'root' else ''}{{{args[0]}}}"
    if head in _FENCES:
        return rf"\left{_FENCES[head][0]} {args[0]} \right{_FENCES[head][1]}"
    if head in _OPERATIONS:
        return _OPERATIONS[head].format(*map(_operand, node.args))
    if head == "at":
        return rf"{{\left[{args[0]}\right]}}_{{{args[1]} = {args[2]}}}"
    if head == "item":
        places = ", ".join(latex(place_of(each)) for each in node.args[1:])
        return f"{{{_operand(node.args[0])}}}_{{{places}}}"
    if head in IN_WORDS:
        words = [as_text(each.strip()) for each in IN_WORDS[head].split("{}")]
        pieces = [piece for pair in zip(words[:-1], map(_operand, node.args), strict=False) for piece in pair]
        return r"\;".join(filter(None, [*pieces, words[-1]]))
    if head == "exp":
        return f"e^{{{args[0]}}}"
    if head == "binomial":
        return rf"\binom{{{args[0]}}}{{{args[1]}}}"
    if head in _JOINERS:
        return _JOINERS[head].join(args)
    if head in ("set", "such"):
        inside = (", " if head == "set" else r" \mid ").join(args)
        return rf"\left\{{{inside}\right\}}"
    if head == "row":
        return " & ".join(args)
    if head == "matrix":
        return r"\begin{pmatrix}" + r" \\ ".join(args) + r"\end{pmatrix}"
    if head == "apply":
        return rf"{args[0]}\left({', '.join(args[1:])}\right)"
    if head == "log" and len(args) == 2:
        return rf"\log_{{{args[1]}}}\left({args[0]}\right)"
    if head in BRACKETS:
        return rf"\left{head[0]}{', '.join(args)}\right{head[1]}"
    name = re.sub("^a(?=sin|cos|tan)", "arc", head)
    return rf"\operatorname{{{name}}}\left({', '.join(args)}\right)"
