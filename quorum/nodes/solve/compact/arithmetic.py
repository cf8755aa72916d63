"""A word problem that no law covers. The model names the numbers and combines them."""

from quorum.core.units import NO_UNIT, Unit
from quorum.nodes.prompting import inert
from quorum.nodes.solve.compact.grammars import open_grammar
from quorum.nodes.solve.reading import Reading
from quorum.tools.models.prompt import Prompt

TARGET = "answer"

_SYSTEM = "You solve word problems. Write Python: name each number, work step by step, and end with answer."
_EXAMPLES = (
    (
        "A library had 340 books. It lent out 85 and bought 12 new ones. How many books are on its shelves?",
        "books_at_first = 340\nbooks_lent = 85\nbooks_bought = 12\n"
        "answer = books_at_first - books_lent + books_bought",
    ),
    (
        "Mira planted 48 tulips, 19 roses and 30 lilies. How many more tulips than lilies did she plant?",
        "tulips = 48\nlilies = 30\nanswer = tulips - lilies",
    ),
    (
        "After giving away 14 stamps, Omar puts the rest on 6 pages, 9 to a page. How many had he at first?",
        "given_away = 14\npages = 6\nstamps_per_page = 9\nstamps_left = pages * stamps_per_page\n"
        "answer = stamps_left + given_away",
    ),
    (
        "A tent costs $80 and a stove costs half as much. With 15% off both, what do 4 friends each pay?",
        "tent = 80\nstove = tent / 2\nfull_price = tent + stove\nprice = full_price * (1 - 15 / 100)\n"
        "friends = 4\nanswer = price / friends",
    ),
)
_GRAMMAR = open_grammar(
    [TARGET], '[0-9]{1,12} ("." [0-9]{1,8})?', ("sqrt", "abs", "floor", "ceil"), most_lines=12
)


def prompt(problem: str, *, mistake: str = "", sample: int = 0) -> Prompt:
    question = inert(problem) + f"\n# An earlier try failed: {mistake}" * bool(mistake)
    return Prompt(_SYSTEM, question, _EXAMPLES, grammar=_GRAMMAR, max_tokens=300, sample=sample)


def unit_of_answer(reading: Reading) -> Unit:
    """These lines hold bare numbers, so the unit is the one asked for, or the one that the givens share."""
    asked = reading.question.asked[-1] if reading.question.asked else None
    if asked is None or asked.dimension is None:
        return NO_UNIT
    units = {each.quantity.unit for each in reading.mentions if each.quantity.dimension == asked.dimension}
    return asked.unit or (units.pop() if len(units) == 1 else NO_UNIT)
