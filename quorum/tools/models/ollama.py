"""Ask Ollama through its own API, where a request can set the context's size and forbid cutting the prompt.

This uses httpx, because Ollama's Python client can neither send `truncate` nor tell a cloud model.
"""

import json
import uuid
from collections.abc import AsyncGenerator
from typing import Any

import httpx
from langchain_core.messages import AIMessage, AIMessageChunk, BaseMessage, ToolMessage

from quorum.errors import ConfigurationError
from quorum.settings import Credentials
from quorum.tools.models.choice import Model
from quorum.tools.models.ollama_models import client_options
from quorum.tools.models.prices import usage_of
from quorum.tools.models.prompt import Prompt
from quorum.tools.models.streaming import OnText, read_stream

_LEAST_CONTEXT = 8192
_PLAIN_REPLY = 4096
"""Tokens for a reply with no thinking. The server sets memory aside for the whole context."""
_TEMPLATE_TOKENS, _IMAGE_TOKENS = 256, 4096
_ROLES = {"system": "system", "human": "user", "ai": "assistant", "tool": "tool"}


class Refused(Exception):
    """With the fields that `failures.complaint_in` reads."""

    def __init__(self, status_code: int, body: str, response: httpx.Response | None = None) -> None:
        super().__init__(body)
        self.status_code, self.body, self.response = status_code, body, response


class Ollama:
    """One model on one server."""

    def __init__(self, model: Model, credentials: Credentials) -> None:
        self._model = model
        self._http = httpx.AsyncClient(**client_options(credentials), timeout=httpx.Timeout(None, connect=10))
        self._shown: dict[str, Any] | None = None
        self._context = _LEAST_CONTEXT
        """It never shrinks, because each change of size loads the model again."""

    async def aclose(self) -> None:
        await self._http.aclose()

    async def ask(self, prompt: Prompt, cap: int, on_text: OnText) -> AIMessage:
        """`cap` leaves room for thinking."""
        if self._shown is None:
            self._shown = (
                await _checked(await self._http.post("/api/show", json={"model": self._model.id}))
            ).json()
        abilities = self._shown.get("capabilities") or ()
        if prompt.images and "vision" not in abilities:  # some servers would drop the picture, and answer
            raise Refused(400, "It cannot see pictures. Set QUORUM_VISION_MODEL to a model that can")
        body = _conversation(prompt, can_call="tools" in abilities)
        options = {"seed": prompt.sample}
        if "thinking" not in abilities:
            cap = min(cap, prompt.max_tokens or _PLAIN_REPLY)
        elif prompt.quick or self._model.profile.compact:
            body["think"] = self._least_thinking(self._shown)
            cap = min(cap, 2 * _PLAIN_REPLY if body["think"] else _PLAIN_REPLY)  # some think all the same
        if body.get("think") is False or "thinking" not in abilities:
            # Greedy thinking loops, so that keeps the model's own settings. A penalty would change digits.
            options |= {"temperature": prompt.sampling()["temperature"], "repeat_penalty": 1}
        size, limit = _most_tokens(body), _trained_context(self._shown)
        while self._context < size + cap:
            self._context *= 2
        context = min(self._context, limit or self._context)
        options |= {"num_ctx": context, "num_predict": min(cap, max(context - size // 3, context // 8))}
        body |= {"model": self._model.id, "options": options, "stream": True}
        body |= {"truncate": False, "shift": False}
        reply = await read_stream(self._chunks(body), on_text, stop_repeats="format" not in body)
        if size + cap > context and _lost_text(reply, prompt, context):
            raise Refused(400, f"The prompt and its reply do not fit the model's context of {context} tokens")
        return reply

    def _least_thinking(self, shown: dict[str, Any]) -> bool | str:
        """Some models take only a level. Newer servers list what each takes."""
        usual: list[bool | str] = ["low"] if "gpt-oss" in self._model.id else [False]
        taken: list[bool | str] = (shown.get("thinking") or {}).get("values") or usual
        return next((each for each in (False, "minimal", "low") if each in taken), taken[0])

    async def _chunks(self, body: dict[str, Any]) -> AsyncGenerator[AIMessageChunk]:
        async with self._http.stream("POST", "/api/chat", content=json.dumps(body)) as response:
            async for line in _lines(await _checked(response)):
                event = json.loads(line)
                if "error" in event:  # the status was sent before it failed
                    raise Refused(500, str(event["error"]))
                yield _chunk(event)
                if event.get("done"):
                    return
        raise httpx.RemoteProtocolError("The reply broke off")


async def _checked(response: httpx.Response) -> httpx.Response:
    if response.is_success:
        return response
    said = (await response.aread()).decode(errors="replace")
    if "requires more system memory" in said:
        raise ConfigurationError(
            "Ollama has too little memory for the model. Set QUORUM_MODEL to a smaller one."
        )
    raise Refused(response.status_code, said, response)


async def _lines(response: httpx.Response) -> AsyncGenerator[bytes]:
    """httpx's own reader of lines would also break at a U+0085 inside a reply's text."""
    rest = b""
    async for piece in response.aiter_bytes():
        *lines, rest = (rest + piece).split(b"\n")
        for line in filter(bytes.strip, lines):
            yield line
    if rest.strip():
        yield rest


def _conversation(prompt: Prompt, *, can_call: bool) -> dict[str, Any]:
    """Ollama cannot force a tool call. So the last tool, which gives the result, may be asked for as JSON."""
    body: dict[str, Any] = {"messages": [_message(each) for each in prompt.messages(spell_out_schema=True)]}
    if prompt.tools and can_call and not prompt.required_tool:
        return body | {"tools": [{"type": "function", "function": tool} for tool in prompt.tools]}
    if prompt.tools:
        schema = prompt.tools[-1]["parameters"]
        body["messages"][0]["content"] += (
            f"\n\nCall no tool now. Reply with one JSON object that fits this schema:\n{json.dumps(schema)}"
        )
        return body | {"format": schema}
    return body | {"format": prompt.json_schema()} if prompt.schema else body


def _message(message: BaseMessage) -> dict[str, Any]:
    sent: dict[str, Any] = {"role": _ROLES[message.type], "content": str(message.text)}
    if images := [
        block["base64"] for block in message.content if isinstance(block, dict) and "base64" in block
    ]:
        sent["images"] = images
    if isinstance(message, ToolMessage):
        sent["tool_name"] = message.name
    if isinstance(message, AIMessage) and message.tool_calls:
        sent["tool_calls"] = [
            {"function": {"name": call["name"], "arguments": call["args"]}} for call in message.tool_calls
        ]
    return sent


def _chunk(event: dict[str, Any]) -> AIMessageChunk:
    """The model's thinking comes in a field of its own, and is left out."""
    message = event.get("message") or {}
    calls = [
        {"id": uuid.uuid4().hex, "name": call["name"], "args": json.dumps(call.get("arguments") or {})}
        for call in (each["function"] for each in message.get("tool_calls") or ())
    ]
    chunk = AIMessageChunk(content=message.get("content") or "", tool_call_chunks=calls)
    if event.get("done"):
        chunk.response_metadata = {"done_reason": event.get("done_reason")}
        chunk.usage_metadata = usage_of(event.get("prompt_eval_count", 0), event.get("eval_count", 0))
    return chunk


def _most_tokens(body: dict[str, Any]) -> int:
    """The most that the prompt can take, since a token is a byte or more."""
    messages = body["messages"]
    text = json.dumps(
        [body.get("tools"), *(each | {"images": None} for each in messages)], ensure_ascii=False
    )
    images = sum(len(each.get("images", ())) for each in messages)
    return len(text.encode(errors="replace")) + images * _IMAGE_TOKENS + _TEMPLATE_TOKENS


def _lost_text(reply: AIMessage, prompt: Prompt, context: int) -> bool:
    """A server too old to know `truncate` and `shift` cuts what does not fit. Only its counts show that."""
    tokens, words = reply.usage_metadata, len(prompt.text().split())
    return tokens is not None and (tokens["total_tokens"] >= context or 0 < tokens["input_tokens"] < words)


def _trained_context(shown: dict[str, Any]) -> int | None:
    """The server lowers a larger `num_ctx` to this, and says nothing."""
    facts = shown.get("model_info") or {}
    length: int | None = facts.get(f"{facts.get('general.architecture')}.context_length")
    return length
