"""Ask Anthropic's Messages API. Its current models refuse sampling settings and forced tool calls."""

import re
from collections.abc import Awaitable, Callable
from typing import Any

from anthropic import AsyncAnthropic, transform_schema
from langchain_anthropic import ChatAnthropic
from langchain_core.language_models import BaseChatModel
from langchain_core.messages import AIMessage, BaseMessage, HumanMessage

from quorum.settings import Credentials
from quorum.tools.models.choice import Model
from quorum.tools.models.failures import complaint_in
from quorum.tools.models.prompt import Prompt

_THINKS_UNASKED = re.compile(r"claude-[a-z]+-[5-9]")
_SCHEMA_REFUSED = re.compile(r"(?i)schema|grammar|output_config\.format|output format")
_THINKING_REFUSED = re.compile(r"`(redacted_)?thinking` block")


def open_claude(
    model: Model, credentials: Credentials
) -> tuple[BaseChatModel, Callable[[], Awaitable[None]]]:
    address, key = credentials.endpoint("anthropic")
    # With its default timeout, the SDK refuses a large cap on output unless the reply is streamed.
    sdk = AsyncAnthropic(
        api_key=key.get_secret_value() if key else None, base_url=address, max_retries=0, timeout=None
    )
    return ChatAnthropic(model=model.id, async_client=sdk, disable_streaming=True), sdk.close


async def ask_claude(chat: BaseChatModel, model: Model, prompt: Prompt, cap: int) -> AIMessage:
    """A request that is refused for its form costs nothing, so it is put right and sent again at once."""
    client = chat.bind_tools(list(prompt.tools)) if prompt.tools else chat
    schema, with_thinking = prompt.json_schema(), True
    while True:
        messages = prompt.messages(spell_out_schema=not schema, images_in_results=True)
        if prompt.required_tool:  # the list of tools must stay as it was for earlier thinking to be valid
            messages.append(HumanMessage(f"Call {prompt.required_tool} now, and no other tool."))
        options: dict[str, Any] = {"max_tokens": cap, "output_config": {}}
        if schema:
            options["output_config"]["format"] = {"type": "json_schema", "schema": transform_schema(schema)}
        if prompt.quick and _THINKS_UNASKED.match(model.id):
            options["output_config"]["effort"] = "low"
            if model.id.startswith("claude-haiku-5-5"):  # the larger models cannot turn it off
                options["thinking"] = {"type": "disabled"}
        try:
            return await client.ainvoke(
                messages if with_thinking else list(map(_without_thinking, messages)),
                **{name: value for name, value in options.items() if value},
            )
        except Exception as error:
            complaint = complaint_in(error)
            if complaint.status != 400:
                raise
            if with_thinking and _THINKING_REFUSED.search(complaint.message):
                with_thinking = False  # it is bound to the turns before it, whose older pictures were dropped
            elif schema and _SCHEMA_REFUSED.search(complaint.message):
                schema = None  # too complex to enforce, so it is spelled out, and the reply is checked
            else:
                raise


def _without_thinking(message: BaseMessage) -> BaseMessage:
    if isinstance(message.content, str):
        return message
    kept = [
        block
        for block in message.content
        if isinstance(block, str) or block.get("type") not in ("thinking", "redacted_thinking")
    ]
    return message.model_copy(update={"content": kept})
