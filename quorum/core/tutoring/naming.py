"""Tell what a value is said to be, from its unit and the words beside it."""

import re

from quorum.core.exercises.task import Task
from quorum.core.exercises.vocabulary import MATHS
from quorum.core.exercises.whole_answer import counts_another_thing
from quorum.core.expressions.schoolwork import is_operand
from quorum.core.expressions.tree import Measure, Node, is_call, units_in
from quorum.core.judging.asked import asked_in
from quorum.core.prose.things import is_plural
from quorum.core.tutoring.wording import statement, strangers, telling
from quorum.core.units import DIMENSIONLESS, read_unit

_MONEY = re.compile(
    r"(?i)how much (?:money|more|d[oi]|will|would|is|was|has)|what (?:\w+ ){1,4}(?:cost|price|profit)"
)
OF_ANY_ANSWER = "answer final result solution total altogether together overall whole thing checked works"
_INSTRUCTING = (
    "solve simplify evaluate find work out calculate write convert expand frac sqrt cdot left using"
)
_OF_A_FORM = "simplest simplified simplifies lowest terms form fraction down goes cancels negative minus over"
_OF_NOTATION = "squared cubed root power plus times percent point positive decimal places figures sig dp sf"


def question_of(task: Task) -> str:
    """What is asked, from its last "how" or "what", without the facts that the same sentence gives."""
    question = re.split(r"(?i)\b(?=how\b|what\b)", asked_in(task.problem).question)[-1]
    return re.split(r"(?i),? (?:if|when|given)\b", question)[0]


def is_a_story(task: Task) -> bool:
    """Whether it tells of things, and is not only an instruction with a sum."""
    return task.kind in ("story", "other") and len(strangers(task.problem, *MATHS, _INSTRUCTING)) > 2


def answer_words(task: Task) -> str:
    """Those that may be said of the answer."""
    question, words = question_of(task), [OF_ANY_ANSWER, _OF_A_FORM, _OF_NOTATION, task.key]
    if not re.search(r" [A-Z][a-z]", question):  # It is about whoever the story opens with.
        words += re.findall(r"\b[A-Z][a-z]+", task.problem)[:1]
    counted = re.search(r"(?i)how many((?: \w+){1,3})", question)
    if counted and not any(map(is_plural, counted[1].split())):  # It is the first thing that is counted.
        words += re.findall(r"\d ([a-z]+s)\b", task.problem)[:1]
    if _MONEY.match(question):
        bought = set(re.findall(r"(?:\d|\ban?) ([a-z]+)", task.problem)) - {"each"}
        words += ["cost pay money bucks quid", *(bought if len(bought) == 1 else ())]
    if task.form == "factored":
        words += ["bracket other"]
    if task.answer and is_call(task.answer, "remainder"):
        words += ["remainder left"]
    return " ".join([question, *words])


def is_said_of_the_answer(task: Task, given: str, words: str) -> bool:
    """Whether nothing beside the value makes it something else, as "he lost 7" does when 7 are left."""
    said, tree = statement(words), task.read(given)
    if not is_a_story(task):  # A bare sum counts nothing, so "5/6 of a pizza" is just 5/6.
        said = re.sub(r"(?<=\w) of an? [a-z]+$", "", said)
    if given in said and re.match(r"\D*\d.* (?:is|are|makes?) $", said.partition(given)[0]):
        return False  # "3 wholes is 21 sevenths" is about the 3.
    if is_a_story(task) and _counts_other_things(task, re.sub(r"^\D*[\d.,/]+", "", said)):
        return False
    if not _keeps_the_roles(question_of(task), said):
        return False
    is_counted = tree is None or any(unit.labels for unit in units_in(tree))
    unplaced = strangers(said, answer_words(task), "" if is_counted and task.answer else given)
    is_measured = isinstance(tree, Measure) and sum(map(bool, tree.unit.dimension.powers)) > 0
    if is_measured and isinstance(task.answer, Measure) and task.size not in task.numbers:
        return not strangers(" ".join(unplaced), task.problem, *MATHS, "long tall high wide deep fast")
    return not unplaced


def _keeps_the_roles(question: str, said: str) -> bool:
    """ "Tom gets 14 more than Priya" has the words of "How many more does Priya get than Tom?"."""
    head, _, rest = question.partition(" than ")
    subject = said.partition(" than ")[0]
    if rest and strangers(subject, head) != strangers(subject, question):
        return False
    people = list(dict.fromkeys(each.lower() for each in re.findall(r"(?<= )[A-Z][a-z]+", question)))
    named = list(dict.fromkeys(word for word in telling(said) if word in people))
    return named == people[: len(named)] and not (" and " in question and len(people) > len(named) > 0)


def _counts_other_things(task: Task, after: str) -> bool:
    """ "7 eggs" is no number of boxes of eggs, and "60 students" is no percentage of them."""
    noun = re.match(r" ([a-z]+)", after)
    if not (noun and is_plural(noun[1])):
        return False
    if re.search(rf"(?i)how many \w+{noun[1]}", task.problem):  # "buses" for "minibuses"
        return False
    is_grouped = re.search(rf"(?i)how many \w+ of {noun[1]}", task.problem)
    return bool(is_grouped) or asked_in(task.problem).is_percent or counts_another_thing(after, task.problem)


def is_said_of(name: str, words: str) -> bool:
    """Whether the words are the solution's own for a value, as "the scarf is 42" is for "scarf price"."""
    said = statement(words)
    return bool(telling(said)) and not strangers(said, name)


def wants_money(task: Task) -> bool:
    has_money = any(unit.currency for unit in asked_in(task.problem).stated)
    return task.is_money or bool(has_money and _MONEY.match(question_of(task)))


def has_doubtful_unit(task: Task, tree: Node) -> bool:
    """The key is a bare number, and neither the solution nor the question shows that this unit is its."""
    if not isinstance(tree, Measure) or isinstance(task.answer, Measure) or task.has_parts:
        return False
    kind, asked, solved = tree.unit.dimension, asked_in(task.problem), task.read(task.computed)
    if tree.unit.currency and is_operand(tree):
        is_counting = question_of(task).lower().startswith("how many")
        return asked.is_percent or (is_counting and not any(unit.currency for unit in asked.requested))
    if kind == DIMENSIONLESS or kind in (unit.dimension for unit in asked.requested):
        return False
    if isinstance(solved, Measure) and solved.unit.dimension == kind:
        return False
    rivals = {unit.dimension for unit in asked.stated} - {kind, DIMENSIONLESS}
    # A question that wants a time says so.
    rivals = rivals & set(asked.kinds) if kind in asked.kinds else rivals - {read_unit("s").dimension}
    return bool(rivals) or asked.is_percent or wants_money(task)
