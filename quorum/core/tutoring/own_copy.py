"""What code can copy out of a message by itself, for when a model's copy is not true to it."""

import re
from dataclasses import replace

from quorum.core.exercises.proposals import value_in_prose
from quorum.core.exercises.vocabulary import ideas_in
from quorum.core.exercises.whole_answer import goes_on, is_from_elsewhere, is_not_their_own, says_more
from quorum.core.prose.chat import offered_number
from quorum.core.tutoring.claims import METHODS
from quorum.core.tutoring.grounding import is_in, named_signs, numbers_of
from quorum.core.tutoring.lesson import Claim
from quorum.core.tutoring.messages import read_mathematics, unframed
from quorum.core.tutoring.tidying import Setting
from quorum.core.working import check_document

_TERM = r"(?:[-+*/×÷^()£$%.\d]|(?<![A-Za-z'])[A-Za-z](?![A-Za-z']))+"
_EQUATION = re.compile(rf"{_TERM}(?: ?(?:[-+*/×÷] ?{_TERM}|= ?{_TERM}))+(?![A-Za-z])")
_CLAUSE_END = re.compile(r"[,;:] | (?:so|then|because|cos) ")
_OPEN_SUM = re.compile(r"\d ?(?:[-+*×÷x]|/ |plus|add|minus|take away|times|(?:\w+ )?by) ?[\d.]+,?$")
_CONCLUSION = re.compile(r"(?i)(.+)(,? so,? |,? and (?:i |you |u |we )?g[eo]t |, )(.+)")


def own_lines(text: str) -> list[str]:
    """Its equations and the methods that it names, as a model would copy them."""
    equations = [each for each in _EQUATION.findall(text) if "=" in each]
    equations = equations or [unframed(each) for each in _CLAUSE_END.split(text) if "=" in each]
    methods = [name for name, method in METHODS.items() if re.search(method.cue, text.lower())]
    return [*(f"working {each}" for each in equations), *(f"method {name}" for name in methods)]


def value_offered(text: str, setting: Setting) -> str:
    """The one value that the words may put forward, which the pupil can be asked to confirm."""
    said = value_in_prose(text, setting.dialect, several=setting.several)
    return said.value if said and not said.unclear and said.value.lower() != "one" else ""


def lone_value(text: str, setting: Setting) -> Claim | None:
    """The only number of a text. It is an answer if the words around it say nothing else."""
    text = re.sub(r"^one (?=[a-z]+ [a-z].*\d)", "a ", text)
    value = value_offered(text, setting)
    is_alone = value and set(numbers_of(text)) <= set(numbers_of(value)) and not named_signs(text)
    if not is_alone or goes_on(text, value) or not is_in(Claim("answer", value), text, setting):
        return None
    if is_part_of_a_method(text):
        return Claim("idea")
    return Claim("value" if says_more(text, value, setting.problem) else "answer", value)


def is_part_of_a_method(text: str) -> bool:
    """Whether its number says how to go on, as in "move the dot 2 places" and "half it"."""
    said = offered_number(text)
    if not said or said.cued or text.startswith(said.value):
        return False
    is_a_verb = re.search(rf"{re.escape(said.value)} (?:it|them)\b", text)
    return "method" in ideas_in(text.lower())[0] or bool(is_a_verb and said.value.isalpha())


def last_word(text: str, setting: Setting) -> tuple[str, Claim] | None:
    """What leads up to a conclusion such as "so he has 7", and the conclusion.

    The rest was not read, and the value may only be one on the way, so only an equation can be called wrong.
    """
    found = _CONCLUSION.fullmatch(text)
    if not found or re.search(r"(?i)\b(?:or|if)\b", text):
        return None
    head, joint, clause = found.groups()
    if _OPEN_SUM.search(head):  # The conclusion is its result, and stands or falls with it.
        return None
    if "so" not in joint and _may_have_a_rival(head, joint, setting):
        return None
    if re.search(r"\d", head) and check_document(head).first_false:
        return None
    whole = read_mathematics(unframed(clause), setting)
    claim = whole[0] if len(whole) == 1 else lone_value(clause, setting)
    if not claim or claim.kind not in ("answer", "working", "value"):
        return None
    return head, replace(claim, faithful=claim.kind == "working" and "=" in clause)


def _may_have_a_rival(head: str, joint: str, setting: Setting) -> bool:
    """Only "so" plainly overrules what came before it: "I got 42, 48" may offer both."""
    low = head.lower()
    if is_not_their_own(low) or is_from_elsewhere(low, "", setting.problem):
        return True
    said = offered_number(head)
    if joint == ", ":
        own = set(numbers_of(setting.problem))
        is_working = named_signs(head) or "=" in head
        return bool(re.search(r"\d", head)) and not (is_working or set(numbers_of(head)) <= own)
    return bool(said and said.cued and not named_signs(head))
