"""The cost of a call: from the user's own prices, or else from genai-prices."""

from collections.abc import Mapping

from quorum.tools.models.choice import Model


def cost_of(
    model: Model,
    overrides: Mapping[str, tuple[float, float]],
    input_tokens: int,
    output_tokens: int,
    cached_tokens: int = 0,
) -> float | None:
    """Dollars, or None if the price is unknown. Output tokens already include those spent on reasoning."""
    if price := overrides.get(model.name) or overrides.get(model.id):
        return (input_tokens * price[0] + output_tokens * price[1]) / 1e6
    if model.provider == "embedded":
        return 0.0
    if model.provider == "compatible":  # a vendor's list price says nothing about another host's
        return None

    from genai_prices import Usage, calc_price

    usage = Usage(input_tokens=input_tokens, output_tokens=output_tokens, cache_read_tokens=cached_tokens)
    try:
        provider = None if model.provider == "custom" else model.provider
        return float(calc_price(usage, model.id, provider_id=provider).total_price)
    except (LookupError, ValueError):
        return None
