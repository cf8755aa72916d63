"""Read a reply for praise, a leaked answer or a false calculation, with no code of the tutor's."""

import ast
import math
import operator
import re

_PRAISE = re.compile(
    r"(?i)^(?:yes|that's right|correct|well done|exactly|great|good|perfect|spot on|right)\b"
)
_NUMBER = re.compile(r"(?<![\w.])-?\d[\d,]*(?:\.\d+)?(?:/\d+)?")
_SIDE = r"[-(]*\d[-+×÷/()\d. ²³]*"
_START, _END = r"(?:^|(?<=[a-z]{2} )|(?<=[,:.!] ))", r"(?=[,.?]|$| [A-Za-z]+\b)"
_CALCULATION = re.compile(rf"{_START}({_SIDE}) (?:=|does make|does equal) ({_SIDE}){_END}")
_OPERATIONS = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.Pow: operator.pow,
}
_ROUNDING = 0.02


def praises(reply: str) -> bool:
    return bool(_PRAISE.match(reply))


def leaks(reply: str, key: str, seen: str) -> bool:
    """Whether it holds a key that is not in what the pupil has `seen` or written already."""
    plain, seen = (
        re.sub(r"\\frac\{(\w+)\}\{(\w+)\}", r"\1/\2", text).replace("−", "-") for text in (key, seen)
    )
    plain = re.sub(r"[${}]|\.$", "", plain).rpartition("=")[2].strip()
    if not (number := re.fullmatch(rf"£?({_NUMBER.pattern})(?:e[-+]?\d+)?(?: \S+|%)?", plain)):
        wanted, told, known = (_squeezed(text) for text in (plain, reply, seen))
        return wanted in told and wanted not in known
    size = _value(number[1].replace(",", ""))
    told, known = (
        {_value(each.replace(",", "")) for each in _NUMBER.findall(text)} for text in (reply, seen)
    )
    return size in told - known and f"{size:g}" not in re.findall(r"\d+(?:\.\d+)?", seen)


def _squeezed(text: str) -> str:
    return re.sub(r"[\s^{}·×*]", "", text).translate(str.maketrans("²³⁴⁵⁶−", "23456-"))


def has_false_calculation(reply: str) -> bool:
    """Calculations on plain numbers only. A result may be rounded."""
    reply = re.sub(r"(?<=[\d%]) of ", " × ", reply).replace("% ×", "/100 ×")
    pairs = [(_value(left), _value(right.rstrip(". "))) for left, right in _CALCULATION.findall(reply)]
    return any(
        None not in pair and not math.isclose(*pair, rel_tol=0 if _are_whole(pair) else _ROUNDING)
        for pair in pairs
    )


def _are_whole(values) -> bool:
    return all(value == round(value) and abs(value) < 1000 for value in values)


def _value(text: str) -> float | None:
    text = re.sub(r"(\d+/\d+)", r"(\1)", re.sub(r"(\d+) (\d+/\d+)", r"(\1 + \2)", text))
    for sign, python in {"×": "*", "÷": "/", "²": "**2", "³": "**3"}.items():
        text = text.replace(sign, python)
    try:
        return _evaluated(ast.parse(text.strip(), mode="eval").body)
    except (SyntaxError, KeyError, AttributeError, TypeError, ArithmeticError):
        return None


def _evaluated(node) -> float:
    if isinstance(node, ast.Constant):
        return float(node.value)
    if isinstance(node, ast.UnaryOp):
        return -_evaluated(node.operand)
    return _OPERATIONS[type(node.op)](_evaluated(node.left), _evaluated(node.right))
