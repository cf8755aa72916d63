"""Change, add and remove the lines of a key."""

from dataclasses import replace

from quorum.core.marking.annotations import without_annotations
from quorum.core.marking.keys import MOST_QUESTIONS, entry_of
from quorum.core.marking.layout import number_order
from quorum.core.marking.tables import plain_number
from quorum.core.text.notation import visible
from quorum.schemas.decision import KeyChange
from quorum.schemas.grade import KeyEntry


class Dropped(KeyEntry):
    """A line that was removed with its question. It still takes that question, so no other line does."""


def in_force(lines: list[KeyEntry]) -> list[KeyEntry]:
    return [each for each in lines if not isinstance(each, Dropped)]


def dropped_numbers(lines: list[KeyEntry]) -> set[str]:
    return {each.number for each in lines} - {each.number for each in in_force(lines)}


def with_line(
    lines: list[KeyEntry], line: KeyChange, *, with_question: bool = False, checked: bool = True
) -> list[KeyEntry]:
    """The key with one line changed, added or removed. Raises `ValueError`."""
    number = plain_number(line.number)
    own = [at for at, each in enumerate(lines) if each.number == number]
    dropped = [at for at in own if isinstance(lines[at], Dropped)]
    places = [at for at in own if at not in dropped][line.occurrence - 1 :]
    if places:
        at = places[0]
        kept = [Dropped(**dict(lines[at]))] if with_question else []
        return [*lines[:at], *(kept if line.remove else [_changed(lines[at], line)]), *lines[at + 1 :]]
    if line.remove and with_question and not own:  # the table or the core had its answer
        return _in_its_place(Dropped(number=number, answer=""), lines)
    if line.remove or (dropped and not line.answer):
        if checked:
            raise ValueError("The key has no such line.")
        return lines
    if dropped:
        at = dropped[0]
        again = _changed(KeyEntry(number=number, answer="", problem=lines[at].problem), line)
        return [*lines[:at], again, *lines[at + 1 :]]
    if checked and len(lines) >= MOST_QUESTIONS:
        raise ValueError(f"A key may have {MOST_QUESTIONS} questions.")
    return _in_its_place(_changed(KeyEntry(number=number, answer=""), line), lines)


def after_a_new_key(old: list[KeyEntry], new: list[KeyEntry]) -> list[KeyEntry]:
    """A question that was removed stays so, unless the new key has a line for it."""
    numbers = {each.number for each in new}
    for each in old:
        if isinstance(each, Dropped) and each.number not in numbers and len(new) < len(old):
            new = _in_its_place(each, new)
    return new


def _changed(was: KeyEntry, line: KeyChange) -> KeyEntry:
    given = line.model_dump(exclude={"number", "occurrence", "remove"}, exclude_none=True)
    texts = {name: visible(text) for name, text in given.items() if isinstance(text, str)}
    read = replace(entry_of(was.number, texts), needs_unit=bool(line.needs_unit))
    if line.points is None and without_annotations(texts.get("answer", ""))[1]:  # as in 12 [2]
        given["points"] = read.points
    return was.model_copy(
        update={name: given[name] if name == "points" else vars(read)[name] for name in given}
    )


def _in_its_place(entry: KeyEntry, lines: list[KeyEntry]) -> list[KeyEntry]:
    """The order matters, since columns with no numbers take the lines in turn."""
    at = len(lines)
    if all(each.number != entry.number for each in lines):
        while at and number_order(lines[at - 1].number) > number_order(entry.number):
            at -= 1
    return [*lines[:at], entry, *lines[at:]]
