"""`quorum flags`."""

from typing import TYPE_CHECKING, Annotated

import typer

from quorum.cli import options
from quorum.cli.output import print_json, printable

if TYPE_CHECKING:
    from quorum.client import Quorum
    from quorum.schemas.flags import Flag, Flags


def flags(
    dismiss: Annotated[
        list[str] | None, typer.Option(metavar="ID", help="Delete a flag that is dealt with. Repeatable.")
    ] = None,
    url: options.Url = None,
    as_json: options.Json = False,
) -> None:
    """Show the safeguarding lead what pupils wrote that was flagged or could not be screened."""
    from quorum.cli.running import with_client

    async def remaining(quorum: "Quorum", _: object) -> "Flags":
        for flag_id in dismiss or []:
            await quorum.dismiss(flag_id)
        return await quorum.flags()

    found = with_client(remaining, {"url": url})
    if as_json:
        print_json(found)
        return
    _print_list("Flagged", found.flagged)
    print()
    _print_list("Not screened", found.unscreened)
    if found.more_unscreened:
        print("\nOlder ones appear as these are dismissed.")


def _print_list(title: str, listed: list["Flag"]) -> None:
    print(f"{title}: {len(listed) or 'none'}")
    for flag in listed:
        sender = f"{flag.user}, " if flag.user else ""
        if flag.pupil or flag.assignment:
            teacher = f", set by {flag.user}" if flag.user else ""
            sender = f"{flag.pupil or 'A pupil'}, on the assignment {flag.assignment}{teacher}, "
        when = f"{flag.created.astimezone():%Y-%m-%d %H:%M}"
        print(printable(f"\n  {flag.id}  {when}  {sender}conversation {flag.conversation_id}"))
        print(printable(f"  {flag.given_as.capitalize()}: {flag.text}"))
        if flag.reason:
            print(printable(f"  Not screened: {flag.reason}"))
