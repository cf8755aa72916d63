"""The cost of a call: from the user's own prices, or else from genai-prices."""

from collections.abc import Mapping

from langchain_core.messages.ai import UsageMetadata

from quorum.tools.models.choice import Model

Prices = Mapping[str, tuple[float, float]]
"""Dollars a million tokens in and out, by a model's name or id."""

DEAREST = (30.0, 180.0)
"""What a model with no known price counts as: the list price of OpenAI's pro models."""


def usage_of(read: int, written: int) -> UsageMetadata:
    return UsageMetadata(input_tokens=read, output_tokens=written, total_tokens=read + written)


def cost_of(model: Model, overrides: Prices, tokens: UsageMetadata) -> float | None:
    """Dollars, or None if the price is unknown."""
    if price := overrides.get(model.name) or overrides.get(model.id):
        return _at(price, tokens)
    if model.is_local:
        return 0.0
    if model.provider in ("compatible", "ollama"):  # a vendor's list price says nothing about another host's
        return None

    from genai_prices import Usage, calc_price

    cached = tokens.get("input_token_details", {})

    def listed(cache_write: int) -> float:
        usage = Usage(
            input_tokens=tokens["input_tokens"],
            output_tokens=tokens["output_tokens"],
            cache_read_tokens=cached.get("cache_read") or 0,
            cache_write_tokens=cache_write,
        )
        provider = None if model.provider == "custom" else model.provider
        return float(calc_price(usage, model.id, provider_id=provider).total_price)

    try:
        # For some models the list has only the fee for storage, and a write never costs less than input.
        return max(map(listed, {0, cached.get("cache_creation") or 0}))
    except (LookupError, ValueError):
        return None


def most_cost_of(model: Model, overrides: Prices, tokens: UsageMetadata) -> float:
    cost = cost_of(model, overrides, tokens)
    return _at(DEAREST, tokens) if cost is None else cost


def is_priced(model: Model, overrides: Prices) -> bool:
    return cost_of(model, overrides, usage_of(1, 1)) is not None


def how_to_price(model: Model) -> str:
    return (
        f"Give it in dollars a million tokens, as QUORUM_PRICES='{{\"{model.id}\": [INPUT, OUTPUT]}}', "
        "with [0, 0] if it is free."
    )


def _at(price: tuple[float, float], tokens: UsageMetadata) -> float:
    return (tokens["input_tokens"] * price[0] + tokens["output_tokens"] * price[1]) / 1e6
