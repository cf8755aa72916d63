"""The reply to a question, or to one's own work, laid out for a terminal."""

from rich.text import Text

from quorum.cli.sections import MARKS, WARNING, print_section, say
from quorum.schemas.followup import Exchange


def print_exchange(exchange: Exchange) -> None:
    if exchange.status != "explained":
        for line in exchange.reply.splitlines():
            say(line, "red" if exchange.status == "failed" else "")
        if len(exchange.checks) > 1:
            print_section("Checks", ((MARKS[check.passed], check.detail) for check in exchange.checks))
        return
    steps = ((Text(f"{each.number}.", "dim"), each.text) for each in exchange.steps)
    print_section("From the solution's working", steps)
    rows = [(Text(">", "dim"), line) for line in exchange.reply.splitlines() if line]
    print_section("The model's explanation", [*rows, *((WARNING, each) for each in exchange.warnings)])
    say(exchange.meaning, "dim", indent=2)
