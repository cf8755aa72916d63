"""Judge a model's whole reply against a key, strictly enough to train on.

`compare` takes a text's last answer. Here the reply must also offer no other, since a policy that is
rewarded for a list of guesses learns to write one.
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from quorum.core.algebra.calculus import has_calculus
from quorum.core.bounds.errors import CoreError, TooLarge
from quorum.core.bounds.limits import MAX_LENGTH, budget, check_budget
from quorum.core.expressions.printing import pretty
from quorum.core.expressions.tree import Node, is_call, unknowns
from quorum.core.judging.answers import answers_in
from quorum.core.judging.compare import Comparison, compare
from quorum.core.judging.items import items_of
from quorum.core.judging.options import Options
from quorum.core.prose.boxed import has_box
from quorum.core.prose.choices import choice_letter, cleaned
from quorum.core.prose.offers import ANNOUNCEMENT, offers_in
from quorum.core.prose.spans import is_mathematical
from quorum.core.prose.thinking import without_thinking

_LONGEST_REPLY = 2_000_000
_LAST_CHARACTERS = 2 * MAX_LENGTH
"""The final answer is looked for in this much of a reply's end. Other answers are looked for in all of it."""
_MOST_OFFERS = 20
_SECONDS = 1.5
_TAG_BEFORE_WORDS = re.compile(r"<answer>(?=\s{0,9}(?:the )?(?:final )?answer\b)", re.IGNORECASE)
"""The words announce the answer, so the tag need not."""


def judge_reply(key: str, reply: str, options: Options) -> Comparison:
    """`equivalent` only if the reply gives the key's answer and no other. Never raises on a string."""
    try:
        if len(reply) > _LONGEST_REPLY:
            raise TooLarge(f"I read at most {_LONGEST_REPLY:,} characters of a reply.")
        with budget(_SECONDS):
            said = _TAG_BEFORE_WORDS.sub("\n", without_thinking(reply))
            final = compare(key, said[-_LAST_CHARACTERS:], options=options)
            if final.status != "equivalent":
                return final
            if _leaves_the_work(key, final.given or "", options):
                return replace(final, status="wrong_form", explanation="The answer is not worked out.")
            if rival := _rival(key, said, final, options):
                return replace(final, status="different", explanation=f"It also offers '{rival[:80]}'.")
            return final
    except CoreError as error:
        return Comparison("cannot_verify", str(error), "none")
    except RecursionError:
        return Comparison("cannot_verify", "The answer is nested too deeply.", "none")


def _trees(text: str, options: Options) -> list[Node]:
    with suppress(CoreError):
        parts = answers_in(text, options.dialect, "given", several=True)
        return [each.value for each in parts if each.value]
    return []


def _leaves_the_work(key: str, given: str, options: Options) -> bool:
    """An integral or a limit in the box would have the judge solve the problem."""
    if given.isdigit() or not any(map(has_calculus, _trees(given, options))):
        return False
    return not any(map(has_calculus, _trees(key, options)))


def _rival(key: str, said: str, final: Comparison, options: Options) -> str | None:
    """Another answer that the reply offers: one that is neither the key's nor a part of it."""
    offers = offers_in(said)
    # A lone box has been judged already, and with the words after it, such as "million".
    is_judged = len(offers.boxed) == 1 and offers.ends_on_box and has_box(said[-_LAST_CHARACTERS:])
    boxed = [] if is_judged else [each for each in offers.boxed if each != key]
    if len(boxed) + len(offers.others) > _MOST_OFFERS:
        raise TooLarge("It offers too many values to tell which is its answer.")
    if not (boxed or offers.others):
        return None
    right = list(dict.fromkeys([key, final.given or key, *_parts_of(key, options)]))
    by_value = replace(options, form=None, require_units=False, problem="")

    def statuses(offer: str) -> Iterator[str]:
        for each in right:
            check_budget()
            yield compare(each, offer, options=by_value).status

    for box in boxed:
        if "equivalent" not in statuses(f"\\boxed{{{box}}}"):
            return box
    for offer in offers.others:
        if _could_answer(offer, key, options):
            found = list(statuses(offer))
            if "different" in found and "equivalent" not in found:
                return offer
    return None


def _could_answer(offer: str, key: str, options: Options) -> bool:
    """Beside a choice's letter, a number is that choice's value. Beside a number, a letter is a name."""

    def is_a_choice(text: str) -> bool:
        return bool(choice_letter(cleaned(text.removeprefix(ANNOUNCEMENT))))

    def has_letters(text: str) -> bool:
        return any(map(unknowns, _trees(text, options)))

    if is_a_choice(key) or is_a_choice(offer):
        return is_a_choice(key) and is_a_choice(offer)
    if offer.startswith(ANNOUNCEMENT):  # "The answer must be even" describes a number, and offers none.
        return any(map(is_mathematical, offer.split())) or not re.search(r"\d", key)
    return not has_letters(offer) or has_letters(key)


def _parts_of(key: str, options: Options) -> Iterator[str]:
    for part in answers_in(key, options.dialect, "expected", several=True):
        yield part.text
        if part.tree:
            yield from map(pretty, part.tree.args if is_call(part.tree, "()") else items_of(part.tree))
