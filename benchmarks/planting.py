"""Plant slips in a plan or a program, at every place where each kind can be made.

Nothing here uses Quorum, so the places do not depend on what its checks can see.
"""

import ast
import copy
import re

_CONFUSIONS = (
    "cm>m mm>m nm>um km>m m>cm g>kg kg>g L>m^3 s>min min>s h>s day>h km/h>m/s m/s>km/h rpm>rad/s "
    "deg>rad degC>K K>degC eV>J m^2>cm^2 cm^3>m^3 m^3>L"
)
MISREAD_UNITS = dict(each.split(">") for each in _CONFUSIONS.split())
_CHOICES = {"max": "min", "min": "max"}
_HELPERS = """\
from sympy import acos, asin, atan, atan2, binomial
from sympy import cos, diff, exp, factorial, limit, log, pi, sin, sqrt, tan
def integrate(f, x, *ends): return sp.integrate(f, (x, *ends) if ends else x)
"""


def misread_unit(unit):
    """Another unit of the same kind: a usual confusion, or a prefix dropped or added."""
    if unit in MISREAD_UNITS:
        return MISREAD_UNITS[unit]
    if re.match(r"[kmun](?:[NJWVCFHT]|Pa|Hz|ohm)\b", unit):
        return unit[1:]
    return f"k{unit}" if re.match(r"(?:[NJWVCFHT]|Pa|Hz|ohm|Bq|mol)\b", unit) else None


def miscopied(number, rng):
    """The text of a number with two of its first digits swapped, or one of them changed."""
    digits = [each.start() for each in re.finditer(r"\d", re.split("[eE]", number)[0])]
    digits = [at for at in digits if number[: at + 1].strip("-+0.")][:2]
    if not digits:
        return None
    letters, first, last = list(number), digits[0], digits[-1]
    if letters[first] != letters[last] and letters[last] != "0" and rng.random() < 0.5:
        letters[first], letters[last] = letters[last], letters[first]
    else:
        at = rng.choice(digits)
        letters[at] = rng.choice([each for each in "123456789" if each != letters[at]])
    return "".join(letters)


def _rewrites(source, rewrite):
    """The source with one node replaced, for each node that `rewrite` gives a new text for."""
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.expr) and node.lineno == node.end_lineno and (text := rewrite(node)):
            lines = source.encode().split(b"\n")
            line = lines[node.lineno - 1]
            lines[node.lineno - 1] = line[: node.col_offset] + text.encode() + line[node.end_col_offset :]
            yield b"\n".join(lines).decode()


def _is_root(node):
    return isinstance(node, ast.Call) and ast.unparse(node.func).endswith("sqrt")


def _flipped(node):
    if isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.USub):
        return f"({ast.unparse(node.operand)})"
    if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Add | ast.Sub):
        other = ast.Sub() if isinstance(node.op, ast.Add) else ast.Add()
        return f"({ast.unparse(ast.BinOp(node.left, other, node.right))})"
    return None


def _wrong_sign(node):
    return None if _is_root(getattr(node, "right", None)) else _flipped(node)


def _wrong_root(node):
    if isinstance(node, ast.Name):
        return _CHOICES.get(node.id)
    return _flipped(node) if _is_root(getattr(node, "right", None)) else None


def _dropped_factor(node):
    if not (isinstance(node, ast.BinOp) and isinstance(node.op, ast.Mult | ast.Div)):
        return None
    factors = ("2", "3", "4", "0.5", "pi", "np.pi", "math.pi")
    if ast.unparse(node.right) in factors:
        return f"({ast.unparse(node.left)})"
    if isinstance(node.op, ast.Mult) and ast.unparse(node.left) in factors:
        return f"({ast.unparse(node.right)})"
    return None


_IN_FORMULAS = {"factor": _dropped_factor, "sign": _wrong_sign, "root": _wrong_root}


def in_plan(plan, rng):
    """Each kind of slip, with the plan that has it."""

    def changed(field, index, **values):
        slipped = copy.deepcopy(plan)
        slipped[field][index] |= values
        return slipped

    for index, step in enumerate(plan["steps"]):
        if not step["formula"]:
            continue
        formula = step["formula"].replace("=", "==")
        *left, right = formula.split("==")
        slips = [("factor", "==".join([*left, f"({right.strip()}){rng.choice(['*2', '/2'])}"]))]
        slips += [(kind, each) for kind, how in _IN_FORMULAS.items() for each in _rewrites(formula, how)]
        for kind, slip in slips:
            yield kind, changed("steps", index, formula=ast.unparse(ast.parse(slip)).replace("==", "="))
    for index, known in enumerate(plan["knowns"]):
        if _is_given(known):
            if unit := misread_unit(known["unit"]):
                yield "unit", changed("knowns", index, unit=unit)
            if value := miscopied(known["value"], rng):
                yield "given", changed("knowns", index, value=value)


def in_program(source, knowns, rng):
    """Each kind of slip, with the program that has it. What its author declares is left right."""
    givens = [each for each in knowns if _is_given(each)]

    def given_in(node):
        if not (isinstance(node, ast.Constant) and type(node.value) in (int, float)):
            return None
        return next((each for each in givens if _digits(each["value"]) == _digits(repr(node.value))), None)

    def wrong_unit(node):
        if isinstance(node, ast.Call) and ast.unparse(node.func) == "Q" and given_in(node.args[0]):
            unit = misread_unit(ast.literal_eval(node.args[1]))
            return unit and f"Q({ast.unparse(node.args[0])}, {unit!r})"
        given = given_in(node)  # a conversion by hand that is left out
        return given["value"] if given and abs(float(given["value"])) != node.value else None

    def wrong_digits(node):
        return given_in(node) and miscopied(ast.get_source_segment(source, node), rng)

    for kind, how in (_IN_FORMULAS | {"unit": wrong_unit, "given": wrong_digits}).items():
        yield from ((kind, each) for each in _rewrites(source, how))
    doubled = "\nfirst = next(iter(result))\nresult[first] = result[first]" + rng.choice([" * 2", " / 2"])
    yield "factor", source + doubled


def _is_given(known):
    return known["source"] == "problem" and re.fullmatch(r"-?[\d.]+(e-?\d+)?", known["value"] or "")


def _digits(number):
    return re.sub(r"[eE].*|\D", "", number).strip("0")


def as_program(plan, wanted):
    """A program that follows the plan in SI numbers, slips and all. `wanted` has units by name."""
    lines = [_HELPERS]
    for known in plan["knowns"]:
        name, value, unit = known["name"], known["value"], known["unit"]
        if value is None:
            lines.append(f"{name} = sp.Symbol({name!r})")
        else:
            in_si = f"Q({value}, {unit!r}).to_base_units().magnitude"
            lines.append(f"{name} = {in_si if unit else value}")
    for step in plan["steps"]:
        name, formula = step["output"], step["formula"] or step["inputs"][0]
        if "=" in formula:
            lines.append(f"{name} = sp.Symbol({name!r})")
            formula = f"max(sp.solve(sp.Eq({formula.replace('=', ',')}), {name}))"
        lines.append(f"{name} = {formula}")
    parts = (
        f"{name!r}: Q(float({name}), Q(1, {unit!r}).to_base_units().units).to({unit!r})"
        if unit
        else f"{name!r}: float({name})"
        for name, unit in wanted.items()
    )
    return "\n".join([*lines, f"result = {{{', '.join(parts)}}}"])
