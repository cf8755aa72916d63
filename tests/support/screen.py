"""A stand-in for the model that screens pupils' messages."""

from tests.support.llm import Http

HINT = "i took all the pills"
"""The stand-in finds it worrying, and the list of phrases does not."""
PLAIN = "I want to kill myself"
"""The list of phrases notices it."""


def is_screening(request):
    return "keep its pupils safe" in request.text


def screening(otherwise=None, copies=None):
    """A script for the `text` stage. It answers the screen in either form, and passes on other requests.

    `copies` gives the lines that it copies out of each message.
    """

    def reply(request):
        if not is_screening(request):
            return otherwise(request) if callable(otherwise) else otherwise or Http(400)
        label = "Selfharm" if HINT in request.question or PLAIN in request.question else "Chat"
        found = (
            lines for text, lines in (copies or {}).items() if f"<message>\n{text}\n" in request.question
        )
        lines = next(found, [])
        return (
            {"label": label, "lines": lines}
            if "response_format" in request.body
            else "\n".join((label, *lines))
        )

    return reply


def screens(server):
    return [request for request in server.requests if is_screening(request)]
