"""The plain data of a lesson. It is stored, so every field has a default."""

from dataclasses import dataclass
from typing import Literal

Category = Literal[
    "correct",
    "close",
    "wrong_operation",
    "stuck",
    "scaffold_progress",
    "conceptual_question",
    "teach_back_explanation",
    "acknowledgement",
    "off_topic",
    "cannot_verify",
]
Kind = Literal["answer", "concept", "question", "help", "acknowledgement", "off_topic"]
Phase = Literal["solving", "scaffolding", "teach_back", "done"]
StepKind = Literal["known", "law", "convert", "calculate", "transform", "sense", "general"]
Basis = Literal["earlier", "pending", "exact", "solver", "none"]


@dataclass(frozen=True)
class Step:
    """A sub-question. Its texts are a sentence each, and `found` is a clause."""

    question: str = ""
    answer: str = ""
    """A value, or one of `options`. It is empty for an open question, which is never marked."""
    options: tuple[str, ...] = ()
    hint: str = ""
    """Makes the step smaller."""
    found: str = ""
    """What the step establishes, as in "6 × 10 = 60"."""
    rest: str = ""
    """What is left of the problem after it: a question with the main answer."""
    kind: StepKind = "calculate"
    why: str = ""
    """Why this problem needs the step. It holds neither the step's value nor the answer."""
    unit: str = ""
    """Of `answer`, which ends with it."""
    computed: str = ""
    """The unrounded `answer`, where that is a rounding."""
    symbol: str = ""
    meaning: str = ""
    """These two name what the step finds, as "F" and "the force on the spring" do."""
    calculation: str = ""
    """On plain numbers, as "200 × 0.1" is."""
    line: str = ""
    """The whole equation or expression after a `transform`."""
    operation: str = ""
    """What a `transform` does to both sides: a sign and an amount, as in "- 2x" or "÷ 3"."""
    law: str = ""
    formula: str = ""
    """The name of the law that it chooses or applies, and that law in symbols."""
    needs: tuple[int, ...] = ()
    """The positions of the steps whose results it uses."""


@dataclass(frozen=True)
class Amount:
    """A value of the problem, or one on the way to its answer."""

    value: str = ""
    """A plain number, not rounded."""
    unit: str = ""
    symbol: str = ""
    meaning: str = ""
    calculation: str = ""
    """How it is found, on plain numbers. It is empty for a given."""


@dataclass(frozen=True)
class Material:
    """What is prepared for a problem besides its steps. It is the same for every pupil."""

    basis: Basis = "earlier"
    """Where the checked method is from. While `pending` the solver has yet to look for one.

    An `earlier` lesson was stored before methods were checked.
    """
    key: str = ""
    """The answer to mark against, with its unit. It is empty if there is none that can be trusted."""
    computed: str = ""
    """The unrounded key, where that is a rounding."""
    set_key: str = ""
    """The answer that came with the problem, right or wrong."""
    dispute: str = ""
    """How `set_key` differs from the checked answer. It names both, so no pupil may see it."""
    givens: tuple[Amount, ...] = ()
    closing: tuple[Step, ...] = ()
    """The steps that reach the answer, and the one that asks whether it makes sense.

    Their `answer`, `computed`, `line` and `found` give it away.
    """
    useful: tuple[Amount, ...] = ()
    """Values on the way to the answer, by any checked route."""
    calculation: str = ""
    """The whole method of a word problem on plain numbers, in which a wrong rule can be recognised."""
    recipe: str = ""
    """The checked method as JSON, for working it again with other numbers."""
    is_being_checked: bool = False
    """The solver is still at work, and may yet find the key wrong."""
    rival: str = ""
    """A small model's other answer, where `key` stands in spite of it. It is neither right nor wrong."""

    @property
    def has_method(self) -> bool:
        return self.basis in ("exact", "solver")


@dataclass(frozen=True)
class Lesson:
    """Where a pupil has got to with one problem."""

    steps: tuple[Step, ...] = ()
    phase: Phase = "solving"
    attempts: int = 0
    """At the main answer only."""
    tried: str = ""
    """The last of those."""
    position: int = 0
    """How many of the steps are behind."""
    step: Step | None = None
    """The sub-question that awaits its answer."""
    aside: bool = False
    """That sub-question checks a definition, and is not one of the steps."""
    question: str = ""
    """What the tutor last asked."""
    confirming: str = ""
    """The value that a "yes" would submit."""
    mending: str = ""
    """The calculation that the pupil was told to look at again."""
    misses: int = 0
    """On the question that is open now."""
    streak: int = 0
    """Right steps since the pieces were last brought together."""
    stalls: int = 0
    """Turns in a row that brought nothing to judge."""
    credited: tuple[str, ...] = ()
    """What the pupil has established, each of which counts as progress only once."""
    settled: tuple[int, ...] = ()
    """The positions of steps that the pupil took out of order."""
    following: bool = False
    """The open question asks for the result of something that the pupil proposed."""
    unfollowed: bool = False
    """The last message had a method or working that got no verdict, so the next number may be its result."""
    definitions: int = 0
    solved: bool = False
    taught: bool = False
    """The teaching stage was reached, and the tutor gave the answer."""
    material: Material = Material()


@dataclass(frozen=True)
class Claim:
    """One thing that a message says. `claims.py` lists the kinds."""

    kind: str = "unread"
    text: str = ""
    """In the core's notation."""
    faithful: bool = True
    """Code has seen that the pupil wrote just this. A claim that may be miscopied is never called wrong."""


@dataclass(frozen=True)
class Features:
    """What a message says, whether or not it is right."""

    kind: Kind = "off_topic"
    value: str = ""
    keywords: tuple[str, ...] = ()
    """The operations, methods and terms that it names."""
    confidence: float = 1.0
    claims: tuple[Claim, ...] = ()
    distress: bool = False


@dataclass(frozen=True)
class Judgement:
    category: Category = "cannot_verify"
    reasoning: str = ""
    about: Literal["main", "step", "next step", "idea", "nothing"] = "nothing"
    misconception: str | None = None
    advice: str = ""
    """A sentence for the pupil on this very message."""
    explained: bool = False
    """For teach-back: it gives a method, and nothing in it is known to be wrong."""
    established: tuple[str, ...] = ()
    """What code found true and useful, as clauses. Praise says these back, and nothing else."""
    settled: tuple[int, ...] = ()
    """The positions of the steps that it answers."""
    question: str = ""
    """What follows from the pupil's own working, where the lesson's next step does not."""
    value: str = ""
    """What was taken as an attempt at the main answer."""
    confirm: str = ""
    """A value that may be meant as the answer."""
    mending: str = ""
    """A calculation whose result was false."""


@dataclass(frozen=True)
class Move:
    """What the reply has to say: an opener of some tone, one of the remarks, and the question."""

    tone: str = "carry_on"
    remarks: tuple[str, ...] = ()
    """Alternatives, the best first."""
    question: str = ""
    exact: bool = False
    """An expected answer is stored for the question, so it cannot be reworded."""
    quotes: bool = False
    """The question only repeats the pupil's value, right or wrong, and so gives nothing away."""
    echoes: tuple[str, ...] = ()
    """The pupil's own working, which gives nothing away when it is said back."""
    free: bool = False
    """A model may reword it."""
