"""What is marked: one pupil's go at one question."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

from quorum.core.marking.posing import posed
from quorum.schemas.grade import KeyEntry, QuestionReading
from quorum.schemas.gradebook import Amendment

PROBLEM_READ = 0.7
"""Below this confidence, a problem may have been misread."""


@dataclass(frozen=True)
class Item:
    id: str
    page: int
    reading: QuestionReading
    entry: KeyEntry | None = None
    own_problem: str = ""
    """What this copy seemed to say, where the class or the key says otherwise."""
    log: Sequence[Amendment] = ()
    """What the teacher has decided about it."""
    cell: str = ""

    @property
    def place(self) -> str:
        """Its id without the page, and so the same on every copy of a sheet."""
        return self.id.partition(":")[2]

    @property
    def problem(self) -> str:
        return posed(self.reading.problem, self.reading.instruction)

    def changed(self, **changes: object) -> "Item":
        return replace(self, reading=self.reading.model_copy(update=changes))

    def doubted(self, why: str) -> "Item":
        return self.changed(doubts=[*self.reading.doubts, why])


def items_on(page: int, questions: list[QuestionReading], beside: Sequence[Item] = ()) -> list[Item]:
    """A number that comes again, here or in `beside`, gets an id such as `3:7#2`."""
    seen, items = Counter(each.id.partition("#")[0] for each in beside), []
    for question in questions:
        seen[name := f"{page}:{question.number}"] += 1
        cell = f"{page}@{question.region}" if question.region else ""
        items.append(Item(f"{name}#{seen[name]}" if seen[name] > 1 else name, page, question, cell=cell))
    return items
