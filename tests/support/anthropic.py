"""What Anthropic's Messages API requires of a request, and how it replies, as its documents describe."""

import hashlib
import json
import re

from tests.support.providers import Http

OVERLOADED = Http(529, "Overloaded")
NO_CREDIT = Http(400, "Your credit balance is too low to access the Anthropic API.")
OWN_LIMIT = Http(400, "You have reached your specified workspace API usage limits.")
TIER_LIMIT = Http(
    429, "You have reached your limits.", more={"details": {"error_code": "enforced_spend_limit_reached"}}
)

_FIELDS = {"model", "max_tokens", "messages", "system", "tools", "tool_choice", "thinking", "output_config"}
_NOT_IN_A_SCHEMA = {
    "minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "multipleOf", "minLength", "maxLength",
    "maxItems", "oneOf", "not", "prefixItems",
}  # fmt: skip
_MOST_UNIONS, _MOST_IMAGE_BYTES = 16, 5 * 2**20


def fault(body):
    model, config, messages = body["model"], body.get("output_config", {}), body["messages"]
    if unknown := sorted(body.keys() - _FIELDS):  # `temperature`, `top_p` and `top_k` are among them
        return f"{unknown[0]}: Extra inputs are not permitted"
    if "max_tokens" not in body:
        return "max_tokens: Field required"
    if (messages[0]["role"], messages[-1]["role"]) != ("user", "user"):
        return "The conversation must start and end with a user message."
    if not all(message["content"] for message in messages):
        return "All messages must have non-empty content."
    if "effort" in config and "haiku-4" in model:
        return "This model does not support the effort parameter."
    if body.get("thinking", {}).get("type") in ("enabled", "disabled" if "haiku" not in model else ""):
        return "This thinking type is not supported for this model."
    if body.get("tool_choice", {}).get("type") in ("any", "tool") and "haiku" not in model:
        return 'tool_choice: type "tool" and "any" are not supported for this model.'
    if any(len(each) > _MOST_IMAGE_BYTES for each in re.findall(r'"data": "([^"]+)', json.dumps(messages))):
        return "image exceeds 5 MB maximum"
    return schema_fault(config.get("format", {}).get("schema", {})) or _turns_fault(body)


def schema_fault(schema):
    parts = list(_parts(schema))
    for part in parts:
        if banned := _NOT_IN_A_SCHEMA & part.keys():
            return f"output_config.format.schema: {min(banned)} is not supported"
        if part.get("type") == "object" and part.get("additionalProperties") is not False:
            return "output_config.format.schema: additionalProperties must be false"
    if sum("anyOf" in part or isinstance(part.get("type"), list) for part in parts) > _MOST_UNIONS:
        return "Schemas contains too many parameters with union types."
    return None


def _parts(schema):
    yield schema
    inner = [*schema.get("properties", {}).values(), *schema.get("anyOf", ())]
    for each in inner + ([schema["items"]] if "items" in schema else []):
        yield from _parts(each)


def _turns_fault(body):
    for at, message in enumerate(body["messages"]):
        for block in _blocks(message):
            if block["type"] == "thinking" and block["signature"] != _signature(body, at):
                return (
                    "Invalid `signature` in `thinking` block. The block is bound to a different conversation."
                )
        if used := [block["id"] for block in _blocks(message) if block["type"] == "tool_use"]:
            results = _blocks(body["messages"][at + 1])[: len(used)]
            if [block.get("tool_use_id") for block in results] != used:
                return "`tool_use` ids were found without `tool_result` blocks immediately after."
    return None


def _signature(body, turn):
    """Thinking is bound to the system prompt, the tools and the turns before it."""
    before = [body.get("system"), body.get("tools"), body["messages"][:turn]]
    return hashlib.sha256(json.dumps(before).encode()).hexdigest()


def _blocks(message):
    return message["content"] if isinstance(message["content"], list) else []


def message(body, text, calls, usage, *, cut):
    thinks = body.get("thinking", {}).get("type") != "disabled"
    signature = _signature(body, len(body["messages"]))
    content = [{"type": "thinking", "thinking": "", "signature": signature}] if thinks else []
    content += [{"type": "text", "text": text}] if text else []
    content += [
        {"type": "tool_use", "id": key, "name": name, "input": given} for key, (name, given) in calls.items()
    ]
    return {
        "id": "msg_1",
        "type": "message",
        "role": "assistant",
        "model": body["model"],
        "content": content,
        "stop_reason": "max_tokens" if cut else "tool_use" if calls else "end_turn",
        "usage": {"input_tokens": usage[0], "output_tokens": usage[1]},
    }
