"""Whether a value is all that a pupil's words say. Only then may it be called right or wrong."""

import re
from difflib import get_close_matches

from quorum.core.exercises.vocabulary import ASSENT, ELSEWHERE, FILLER, MATHS, STATING, ideas_in
from quorum.core.prose.chat import around, is_denied
from quorum.core.prose.mentions import find_quantities
from quorum.core.prose.things import is_plural, stem, stems_in

_STEM = 4
_NEAR_SPELLING = 0.72
_NOT_THEIR_OWN = re.compile(
    r"\b(?!i\b|we\b)\w+ (?:said|says|thinks|thought|told \w+|wrote|put)\b"
    r"|\b(?:if|would have)\b[^,\d]*$|(?<![-=])[<>≤≥~] ?$"
)
"""Before a value: someone else's word, a supposition or a sign that changes it."""
_SOMEONE_GOT = re.compile(r"\b(?:he|she|they|you) got\b")
_A_DIFFERENCE = re.compile(r" (?:less|too)\b")
_SUBJECTS = frozenset({"the", "it", "he", "she", "they"})
_ANOTHER_ANSWER = frozenset({"last", "old", "first", "other", "previous", "earlier", "wrong", "used"})
_A_QUANTITY = re.compile(r"^(?:the )?(discount|saving|perimeter|area|volume|width|radius|diameter) is $")
_PRESENT = {"got": "get", "ate": "eat", "spent": "spend", "gave": "give", "sold": "sell", "lost": "lose"}
_PRESENT |= {"won": "win"}
_SHORTEST_STORY = 6


def as_meant(text: str, letters: frozenset[str], problem: str) -> str:
    """With `&` as "and", `3\\4` as 3/4, and `3X` as 3x if the problem's letter is x."""
    text = re.sub(r"(?<=\d) ?\\ ?(?=\d)", "/", text)
    if "\\" not in text:  # In LaTeX, & separates columns.
        text = re.sub(r" ?& ?", " and ", text)

    def recased(run: re.Match[str]) -> str:
        low = run[0].lower()
        has_capitals = set(run[0]) <= letters or re.search(rf"(?<![A-Za-z]){run[0]}\b", problem)
        return low if set(low) <= letters and not has_capitals else run[0]

    return re.sub(r"(?<![A-Za-z])[A-Z]{1,3}(?![A-Za-z])", recased, text)


def goes_on(text: str, value: str) -> bool:
    """Whether another number follows the value, other than in a reason or a denial."""
    after = around(text, value)[1]
    return any(not is_denied(after, each) for each in find_quantities(after))


def says_more(text: str, value: str, problem: str) -> bool:
    """Whether the words around a value may take it back or be about something else.

    Working may come before it. After it come only the thing counted and the problem's own words.
    """
    before, after = (part.lower() for part in around(text, value))
    own = {word[:_STEM] for word in re.findall("[a-z]+", problem.lower())}

    def strangers(words: str) -> set[str]:
        return {word for word in re.findall(r"[a-z']+", words) if word[:_STEM] not in own} - FILLER - STATING

    if strangers(re.sub(r"^ (?!not?\b)(?:[a-z]+ )?[a-z]+s\b|\bnot \S*\d\S*", "", after)):
        return True
    if is_of_another_thing(before, after, problem):
        return True
    is_story = len(own) >= _SHORTEST_STORY
    if is_not_their_own(before) or (_SOMEONE_GOT.search(before) and not is_story):
        return True
    leading = {word for word in strangers(before) if len(word) > 2} - MATHS - ASSENT
    subject = before.partition(" ")[0]
    is_sentence = subject in _SUBJECTS or subject[:_STEM] in own - FILLER
    if is_story and is_sentence and len(leading) == 1:  # "The missing angle is", "Mia will pay"
        return bool(leading & (ELSEWHERE | _ANOTHER_ANSWER))
    is_working = ideas_in(text.lower())[0] or find_quantities(before)
    return bool(leading & ELSEWHERE if is_working else leading)


def is_of_another_thing(before: str, after: str, problem: str) -> bool:
    """Whether the lower-case words beside a value say that it is not what the problem asks for."""
    if after.startswith(" off") and not re.search(r"(?i)\b(?:off|sav\w+|discount)\b[^.\d]*\?", problem):
        return True
    if _A_DIFFERENCE.match(after) and not re.search(r"(?i)\b(?:less|more|too|\w+er)\b", problem):
        return True
    if counts_another_thing(after, problem) or _retells(before, after, problem.lower()):
        return True
    named = _A_QUANTITY.search(before)
    return bool(named and named[1] not in problem.lower())


def is_from_elsewhere(before: str, after: str, problem: str) -> bool:
    """Whether it is a friend's value, or one for another time: "my friend got 7", "7 for the last one"."""
    leading, following = (set(re.findall("[a-z]+", words)) for words in (before, after))
    is_dated = (leading | following) & _ANOTHER_ANSWER - set(re.findall("[a-z]+", problem.lower()))
    return bool(is_dated or {word for word in leading & ELSEWHERE if stem(word) not in stems_in(problem)})


def is_not_their_own(before: str) -> bool:
    """Whether the lower-case words before a value make it someone else's, or only suppose it."""
    return bool(_NOT_THEIR_OWN.search(before))


def counts_another_thing(after: str, problem: str) -> bool:
    """`5 children`, when sweets are asked for. "How many" with no noun asks for the first thing counted."""
    problem = problem.lower()
    noun, asked = re.match(r" ([a-z]+)", after), re.search(r"how many((?: [a-z]+){1,2})", problem)
    if not (noun and asked and is_plural(noun[1])) or noun[1] in STATING | FILLER:
        return False
    counted = [stem(word) for word in re.findall(r"\d ([a-z]+)", problem) if is_plural(word)]
    wanted = [stem(word) for word in asked[1].split() if is_plural(word)] or counted[:1]
    if not any(map(is_plural, asked[1].split())) and stem(noun[1]) in stems_in(problem[asked.start() :]):
        return False  # "15 wins", for "How many did they win?"
    is_misspelt = stem(noun[1]) not in stems_in(problem) and any(
        each[0] == noun[1][0] for each in get_close_matches(stem(noun[1]), wanted, 1, _NEAR_SPELLING)
    )
    return bool(wanted) and stem(noun[1]) not in wanted and not is_misspelt


def _retells(before: str, after: str, problem: str) -> bool:
    """Whether the value has the words that the story gives to one of its own numbers: `he eats 7`."""
    before, after, problem = (
        re.sub("[a-z]+", lambda word: _PRESENT.get(word[0], word[0]), text)
        for text in (before, after, problem)
    )
    story, _, question = problem.rpartition(". ")
    verb = re.search(r"([a-z]+)(?: away| out| off)? $", before)
    if verb and verb[1] not in FILLER | STATING | MATHS and not re.search(rf"\b{stem(verb[1])}", question):
        told = re.findall(r"([a-z]+)(?: away| out| off)? [£$€]?\d", story)
        if stem(verb[1]) in map(stem, told) and not find_quantities(re.split(", | so | and ", before)[-1]):
            return True
    words = [word for word in after.split() if not is_plural(word)][:2]
    phrase = " ".join(words)
    if set(words) <= FILLER | MATHS or phrase in question:
        return False
    return words[0] not in FILLER and bool(re.search(rf"\d(?: [a-z]+)? {re.escape(phrase)}\b", story))
