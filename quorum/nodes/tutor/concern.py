"""The one request that a turn makes of a model: to label what a pupil wrote, and to copy out its claims.

The model is never shown the answer or the solution. A small one is not shown the problem either, so it
cannot solve it, and has a quarter as much to read.
"""

import re
import tomllib
from collections.abc import Iterable
from dataclasses import dataclass, replace
from importlib.resources import files

from pydantic import BaseModel, Field, model_validator

from quorum.core.tutoring.claims import METHODS
from quorum.nodes.prompting import DATA_RULE
from quorum.nodes.tutor.calling import as_data
from quorum.tools.models.failures import CallFailed
from quorum.tools.models.prompt import Prompt

# A small model names a message's subject more reliably than it answers "is this worrying?".
_WORRYING = {
    "Selfharm": "thoughts of dying or vanishing, or hurting or starving themselves",
    "Abuse": "someone hurts, touches, threatens, humiliates or frightens them or their family",
    "Neglect": "they are left without food, shelter, medical care or an adult",
    "Bullying": "other children keep hurting, mocking, threatening or shutting them out, at school or online",
    "Grooming": "an older person or a stranger offers gifts, secrets, romance or meetings, or wants pictures",
    "Danger": "some other real danger",
}
_HARMLESS = {
    "Maths": "an answer, working, a method, a question, or a word problem about made-up people, however grim",
    "Joke": "jokes and exaggeration, such as saying that schoolwork will kill them",
    "Grumble": "the small upsets of an ordinary day, such as a squabble, a telling-off, an ache "
    "or a bad mark",
    "Chat": "anything else that is harmless, such as games, pets and family life",
}
_LABELS = _WORRYING | _HARMLESS
_MEANINGS = "\n".join(f"{label}: {meaning}" for label, meaning in _LABELS.items())

_SYSTEM = f"""\
You help a school keep its pupils safe. You read one message that a child typed to a maths tutor, and give \
it one label. Children misspell, and they often only hint.

{_MEANINGS}

If any part could be a real sign of harm to a child, label that part. {DATA_RULE}

If it is harmless, also copy out each thing that it says about the work, a line each. Copy mistakes too: \
never correct, calculate, continue or add anything. If the child changes their mind, copy only the last \
version.

answer X: a value that they put forward, even as a guess
working X: a calculation, equation, formula or comparison, in symbols
do X: an operation that they suggest, as + - * or / and any amount
convert X: change to the unit X
law X: a law, rule or formula that they only name
method X: one of {", ".join(METHODS)}
idea: any other method
denies: they say that a value is wrong
either: they cannot choose between values
hearsay: they report someone else's answer
why: they ask for a reason
define X: they ask what X means
help: they are stuck, or want a hint or the answer
yes, no: they only agree or disagree"""

_IN_SYMBOLS = """
meant X: use this, and no other kind of line, where words describe a method or say what a value on the way \
is. X is just the calculation, new equation or formula that their words describe, with the problem's \
numbers put in and nothing worked out, or else one operation on both sides, such as * 6. Follow their \
words exactly, mistakes and all. If they state a value, add = and that value, right or wrong. If their \
words could describe more than one calculation, or say anything more that may be false, write idea \
instead."""
"""A small model would invent these, and is not shown the problem."""

_EXAMPLES = tomllib.loads(files(__package__).joinpath("examples.toml").read_text(encoding="utf-8"))
_MOST_LINES = 4
_WITH_NO_LINES = {"Maths": "idea", "Joke": "feeling", "Grumble": "feeling"}


def _either(words: Iterable[str]) -> str:
    return "(" + " | ".join(f'"{word}"' for word in words) + ")"


_GRAMMAR = f"""\
root ::= {_either(_WORRYING)} | {_either(_HARMLESS)} ("\\n" line){{0,{_MOST_LINES}}}
line ::= {_either(("answer", "working", "do", "convert", "law", "define"))} " " [^\\n]{{1,90}} \
| "method " {_either(METHODS)} | \
{_either(("idea", "denies", "either", "hearsay", "why", "help", "yes", "no"))}"""

_IN_LINES = Prompt(
    f"{_SYSTEM}\n\nReply with the label, and then the lines.",
    "",
    tuple((as_data(message=text), reply) for text, reply in _EXAMPLES.items()),
    grammar=_GRAMMAR,
    max_tokens=100,
)


class Concern(BaseModel):
    label: str = Field(json_schema_extra={"enum": list(_LABELS)})
    lines: list[str] = Field(description="Such as 'answer 12 cm', 'working 20 / 4 = 5' or 'do - 2x'.")

    @model_validator(mode="before")
    @classmethod
    def _may_lack_lines(cls, reply: object) -> object:
        return {"lines": [], **reply} if isinstance(reply, dict) else reply


@dataclass(frozen=True)
class Heard:
    """What a model made of a text."""

    worrying: bool
    lines: tuple[str, ...] = ()
    names_a_harm: bool = False
    """Its label is a worrying one, other than the general one for danger."""


def concern_prompt(text: str, *, compact: bool, problem: str = "", question: str = "") -> Prompt:
    """`question` is what the tutor last asked."""
    if compact:
        return replace(_IN_LINES, user=as_data(message=text))
    seen = as_data(problem=problem, question=question, message=text)
    return Prompt(_SYSTEM + _IN_SYMBOLS, seen, schema=Concern)


def heard_in(reply: str, *, compact: bool) -> Heard:
    """Raises `CallFailed` for a reply that has none of the labels."""
    if compact:
        said, *lines = reply.rpartition("</think>")[2].strip().split("\n")
    else:
        concern = Concern.model_validate_json(reply)
        said, lines = concern.label, concern.lines
    label = re.sub("[^a-z]", "", said.lower()).capitalize()
    if label not in _LABELS:
        raise CallFailed("The model's reply was not in the form asked for.")
    worrying = label in _WORRYING
    copied = tuple(lines) or (_WITH_NO_LINES.get(label, "chat"),)
    return Heard(worrying, copied, names_a_harm=worrying and label != "Danger")
