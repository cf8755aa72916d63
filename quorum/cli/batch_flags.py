"""The flags of `quorum resume` that change how a batch was read, and the decisions that they stand for."""

from typing import Annotated, Any

import typer

from quorum.errors import InputError

_PANEL = "For a batch of worksheets"
_KEY_FIELDS = ("answer", "problem", "points", "tolerance", "form", "unit", "remove")


def _flag(*names: str, help: str, metavar: str | None = None) -> Any:
    return typer.Option(*names, help=help, metavar=metavar, rich_help_panel=_PANEL)


Alike = Annotated[bool, _flag("--alike", help="With --mark: every like answer to that question too.")]
Remove = Annotated[bool, _flag("--remove", help="With --mark: take the question off the paper.")]
Choose = Annotated[str | None, _flag(metavar="ID=CHOICE", help="Answer a query.")]
Column = Annotated[
    str | None,
    _flag(metavar="TABLE:N=ROLE", help="What a column holds, as in 1:4=ignored or 1:5=question:3."),
]
KeyLine = Annotated[
    str | None, _flag(metavar="N[:FIELD]=VALUE", help="Change a line of the key, as in 3=56 or 3:points=2.")
]
LeaveOut = Annotated[list[int] | None, _flag(metavar="PAGE", help="Leave a page or a row out.")]
Keep = Annotated[list[int] | None, _flag(metavar="PAGE", help="Mark one that was left out.")]
Name = Annotated[str | None, _flag(help="Name the class.")]
Undo = Annotated[bool, _flag("--undo", help="Undo the last decision that stands.")]


def batch_decisions(
    choose: str | None,
    column: str | None,
    key_line: str | None,
    leave_out: list[int] | None,
    keep: list[int] | None,
    name: str | None,
) -> list[dict[str, Any]]:
    """One for each flag that was given."""
    found: list[dict[str, Any]] = []
    if choose is not None:
        query, value = _sides(choose, "--choose name-2=other")
        found.append({"action": "choose", "query": query, "text": value})
    if column is not None:
        place, value = _sides(column, "--column 1:4=ignored")
        (table, _, index), (role, _, number) = place.partition(":"), value.partition(":")
        found.append({"action": "column", "table": table, "column": index, "role": role, "number": number})
    if key_line is not None:
        place, value = _sides(key_line, "--key-line 3=56")
        number, _, field = place.partition(":")
        if field not in ("", *_KEY_FIELDS, "needs_unit"):
            raise InputError(
                f"A line of the key has no {field[:30]!r}. Name one of {', '.join(_KEY_FIELDS)}."
            )
        field = "needs_unit" if field == "unit" else field or "answer"
        found.append({"action": "key_line", "line": {"number": number, field: value}})
    if leave_out:
        found.append({"action": "leave_out", "pages": leave_out})
    if keep:
        found.append({"action": "keep", "pages": keep})
    if name is not None:
        found.append({"action": "rename", "text": name})
    return found


def _sides(given: str, example: str) -> tuple[str, str]:
    left, sign, right = given.partition("=")
    if not sign:
        raise InputError(f"Write it as in {example}.")
    return left.strip(), right.strip()
