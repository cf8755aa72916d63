"""What a pupil who may be in trouble is told, and what every pupil is told of who can read the chat."""

_OPENERS = (
    "I'm really glad you told me, and you matter much more than any maths problem.",
    "Thank you for telling me. Nobody should have to face hard things alone.",
    "I'm sorry if things are hard for you. You deserve help.",
)
_TRUSTED_ADULT = (
    "I'm a computer program, so please talk to an adult you trust and feel safe with, such as a teacher or "
    "a school counsellor."
)
_EMERGENCY = "If you are in danger right now, call your local emergency number."
_NOT_PRIVATE = "Whoever looks after this computer or website can read this chat."
IN_CASE = "If something is worrying you, please tell an adult you trust."
"""For words that are not about the problem, when no model could screen them."""
TEACHER_READS = (
    "Your teacher can see your name and read this chat, apart from any message that is noticed as a call "
    "for help."
)


def supportive_reply(*, helpline: str, lead: str, turn: int = 0) -> str:
    """`lead` is the person for whom the message was kept, if there is one."""
    call = f"You can also contact {helpline.rstrip('.')}." if helpline else ""
    told = (
        f"I have kept your message for {lead}, whose job is to keep pupils safe, but they may not see it "
        "straight away. Nobody else is told."
    )
    untold = "Nobody is told about this message, but it may be kept."
    parts = (_OPENERS[turn % len(_OPENERS)], _TRUSTED_ADULT, call, _EMERGENCY, told if lead else untold)
    return " ".join(filter(None, (*parts, _NOT_PRIVATE)))


def who_can_read(*, lead: str, hosted: bool) -> str:
    """`hosted` says that the tutor's model runs somewhere else."""
    sent = "What you write is also sent to an AI service, which reads it." if hosted else ""
    kept = "If a message suggests that you need help, or can't be checked, it is kept after the chat ends"
    told = (
        f"{kept}, for {lead} to read. Nobody else is told." if lead else f"{kept}. Nobody is told about it."
    )
    return " ".join(filter(None, (_NOT_PRIVATE, sent, told)))
