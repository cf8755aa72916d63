"""Text that was read from a picture: writing its structure on one line, and comparing two readings."""

import re
from collections import Counter
from collections.abc import Iterable

from quorum.core.prose.mentions import Mention, find_quantities
from quorum.core.text.notation import plain_characters

_LABEL = re.compile(
    r"^(?:(?:problem|question|exercise|q)\.? ?\d[\d.]{0,5}[.:)]?|\(?\d{1,3}[.)])\s+(?=\S)", re.I
)
_ITEM = re.compile(r"\(?(?:\d{1,3}|[a-h]|[ivx]{1,4})[.)] ")
_SIMPLE = re.compile(r"-?[\w.]+")


def as_script(text: str, *, raised: bool) -> str:
    """An exponent or a subscript."""
    text = text.replace("−", "-").replace("–", "-").strip()
    if raised and text in ("◦", "∘", "o", "°"):
        return "°"
    if not text or (raised and text in ("st", "nd", "rd", "th", "′", "'")):
        return text
    if not raised:
        return f"_{text}" if text.isalnum() else text
    return f"^{text}" if re.fullmatch(r"-?\d+|[^\W\d]", text) else f"^({text})"


def as_fraction(above: str, below: str) -> str:
    top = above if _SIMPLE.fullmatch(above) else f"({above})"
    bottom = below if re.fullmatch(r"[\d.]+|\w", below) else f"({below})"
    return f"{top}/{bottom}" if f"{top}{bottom}".isdigit() else f"({top}/{bottom})"


def joined_lines(lines: Iterable[str]) -> str:
    """Lines that were only wrapped run on. An empty line, an item, or a line of symbols keeps its break."""
    text = ""
    for line in (" ".join(each.split()) for each in lines):
        last = text.rpartition("\n")[2]
        displayed = all(each and not re.search("[a-z]{4}", each) and "=" in each for each in (last, line))
        if not line or _ITEM.match(line) or displayed:
            text = text.rstrip("\n") + "\n" + line
        elif re.search("[a-z]{2}-$", text) and line[0].islower():
            text = text[:-1] + line
        else:
            text += f" {line}" if last else line
    return text.strip()


def without_label(text: str) -> str:
    """The number of the only problem on a page is not one of its givens."""
    return text if len(re.findall(r"(?m)^\(?\d{1,3}[.)] ", text)) > 1 else _LABEL.sub("", text)


def disagreements(
    first: str, second: str, *, beside_first: str = "", beside_second: str = ""
) -> tuple[list[str], list[str]]:
    """The numbers that only the first reading has, and the measurements that only the second has.

    A reader may leave out a page number, or put a label beside its text, in its account of the diagram.
    """
    ours, theirs = _numbers(without_label(first)), _numbers(without_label(second))
    only_theirs = _unmatched(theirs, [*ours, *_numbers(beside_first)])
    only_ours = _unmatched(ours, [*theirs, *_numbers(beside_second)])
    return [m.text for m in only_ours], [m.text for m in only_theirs if m.quantity.unit.parts or only_ours]


def misread_labels(diagram: str, labels: str, text: str) -> tuple[list[str], list[str]]:
    """Measurements in an account of a diagram, and the other values in that unit which its labels have.

    A label that was missed, or a value that the problem's `text` states, is no disagreement.
    """
    described, seen = ([e for e in _numbers(each) if e.quantity.unit.parts] for each in (diagram, labels))
    stated = {each.quantity for each in _numbers(text)}
    pairs = [
        (ours.text, theirs.text)
        for ours in described
        if ours.quantity not in {*stated, *(each.quantity for each in seen)}
        for theirs in seen
        if theirs.quantity.unit == ours.quantity.unit
        and theirs.quantity not in {*stated, *(each.quantity for each in described)}
    ]
    return list(dict.fromkeys(a for a, _ in pairs)), list(dict.fromkeys(b for _, b in pairs))


def _numbers(text: str) -> list[Mention]:
    """With the exponents of letters and units, which are no quantities but change the problem as much."""
    exponents = " ".join(f"({each})" for each in re.findall(r"(?<=[^\W\d])\^[{(]?(-?\d+)", _spelled(text)))
    found = find_quantities(_spelled(text)) + find_quantities(re.sub(r"[()]", ";", exponents))
    return [each for each in found if re.search(r"\d", each.text)]


def _spelled(text: str) -> str:
    """So that every reader's way of writing a power or a fraction gives the same numbers."""
    text = re.sub(r"\\(?:mathrm|text) ?\{([^{}]*)\}", r"\1", plain_characters(text))
    return re.sub(r"\\[dt]?frac ?\{([^{}]*)\} ?\{([^{}]*)\}", lambda m: " " + as_fraction(m[1], m[2]), text)


def _unmatched(wanted: list[Mention], offered: list[Mention]) -> list[Mention]:
    left, missing = Counter(each.value for each in offered), []
    for each in wanted:
        left[each.value] -= 1
        if left[each.value] < 0:
            missing.append(each)
    return missing
