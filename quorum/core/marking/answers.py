"""Judge one answer by the teacher's rules."""

import re
from dataclasses import replace

from quorum.core.exercises.attempts import (
    may_mean,
    result_in,
    status_of,
    value_given,
    wrong_rule,
)
from quorum.core.exercises.proposals import NAMES_A_STEP, value_in_prose
from quorum.core.exercises.task import Task
from quorum.core.exercises.whole_answer import counts_another_thing, goes_on, says_more
from quorum.core.expressions.schoolwork import is_decimal, is_percent, value_of
from quorum.core.expressions.tree import (
    Number,
    Relation,
    is_call,
    units_in,
    unknowns,
    unsigned,
    without_units,
)
from quorum.core.judging.compare import compare
from quorum.core.judging.options import Options
from quorum.core.marking.accounting import (
    needed_words,
    stray_letter,
    unplaced,
    without_words,
    words_in,
)
from quorum.core.marking.decoration import undecorated
from quorum.core.marking.leniency import differs_by_kelvin_rounding, leniency, strictness
from quorum.core.marking.naming import letter_chosen, units_named
from quorum.core.marking.posing import core_answer
from quorum.core.marking.right_value import by_its_form
from quorum.core.marking.rubric import Judged, Rubric
from quorum.core.marking.shapes import (
    SETS_PRECISION,
    of_another_shape,
)
from quorum.core.marking.shares import has_the_same_shares
from quorum.core.marking.tidying import ARROW, tidied
from quorum.core.marking.unasked import in_another_order
from quorum.core.prose.mentions import lone_number, numbers_in
from quorum.core.working import check_solution


def judge(rubric: Rubric, given: str) -> Judged:
    """An answer that loses its marks only through what decorates it goes to review."""
    judged = _best(rubric, given)
    if judged.outcome == "correct" or (bare := undecorated(given)) in ("", given):
        return judged
    plain = _best(rubric, bare)
    is_settled = judged.outcome and not judged.doubt
    if plain.outcome == "correct" and (is_settled or judged.outcome != "wrong_form"):
        return replace(plain, doubt=plain.doubt or f"It is right if it means {bare}.")
    if is_settled and (plain.doubt or plain.outcome != judged.outcome):
        return replace(judged, doubt=f"It may mean {bare}.")
    return judged


def _best(rubric: Rubric, given: str) -> Judged:
    """The best that the answer does against any that the key accepts."""
    order = ("correct", "wrong_form", None, "incorrect")
    found = [_with_its_words(each, given) for each in rubric.choices]
    return min(
        found, key=lambda each: (order.index(each.outcome), bool(each.doubt) == (each.outcome == "correct"))
    )


def key_fault(rubric: Rubric) -> str:
    """The core's answer, if it shows the key to be wrong."""
    own = core_answer(rubric.problem)
    fits = not own or any(each.task.computed for each in rubric.choices)
    fits = fits or any(differs_by_kelvin_rounding(each.task, own) for each in rubric.choices)
    if re.search(r"(?i)\bthe subject\b", rubric.problem):  # A formula usually keeps only its positive root.
        fits = fits or judge(rubric, own.partition(" or ")[0]).outcome == "correct"
    return own if not fits and judge(replace(rubric, needs_unit=False), own).outcome == "incorrect" else ""


def first_wrong_line(problem: str, working: list[str]) -> tuple[int, str] | None:
    """Its number, from 1, and why it does not follow."""
    lines = [" ".join(line.split()) or "." for line in (problem, *working)]
    report = check_solution("\n".join(lines), options=Options(problem=problem))
    found = next((each for each in report.false if each.line > 1), None)
    return (found.line - 1, found.verdict.explanation) if found else None


def _with_its_words(rubric: Rubric, given: str) -> Judged:
    """A mark is settled only if every word of the key and of the answer is accounted for."""
    key, task = rubric.key, rubric.task
    if units := units_named(rubric.problem, key, given):
        if units[0] == units[1]:
            return Judged("correct", f"It is {key}.")
        is_alike = units[0].dimension == units[1].dimension or key.lower() == given.lower()
        return Judged("incorrect", f"The answer is {key}.", doubt="It may be the same unit." * is_alike)
    if re.fullmatch(r"\d+ ?p", key) and re.search(r"£|pence|pound|^\d*\.\d+$", given):
        return _with_its_words(replace(rubric, key=f"£{int(key[:-1]) / 100:.2f}"), given)
    if has_the_same_shares(key, given) and not re.search(r"(?i)\b(?:order|rank)", rubric.problem):
        return Judged("correct", f"It is {key}.")
    if (chosen := letter_chosen(task, given)) is None:
        return Judged(None, "Its letter and its words choose different options.")
    if needed := needed_words(key, rubric.problem):
        return _beside_words(rubric, given, needed)
    judged = _judge(rubric, chosen)
    if judged.outcome is None or judged.doubt:
        return judged
    if doubt := unplaced(task, key, tidied(task, chosen) if task.answer else chosen):
        return Judged(None, doubt)
    if judged.outcome == "incorrect":
        return replace(judged, doubt=stray_letter(task, tidied(task, chosen)))
    if key != task.key and compare(key, chosen, options=task.options).status == "different":
        return replace(judged, doubt="" if task.computed or rubric.tolerance else f"The key says {key}.")
    return judged


def _beside_words(rubric: Rubric, given: str, needed: list[str]) -> Judged:
    """For a key such as `6 N to the right`. If the answer has its words, the values decide."""
    key, value = rubric.key, without_words(rubric.key)
    if given.split() == key.split():
        return Judged("correct", f"It is {key}.")
    if words_in(given) != needed:
        return Judged(None, "Its words are not the key's.")
    if len(numbers_in(value)) > 1:  # Only the whole texts show which word goes with which value.
        is_same = compare(key, given, options=rubric.options).status == "equivalent"
        if is_same and numbers_in(key) == numbers_in(given):
            return Judged("correct", f"It is {key}.")
        return Judged(None, "I cannot tell whether it says the same.")
    bare = replace(rubric, key=value)
    judged = _judge(bare, rest := without_words(given))
    if judged.outcome == "incorrect":
        doubt = judged.doubt or stray_letter(bare.task, rest)
        return replace(judged, explanation=f"The answer is {key}.", doubt=doubt)
    return replace(judged, explanation=f"It is {key}.") if judged.outcome == "correct" else judged


def _judge(rubric: Rubric, given: str) -> Judged:
    task = rubric.task
    if re.fullmatch("[<=>]", task.key) and re.fullmatch("[<=>]", given):
        return Judged("correct" if given == task.key else "incorrect", f"The sign is {task.key}.")
    pair = next((each for each in (("true", "false"), ("yes", "no")) if task.key.lower() in each), ())
    given = re.sub(r"(?i)^(yes|no)(?= it ?(?:is|was|does)(?:n['’]?t| not)?\W*$)", r"\1,", given)
    given = next((word for word in pair if word[0] == given.lower()), given)
    if (listed := _as_a_list(task, given)) is None:
        return Judged(None, "Its values are in the key's order, but its signs point the other way.")
    given = listed
    written, given = given, tidied(task, given) if task.answer else given
    status = "equivalent" if _is_within(rubric, given) else status_of(task, given)
    if status != "cannot_verify" and _says_more(task, given, status):
        return Judged(None, "It says more than its answer.")
    if status == "cannot_verify":
        if ARROW.search(written) and task.size is not None:
            return Judged(None, "I cannot tell what its arrows stand for.")
        if meant := may_mean(task, given):
            return Judged(None, f"It is right if it means {meant}.")
        return Judged(None, compare(task.key, given, options=task.options).explanation)
    if doubt := _another_kind(task, given, status):
        return Judged(None, doubt)
    if status == "equivalent":
        judged = by_its_form(rubric, given, written)
        start, _, end = (each.strip() for each in given.rpartition("="))
        is_working = "=" in start and task.size is not None  # W = mg = 65 × 9.8 = 637 N
        is_restated = lone_number(start) is not None  # 60 = 2 × 2 × 3 × 5
        if judged.outcome == "wrong_form" and (is_working or is_restated):
            return last if (last := _judge(rubric, end)).outcome == "correct" else judged
        if judged.outcome == "correct" and not (judged.doubt or rubric.form):
            return replace(judged, doubt=strictness(task, given) or _rounded_unasked(rubric, given))
        return judged
    rule = wrong_rule(task, given)
    doubt = ("" if rule else leniency(rubric, given)) or of_another_shape(task, given)
    return Judged("incorrect", f"The answer is {task.key}.", rule, doubt)


def _rounded_unasked(rubric: Rubric, given: str) -> str:
    """As 0.111 is for 1/9, where nothing says that a rounded answer will do."""
    task = rubric.task
    if rubric.tolerance or SETS_PRECISION.search(task.problem) or not (task.answer and task.size):
        return ""
    answer = value_given(task, result_in(task, given))
    if not (answer and is_decimal(unsigned(answer))) or "." in task.key or units_in(task.answer):
        return ""
    is_rounded = value_of(answer) != task.size and not is_percent(task.answer)
    return f"It is {task.key} rounded, and the question sets no precision." if is_rounded else ""


def _as_a_list(task: Task, given: str) -> str | None:
    """Where the key is a list, `1 < 2 < 3` is one too. None if only its signs are wrong."""
    chain = task.read(given) if task.answer and is_call(task.answer, "list", "and") else None
    if not isinstance(chain, Relation) or unknowns(chain) or set(chain.signs) not in ({"<"}, {">"}):
        return given
    listed = ", ".join(each.strip() for each in given.split(chain.signs[0]))
    if status_of(task, listed) != "equivalent" or in_another_order(task, listed):
        return listed if "<" in chain.signs else given  # with >, it may be the right order read backwards
    sizes = [size for each in chain.args if (size := value_of(each)) is not None]
    return listed if sizes == sorted(sizes, reverse=">" in chain.signs) else None


def _another_kind(task: Task, given: str, status: str) -> str:
    """Why the answer is not the kind of thing that the key is, though it has the key's value in it."""
    tree = value_given(task, given) if task.answer else None
    if not (tree and task.answer):
        return ""
    has_another_unit = (units_in(tree) and not is_percent(tree)) or unknowns(tree)
    if status == "equivalent" and is_percent(task.answer) and "%" not in given and has_another_unit:
        return "The key is a percentage, and it has another unit or a letter."
    is_an_equation = "=" in task.key and re.search(r"(?i)\bequation of\b", task.problem)
    if status == "equivalent" and is_an_equation and "=" not in given:
        return "It is not an equation."
    if status == "equivalent" and is_call(tree, "ratio") != is_call(task.answer, "ratio"):
        if any(is_call(each, "/") for each in (tree, task.answer)):
            return "One is a ratio, and the other is a fraction."
        return "It is a ratio, and the key is a number." if isinstance(task.answer, Number) else ""
    letters = unknowns(tree) if isinstance(tree, Relation) and task.size is not None else ()
    if status == "different" and len(letters) == 1:
        solved = compare(f"{min(letters)} = {task.key}", given, options=task.options)
        return (
            "It is true, but it is not solved yet." if solved.status in ("equivalent", "wrong_form") else ""
        )
    return ""


def _says_more(task: Task, given: str, status: str) -> bool:
    """The tutor's rule, for an answer in a sentence. With no problem to go by, any story's words may come."""
    if task.size is not None and NAMES_A_STEP.match(given) and given != task.key:
        return True
    counted = re.fullmatch(r"[\d.,]+( [a-z]+)", given.lower())
    if counted and counted[1] not in task.key and counts_another_thing(counted[1], task.problem):
        return not (task.answer and units_in(task.answer))
    if task.answer is None or task.read(given) or "\\" in given or given == task.key:
        return False
    said = value_in_prose(given, task.dialect, several=task.has_parts)
    if not said or not said.value:
        return bool(said and not task.has_parts)
    if not task.has_parts and goes_on(given, said.value):
        return True
    story = task.problem or ("" if re.search(r"(?i)\b(?:i|my|we)\b", given) else given)
    is_disputed = status == "different" and status_of(task, said.value) != status
    return is_disputed or says_more(given, said.value, f"{story} {task.key}")


def _is_within(rubric: Rubric, given: str) -> bool:
    task, tolerance = rubric.task, rubric.options.tolerance
    if task.size == 0 and tolerance and "%" not in rubric.tolerance and (tree := value_given(task, given)):
        size = value_of(without_units(tree))
        return size is not None and abs(size) <= tolerance
    return bool(rubric.tolerance) and compare(task.key, given, options=rubric.options).status == "equivalent"
