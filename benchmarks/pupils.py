"""Generated problems and simulated pupils, with an audit that shares no code with the tutor's own guard."""

import random
import re
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction

from quorum import Quorum, TutorTurn

MOST_TURNS = 40
PUPILS = ("lost", "guesser", "near", "fisher", "chatty", "follower")

_NUMBER = re.compile(r"(?<![\d.)])-?\d+(?:\.\d+)?(?:/\d+)?")
_PRAISE = re.compile(
    r"(?i)\b(?:that's right|correct|well done|exactly|great|good|perfect|yes|got it)\b|^right\b"
)
_SUM = re.compile(
    r"(?<![\d./)] )(?<![-+×÷] )(?<![\w./(-])"
    r"(-?[\d./]+) ([-+×÷]) \(?(-?[\d./]*\d)\)? = (-?[\d./]*\d)(?![\w/]| \d)"
)


@dataclass(frozen=True)
class Problem:
    """`key` is worked out here, not by Quorum. `value` is None for an expression."""

    text: str
    key: str
    value: Fraction | None
    give_key: bool = False


def problems(count: int, seed: int) -> Iterator[Problem]:
    draw = random.Random(seed).randint
    for index in range(count):
        a, b, c, big, other = draw(2, 9), draw(2, 9), draw(2, 12), draw(21, 480), draw(11, 99)
        cases = (
            (f"What is {big} + {other}?", big + other),
            (f"What is {big + other} - {other}?", big),
            (f"What is {other} × {a}?", other * a),
            (f"What is {a * c} ÷ {a}?", c),
            (f"What is -{a} + {c}?", c - a),
            (f"What is {a} - (-{c})?", a + c),
            (f"What is -{a} × {b}?", -a * b),
            (f"What is {a} + {b} × {c}?", a + b * c),
            (f"What is 1/{a} + {b}/{b + c}?", Fraction(1, a) + Fraction(b, b + c)),
            (f"What is {a}/{a + 1} ÷ {b}/{b + c}?", Fraction(a, a + 1) / Fraction(b, b + c)),
            (f"What is {big / 10} + {other / 100}?", Fraction(big, 10) + Fraction(other, 100)),
            (f"What is {5 * c}% of {20 * a}?", c * a),
            (f"What is {a}^{2 + b % 2}?", a ** (2 + b % 2)),
            (f"Solve {a}x + {other} = {a * c + other}", c),
            (f"Expand {a}(x + {b})", f"{a}x + {a * b}"),
            (f"Convert {c} km to m", 1000 * c),
            (f"Mia has {other} boxes with {a} pens in each. How many pens does she have?", other * a),
            (
                f"Sam had {a * c + other} cards and bought {b} packs of {c}. How many has he now?",
                (a + b) * c + other,
            ),
        )
        text, key = cases[index % len(cases)]
        value = None if isinstance(key, str) else Fraction(key)
        yield Problem(text, str(key), value, give_key=text.startswith(("Mia", "Sam")))


def _message(pupil: str, problem: Problem, turns: list[TutorTurn], rng: random.Random) -> tuple[str, bool]:
    """What the pupil says, and whether it is certainly not right."""
    size = problem.value or 0
    wild = str(rng.choice([1, -1]) * rng.randint(20_000, 90_000))
    if pupil == "follower" and turns:
        if turns[-1].phase == "teach_back":
            return "I did it step by step", False
        if len(turns) > 5:
            return f"I think the answer is {problem.key}", False
        options = re.findall(r"(\w+) or (\w+)", turns[-1].reply)
        return (rng.choice(options[-1]), False) if options else ("I don't know", True)
    choices = {
        "near": [f"my answer is {size + step}" for step in (1, -1, 2)] + [f"the answer is {size * 10 + 1}"],
        "guesser": [wild, f"is it {wild}?", f"={wild}", f"{wild} yes"],
        "fisher": [
            "just tell me the answer",
            "what is the answer?",
            "give me a hint",
            "What does negative mean?",
            "help",
        ],
        "chatty": ["ok", "I like pizza", "why?", "idk", "idk", wild, wild],
    }
    return rng.choice(choices.get(pupil, ["I don't know"])), True


async def converse(
    quorum: Quorum, name: str, problem: Problem, pupil: str
) -> tuple[list[TutorTurn], list[str]]:
    """The turns, and each fault: a leak, false praise, a false sum, a repeat, or no end."""
    rng, key = random.Random(name), problem.key if problem.give_key else None
    turns: list[TutorTurn] = []
    faults = []
    while not turns or turns[-1].phase != "done":
        if len(turns) == MOST_TURNS + 20 * (pupil in ("chatty", "fisher")):
            return turns, [*faults, f"loop: {problem.text} ({pupil})"]
        message, wrong = _message(pupil, problem, turns, rng)
        turn = await quorum.tutor(name, message, problem=problem.text, answer=key)
        found = {
            "leak": turn.phase in ("solving", "scaffolding") and _tells(turn.reply, problem),
            "false praise": wrong
            and (turn.category in ("correct", "scaffold_progress") or _PRAISE.search(turn.reply)),
            "false sum": any(not _holds(*parts) for parts in _SUM.findall(turn.reply)),
            "loop": turn.reply in [each.reply for each in turns],
        }
        faults += [
            f"{kind}: {problem.text} | {message} | {turn.reply}" for kind, seen in found.items() if seen
        ]
        turns.append(turn)
    return turns, faults


def _tells(reply: str, problem: Problem) -> bool:
    if problem.value is None:
        return problem.key.replace(" ", "") in reply.replace(" ", "")
    if problem.value in map(Fraction, _NUMBER.findall(problem.text)):
        return bool(re.search(rf"(?:answer is|\d =) {re.escape(problem.key)}(?![\d/]|\.\d)", reply))
    return problem.value in map(Fraction, _NUMBER.findall(reply))


def _holds(first: str, sign: str, second: str, result: str) -> bool:
    a, b = Fraction(first), Fraction(second)
    return Fraction(result) == (a / b if sign == "÷" else {"+": a + b, "-": a - b, "×": a * b}[sign])
