"""Whether a value is given as what was asked for. "The diameter is 5" does not give the radius."""

import re
from dataclasses import replace

from quorum.core.expressions.grammar.vocabulary import NOT_THINGS
from quorum.core.expressions.tree import Name, units_in
from quorum.core.judging.answers import Answer
from quorum.core.judging.asked import Asked, asked_in
from quorum.core.judging.items import labelled
from quorum.core.judging.options import Options
from quorum.core.judging.outcome import Outcome, unsure
from quorum.core.prose.alternatives import are_known_choices
from quorum.core.prose.leads import unread_clause
from quorum.core.prose.signals import FUNCTION_OF, MULTIPLE
from quorum.core.prose.things import stems_in

SYMBOLS = {
    "d": "diameter",
    "r": "radius",
    "f": "frequency",
    "λ": "wavelength",
    "I": "current",
    "σ": "deviation",
}
_NOT_SYMBOLS_OF = {"final": {"u"}, "frequency": {"T", "ω"}, "gradient": {"c"}, "area": {"C", "P", "V"}}
"""Symbols that stand for another quantity where this word is asked for."""
_OPERATIONS = stems_in(" ".join(NOT_THINGS))
"""A word such as "square" or "twice" names an answer only where the problem asks for just that."""
_OF_A_VALUE = "twice double triple half square cube reciprocal inverse opposite negative"
_EXTENT = re.compile(r"\d\S* \w+ (?:long|wide|tall|high|deep|thick|old|away)\b")
_MEASURED = re.compile(r"\d:\d\d|\d\}\$? [a-z]")
_SEGMENT = re.compile(r"\$?([A-Z]{2})(²|\^2)? ?=")
_NAME_OF_BOX = re.compile(
    rf"(?:^|[,.]\s|\b(?:so|thus|hence|then|and) )"
    rf"(?:(?P<operation>(?:{MULTIPLE}|half)(?: of)?|the {FUNCTION_OF}) )?"
    r"(?:(?:the|its) (?P<words>[a-z]+(?: [a-z]+)??)(?: of [\w ]{1,30})? (?:is|equals):?"
    r"|(?P<symbol>\w) ?=)\s*$",
    re.IGNORECASE,
)
_EVENT = re.compile(r"\$?Pr?\(([A-Za-z ]{3,})\) ?[=≈]")


def doubt_about_lead(expected: str, given: str, answers: list[Answer], options: Options) -> Outcome | None:
    """A doubt, unless the words before each value are known, or are those of the problem or the key."""
    asked = asked_in(options.problem)
    for answer in answers:
        stated = answer.stated
        if not stated.lead or expected == given:
            continue
        is_part = len(answers) > 1 and "=" not in stated.value  # Its label only tells it from the others.
        own = stems_in(f"{expected} {stated.value} {stated.label if is_part else ''}")
        known = ((asked.stems | own) - _OPERATIONS) | stems_in(" ".join(asked.wanted))
        if _EXTENT.search(given):
            stated = replace(stated, lead=re.sub(r"\b(?:is|was|are) *$", "measures", stated.lead))
        is_its_story = not options.problem or bool(stems_in(stated.lead) & asked.stems - _OPERATIONS)
        has_unit = bool(not answer.tree or units_in(answer.tree) or _MEASURED.search(given))
        clause = unread_clause(stated, known, has_unit=has_unit and is_its_story)
        if (
            clause := clause
            or (len(answers) == 1 and stated.ends_working and _other_name(given, asked))
            or ""
        ):
            return unsure(f"I cannot tell whether '{clause[-60:]}' gives what is asked for.")
    return None


def _other_name(given: str, asked: Asked) -> str:
    """What the last box is called, if that is not what is asked for, or is a multiple of it."""
    before = re.sub(r"\$|\\[(\[]|\*\*", "", given[: given.rfind("\\boxed")][-200:])
    if not asked.wanted or not (found := _NAME_OF_BOX.search(before)):
        return ""
    name = found["words"] or found["symbol"]
    operations = stems_in(f"{found['operation'] or ''} {name}") & stems_in(_OF_A_VALUE)
    is_worked_on = not operations <= asked.stems
    is_in_question = re.search(rf"\b{re.escape(name)}\b", " ".join(asked.wanted), re.IGNORECASE)
    return (
        found[0].strip(" ,.") if is_worked_on or (not is_in_question and is_another_name(name, asked)) else ""
    )


def names_another(key: Answer, given: Answer, options: Options) -> Outcome | None:
    """A doubt, if only the given answer has a label, and the problem asks for another by name."""
    if not options.problem or _label(key):
        return None
    asked, label = asked_in(options.problem), _label(given)
    if event := _EVENT.match(given.text):
        label, is_other = f"P({event[1]})", _is_another_event(event[1], asked)
    elif (segment := _SEGMENT.match(given.text)) and (sides := re.findall(r"\b[A-Z]{2}\b", asked.question)):
        label = segment[0].strip("$ =")
        is_squared = bool(segment[2]) and label not in asked.question
        is_other = is_squared or not {segment[1], segment[1][::-1]} & set(sides)
    else:
        is_other = bool(label) and is_another_name(label, asked)
    return unsure(f"The problem does not seem to ask for {label}.") if is_other else None


def _label(answer: Answer) -> str:
    symbol = labelled(answer.tree)[0] if answer.tree else None
    return answer.stated.label or (symbol.name if isinstance(symbol, Name) else "")


def _is_another_event(event: str, asked: Asked) -> bool:
    words, asking = ({*re.findall(r"[a-z]+", text.lower())} for text in (event, asked.question))
    is_new = any(are_known_choices(word, other) for word in words - asking for other in asking)
    return is_new or ("not" in words and not asking & {"not", "no", "t", "neither"})


def is_another_name(label: str, asked: Asked) -> bool:
    words, wanted = SYMBOLS.get(label, label).split(), asked.wanted
    if any(label in _NOT_SYMBOLS_OF.get(word, ()) for word in wanted):
        return "angular" not in wanted and not re.search(rf"\b{label}\b", asked.problem)
    if stems_in(" ".join(words)) & stems_in(" ".join(wanted)) - {"the", "valu"}:
        # The potential energy is not the kinetic energy, though they share a word.
        own = [word.lower() for word in words if not stems_in(word) <= stems_in(asked.question)]
        lacking = [
            word.lower()
            for word in re.findall(r"\w+", asked.question)
            if not stems_in(word) <= stems_in(label)
        ]
        return any(are_known_choices(word, other) for word in own for other in lacking)
    if label in ("x", "y", "z"):
        return bool({"x", "y", "z"} & set(wanted))
    is_person = label.istitle() and len(label) > 2 and re.search(rf"\b{re.escape(label)}\b", asked.problem)
    if is_person and any(word.istitle() and len(word) > 2 for word in wanted):
        return True
    return any(are_known_choices(word.lower(), other.lower()) for word in words for other in wanted)
