"""What the command line adds to a message. The messages themselves also reach the page, so name no flag."""

_HINTS = {
    "There is no run ": "`quorum runs list` shows the ids of those stored, and with `--kind tutor` those of "
    "conversations.",
    "There is no flag ": "`quorum flags` shows those kept.",
    " has finished (": "`quorum runs show` shows it, and `quorum ask` goes on from it.",
    " pages. Choose ": "Give its number with --page.",
    "its encoding is unusual": "Or name its encoding with --encoding.",
    "changes to the plan that are saved": "Add --discard-draft to do that.",
    "You made changes to this plan": "Add --discard-draft to do that.",
}
"""By a piece of the message, which is all that a service sends of an error."""


def with_hint(message: str) -> str:
    return " ".join([message, *(hint for piece, hint in _HINTS.items() if piece in message)])
