"""Word a move with no model, in a way that passes the guard and has not been used before."""

import hashlib
from collections.abc import Iterator, Sequence

from quorum.core.exercises.task import Task
from quorum.core.tutoring.asking import uncapitalised
from quorum.core.tutoring.guard import MOST_SENTENCES, fault, sentences
from quorum.core.tutoring.lesson import Move

_OPENERS = {
    "correct": ("Yes, well done!", "That's right!", "Correct!", "Spot on!"),
    "progress": ("Yes,", "That's right:", "Good,", "Exactly:", "Well done:"),
    "value": ("You have the value.", "That is the value we want."),
    "compare": ("I can't check your way from that, so compare it with mine.",),
    "close": ("You're close.", "That's near, but not there yet.", "Not far off.", "Nearly."),
    "unfinished": ("There is more to do.", "That isn't finished yet.", "Keep going."),
    "wrong": ("Not quite.", "That isn't it yet.", "Not this time.", "Hmm, not yet.", "That doesn't fit yet."),
    "help": ("That's okay.", "No problem.", "We'll get there.", "I can help.", "It's fine to be unsure."),
    "teach": ("Let's go through it together.", "Let me show you.", "Here is how it goes."),
    "say_more": ("I'd like to hear the method too.", "Tell me a little more."),
    "wrap_up": ("Let's finish by going over it.", "Here is a way to put it, to finish."),
    "carry_on": ("Okay.", "Take your time.", "Whenever you're ready.", "Let's keep going.", "I'm listening."),
    "noted": ("Thank you.", "Okay.", "Let's build on that."),
    "finished": ("Okay.", "Thanks for your work.", "That was time well spent."),
    "unclear": ("I want to be sure what you mean.", "I can't tell what your answer is yet."),
    "unjudged": (
        "I can't tell from that yet.",
        "I'm not sure what you mean yet.",
        "Let's see what the numbers say.",
    ),
    "unread": ("I couldn't read that just now.", "I didn't catch all of that."),
    "checking": ("I want to be sure what you mean.", "Let me check that I follow you."),
    "thinking": ("Let's think.", "Let's look at that.", "Okay."),
    "feeling": (
        "Thanks for telling me, and take a moment if you need one.",
        "I hear you, so let's go at your pace.",
        "That's understandable, and we can take it slowly.",
    ),
    "wonder": ("That's worth asking.", "Let's think about that.", "I'm glad you asked."),
    "off_topic": (
        "Thanks for telling me, but let's get back to the maths.",
        "Let's save that for later, and stay with our problem.",
        "I'd love to chat, but I'm here to help with the maths.",
        "That will have to wait until we've finished.",
    ),
    "no_key": (
        "I couldn't confirm an answer to this problem, so I won't mark yours: please ask your teacher to "
        "check it.",
        "I have no checked answer for this problem, so your teacher will need to mark it.",
    ),
    "define": ("",),
}
_LEAD_INS = ("So,", "Now,", "Tell me:", "Have a think:", "Over to you:", "Your turn:", "Think it through:")
_ENDINGS = ("", "Take care.", "See you next time.", "Thanks for working with me.")
_LAST_RESORT = "Let's keep going. What would you try next?"


def mark_of(reply: str) -> str:
    """A short stand-in for a reply, by which it is known again."""
    return hashlib.sha256(reply.encode()).hexdigest()[:8]


def draft(move: Move, task: Task, said: Sequence[str], *, may_tell: bool) -> str:
    """`said` holds the marks of earlier replies, oldest first. When all are used, the oldest comes round."""
    used = {mark: age for age, mark in enumerate(said)}
    remarks = [each for each in move.remarks if each and not fault(each, move, task, may_tell=may_tell)]
    # Praise has to say what it is for.
    for choices in (remarks, [] if move.tone == "progress" else [""]):
        wordings = [each for remark in choices for each in _wordings(move, remark, len(said))]
        for reply in sorted(wordings, key=lambda each: used.get(mark_of(each), -1)):
            if not fault(reply, move, task, may_tell=may_tell):
                return reply
    return _LAST_RESORT


def _wordings(move: Move, remark: str, turn: int) -> Iterator[str]:
    openers = _OPENERS[move.tone]
    start = turn % len(openers)
    for ending in _endings(move):
        for opener in (*openers[start:], *openers[:start]):
            reply = " ".join(filter(None, (opener, remark, ending)))
            if len(sentences(reply)) <= MOST_SENTENCES:
                yield reply


def _endings(move: Move) -> Sequence[str]:
    if not move.question:
        return _ENDINGS
    return [move.question, *(f"{lead} {uncapitalised(move.question)}" for lead in _LEAD_INS)]
