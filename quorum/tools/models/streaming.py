"""Read a local model's reply as it is written, and stop one that repeats itself."""

import re
from collections import Counter
from collections.abc import AsyncGenerator, Callable
from contextlib import aclosing

from langchain_core.messages import AIMessage, AIMessageChunk

from quorum.tools.models.prices import usage_of

OnText = Callable[[str], None] | None
"""Is given the whole of a reply so far, each time that it grows."""

REPEATED = "repeated"
"""The `finish_reason` of a reply that was stopped because it repeated itself."""

_LOOP = re.compile(r"(.{1,120}?)\1{3,}", re.DOTALL)
_LEAST_LOOP, _LEAST_LINE, _MOST_TIMES = 100, 24, 2


async def read_stream(
    chunks: AsyncGenerator[AIMessageChunk], on_text: OnText, *, stop_repeats: bool
) -> AIMessage:
    """However this ends, the stream is closed, and that is what makes the engine stop writing."""
    reply, tokens = AIMessageChunk(content=""), 0
    async with aclosing(chunks):
        async for chunk in chunks:
            reply += chunk
            if not chunk.text:
                continue
            tokens += 1
            if on_text:
                on_text(str(reply.text))
            if stop_repeats and repeats_itself(reply.text):
                # The server reports usage only at a reply's end. It sends a chunk for each token that it
                # writes, so those can be counted here, but the length of the prompt stays unknown.
                ending, usage = {"finish_reason": REPEATED}, usage_of(0, tokens)
                return AIMessage(reply.content, response_metadata=ending, usage_metadata=usage)
    return AIMessage(
        reply.content,
        tool_calls=reply.tool_calls,
        response_metadata=reply.response_metadata,
        usage_metadata=reply.usage_metadata,
    )


def repeats_itself(text: str) -> bool:
    """True if it ends in a long run of one piece, or has written one substantial line three times."""
    loop = _LOOP.match(text[::-1])
    if loop and len(loop[0]) >= _LEAST_LOOP:
        return True
    whole_lines = (line.strip() for line in text.split("\n")[:-1])
    counts = Counter(line for line in whole_lines if len(line) >= _LEAST_LINE)
    return any(times > _MOST_TIMES for times in counts.values())
