"""Answers that name something: one of a question's options, or a unit."""

import re
from string import ascii_uppercase

from quorum.core.exercises.task import Task
from quorum.core.marking.accounting import unit_named
from quorum.core.units import Unit


def letter_chosen(task: Task, given: str) -> str | None:
    """The C of `C) velocity`, or of `velocity`. None if its letter and its text are of different options."""
    if not re.fullmatch("[A-H]", task.key):
        return given
    options = {letter: text.lower() for letter, text in (task.choices or _options(task.problem)).items()}
    if not options:
        choice = re.fullmatch(r"\(?([A-H])[).] (?!.*\b[A-H]\b)[^;]+", given)  # as a form exports it
        return choice[1] if choice else given
    found = re.fullmatch(r"\(?([A-Ha-h])[).:,]? (?:[-–] )?(.+)", given)
    text = (found[2] if found else given).lower().strip("(). ")
    named = [letter for letter, each in options.items() if each == text]
    if len(named) != 1 or len(given) == 1:
        return given
    return named[0] if not found or found[1].upper() == named[0] else None


def _options(problem: str) -> dict[str, str]:
    """Those with a bare letter, as in "Which is a vector? A speed B velocity"."""
    listed = re.search(r"[?:.] (A .+ B .+)", problem)
    _, *parts = re.split(r"(?:^| )([A-H]) ", listed[1] if listed else "")
    if not ascii_uppercase.startswith("".join(parts[::2])):
        return {}
    return {letter: text.strip(" ,;.") for letter, text in zip(parts[::2], parts[1::2], strict=True)}


def units_named(problem: str, key: str, given: str) -> tuple[Unit, Unit] | None:
    """The key's and the answer's, where the question asks for a unit by any name."""
    is_asked = re.search(r"(?i)\bunits? (?:of|for)\b", problem) or names_a_unit_twice(key)
    if not is_asked or re.search(r"(?i)symbol|name|base", problem):
        return None
    wanted, found = _unit(key), _unit(given)
    return (wanted, found) if wanted and found else None


def names_a_unit_twice(key: str) -> bool:
    """As `hertz (Hz)` does."""
    return " (" in key and _unit(key) is not None


def _unit(text: str) -> Unit | None:
    """`watt (W)` names one twice."""
    units = {unit_named(each) for each in re.split(r" \(|\)$", text) if each}
    return units.pop() if len(units) == 1 and not re.match(r"\W*\d", text) else None
