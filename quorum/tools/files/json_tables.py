"""Lay JSON out as a table's rows."""

import json
import re

from quorum.core.bounds.limits import MAX_COLUMNS, too_many_cells
from quorum.core.marking.rubric import ALTERNATIVES
from quorum.errors import InputError


def from_json(text: str, name: str, numbered: bool, most_cells: int) -> list[list[str]]:
    try:
        lines = re.split(r"\r\n?|\n", text.strip())
        if (name.lower().endswith(".jsonl") or len(lines) > 1) and re.fullmatch(r"\s*\{.*\}\s*", lines[0]):
            # JSON Lines. The breaks stay, so that an error names its line.
            text = "[" + "\n".join(f"{line}," if line.strip() else line for line in lines)[:-1] + "]"
        found = json.loads(text, parse_float=str, parse_int=str)
    except (ValueError, RecursionError) as error:
        raise InputError(f"{name or 'The text'} is not valid JSON: {error}.") from None
    if isinstance(found, dict):
        lists = [
            v
            for k, v in found.items()
            if isinstance(v, list | dict)
            and re.fullmatch("(?i)questions|answers|key|items|students|roster|rows", k)
        ]
        found = lists[0] if lists else found
    label = "number" if numbered else "student"
    if isinstance(found, dict):
        found = [
            {label: key, **(value if isinstance(value, dict) else {"answer": value})}
            for key, value in found.items()
        ]
    if not isinstance(found, list):
        raise InputError(f"{name or 'The text'} must hold a list or an object.")
    if found and all(isinstance(each, list) for each in found):
        return [list(map(_from_value, each)) for each in found]
    records = [each if isinstance(each, dict) else {"answer" if numbered else label: each} for each in found]
    records = [
        {k: v for k, v in each.items() if not isinstance(v, dict)}
        | next((v for v in each.values() if isinstance(v, dict)), {})
        for each in records
    ]
    names = list(dict.fromkeys(key for each in records for key in each))[:MAX_COLUMNS]
    if len(names) * len(records) > most_cells:
        raise too_many_cells(most_cells)
    return [names, *([_from_value(each.get(key)) for key in names] for each in records)]


def _from_value(value: object) -> str:
    if isinstance(value, list):
        return ALTERNATIVES.join(map(_from_value, value))
    if isinstance(value, bool):
        return str(value).lower()
    return "" if value is None else str(value)
