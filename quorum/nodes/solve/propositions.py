"""Tie a computed yes or no to the question that it answers. `is_real` and `is_virtual` are not one answer."""

import re
from collections.abc import Iterator, Mapping, Sequence

from quorum.core.prose.alternatives import are_alternatives
from quorum.core.prose.directions import WAY, way_named, ways_in
from quorum.core.prose.spans import sentences
from quorum.nodes.solve.agreement import with_parts
from quorum.nodes.solve.facts import Facts
from quorum.nodes.solve.wanted import Wanted
from quorum.schemas.values import Value

_VERDICTS = {"yes": True, "true": True, "no": False, "false": False}
_AUXILIARIES = "is|are|was|were|do|does|did|will|would|can|could|should|has|have"
_LIGHT_WORDS = "the|an|it|its|be|to|of|whether|if|answer|ans|result"
_FILLERS = re.compile(f"{_AUXILIARIES}|{_LIGHT_WORDS}")
_DENIALS = {"not", "no", "never", "cannot", "fail", "fals"}
_QUESTION = re.compile(
    rf"(?:^|[,:;)] |\band )((?:{_AUXILIARIES}|which)\b.*?)(?=,? and (?:{_AUXILIARIES})\b.*\?|\?)"
    r"|\b(?:whether|(?:determine|decide|check|state|say|test|find out) if) (.*)",
    re.IGNORECASE,
)
_NO_CHOICE = re.compile(
    r"\bor not\b|\byes or no\b|\btrue or false\b|\bor equal\b|\btrue that\b", re.IGNORECASE
)
_EITHER_OR = re.compile(
    r"(?P<more>(?<!or )\b\w+, (?:an? )?)?\b(?P<first>[^\W\d]+),? or (?:an? |the )?(?P<second>[^\W\d]+)\b"
    r"(?=(?P<end>[,.]|$)?(?P<object> (?:the|its|behind) )?)"
)
_LINK = re.compile(
    r"\b(?:before|after|without|when|if|unless|until|so|given|while|that|from|for|(?<!start )(?<!begin )to)\b"
)
"""What follows one of these may be the opposite of what is asked, as in "too small to move it"."""
_ASIDE = "Whether "
_ASKS_THE_WAY = re.compile(r"\b(?:and|its|the|what|which) direction\b|\bwhich way\b", re.IGNORECASE)
_PLAIN_WAYS = ("north", "south", "east", "west", "up", "down", "left", "right", "clockwise", "anticlockwise")
_GOING = re.compile(rf"(?:mov|go|point|act|travel|direct|head|turn)\w{{0,3}}|{_FILLERS.pattern}")


def as_asked(answers: Sequence[Value], meanings: Mapping[str, str], facts: Facts) -> list[Value]:
    """A choice between words becomes its word, and a yes or no is marked with its question.

    A yes or no that is not plainly to a question of the problem becomes words, which nothing confirms.
    """
    return [
        _as_asked(answer, meanings.get(answer.name, ""), Wanted(facts, labelled.part).text)
        if answer.kind == "choice"
        else answer
        for answer, labelled in zip(answers, with_parts(answers, facts), strict=True)
    ]


def is_aside(value: Value) -> bool:
    """Whether it is a yes or no that could not be tied to a question."""
    return value.kind == "words" and value.text.startswith(_ASIDE) and value.text.endswith((": yes", ": no"))


def _as_asked(answer: Value, meaning: str, problem: str) -> Value:
    verdict = _VERDICTS.get(answer.text.lower())
    name = re.sub(r"_|(?<=[a-z])(?=[A-Z])", " ", answer.name)
    labels = [answer.text] if verdict is None else [each for each in (meaning, name) if _stems(each)] or [""]
    for label in labels:
        fits = [fit for question in _questions(problem) for fit in _fits(_stems(label), verdict, question)]
        if len(fits) == 1:
            return answer.model_copy(update=fits[0])
    if _ASKS_THE_WAY.search(problem) and (way := _way(answer.text if verdict is None else name, verdict)):
        whose = [each for each in name.split() if not (way_named(each) or _GOING.fullmatch(each))]
        named = answer.name if verdict is None else "_".join([*whose, "direction"])
        return answer.model_copy(update={"question": "direction", "name": named, "text": way})
    if verdict is None:
        return answer
    about = re.sub(r"(?i)^(?:whether|if) ", "", labels[0]) or "its test holds"
    text = f"{_ASIDE}{about}: {'yes' if verdict else 'no'}"
    return answer.model_copy(update={"kind": "words", "text": text})


def _way(label: str, verdict: bool | None) -> str | None:
    """The direction that "westward" names, or a yes to `moves west`. A no leaves the other ways open."""
    ways = ways_in(label)
    if len(ways) != 1 or verdict is False or _DENIALS.intersection(_stems(label)):
        return None
    found = re.search(rf"\b{WAY}$", label, re.IGNORECASE)
    return ways[0] if found and ways[0] in _PLAIN_WAYS and (verdict or not found.start()) else None


def _questions(problem: str) -> list[str]:
    """The clauses that ask for a yes, a no or one of some words."""
    if re.search(r"\btrue or false\b", problem, re.IGNORECASE):
        return [problem]
    found = (each for sentence in sentences(problem) for each in _QUESTION.finditer(sentence))
    return [each[1] or each[2] for each in found]


def _fits(label: list[str], verdict: bool | None, question: str) -> Iterator[dict[str, str]]:
    """What an answer with this label says to the question. `verdict` is None if the label is the answer."""
    question = _NO_CHOICE.sub("", question)
    if not set(label) <= set(_stems(question)):
        return
    is_yes_or_no = not re.search(r"\bor\b|^which\b", question, re.IGNORECASE)
    if verdict is not None and is_yes_or_no and (not label or _has_its_sense(label, question)):
        yield {"question": question, "text": "yes" if verdict else "no"}
    for offer in _EITHER_OR.finditer(question):
        words = offer["first"], offer["second"]
        named = [word for word in words if _stems(word) and set(_stems(word)) <= set(label)]
        # In "speed up or slow down", the words beside the "or" are not the choices.
        are_verbs = offer["object"] and not re.search(
            r"\b(?:the|an?|its) $", question[: offer.start("first")]
        )
        are_choices = are_alternatives(words[0].lower(), words[1].lower(), "") or (
            (offer["end"] is not None or are_verbs) and words[0] not in ("up", "down")
        )
        if len(named) == 1 and are_choices and not (verdict is False and offer["more"]):
            word = words[1 - words.index(named[0])] if verdict is False else named[0]
            yield {"question": " or ".join(words), "name": "_or_".join(words), "text": word}


def _has_its_sense(label: list[str], question: str) -> bool:
    """Of "Will it stop before it hits the wall?", `stops` has, but not `hits_wall`."""
    clause = _LINK.split(question)[0]
    asked, main = _stems(question), _stems(clause)
    predicate = _stems(re.sub(r"\b(?:the|an?) \w+", "", clause)) or main
    if not _DENIALS.intersection(main) <= set(label):
        return False
    if "than" in asked and label != sorted(label, key=asked.index):
        return False
    return set(label) <= set(main) or set(predicate[-1:]) <= set(label)


def _stems(text: str) -> list[str]:
    """Its words that carry meaning, without their endings: "stopping" and "stops" are both "stop"."""
    words = (word.lower() for word in re.findall(r"[^\W_]+", text) if word != "a")
    kept = (word.replace("z", "s") for word in words if not _FILLERS.fullmatch(word))
    stems = (re.sub(r"(?<=\w{3})(?:ing|ence|ent|ive|ion|ed|e)?s?$", "", word) for word in kept)
    return [re.sub(r"([a-z])\1$", r"\1", stem) for stem in stems]
