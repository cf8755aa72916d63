"""Tell what a value is said to be, from its unit and the words beside it."""

import re

from quorum.core.exercises.task import Task
from quorum.core.exercises.vocabulary import FILLER, STATING
from quorum.core.exercises.whole_answer import is_of_another_thing
from quorum.core.expressions.tree import Measure, Node
from quorum.core.judging.asked import asked_in
from quorum.core.prose.chat import around
from quorum.core.prose.mentions import numbers_in, numerals_in
from quorum.core.prose.things import is_plural, stem, stems_in
from quorum.core.tutoring.parts import size_of
from quorum.core.tutoring.route import Route
from quorum.core.units import DIMENSIONLESS, read_unit

_PLAIN_WORDS = stems_in(" ".join((*FILLER, *STATING, "how many much think"))) - {"left"}
_PAST = {
    "won": "win", "lost": "lose", "took": "take", "made": "make", "paid": "pay", "bought": "buy",
    "sold": "sell", "ate": "eat", "ran": "run", "went": "go", "drove": "drive", "rode": "ride",
    "kept": "keep", "caught": "catch", "found": "find", "flew": "fly", "swam": "swim", "gave": "give",
}  # fmt: skip
_ROOT = 4
_MONEY = re.compile(
    r"(?i)how much (?:money|more|d[oi]|will|would|is|was|has)|what (?:\w+ ){1,4}(?:cost|price|profit)"
)
_CONCLUDES = re.compile(r"(?i)\b(?:so|therefore|total|(?:al)?together|overall|in all)\b")


def words_in(text: str) -> set[str]:
    return {word for word in stems_in(text) if len(word) > 2} - _PLAIN_WORDS


def overlaps(task: Task, words: str) -> tuple[int, int]:
    """How many of the words are in the problem's question, and how many only in the rest of it."""
    story, _, question = " ".join(task.problem.split()).rpartition(". ")
    said = words_in(re.sub(r"(?<=\d) ?[A-Za-z]+", "", words))  # What is counted names no quantity.
    return len(said & words_in(question)), len(said & words_in(story) - words_in(question))


def _roots(text: str) -> set[str]:
    """One spelling for the forms of a word: "won" and "winning", or "weighs" and "weight"."""
    words = (_PAST.get(word, word) for word in re.findall("[a-z]{3,}", text.lower()) if word not in FILLER)
    return {re.sub(r"(?<=\w{3})(?:ing|ed|en|es|e|s)$", "", word)[:_ROOT] for word in words}


_PLAIN_ROOTS = _roots(" ".join((*STATING, "think theres")))


def _question(task: Task) -> str:
    """From its last "how" or "what", with whoever the story opens with if it names nobody."""
    question = re.split(r"(?i)\b(?=how\b|what\b)", asked_in(task.problem).question)[-1]
    first = [] if re.search(r" [A-Z][a-z]", question) else re.findall(r"\b[A-Z][a-z]+", task.problem)[:1]
    return " ".join([question, *first])


def is_about_the_story(task: Task, given: str, words: str) -> bool:
    """Whether the words name something of the story, and nothing that its question asks: "they lost 7"."""
    before, _, after = words.lower().partition(re.sub(r" [A-Za-z ]+$|^[£$€]", "", given))
    counted = _roots(" ".join(re.findall(r"\d ([a-z]+(?: [a-z]+)?)", task.problem)))
    if _roots(" ".join(after.split()[:1])) <= counted:  # What the story counts names no one value.
        after = " ".join(after.split()[1:])
    said, story = _roots(f"{before} {after}"), _roots(task.problem)
    if said & _roots(_question(task)) or _CONCLUDES.search(words):
        return False
    return bool(said & story - _PLAIN_ROOTS) and _roots(before) <= story | _PLAIN_ROOTS


def has_its_name(route: Route, value: Node, words: str) -> bool:
    """Whether the words are the solution's own for it, and not only the question's: "Alex weighs 498"."""
    said = _roots(re.sub(r"(?<=\d) [a-z]+", "", words)) - _roots("think")
    read = ((route.task.read(each.value), _roots(each.meaning)) for each in route.material.useful)
    is_its = any(
        tree and route.is_near(size_of(value), size_of(tree)) and said <= name for tree, name in read
    )
    return is_its and bool(said - _roots(_question(route.task)))


def fits(route: Route, value: Node, words: str) -> bool:
    """Whether the story's words that are said of a value on the way belong to that value.

    They are in its name, or in a clause that gives a number from which it is worked out.
    """
    task, own, names, others = route.task, set[str](), set[str](), []
    clauses = re.split(r"[.,?](?: |$)", task.problem)
    for amount in (*route.material.useful, *route.material.givens):
        if (tree := task.read(amount.value)) and route.is_near(size_of(value), size_of(tree)):
            names |= _roots(amount.meaning)
            used = {size * scale for size in numerals_in(amount.calculation) for scale in (1, 100)}
            own |= _roots(" ".join(each for each in clauses if used & set(numbers_in(each))))
        else:
            others.append(_roots(amount.meaning))
    told = _roots(words) & _roots(task.problem) - _PLAIN_ROOTS
    if any(len(told & each) > len(told & names) and (names or told <= each) for each in others):
        return False
    if not own and not names:  # It is solved for, so only the words of a given number can be ruled out.
        return not told & _roots(" ".join(re.findall(r"([a-z]+) [£$€]?\d", task.problem)))
    return told <= own | names


def is_about_another_thing(task: Task, given: str, words: str) -> bool:
    """As in "he lost 7" when 7 are left, or "2/3 is smaller" when the bigger is wanted."""
    if given not in words:
        return False
    before, after = (part.lower() for part in around(words, given))
    compares = set(re.findall(r"\b(?:\w{3,}(?:er|est)|less|least|more)\b", after)) - {"answer"}
    is_compared = task.size in task.numbers and not compares <= set(
        re.findall("[a-z]+", task.problem.lower())
    )
    topic = _roots(re.split(r"[.,?] ", task.problem)[0])  # "The shirt is $15" may give the shirt's new price.
    is_of_the_story = not re.search(r"\d", before) and is_about_the_story(task, "0", f"{before}0")
    is_of_the_story = is_of_the_story and not _roots(before) <= topic | _PLAIN_ROOTS
    is_measured = isinstance(task.answer, Measure) and task.answer.unit.dimension != DIMENSIONLESS
    is_of_the_story = is_of_the_story and not is_measured  # Its unit says what it is.
    if is_of_the_story and task.kind in ("story", "other") and not _roots(after) & _roots(task.question):
        return True
    if task.size in task.numbers and task.kind in ("story", "other") and not _CONCLUDES.search(words):
        said = _roots(f"{before} {after}") - _PLAIN_ROOTS  # "The pen is £2" may only repeat the story.
        asked = _roots(re.sub(r"\b[A-Z][a-z]+", "", _question(task)))
        if said & _roots(task.problem) - _roots(_question(task)) and not said & asked:
            return True
    return is_compared or _counts_things(task, after) or is_of_another_thing(before, after, task.problem)


def _counts_things(task: Task, after: str) -> bool:
    """ "60 students" where a percentage is asked for, or "24 bags" where a sum of money is."""
    asked, nouns = asked_in(task.problem), re.match(r"(?: (?!(?:of|for|on|in|per)\b)[a-z]{2,}){1,2}", after)
    if not nouns or re.search(r"(?i)how many|number of", asked.question):
        return False
    things = [word for word in nouns[0].split() if is_plural(word) and stem(word) in asked.stems]
    read = (task.read(f"2 {word}") for word in things)
    is_counted = any(isinstance(each, Measure) and each.unit.labels for each in read)
    return is_counted and _wants_a_price_or_share(task)


def _wants_a_price_or_share(task: Task) -> bool:
    asked = asked_in(task.problem)
    has_money = any(unit.currency for unit in asked.stated)
    return asked.is_percent or bool(has_money and _MONEY.match(_question(task)))


def has_doubtful_unit(task: Task, tree: Node) -> bool:
    """The key is a bare number, and neither the solution nor the question shows that this unit is its."""
    if not isinstance(tree, Measure) or isinstance(task.answer, Measure) or task.has_parts:
        return False
    kind, asked, solved = tree.unit.dimension, asked_in(task.problem), task.read(task.computed)
    if kind == DIMENSIONLESS or kind in (unit.dimension for unit in asked.requested):
        return False
    if isinstance(solved, Measure) and solved.unit.dimension == kind:
        return False
    rivals = {unit.dimension for unit in asked.stated} - {kind, DIMENSIONLESS}
    # A question that wants a time says so.
    rivals = rivals & set(asked.kinds) if kind in asked.kinds else rivals - {read_unit("s").dimension}
    return bool(rivals) or _wants_a_price_or_share(task)
