"""What each vendor's API needs in a request: its name for the cap on output, its thinking and its tools."""

import re
from typing import Any

from langchain_core.language_models import BaseChatModel
from langchain_core.messages import AIMessage
from langchain_core.runnables import Runnable

from quorum.tools.models.choice import Model
from quorum.tools.models.prompt import Prompt

_ROOM_TO_THINK = 4096
_REASONING_GPT = re.compile(r"gpt-(5\.[6-9]|[6-9])")
_OLD_GEMINI = re.compile(r"gemini-[12]\b")
_CAP_FIELDS = ("max_tokens", "max_output_tokens", "num_predict")
"""What LangChain's chat models call their cap."""


def output_cap(model: Model, prompt: Prompt, most: int) -> int:
    """A prompt's own cap is for the reply alone, but a server counts the model's thinking too."""
    if own := _own_cap(model):
        return own
    return min(most, prompt.max_tokens + _ROOM_TO_THINK) if prompt.max_tokens else most


async def ask_gemini(chat: BaseChatModel, model: Model, prompt: Prompt, cap: int) -> AIMessage:
    options: dict[str, Any] = {"max_output_tokens": cap}
    if prompt.quick and (level := _least_thinking(model)):
        options["thinking_level"] = level
    if schema := prompt.json_schema():
        options |= {"response_mime_type": "application/json", "response_json_schema": schema}
    messages = prompt.messages(images_in_results=not _OLD_GEMINI.match(model.id))
    return await _with_tools(chat, prompt).ainvoke(messages, **options)


async def ask_openai(chat: BaseChatModel, model: Model, prompt: Prompt, cap: int) -> AIMessage:
    options: dict[str, Any] = {"max_completion_tokens": cap, "store": False}
    least = _least_thinking(model)
    if prompt.tools and least and least != "none":
        # On Chat Completions these models take tools only with no reasoning, which they cannot turn off.
        chat = chat.model_copy(update={"use_responses_api": True, "include": ["reasoning.encrypted_content"]})
    elif least and (prompt.tools or prompt.quick):
        options["reasoning_effort"] = least
    return await _with_tools(chat, prompt).ainvoke(
        prompt.messages(), extra_body=response_format(prompt), **options
    )


async def ask_openrouter(chat: BaseChatModel, model: Model, prompt: Prompt, cap: int) -> AIMessage:
    hosts: dict[str, Any] = {}
    if not prompt.tools:
        hosts["require_parameters"] = True  # or a host that ignores the schema may be chosen
    if not model.id.endswith(":free"):  # free hosts keep what they are sent, so this would leave none
        hosts["data_collection"] = "deny"
    # Few hosts list `max_completion_tokens`, and with `require_parameters` the rest would be ruled out.
    body = response_format(prompt) | {"max_tokens": cap, "store": False, "provider": hosts}
    if prompt.quick and (effort := _least_thinking(model)):
        body["reasoning"] = {"effort": effort}
    return await _with_tools(chat, prompt).ainvoke(prompt.messages(), extra_body=body)


async def ask_custom(chat: BaseChatModel, model: Model, prompt: Prompt, cap: int) -> AIMessage:
    """The caller's own model is used as it was set up, but is given a cap if it has none."""
    if not _own_cap(model) and (names := [name for name in _CAP_FIELDS if name in type(chat).model_fields]):
        chat = chat.model_copy(update={names[0]: cap})
    return await _with_tools(chat, prompt).ainvoke(prompt.messages(spell_out_schema=True))


DIALECTS = {"google": ask_gemini, "openai": ask_openai, "openrouter": ask_openrouter, "custom": ask_custom}


def is_compatible(model: Model) -> bool:
    """Whether a server with no dialect of its own has it. OPENAI_BASE_URL may lead to such a server too."""
    if model.provider == "openai":
        return not re.search(r"gpt-\d|^o\d", model.id)
    return model.provider not in (*DIALECTS, "anthropic", "ollama", "embedded")


def response_format(prompt: Prompt) -> dict[str, Any]:
    """For `extra_body`, where the SDK leaves parsing to us, so a malformed reply still reports its usage."""
    if not prompt.schema:
        return {}
    described = {"name": prompt.schema.__name__, "strict": True, "schema": prompt.json_schema()}
    return {"response_format": {"type": "json_schema", "json_schema": described}}


def _with_tools(chat: BaseChatModel, prompt: Prompt) -> Runnable[Any, AIMessage]:
    if not prompt.tools:
        return chat
    return chat.bind_tools(list(prompt.tools), tool_choice=prompt.required_tool or "any")


def _least_thinking(model: Model) -> str | None:
    """The lowest level that the whole family accepts. Gemini 3.8 Flash refuses `minimal`."""
    name = model.id.rpartition("/")[2]
    if _REASONING_GPT.match(name):
        return "none" if "luna" in name else "low"
    return "low" if name.startswith("gemini") and not _OLD_GEMINI.match(name) else None


def _own_cap(model: Model) -> int | None:
    caps = (getattr(model.chat, name, None) for name in _CAP_FIELDS)
    return next((cap for cap in caps if isinstance(cap, int) and cap > 0), None)
