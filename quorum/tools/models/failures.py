"""Sort what the SDKs raise: fix your set-up, try again soon, no quota is left, and this request is no good.

The providers give one status different meanings, so each is read as its own documents describe it.
"""

import json
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

from langchain_core.exceptions import ModelError, ModelRefusalError

from quorum.errors import ConfigurationError
from quorum.tools.models.choice import Model

_LONGEST_MESSAGE = 600
# By name, because the SDKs choose between httpx and httpx2, and a caller's own model may use aiohttp.
_NEVER_SENT = {"ConnectError", "ConnectTimeout", "ClientConnectorError", "ConnectionRefusedError"}
_LOST = {"TransportError", "ClientConnectionError", "ClientPayloadError", "ConnectionError"}


class CallFailed(Exception):
    """A call gave no usable reply. Asking something else may work."""


class Unreachable(CallFailed):
    """The provider is overloaded, down or silent."""

    def __init__(self, message: str, *, retry_after: float = 0.0, may_be_billed: bool = False) -> None:
        super().__init__(message)
        self.retry_after = retry_after
        self.may_be_billed = may_be_billed


class NoQuota(Unreachable):
    """The key's quota or credit for a model is used up, or it never had any. A retry would not help."""

    def __init__(self, message: str, *, never_had_any: bool = False) -> None:
        super().__init__(message)
        self.never_had_any = never_had_any


@dataclass(frozen=True)
class Complaint:
    """What a provider sent in place of a reply."""

    status: int | None
    message: str
    whole: str
    """The error's text and body, with the codes and details that its message leaves out."""
    retry_after: float


def classify(error: Exception, model: Model, redact: Callable[[str], str]) -> CallFailed | ConfigurationError:
    """`redact` removes the keys from a text."""
    complaint = complaint_in(error)
    said = _sentence(redact(complaint.message)) or type(error).__name__
    if lasting := _lasting(complaint, model, said):
        return lasting
    if model.provider == "embedded" and getattr(error, "type", None) == "exceed_context_size_error":
        return CallFailed(
            "The prompt is too long for the embedded model. Shorten the problem, or raise "
            "QUORUM_EMBEDDED_CONTEXT."
        )
    status = complaint.status or 0
    if status in (402, 408, 429) or status >= 500:
        return Unreachable(
            f"{model.name} answered {status}: {said}",
            retry_after=complaint.retry_after,
            may_be_billed=status in (408, 504),  # the model was still writing when its host gave up
        )
    kinds = {kind.__name__ for each in _causes(error) for kind in type(each).__mro__}
    if kinds & _NEVER_SENT:
        return Unreachable(f"{model.name} could not be reached: {said}")
    if any("Timeout" in kind for kind in kinds):
        return Unreachable(f"{model.name} did not reply in time.", may_be_billed=True)
    if kinds & _LOST or (isinstance(error, ModelError) and error.is_retryable):
        return Unreachable(f"The connection to {model.name} was lost: {said}", may_be_billed=True)
    if isinstance(error, ModelRefusalError):
        return CallFailed(f"{model.name} declined to reply.")
    return CallFailed(f"{model.name} failed: {said}")


def _lasting(complaint: Complaint, model: Model, said: str) -> CallFailed | ConfigurationError | None:
    """A fault that the same request would meet again."""
    status, whole = complaint.status, complaint.whole
    if _is_out_of_quota(complaint):
        never = bool(re.search(r"\blimit: 0\b", whole))
        return NoQuota(f"{model.name} has no quota or credit on this key: {said}", never_had_any=never)
    if status == 403 and model.provider == "openrouter":  # moderation or a guardrail, and never the key
        return CallFailed(f"{model.name} refused this request: {said}")
    if status == 401 or re.search(r"API_KEY_INVALID|API key (not valid|expired)", whole):
        advice = "" if model.provider == "custom" else f" Check {model.key_variable}."
        return ConfigurationError(f"{model.name} refused the API key: {said}{advice}")
    if status == 403 or (status == 400 and "FAILED_PRECONDITION" in whole):  # a region, or a permission
        return ConfigurationError(f"{model.name} is not open to this key: {said}")
    if status == 404:
        return ConfigurationError(f"{model.name} was not found: {said} Check the model's id and address.")
    return None


def _is_out_of_quota(complaint: Complaint) -> bool:
    if complaint.status == 402:  # with a time to wait, OpenRouter is only holding credit for calls under way
        return not complaint.retry_after
    if complaint.status == 400:  # Anthropic
        return bool(re.search(r"credit balance is too low|API usage limits", complaint.whole))
    if complaint.status == 403:
        return "Key limit exceeded" in complaint.whole  # OpenRouter
    # Gemini names a delay even when waiting cannot help, so only the quota's name or size tells.
    gemini = r"\blimit: 0\b|PerDay|credits are depleted|spending cap"
    openai, openrouter, anthropic = (
        "insufficient_quota",
        "free-models-per-day",
        "enforced_spend_limit_reached",
    )
    spent = "|".join([gemini, openai, openrouter, anthropic])
    return complaint.status == 429 and bool(re.search(spent, complaint.whole))


def complaint_in(error: BaseException) -> Complaint:
    body: Any
    for each in _causes(error):
        if each.args and isinstance(each.args[0], dict):  # OpenRouter reports some failures inside a 200
            code = each.args[0].get("code")
            status, body = code if isinstance(code, int) else 502, each.args[0]
        else:
            status = getattr(each, "status_code", None) or getattr(each, "code", 0)
            body = getattr(each, "body", None) or getattr(each, "details", None)
        if isinstance(status, int) and status:
            return Complaint(status, _message(body) or str(each), f"{each} {body}", _retry_after(each))
    return Complaint(None, _message(getattr(error, "body", None)) or str(error), str(error), 0.0)


def _causes(error: BaseException | None) -> Iterator[BaseException]:
    while error:
        yield error
        error = error.__cause__


def _message(body: Any) -> str:
    """The provider's own words, without the JSON around them."""
    if isinstance(body, str):
        try:
            return _message(dict(json.loads(body))) or body
        except (TypeError, ValueError):
            return body
    if not isinstance(body, dict):
        return ""
    if "error" in body:
        return _message(body["error"])
    words = [str(body.get("message") or "")]
    if isinstance(more := body.get("metadata"), dict):
        # OpenRouter's own message is general. The host's is in `raw`, and a moderator's in `reasons`.
        words += [_message(more.get("raw")), ", ".join(map(str, more.get("reasons") or ()))]
    return ": ".join(filter(None, words))


def _retry_after(error: BaseException) -> float:
    headers = getattr(getattr(error, "response", None), "headers", {})
    seconds = re.fullmatch(r"(\d+(?:\.\d+)?)", headers.get("retry-after", "")) or re.search(
        r"retryDelay\W+(\d+(?:\.\d+)?)s", str(error)
    )
    return float(seconds[1]) if seconds else 0.0


def _sentence(text: str) -> str:
    """On one line. Gemini repeats a line for each quota that it names."""
    text = " ".join(" ".join(dict.fromkeys(text.splitlines())).split())[:_LONGEST_MESSAGE]
    return text if not text or text.endswith(".") else text + "."
