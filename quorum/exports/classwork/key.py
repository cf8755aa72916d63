"""The key that a class was marked by, whether it came from a file, from the table or from the core."""

from collections import Counter, defaultdict

from quorum.core.marking.posing import as_printed, sameness
from quorum.nodes.grade.overview import labelled
from quorum.schemas.gradebook import Gradebook, Mark
from quorum.schemas.tables import KeyLine


def key_used(book: Gradebook) -> list[KeyLine]:
    """A line has no answer if that differs between pupils or is not sure, so it is found as it was before."""
    lines = list(book.key)
    worded = {sameness(as_printed(each.problem)): at for at, each in enumerate(lines) if each.problem}
    seen: Counter[str] = Counter()
    asked: list[int] = []
    problems: list[str] = []
    for marks in _questions(book):
        first, answer = marks[0], _answer(marks)
        numbered = [at for at, each in enumerate(book.key) if each.number == first.number.lower()]
        at = worded.get(sameness(first.problem), next(iter(numbered[seen[first.number] :]), None))
        seen[first.number] += 1
        # A key's wording is trusted over a page's, so what was read from a photo is not written here.
        is_typed = all(each.reader == "typed" and each.problem == first.problem for each in marks)
        problem = first.problem if is_typed else ""
        problems.append(problem)
        asked.append(len(lines) if at is None else at)
        if at is None:
            lines.append(
                KeyLine(number=first.number, answer=answer, problem=problem, points=first.points_possible)
            )
        elif not lines[at].answer:
            lines[at] = lines[at].model_copy(update={"answer": answer})
    if len(lines) > len(book.key) and sorted(asked) == list(range(len(lines))):
        # The table gave some of the lines, so the key's own take their places and wording from it.
        lines = [
            lines[at].model_copy(update={"problem": lines[at].problem or problem})
            for at, problem in zip(asked, problems, strict=True)
        ]
    return lines if book.key or any(each.answer for each in lines) else []


def _questions(book: Gradebook) -> list[list[Mark]]:
    """Each one's marks. Where all have the same questions, perhaps shuffled, the wording tells them apart."""
    asked = [sorted(each.problem for each in paper.questions) for paper in book.papers]
    by_wording = all(own == asked[0] and all(own) and len(set(own)) == len(own) for own in asked)
    found: dict[str, list[Mark]] = defaultdict(list)
    for paper in book.papers:
        for label, mark in labelled(paper).items():
            found[mark.problem if by_wording else label].append(mark)
    return list(found.values())


def _answer(marks: list[Mark]) -> str:
    answers = {each.expected_answer for each in marks if each.expected_answer}
    is_sure = any(
        each.expected_from == "key"
        or (each.verification.result == "agreed" and (each.reader == "typed" or not each.review_reasons))
        for each in marks
    )
    return answers.pop() if len(answers) == 1 and is_sure else ""
