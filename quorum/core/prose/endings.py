"""Whether a reply that marks no answer only stops, and has not come to one."""

import re

from quorum.core.prose.spans import sentences

_ITEM = re.compile(r"[\s*#]*(?:[-*•+] |\(?(?:\d\d?|[A-Ha-h])[.):]\**\s|(?:Step|Case|Option|Try) \w\w?\b)")
_OPTION = re.compile(r"(?<!\S)\(?([A-E])[.):] ")
_CONCLUDES = re.compile(r"\b(?:Therefore|Thus|Hence|So)\b.*[.!]\W*$")
_BARE_MARK = re.compile(r"\n[ *#]*(?:\(?(?:\d\d?|[A-Ha-h])[.):]|(?:Step|Case|Part) \d\d?[.:]?)[\s*]*\Z")
"""The number of an item that was never written."""
_SUM = re.compile(r"(\d[^=]*)= ?([\d.]+)")
_BEGINS = re.compile(r"\W*(?:First(?:ly)?|Next|Step \d|To (?:start|begin))\b")


def ends_on_an_item(reply: str) -> bool:
    """The last item of a list is only where the reply got to."""
    *earlier, last = [line for line in reply.splitlines() if line.strip()] or [""]
    is_listed = _ITEM.match(last) and any(
        _ITEM.match(line) or line.rstrip().endswith(":") for line in earlier
    )
    return bool(is_listed or len(set(_OPTION.findall(last))) > 1) and not _CONCLUDES.search(last)


def is_cut_off(reply: str) -> bool:
    """A writer who ends sentences with a full stop has left the last one open, or has only begun."""
    *earlier, last = sentences(reply) or [""]
    if _BEGINS.match(last) or _BARE_MARK.search(reply):
        return True
    is_prose = re.search(r"\b[A-Za-z]{2,} [A-Za-z]{2,}\b", last) or reply.rpartition("\n")[2].strip() != last
    has_stops = any(each.endswith(".") for each in earlier)
    return bool(is_prose) and has_stops and (last[-1:].isdigit() or last.endswith(","))


def ends_in_its_working(reply: str) -> bool:
    """Whether it ends on a first step, on a heading, or on a row of sums that lead to nothing."""
    lines = [each.strip(" *#$") for each in reply.splitlines() if each.strip(" *#$")]
    if len(lines) < 2:
        return False
    before, last = (_SUM.fullmatch(each) for each in lines[-2:])
    is_a_row = (
        before and last and (before[2] not in re.findall(r"[\d.]+", last[1]) or _are_alike(*lines[-2:]))
    )
    is_a_first_step = _ITEM.match(lines[-1]) and not _CONCLUDES.search(lines[-1])
    return bool(is_a_row or (is_a_first_step and lines[-1].startswith("1")) or lines[-1].endswith(":"))


def only_repeats(reply: str, value: str, question: str) -> bool:
    """Whether several sentences end on a number that the question gives, and that nothing works out."""
    number = rf"(?<![\d.]){re.escape(value)}(?!\.?\d)"
    is_found = re.search(rf"[=≈≡]\W*{number}", reply) or _CONCLUDES.search(reply)
    return len(sentences(reply)) > 1 and bool(re.search(number, question)) and not is_found


def _are_alike(first: str, second: str) -> bool:
    """Whether two sums start from the same number and differ only in their figures, as a table's rows do."""
    shapes = [re.sub(r"(?<=\D)[\d.]+", "0", each) for each in (first, second)]
    return shapes[0] == shapes[1]
