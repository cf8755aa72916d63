"""Notice an answer in a key that may stand for a range: 48-52, 40 ± 2, [48, 52], or awrt 3.14."""

import re

from quorum.core.marking.accounting import unit_named

_NUMBER = r"-?\d{1,12}(?:\.\d+)?"
_UNIT = r"(?: ?(?:[%°]|[^\W\d][\w/^°]*))?"
_BETWEEN = re.compile(
    rf"(?:[^()]+\()?(?:[a-z]+ )*?(?:[a-z] ?= ?)?(?P<sign>[£$€]?)(?P<low>{_NUMBER})(?P<own>{_UNIT}) ?"
    rf"(?:[-–—−~]|to|\.\.+|(?P<and>and)) ?[£$€]?(?P<high>{_NUMBER})(?P<unit>{_UNIT})(?: inclusive)?\)?",
    re.I,
)
_EITHER_WAY = re.compile(
    rf"(?:[a-z] ?= ?)?\(?(?P<sign>[£$€]?)(?P<middle>{_NUMBER})(?P<own>{_UNIT}) ?\(?(?:[a-z]+ )*(?:±|\+/?-) ?"
    rf"[£$€]?(?P<margin>{_NUMBER})\)?(?P<unit>{_UNIT})\)?",
    re.I,
)
_CLOSED = re.compile(rf"\[(?P<low>{_NUMBER}), ?(?P<high>{_NUMBER})\](?P<unit>{_UNIT})")
_ROUNDS_TO = re.compile(
    rf"(?i)awrt (?P<sign>[£$€]?)(?P<middle>-?\d{{1,12}}(?:\.(?P<places>\d{{1,9}}))?)(?P<unit>{_UNIT})"
)
_CUT_SHORT = re.compile(rf"(?P<low>\d{{1,12}}\.(?P<places>\d{{1,9}}))(?:\.\.\.|…)(?P<unit>{_UNIT})")


def as_range(answer: str) -> tuple[str, str] | None:
    """Its middle, and its tolerance. The same text may be a subtraction, a class of data, or two roots."""
    if found := _EITHER_WAY.fullmatch(answer):
        middle, margin, unit = float(found["middle"]), float(found["margin"]), found["own"] or found["unit"]
        if found["unit"].strip() == "%" != found["own"].strip():
            return f"{found['sign']}{found['middle']}{found['own']}", f"{found['margin']}%"
        if found["own"] and found["unit"].strip() not in ("", found["own"].strip()):
            return None
    elif found := _ROUNDS_TO.fullmatch(answer):
        middle, margin, unit = float(found["middle"]), 0.5 / 10 ** len(found["places"] or ""), found["unit"]
    elif (found := _CUT_SHORT.fullmatch(answer)) and not re.search(r"(\d+)\1$", found["places"]):
        margin, unit = 0.5 / 10 ** len(found["places"]), found["unit"]
        middle = float(found["low"]) + margin
    elif found := _CLOSED.fullmatch(answer):
        low, high, unit = float(found["low"]), float(found["high"]), found["unit"]
        middle, margin = (low + high) / 2, (high - low) / 2
    elif (found := _BETWEEN.fullmatch(answer)) and (not found["and"] or "between" in answer.lower()):
        if _is_algebra(found["own"], found["unit"]):
            return None
        low, high, unit = float(found["low"]), float(found["high"]), found["unit"]
        middle, margin = (low + high) / 2, abs(high - low) / 2
    else:
        return None
    tolerance = f"{100 * margin / abs(middle):.12g}%" if "%" in unit and middle else f"{margin:.12g}"
    sign = found.groupdict().get("sign", "")
    return (f"{sign}{middle:.12g}{unit}", tolerance) if margin > 0 else None


def _is_algebra(first: str, second: str) -> bool:
    """By what follows each number: 4n - 1, 5 - 2x and 4m - 1 are expressions, and 4m - 5m may be a range."""
    letters = [each for each in (first, second) if re.fullmatch(r"[a-z]{1,2}(?:\^?\d|[²³])?", each)]
    if any(each != "p" and not unit_named(each) for each in letters):
        return True
    return first in letters and not first[1:2].isalpha() and first != second.strip()
