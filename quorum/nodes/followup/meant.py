"""Which of the values that a person wrote is meant as which answer.

One rule ties a value to an answer, whether it is right or wrong: its label is established as that answer's,
or it has none and can be no other answer. Any other value is left unchecked.
"""

import re

from quorum.core.expressions.naming import Symbol, symbol_for
from quorum.core.judging.asked import asked_in
from quorum.core.prose.mentions import find_quantities
from quorum.core.text.readable import readable
from quorum.core.units import NO_UNIT, Unit, read_unit
from quorum.nodes.followup.lines import EQUALS, meanings_of, stems, subject_of
from quorum.nodes.solve.shown_symbols import symbols_of
from quorum.schemas.plan import Plan, Unknown
from quorum.schemas.solution import Answer, Check, Solution

PART = re.compile(r"\(?([a-h])\) ?")
CHAIN = re.compile(r"[=≈](?:(?! or | and |[,;] )[^=≈])+[=≈]")
"""As in `a = 6/2 = 3`, but not `x = 2 or x = 3`."""
_NAMES_NOTHING = re.compile(
    r"(?i)^\W*(?:\(?[a-h]\)|\d[.)] )|\b(?:final (?=ans|result)|I (?:got|get|think)|it['’]s|ans(?:wer)?|result"
    r"|the|my|so|then|and|thus|hence|therefore|it|is|are|about|approximately|roughly)\b|[:,•∴→⇒]|^- "
)
_MARKED = re.compile(r"Δ\w+|[^\W\d](?:_\w+|[\d₀-₉])")
"""One symbol with something added, which inside a chain is a second label."""
_USUAL = {
    "speed velocity": "v", "acceleration": "a", "time": "t", "period": "T", "height": "h y",
    "distance displacement": "d s x", "length": "l", "radius": "r", "diameter": "d", "area": "A",
    "volume": "V", "mass": "m", "density": "ρ", "force": "F", "weight": "W", "tension": "T",
    "pressure": "p", "stress": "σ", "energy": "E", "work": "W", "heat": "Q", "power": "P", "momentum": "p",
    "temperature": "T", "current": "I", "voltage": "V U", "resistance": "R", "charge": "Q",
    "capacitance": "C", "frequency": "f", "wavelength": "λ", "angle": "θ",
}  # fmt: skip


def if_meant(check: Check, answer: Answer, piece: str, solution: Solution, *, is_labelled: bool) -> Check:
    """The check, if the piece is known to be meant as this answer. `is_labelled` if it is in its part."""
    if check.passed is None:
        return check
    label, unit = _label_of(piece), unit_in(piece)
    if answer.value is None and ("=" in answer.text or not (EQUALS.search(piece) and label.isidentifier())):
        return check
    fitting = [each for each in solution.answers if read_unit(each.unit or "").dimension == unit.dimension]
    is_placed = is_labelled or (fitting == [answer] and bool(unit.text))
    letter = found[1] if (found := PART.match(piece)) else ""
    if _has_lost_a_step(solution) and len(solution.answers) == 1:
        is_placed = bool(letter)  # the value may be for an answer that was deleted
    aliases = [each.strip() for each in EQUALS.split(piece)[1:] if _MARKED.fullmatch(each.strip())]
    if alias := next((each for each in aliases if not _has_symbol(answer, each, solution)), None):
        label, is_meant = alias, False
    elif letter and answer.part and letter != answer.part:
        label, is_meant = f"({letter})", False
    elif not label:
        # Arithmetic that ends without the answer's unit may be only a step towards it.
        is_worked = EQUALS.search(piece) and re.search(r"\d", PART.sub("", EQUALS.split(piece)[0]))
        is_meant = is_placed and (answer in fitting or not is_worked)
    else:
        called = [each for each in solution.answers if _is_called(each, label, solution)]
        # A word of the question, or a letter that the solution does not use, may suit several answers.
        is_ours = answer in fitting or not unit.text or _has_symbol(answer, label, solution)
        is_meant = answer in called and is_ours and (is_placed or called == [answer])
        is_copied = not (check.passed or _has_symbol(answer, label, solution)) and _is_given(piece, solution)
        is_meant = is_meant and not is_copied
    if is_meant:
        return check
    is_or_not = "is" if check.passed else "is not"
    why = (
        f"you call it '{label}', which may be something else"
        if label
        else "nothing shows it is meant as that"
    )
    value = written[-1].text if (written := find_quantities(piece)) else end_of(piece)
    value = value if answer.value is not None else end_of(piece)
    detail = f"Your {value} {is_or_not} the value of the solution's answer, but {why}."
    detail += f" The solution has {answer.name} = {answer.text}."
    return Check(name="answer", passed=None, detail=detail)


def _has_lost_a_step(solution: Solution) -> bool:
    plan = solution.plan or Plan()
    return bool(set(plan.decided) - {each.output for each in plan.steps})


def _is_given(piece: str, solution: Solution) -> bool:
    """Whether it only copies out a value of the problem, or the zero of "from rest"."""
    stated = [each.quantity for each in find_quantities(solution.problem)]
    written = [each.quantity for each in find_quantities(end_of(piece))]
    return not CHAIN.search(piece) and any(not each.magnitude or each in stated for each in written)


def _label_of(piece: str) -> str:
    """All that stands before the value, but for a part's letter, arithmetic, and words such as "so"."""
    lead = EQUALS.split(piece)[0]
    if not EQUALS.search(piece) and (found := find_quantities(piece)):
        lead = piece[: found[-1].start]
    lead = " ".join(_NAMES_NOTHING.sub(" ", lead.strip()).split())
    return "" if _is_arithmetic(lead) else lead


def _is_called(answer: Answer, label: str, solution: Solution) -> bool:
    """Whether each word and symbol of the label is this answer's."""
    tokens = label.split()
    words = [each for each in tokens if re.fullmatch(r"[A-Za-z][a-z'’]+", each)]
    words = [each for each in words if symbol_for(each).is_words or (len(tokens) > 1 and len(each) == 2)]
    letters = [each for each in tokens if each not in words]
    if _has_symbol(answer, label, solution):
        return True
    are_ours = all(_has_symbol(answer, e, solution) or _is_usual(answer, e, solution) for e in letters)
    return are_ours and len(letters) < 2 and _is_described(answer, " ".join(words), solution)


def _unknown_of(answer: Answer, solution: Solution) -> Unknown:
    symbols = symbols_of(solution.plan)
    for each in (solution.plan or Plan()).unknowns:
        if answer.name in (each.name, readable(each.name), symbols[each.name].text, each.meaning):
            return each
    return Unknown(name=answer.name)


def _symbol_of(answer: Answer, solution: Solution) -> Symbol:
    return symbols_of(solution.plan)[_unknown_of(answer, solution).name]


def _has_symbol(answer: Answer, typed: str, solution: Solution) -> bool:
    if name := symbols_of(solution.plan).name_of(typed):
        return name == _unknown_of(answer, solution).name
    return _symbol_of(answer, solution).text in (typed, symbol_for(typed).text)


def _is_usual(answer: Answer, typed: str, solution: Solution) -> bool:
    """Whether it is the plain letter for this kind of quantity, and the solution has no other use for it."""
    ours, theirs = _symbol_of(answer, solution), symbol_for(typed).text
    if symbols_of(solution.plan).name_of(typed):
        return False
    unit, letters = read_unit(answer.unit or ""), [ours.stem]
    if not ours.stem.startswith("Δ"):
        said = stems(re.split(" (?:of|on|in|from) ", _description(answer, solution))[0])
        letters += [each for kinds, usual in _USUAL.items() if said & stems(kinds) for each in usual.split()]
    letters += ["x", "n"] if unit.currency or not unit.text else []
    return theirs.lower() in map(str.lower, letters)


def _description(answer: Answer, solution: Solution) -> str:
    unknown = _unknown_of(answer, solution)
    return f"{unknown.name} {unknown.meaning}"


def _is_described(answer: Answer, words: str, solution: Solution) -> bool:
    """Whether its description has all the words, or the question has and they describe nothing else."""
    wanted, ours = stems(words), stems(_description(answer, solution))
    if wanted <= ours:
        return True
    name = _unknown_of(answer, solution).name
    if any(wanted <= stems(f"{other} {said}") for other, said in meanings_of(solution) if other != name):
        return False
    asked = re.sub(r"(?i)\b(?:if|given|when)\b[^,?.]*", "", asked_in(solution.problem).question)
    return wanted <= ours | stems(asked)


def _is_arithmetic(text: str) -> bool:
    """As `1.53 s + 2.54 s` is, and `2x` is not."""
    return not re.search(r"[^\W\d]", re.sub(r"(?<=\d) [^\W\d]\S*", "", text))


def unit_in(piece: str) -> Unit:
    found = find_quantities(end_of(piece))
    return found[-1].quantity.unit if found else NO_UNIT


def end_of(piece: str) -> str:
    end = EQUALS.split(piece)[-1].strip()
    return end[label.end() :] if (label := PART.match(end)) else end


def is_about(piece: str, answer: Answer, solution: Solution) -> bool:
    is_labelled = answer.part and re.match(rf"\(?{re.escape(answer.part)}\)", piece.strip())
    return bool(is_labelled) or _is_named(piece, answer, solution)


def _is_named(piece: str, answer: Answer, solution: Solution) -> bool:
    name = subject_of(piece, solution)
    return name is not None and answer.name in (name, readable(name), symbols_of(solution.plan)[name].text)
