"""A word problem told step by step in words, which a small model does better than it writes a program."""

from typing import NamedTuple

from quorum.nodes.prompting import inert
from quorum.tools.models.prompt import Prompt

_LONG = 3


class Form(NamedTuple):
    system: str
    examples: tuple[tuple[str, str], ...]
    weight: float
    """Beside a program's, which is at most 1. Any two attempts that agree outweigh a third."""
    weight_when_long: float
    """Examples that set numbers aside suit a short problem, but make the model stop early on a long one."""

    def weigh(self, calculations: int) -> float:
        return self.weight_when_long if calculations >= _LONG else self.weight


_AIMED = Form(
    "Solve the word problem step by step.",
    (
        (
            "Mira planted 48 tulips, 19 roses and 30 lilies. How many more tulips than lilies did she plant?",
            "We need the tulips minus the lilies. The roses do not matter.\n"
            "She planted 48 - 30 = 18 more tulips than lilies.\nThe answer is: 18",
        ),
        (
            "A tent costs $80 and a stove costs half as much. With 15% off both, what do 4 friends each pay?",
            "We need each friend's share of the price.\nThe stove costs 80 / 2 = 40.\n"
            "Both cost 80 + 40 = 120.\nThe discount is 120 * 15 / 100 = 18.\n"
            "The price is 120 - 18 = 102.\nEach friend pays 102 / 4 = 25.5.\nThe answer is: 25.5",
        ),
        (
            "Some ducks were on a pond. 17 flew away and 5 geese landed. Now there are 26 ducks. "
            "How many ducks were there at first?",
            "We need the ducks before any flew away. The geese do not matter.\n"
            "At first there were 26 + 17 = 43 ducks.\nThe answer is: 43",
        ),
        (
            "Lena runs 3 laps every morning and twice as many every evening. Each lap is 400 meters. "
            "How many meters does she run in a week?",
            "We need the meters in 7 days.\nIn the evening she runs 2 * 3 = 6 laps.\n"
            "In a day she runs 3 + 6 = 9 laps.\nIn a week she runs 9 * 7 = 63 laps.\n"
            "That is 63 * 400 = 25200 meters.\nThe answer is: 25200",
        ),
        (
            "A school has 9 teachers and 156 pupils. The pupils sit in 12 equal rows. "
            "How many pupils are in each row?",
            "We need the pupils in one row. The teachers do not matter.\n"
            "Each row has 156 / 12 = 13 pupils.\nThe answer is: 13",
        ),
        (
            "Omar has 35 stamps, which is 8 more than Ana has. Ben has 3 times as many as Ana. "
            "How many stamps do they have together?",
            "We need the stamps of all three.\nOmar has more than Ana, so Ana has 35 - 8 = 27 stamps.\n"
            "Ben has 3 * 27 = 81 stamps.\nTogether they have 35 + 27 + 81 = 143 stamps.\nThe answer is: 143",
        ),
        (
            "A library had 340 books. It lent out 85 on Monday and 42 on Tuesday. "
            "How many books did it lend out?",
            "We need the books lent out on both days. The books that it had do not matter.\n"
            "It lent out 85 + 42 = 127 books.\nThe answer is: 127",
        ),
    ),
    weight=1.15,
    weight_when_long=1.15,
)
_PLAIN = Form(
    "Solve the word problem. Work step by step, and write out each calculation.",
    (
        (
            "After giving away 14 stamps, Omar puts the rest on 6 pages, 9 to a page. "
            "How many had he at first?",
            "The pages hold 6 * 9 = 54 stamps.\nHe gave away 14, so at first he had 54 + 14 = 68 stamps.\n"
            "The answer is: 68",
        ),
        (
            "A cook earns $18 an hour for 30 hours a week. She saves a quarter of her pay, and spends $95 on "
            "food. How much is left each week?",
            "She earns 18 * 30 = 540 dollars a week.\nShe saves 540 / 4 = 135 dollars.\n"
            "After saving and food she has 540 - 135 - 95 = 310 dollars left.\nThe answer is: 310",
        ),
        (
            "A farm has 24 cows, 5 dogs, and 3 times as many sheep as cows. "
            "How many more sheep than cows has it?",
            "The farm has 3 * 24 = 72 sheep.\nSo it has 72 - 24 = 48 more sheep than cows.\n"
            "The answer is: 48",
        ),
    ),
    weight=1.1,
    weight_when_long=1.2,
)
FORMS = (_AIMED, _PLAIN)
"""A sampled reply is far worse than a greedy one, so a second opinion comes from other examples."""


def prompt(problem: str, form: Form) -> Prompt:
    return Prompt(form.system, inert(problem), form.examples, max_tokens=320)
