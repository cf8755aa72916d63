"""A pupil's turns through the core alone, with the lines that a model would have copied out."""

from dataclasses import dataclass

from quorum.core.exercises.proposals import value_in_prose
from quorum.core.prose.mentions import find_quantities
from quorum.core.tutoring.assessment import judge, merged
from quorum.core.tutoring.claims import features_of
from quorum.core.tutoring.copies import grounded
from quorum.core.tutoring.lesson import Lesson
from quorum.core.tutoring.messages import read_whole
from quorum.core.tutoring.moves import next_move
from quorum.core.tutoring.preparing import first_lesson, task_for
from quorum.core.tutoring.templates import draft
from quorum.core.tutoring.tidying import Setting, setting_of


@dataclass(frozen=True)
class Turn:
    category: str
    reply: str
    lesson: Lesson


def credulous(message: str, setting: Setting) -> list[str]:
    """A model that takes any number for the pupil's answer."""
    if setting.worded:
        return [f"answer {message.split()[0]}"]
    said = value_in_prose(message, setting.dialect, several=setting.several)
    values = [each.text for each in find_quantities(message)] + ([said.value] if said and said.value else [])
    return [f"answer {values[-1] if values else message}"]


def last_turn(problem: str, key: str, *messages: str, lesson: Lesson | None = None) -> Turn:
    """A message may end in " @ " and a model's lines, parted by "|". Else the model is credulous."""
    lesson = lesson or first_lesson(problem, key)
    task = task_for(problem, lesson)
    for each in messages:
        message, _, lines = each.partition(" @ ")
        setting = setting_of(task, lesson)
        copied = lines.split("|") if lines else credulous(message, setting)
        claims = read_whole(message, setting) or grounded(copied, message, setting)
        judgement = merged(lesson, claims, judge(task, lesson, claims, message), message)
        lesson, move = next_move(task, lesson, features_of(claims, 1), judgement, message)
    reply = draft(move, task, [], may_tell=lesson.solved or lesson.taught)
    return Turn(judgement.category, reply, lesson)
