"""How Ollama's own API treats a request, as its source describes."""

import json
from dataclasses import dataclass

from tests.support.providers import Http

_USUAL_CONTEXT = 4096


@dataclass
class Pulled:
    size: str = "8.0B"
    capabilities: tuple = ("completion", "tools")
    context: int = 131072
    remote_host: str = ""
    thinking: tuple = ()
    """The values of `think` that it lists."""


def listing(pulled, *, is_old):
    return {
        "models": [
            {"name": name, "model": name, "details": {"parameter_size": each.size}}
            | ({"remote_host": each.remote_host} if each.remote_host else {})
            | ({} if is_old else {"capabilities": each.capabilities})
            for name, each in pulled.items()
        ]
    }


def shown(model):
    return {
        "capabilities": model.capabilities,
        "model_info": {"general.architecture": "llama", "llama.context_length": model.context},
    } | ({"thinking": {"values": model.thinking}} if model.thinking else {})


def context_of(body, model):
    return min(body.get("options", {}).get("num_ctx", _USUAL_CONTEXT), model.context)


def tokens_in(body):
    """A digit is a token of its own."""
    text = "".join(message["content"] for message in body["messages"])
    return len(text) // 4 + sum(map(str.isdigit, text))


def fault(body, model, *, is_old):
    options = body.get("options", {})
    if misplaced := {"temperature", "max_tokens", "num_ctx", "response_format", "seed"} & body.keys():
        return Http(400, f"Ollama would ignore {min(misplaced)} outside `options`")
    if not {"num_ctx", "num_predict"} <= options.keys():
        return Http(400, "Quorum must size every call's context, and cap its output")
    if "temperature" not in options and "thinking" not in model.capabilities:
        return Http(400, "Quorum must set the temperature")
    if not all(isinstance(message["content"], str) for message in body["messages"]):
        return Http(400, "json: cannot unmarshal array into Go struct field of type string")
    wanted = {"thinking": body.get("think"), "tools": body.get("tools"), "completion": True}
    wanted["vision"] = any(message.get("images") for message in body["messages"])
    if lacking := [name for name, is_used in wanted.items() if is_used and name not in model.capabilities]:
        return Http(400, f'"{body["model"]}" does not support {lacking[0]}')
    if model.thinking and body.get("think", model.thinking[0]) not in model.thinking:
        return Http(400, "invalid think value")
    if tokens_in(body) > context_of(body, model) and body.get("truncate") is False and not is_old:
        return Http(400, "the input length exceeds the context length")
    return None


def lines(body, model, text, calls, written, *, cut):
    """A streamed reply. A prompt that is too long has been cut, which only its count of tokens shows."""
    thinks = "thinking" in model.capabilities and body.get("think") is not False
    messages = [{"thinking": "Perhaps 99."}] if thinks else []
    messages += [{"content": text[:5]}, {"content": text[5:]}]
    messages += [{"tool_calls": [{"function": {"name": name, "arguments": given}}]} for name, given in calls]
    events = [{"message": {"role": "assistant", "content": ""} | each, "done": False} for each in messages]
    last = {"done": True, "done_reason": "length" if cut else "stop", "eval_count": written}
    last["prompt_eval_count"] = min(tokens_in(body), context_of(body, model))
    return "".join(json.dumps(each, ensure_ascii=False) + "\n" for each in [*events, last])
