"""Tell what sort of question a text is, and answer one that asks for words."""

import re
from typing import Literal

from quorum.core.mentions import find_quantities
from quorum.nodes.prompting import inert
from quorum.nodes.solve.reading import Reading
from quorum.tools.models.choice import Role
from quorum.tools.models.failures import CallFailed
from quorum.tools.models.prompt import Prompt
from quorum.tools.session import Session

Sort = Literal["calculation", "explanation", "unrelated"]

_SORTS: tuple[Sort, ...] = ("calculation", "explanation", "unrelated")
_ASKS_FOR_AN_AMOUNT = re.compile(
    r"\bhow (?:many|much|long|far|old|tall|high|deep|wide|thick|big|large|heavy|fast|often|soon)\b"
    r"|\b(?:calculate|compute|work out)\b"
    r"|\b(?:what(?: is|'s| was| will be)|find) (?:the|his|her|its|their) "
    r"(?:total|sum|average|mean|difference|product|cost|price|profit|number|amount|age|score)\b"
    r"|\bwhat (?:percent(?:age)?|fraction)\b",
    re.IGNORECASE,
)
_SORT = (
    "Label each message. calculation: it asks to work out a number. explanation: it asks about an idea "
    "in physics or mathematics. unrelated: anything else."
)
_SORTED: tuple[tuple[str, Sort], ...] = (
    ("Sam has 9 pens and loses 4. How many are left?", "calculation"),
    ("What is the law of reflection?", "explanation"),
    ("Who won the cup in 1966?", "unrelated"),
    ("A sledge slides down a hill. How fast is it going at the bottom?", "calculation"),
    ("Good morning, I have 2 dogs.", "unrelated"),
    ("Why does ice float?", "explanation"),
    ("What is the longest river in Spain?", "unrelated"),
    ("What is a prime number?", "explanation"),
    ("Write me a song about summer.", "unrelated"),
    ("Find the mass of the block.", "calculation"),
)
_EXPLAIN = "You are a physics and mathematics teacher. Answer in one or two plain sentences."
_EXPLAINED = (
    (
        "What is the law of reflection?",
        "The angle of incidence equals the angle of reflection, both measured from the normal.",
    ),
    (
        "Why does ice float?",
        "Ice is less dense than water, so the water that it displaces can bear its weight.",
    ),
)


async def sort_of(reading: Reading, session: Session, role: Role) -> Sort:
    if len(reading.mentions) > 1 and _ASKS_FOR_AN_AMOUNT.search(reading.problem):
        return "calculation"
    choices = "root ::= " + " | ".join(f'"{sort}"' for sort in _SORTS)
    reply = await session.ask(
        role, Prompt(_SORT, inert(reading.problem), _SORTED, grammar=choices, max_tokens=8)
    )
    return next((sort for sort in _SORTS if sort in reply.lower()), "calculation")


async def explain(reading: Reading, session: Session, role: Role, sample: int) -> str:
    """A small model misremembers figures, so a reply that brings in a measurement of its own is refused."""
    facts = "".join(f"\n{law.name}: {law.equation}" for law in reading.laws[:1])
    sentences = (
        r'root ::= sentence (" " sentence){0,2}' + "\n" + r'sentence ::= [^.\n]+ ("." [0-9] [^.\n]*)* "."'
    )
    question = inert(reading.problem) + facts
    prompt = Prompt(_EXPLAIN, question, _EXPLAINED, grammar=sentences, max_tokens=200, sample=sample)
    reply = (await session.ask(role, prompt)).strip()
    stated = {mention.quantity for mention in reading.mentions}
    for mention in find_quantities(reply):
        if (
            mention.quantity not in stated
            and re.search(r"\d\d|\d\.\d", mention.text)
            and not mention.quantity.unit.is_angle
        ):
            raise CallFailed(
                "The answer needs a figure from memory, which a small model is not trusted with."
            )
    return reply
