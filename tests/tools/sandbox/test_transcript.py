"""A program controls everything that comes back, so nothing in it may break the host."""

import json

import pytest

from quorum.tools.sandbox import Execution, Output
from quorum.tools.sandbox.guest.harness import MARKER
from quorum.tools.sandbox.protocol import Limits
from quorum.tools.sandbox.transcript import Stopped, Transcript

LIMITS = Limits(timeout=1, memory_mb=1, max_output=10)


def read(reply: str, printed: bytes = b"") -> Execution:
    transcript = Transcript(LIMITS)
    transcript.add(printed + (MARKER + reply).encode())
    return transcript.execution()


@pytest.mark.parametrize(
    "reply",
    ["", "[]", "[" * 5000, '{"error": ""}', '{"outputs": 3}', '{"outputs": [["a", "number", 1, null]]}'],
    ids=lambda reply: reply[:15],
)
def test_a_malformed_reply_is_an_error(reply: str) -> None:
    assert read(reply).error == "OutputError: the program's result could not be read"


@pytest.mark.parametrize("text", ["1e999999999", "1/0", "9" * 5000, "٣", "1 + 1", ""], ids=lambda t: t[:15])
def test_a_number_that_is_unsafe_to_parse_becomes_text(text: str) -> None:
    execution = read(json.dumps({"outputs": [["a", "number", text, None, ""]]}))

    assert execution.outputs == (Output("a", "words", text, None),)


def test_escapes_and_unstorable_characters_are_dropped() -> None:
    execution = read(json.dumps({"error": "a\x00\ud800" + "b" * 5000}), printed=b"\x1b[2Jok\xff\n")

    assert execution.stdout == "[2Jok\n"
    assert execution.error == "a" + "b" * 599


def test_output_may_reach_the_cap_however_the_stream_is_split() -> None:
    transcript = Transcript(LIMITS)
    for byte in f'0123456789{MARKER}{{"outputs": []}}'.encode():
        transcript.add(bytes([byte]))

    assert transcript.execution() == Execution((), "0123456789", None, 0)
    with pytest.raises(Stopped):
        Transcript(LIMITS).add(b"0123456789!")
