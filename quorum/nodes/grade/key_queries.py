"""Ask about a key that may not mean what it was read as, or that the class's answers speak against."""

import re
from collections import Counter, defaultdict
from typing import Any

from quorum.core.judging.compare import compare
from quorum.core.marking.annotations import has_a_number, possible_note
from quorum.core.marking.answers import judge
from quorum.core.marking.cues import POINTS
from quorum.core.marking.naming import names_a_unit_twice
from quorum.core.marking.posing import sameness
from quorum.core.marking.ranges import as_range
from quorum.core.marking.rubric import ALTERNATIVES, Rubric
from quorum.core.marking.tables import plain_number
from quorum.nodes.grade.queries import Asking, changing_key, line_of, option
from quorum.schemas.grade import KeyEntry
from quorum.schemas.gradebook import Mark
from quorum.schemas.tables import Cells
from quorum.tools.models.prompt import digest

_HARDLY_ANYONE = 0.1
_A_CLASS = 5
_AN_AGREEMENT = 3
"""Fewer pupils than a class tell against a key only if this many give one answer, or most of them do."""
_STANDS = option("stands", "The key stands as it is")


def about_the_key(entries: list[KeyEntry], cells: Cells, marks: list[Mark], asking: Asking) -> dict[str, str]:
    """Gives, by question number, why its marks must wait."""
    tried: dict[tuple[str, str | None], list[Mark]] = defaultdict(list)
    for mark in marks:
        is_proved = mark.verification.method == "core" and mark.verification.result == "agreed"
        if mark.expected_from == "key" and mark.student_answer and not is_proved:
            tried[mark.number, mark.expected_answer].append(mark)
    doubts: dict[str, str] = {}
    failed: dict[KeyEntry, list[Mark]] = {}
    in_use = {(each.number, each.expected_answer) for each in marks}
    for entry in entries:
        if (entry.number, entry.answer) in in_use and (why := _about_a_note(entry, asking)):
            doubts[entry.number] = why
            continue
        own = tried[entry.number, entry.answer]
        if not own:
            continue
        why = _about_a_range(entry, own, asking) or _about_either(entry, own, asking)
        if why := why or _about_a_comma(entry, cells, asking):
            doubts[entry.number] = why
        elif 2 * sum(map(is_met, own)) < len(own):
            failed[entry] = own
    doubts |= _about_the_order(failed, asking)
    for entry, own in failed.items():
        doubts[entry.number] = doubts.get(entry.number) or _about_failure(entry, own, asking)
    return doubts


def is_met(mark: Mark) -> bool:
    return mark.outcome in ("correct", "wrong_form")


def _commonest(marks: list[Mark]) -> tuple[str, int]:
    return Counter(each.student_answer for each in marks).most_common(1)[0]


def _name(kind: str, *entries: KeyEntry) -> str:
    """A line that is changed is asked about afresh."""
    return f"{kind}-{entries[0].number}-{digest(' '.join(each.answer for each in entries))[:4]}"


def _about_a_note(entry: KeyEntry, asking: Asking) -> str:
    """12 (2) may be 12 for two points, and is hardly 24."""
    *others, last = entry.answer.split(ALTERNATIVES)
    if not (found := possible_note(last)) or as_range(last) or names_a_unit_twice(last):
        return ""
    answer, note, points = found
    task = Rubric("", last).task
    is_about_marks = points or re.search(rf"{POINTS}|[A-Z]\d", note)
    if not is_about_marks and judge(Rubric("", last), answer).outcome == "correct":
        return ""  # It is working, a unit or a precision, and is read as such.
    line: dict[str, Any] = {"number": entry.number, "answer": ALTERNATIVES.join([*others, answer])}
    choices = [changing_key("answer", f"{answer}, and the rest is a note", [line])]
    if points:
        choices.insert(
            0, changing_key("points", f"{answer}, marked out of {points}", [line | {"points": points}])
        )
    elif task.read(other := note.removeprefix("or ")) and other[:1].isdigit():
        either = line | {"answer": line["answer"] + ALTERNATIVES + other}
        choices.append(changing_key("either", f"Either {answer} or {other}", [either]))
    is_a_name = not has_a_number(last)  # such as vitamin B1
    choices.insert(0 if is_a_name else len(choices), option("written", "All of it, as it is written"))
    text = f"The key has {entry.answer} for question {entry.number}. What is the answer?"
    return asking.ask(_name("note", entry), text, choices, no_default=True)


def _about_a_range(entry: KeyEntry, marks: list[Mark], asking: Asking) -> str:
    if not (found := as_range(entry.answer)):
        return ""
    line = {"number": entry.number, "answer": found[0], "tolerance": found[1]}
    choices = [
        changing_key("range", "Yes: accept any number in it", [line]),
        option("written", "No: it is the answer as it is written"),
    ]
    if any(as_range(each.student_answer) for each in marks):
        choices.reverse()
    if worth := re.fullmatch(r"(\S+) [-–—] (\d)", entry.answer):
        scored = {"number": entry.number, "answer": worth[1], "points": int(worth[2])}
        choices.append(changing_key("points", f"No: it is {worth[1]}, marked out of {worth[2]}", [scored]))
    text = f"The key has {entry.answer} for question {entry.number}. Is that a range of right answers?"
    return asking.ask(_name("range", entry), text, choices)


def _about_either(entry: KeyEntry, marks: list[Mark], asking: Asking) -> str:
    """8 or 9 may be two answers that are each right, or two solutions that are both wanted."""
    either = ALTERNATIVES.join(entry.answer.split(" or "))
    if either == entry.answer or "=" in either:
        return ""
    first, *others = entry.answer.split(" or ")
    if all(compare(first, each).status == "equivalent" for each in others):
        return ""  # One value in two notations, as in 15% or 0.15.
    wrong = {each.student_answer for each in marks if each.outcome == "incorrect"}
    if not any(judge(Rubric("", either), each).outcome == "correct" for each in wrong):
        return ""
    line = {"number": entry.number, "answer": either}
    choices = [option("all", "No: all are needed"), changing_key("either", "Yes", [line])]
    text = f"The key has {entry.answer} for question {entry.number}. Is one of them enough?"
    return asking.ask(_name("either", entry), text, choices)


def _about_a_comma(entry: KeyEntry, cells: Cells, asking: Asking) -> str:
    """Where a file's rows have unequal numbers of commas, one may be a decimal sign."""
    if not cells.ragged or not {"answer", "number"} <= set(cells.roles):
        return ""
    at, number = cells.roles.index("answer"), cells.roles.index("number")
    row = next((each for each in cells.rows if plain_number("".join(each[number:][:1])) == entry.number), [])
    if not re.fullmatch(r"-?\d+,\d+", written := ",".join(row[at : at + 2])):
        return ""
    line: dict[str, Any] = {"number": entry.number, "answer": written.replace(",", ".")}
    if len(row) > len(cells.roles):
        if entry.answer != written.replace(",", ", "):
            return ""
    elif entry.answer != row[at] or all(len(each) >= len(row) for each in cells.rows):
        return ""
    elif (role := cells.roles[at + 1]) in ("points", "tolerance"):
        line[role] = 1 if role == "points" else ""
    choices = [option("stands", entry.answer), changing_key("decimal", line["answer"], [line])]
    text = f"The key has {written} for question {entry.number}, with no quotes. What is the answer?"
    return asking.ask(_name("comma", entry), text, choices)


def _about_the_order(failed: dict[KeyEntry, list[Mark]], asking: Asking) -> dict[str, str]:
    """Most pupils fail some lines, and give the answers of others that they fail."""
    moves: dict[KeyEntry, KeyEntry] = {}
    for entry, own in failed.items():
        answer, count = _commonest(own)
        fits = (each for each in failed if each != entry and sameness(each.answer) == sameness(answer))
        if 2 * count >= len(own) and (other := next(fits, None)):
            moves[entry] = other
    if len(moves) < 2:
        return {}
    lines = [line_of(other, entry.number) for entry, other in moves.items()]
    pairs = ", ".join(f"{entry.number} with line {other.number}" for entry, other in moves.items())
    text = f"Most pupils would be right if the key were in another order: question {pairs}. Is it?"
    choices = [changing_key("move", "Yes: move those lines", lines), _STANDS]
    why = asking.ask(_name("order", *moves), text, choices, no_default=True)
    return {each.number: why for each in failed}


def _about_failure(entry: KeyEntry, marks: list[Mark], asking: Asking) -> str:
    right, wrong = sum(map(is_met, marks)), [each for each in marks if each.outcome == "incorrect"]
    if not wrong or right > _HARDLY_ANYONE * len(marks):
        return ""
    answer, count = _commonest(wrong)
    most_agree = count > 1 and 2 * count > len(marks)
    if len(wrong) < _A_CLASS and count < _AN_AGREEMENT and not most_agree:
        return ""
    text = f"Hardly anyone has the key's {entry.answer} for question {entry.number}. Is the key right?"
    line = {"number": entry.number, "answer": answer[:200]}
    choices = [_STANDS, changing_key("theirs", f"No: it is {answer[:200]}, which {count} gave", [line])]
    return asking.ask(_name("failed", entry), text, choices[::-1] if most_agree else choices, no_default=True)
