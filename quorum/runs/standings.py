"""What a teacher is told of each pupil's work. It rests only on turns that the teacher may read."""

from collections import Counter
from datetime import UTC, datetime

from quorum.core.misconceptions import catalogue
from quorum.runs.transcripts import work_in
from quorum.schemas.classes import Line, Misconception, Pupil, Sticking
from quorum.schemas.runs import RunRecord

_IN_DIFFICULTY = ("stuck", "close", "wrong_operation")


def standing_of(record: RunRecord, lines: list[Line]) -> Pupil:
    """The problem that was set is the conversation's first. Any later ones are similar to it."""
    pupil = Pupil(pupil_id=record.conversation_id, name=record.pupil, joined=record.joined or record.created)
    work = work_in(lines)
    on_it = [line for line in work if line.problem_number == 1]
    if not on_it:
        return pupil
    stuck, step = Counter[str](), ""
    for line in on_it:
        if line.category in _IN_DIFFICULTY:
            stuck[step] += 1
        step = line.step
        if line.standing != "working":
            break
    solved = {line.problem_number for line in work if line.standing == "solved"}
    wrong_rules = dict.fromkeys(line.misconception for line in work if line.misconception)
    return pupil.model_copy(
        update={
            "last_worked": datetime.fromtimestamp(work[-1].time, UTC),
            "standing": line.standing,
            "attempts": line.attempts,
            "step": step,
            "stuck": [Sticking(step=question, times=times) for question, times in stuck.items()],
            "misconceptions": [_described(name) for name in wrong_rules],
            "similar_solved": len(solved - {1}),
        }
    )


def commonest_misconceptions(pupils: list[Pupil]) -> list[Misconception]:
    counts = Counter(each.name for pupil in pupils for each in pupil.misconceptions)
    return [_described(name, count) for name, count in counts.most_common()]


def _described(name: str, pupils: int = 1) -> Misconception:
    rule = catalogue().get(name)
    return Misconception(
        name=name, description=rule.description if rule else name.replace("_", " "), pupils=pupils
    )
