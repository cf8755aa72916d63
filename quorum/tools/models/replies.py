"""Read what a model sent back. A cut-off reply is never completed or repaired."""

import re

from langchain_core.messages import AIMessage

from quorum.tools.models.choice import Model
from quorum.tools.models.dialects import is_compatible
from quorum.tools.models.prompt import Prompt, message_text
from quorum.tools.models.streaming import REPEATED

_CUT_OFF = ("length", "max_tokens", "max_output_tokens", "incomplete")
_COMPLETE = ("stop", "end_turn", "stop_sequence", "completed", "eos", "tool_calls", "tool_use")
_SMALLEST_CONTEXT = 2048


def read_reply(message: AIMessage, prompt: Prompt, model: Model) -> tuple[str, str | None]:
    """A reply's text, and what is wrong with it."""
    text, reason = str(message.text).encode(errors="replace").decode(), _finish_reason(message)
    if reason == REPEATED:
        return text, "The model's reply repeated itself, so it was stopped."
    if is_compatible(model) and _prompt_was_cut(message, prompt):
        return text, (
            "The server dropped part of the prompt, which is too long for its context. For Ollama, raise "
            "OLLAMA_CONTEXT_LENGTH, or name the model as ollama:ID."
        )
    if reason.lower() in _CUT_OFF:
        return text, "The model's reply was cut off."
    if reason == "refusal":
        return text, "The model declined to reply."
    if reason.lower() not in _COMPLETE:
        return text, f"The model stopped early ({reason})."
    if prompt.tools and (text.strip() or message.tool_calls or message.invalid_tool_calls):
        return message_text(message), None
    body = _after_thinking(text)
    if not body.strip():
        return text, "The model's reply was empty or declined."
    if prompt.schema is None:
        return body, None
    body = json_in(body)
    try:
        prompt.schema.model_validate_json(body)
    except ValueError:
        return text, "The model's reply was not in the form asked for."
    return body, None


def json_in(text: str) -> str:
    """A model that is asked for JSON, but not held to it, may put a fence or words round it."""
    return text[text.find("{") : text.rfind("}") + 1]


def breakdown_in(message: AIMessage) -> Exception | None:
    """OpenRouter answers 200 when its host fails in the middle of a reply, and says so only here."""
    if _finish_reason(message) != "error":
        return None
    error = message.response_metadata.get("error")
    return ValueError(error if isinstance(error, dict) else {"message": "It failed while writing its reply"})


def _finish_reason(message: AIMessage) -> str:
    facts, keys = message.response_metadata, ("finish_reason", "stop_reason", "done_reason", "status")
    return str(next((facts[key] for key in keys if facts.get(key)), "stop"))


def _after_thinking(text: str) -> str:
    """Some chat templates write the opening tag themselves, so it may be missing."""
    if "</think>" in text:
        return text.rpartition("</think>")[2].lstrip()
    return "" if text.lstrip().startswith("<think>") else text


def _prompt_was_cut(message: AIMessage, prompt: Prompt) -> bool:
    """Ollama drops what does not fit in silence. It shows in the usage, since a word is at least a token."""
    words, tokens = len(re.findall(r"[^\W_]+", prompt.text())), message.usage_metadata
    return words > _SMALLEST_CONTEXT and tokens is not None and 0 < tokens["input_tokens"] < words
