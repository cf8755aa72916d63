import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from quorum import compare
from quorum.core.exercises.attempts import is_right
from quorum.core.exercises.task import Task, read_task
from quorum.core.tutoring.glossary import glossary, term_in
from quorum.core.tutoring.guard import fault, rewording_fault
from quorum.core.tutoring.leaks import gives_away
from quorum.core.tutoring.lesson import Move
from quorum.core.tutoring.preparing import first_lesson
from quorum.core.tutoring.templates import draft, mark_of

SIGNED = "What is -3 + 5?"


@pytest.mark.parametrize(
    ("problem", "text", "leaks"),
    [
        (SIGNED, "You land on 2.", True),
        (SIGNED, "Could it be two?", True),
        (SIGNED, "Start at -3 and move 5. Is it 25?", False),
        ("What is 6 - 3?", "Count back 3 from 6.", False),
        ("What is 6 - 3?", "So you get 3.", True),
        ("What is 1/4 + 1/2?", "Think about 0.75.", True),
        ("What is 1/6 + 1/6?", "It is near 0.333.", True),
        ("Convert 3 km to m", "That is 300000 cm.", True),
        ("Solve x^2 = 49", "Have you tried -7?", True),
        ("Expand 3(x + 4)", "You should reach 12 + 3x in the end.", True),
        ("Expand 3(x + 4)", "In 3(x + 4), what is 3 × x?", False),
    ],
)
def test_leaks(problem, text, leaks):
    assert gives_away(text, read_task(problem)) is leaks


@pytest.mark.parametrize(
    ("reply", "why"),
    [
        ("Great job! Are we adding?", "praises"),
        ("That's right. Are we adding?", "praises"),
        ("No. Look. Think. Are we adding?", "sentences"),
        ("Remember 3 + 5 = 9. Are we adding?", "false"),
        ("Remember that 3 plus 5 is 9. Are we adding?", "false"),
        ("It is 1 + 1. Are we adding?", "numbers of its own"),
        ("Not yet. Are we subtracting?", "does not ask"),
        ("See http://example.com. Are we adding?", "plain text"),
        ("That's not quite right. Are we adding?", "verdict"),
        ("We move to the right. Are we adding?", None),
    ],
)
def test_a_models_wording_of_a_wrong_verdict(reply, why):
    move = Move("wrong", question="Are we adding?", exact=True)
    found = rewording_fault(reply, "Not quite. Are we adding?", move, read_task(SIGNED), "45", may_tell=False)
    assert why in found if why else found is None


def test_one_move_has_many_wordings_before_it_repeats():
    said = []
    for _ in range(30):
        said.append(
            mark_of(draft(Move("carry_on", question=SIGNED), read_task(SIGNED), said, may_tell=False))
        )
    assert len(set(said)) == 30


def test_every_definition_is_found_by_its_name_and_passes_the_guard():
    for term, entry in glossary().items():
        assert term_in(f"what is the {term}") == term
        for example, check in entry.examples:
            reply = f"{entry.definition} {example} {check.question}"
            assert fault(reply, Move("define"), Task(""), may_tell=False) is None
            assert compare(check.answer, check.answer).status == "equivalent"


_N = st.integers(1, 400)
_SHAPES = [
    "What is {} + {}?",
    "What is {} - {}?",
    "What is {} × {}?",
    "What is {} ÷ {}?",
    "What is -{} - (-{})?",
    "What is 0.{} × {}?",
    "What is {}/7 + {}/9?",
    "What is {}/7 - 2 {}/401?",
    "What is {}/11 ÷ 3/{}?",
    "What is {}% of {}?",
    "What is ({} + 7) × 3 - {}?",
    "Solve 3x - {} = {}",
    "Solve 5(x + {}) = 2x + {}",
]


@settings(derandomize=True, max_examples=250, deadline=None)
@given(st.sampled_from(_SHAPES), _N, _N)
def test_steps_are_true_keep_the_answer_back_and_lead_to_it(shape, a, b):
    task = read_task(shape.format(a, b))
    steps = first_lesson(task.problem).steps
    assert steps
    for step in steps:
        assert fault(f"So {step.found}. {step.question}", Move("progress"), task, may_tell=False) is None
        assert step.answer in step.options if step.options else not is_right(task, step.answer)
        left = step.rest.lower().rpartition("what is ")[2] if "what is " in step.rest.lower() else ""
        if left and "when" not in left:
            assert is_right(task, read_task(f"What is {left}").key), step


def test_an_explanation_is_not_praised_since_code_cannot_tell_that_it_is_sound():
    move, task = Move("noted", ("That finishes this problem.",)), read_task(SIGNED)
    reply = "Great job! That finishes this problem."

    assert "praises" in rewording_fault(
        reply, "Thanks. That finishes this problem.", move, task, "", may_tell=True
    )
