"""What model calls cost. An unknown cost is None, never zero."""

from collections.abc import Sequence

from quorum.schemas.record import Record


class Call(Record):
    """One request to a model. A retry is a call of its own."""

    stage: str
    model: str
    started: float = 0
    seconds: float = 0
    input_tokens: int = 0
    output_tokens: int = 0
    cost_usd: float | None = None
    most_usd: float = 0.0
    """The most that it can have cost, if its cost is unknown."""
    error: str | None = None
    request: str = ""
    """The hash of what was asked."""
    reply: str | None = None
    """The hash under which the store holds the reply, if one came."""
    notice: str = ""
    """What the person is told of its model, such as why it took another's place."""

    @property
    def counted_usd(self) -> float:
        """What it counts as against a spending limit."""
        return self.most_usd if self.cost_usd is None else self.cost_usd

    @property
    def was_turned_away(self) -> bool:
        return self.error is not None and self.reply is None and self.cost_usd == 0


def notices(calls: Sequence[Call]) -> list[str]:
    return list(dict.fromkeys(call.notice for call in calls if call.notice))


class Span(Record):
    """One pass through a stage."""

    stage: str
    started: float
    seconds: float


class Totals(Record):
    model_calls: int = 0
    failed_calls: int = 0
    input_tokens: int = 0
    output_tokens: int = 0
    cost_usd: float | None = 0.0
    """None if the cost of any call is unknown."""
    known_cost_usd: float = 0.0

    @staticmethod
    def of(calls: Sequence[Call]) -> "Totals":
        known = round(sum(call.cost_usd or 0.0 for call in calls), 10)
        return Totals(
            model_calls=len(calls),
            failed_calls=sum(call.error is not None for call in calls),
            input_tokens=sum(call.input_tokens for call in calls),
            output_tokens=sum(call.output_tokens for call in calls),
            cost_usd=None if any(call.cost_usd is None for call in calls) else known,
            known_cost_usd=known,
        )


class Usage(Totals):
    models: list[str] = []
    """Those that did the work. One that turned every call away is named only if all did."""
    stages: dict[str, Totals] = {}

    @staticmethod
    def of(calls: Sequence[Call]) -> "Usage":
        stages = {call.stage: [other for other in calls if other.stage == call.stage] for call in calls}
        served = [call for call in calls if not call.was_turned_away] or calls
        return Usage(
            **dict(Totals.of(calls)),
            models=list(dict.fromkeys(call.model for call in served)),
            stages={stage: Totals.of(made) for stage, made in stages.items()},
        )
