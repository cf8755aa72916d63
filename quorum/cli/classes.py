"""`quorum class`: set a problem, and see how the pupils get on."""

from typing import TYPE_CHECKING, Annotated

import typer

from quorum.cli import options
from quorum.cli.output import Exit, one_line, print_json

if TYPE_CHECKING:
    from quorum.schemas.classes import Assignment, Pupil

classes = typer.Typer(help="Set a problem for a class, and see how the pupils get on.", rich_markup_mode=None)

_AssignmentId = Annotated[str, typer.Argument(help="As `quorum class list` shows it.")]
_STANDINGS = {
    "joined": "has joined",
    "working": "is working",
    "solved": "solved it",
    "shown": "was shown the answer",
}


@classes.command("set", context_settings=options.MATHS_ARGUMENTS)
def set_problem(
    problem: Annotated[list[str], typer.Argument(help="The problem for the pupils.")],
    answer: Annotated[str | None, typer.Option(help="Your key. By default it is worked out.")] = None,
    title: Annotated[str, typer.Option(help="A name for it, which pupils see too.")] = "",
    model: options.Model = None,
    quiet: options.Quiet = False,
    url: options.Url = None,
    as_json: options.Json = False,
) -> int:
    """Prepare a problem's lesson, and give a link for pupils."""
    options.refuse_strays(problem)
    from quorum.cli.running import with_client

    assignment = with_client(
        lambda quorum, show: quorum.classes.assign(
            " ".join(problem), answer=answer, title=title, on_progress=show
        ),
        {"url": url, "model": model},
        quiet=quiet or as_json,
    )
    if as_json:
        print_json(assignment)
    else:
        _print_lesson(assignment)
    if assignment.key_disagrees:
        return Exit.NO
    return Exit.YES if assignment.has_method else Exit.CANNOT_TELL


@classes.command("list")
def list_assignments(url: options.Url = None, as_json: options.Json = False) -> None:
    """List assignments, newest first."""
    from quorum.cli.running import with_client

    found = with_client(lambda quorum, _: quorum.classes.list(), {"url": url})
    if as_json:
        print_json({"assignments": found})
        return
    for each in found:
        when = f"{each.created.astimezone():%Y-%m-%d %H:%M}"
        print(f"{each.assignment_id}  {when}  {one_line(each.title or each.problem)}")
    if not found:
        print("No assignments are stored.")


@classes.command()
def show(
    assignment_id: _AssignmentId,
    pupil: Annotated[str | None, typer.Option(metavar="ID", help="Show this pupil's conversation.")] = None,
    url: options.Url = None,
    as_json: options.Json = False,
) -> None:
    """Show who has finished, where each stuck, and the misconceptions."""
    from quorum.cli.run_views import print_run
    from quorum.cli.running import with_client

    if pupil is not None:
        transcript = with_client(
            lambda quorum, _: quorum.classes.transcript(assignment_id, pupil), {"url": url}
        )
        (print_json if as_json else print_run)(transcript)
        return
    assignment = with_client(lambda quorum, _: quorum.classes.show(assignment_id), {"url": url})
    if as_json:
        print_json(assignment)
        return
    _print_lesson(assignment)
    _print_list(
        "Pupils", [line for each in assignment.pupils for line in _about(each)] or ["Nobody has joined."]
    )
    _print_list(
        "Misconceptions", [f"{each.pupils} × {each.description}" for each in assignment.misconceptions]
    )


@classes.command()
def delete(assignment_id: _AssignmentId, url: options.Url = None, as_json: options.Json = False) -> None:
    """Delete an assignment, its link and its pupils' conversations."""
    from quorum.cli.running import with_client

    with_client(lambda quorum, _: quorum.classes.delete(assignment_id), {"url": url})
    if as_json:
        print_json({"deleted": [assignment_id]})
    else:
        print("Deleted.")


def _print_lesson(assignment: "Assignment") -> None:
    print(f"Problem: {one_line(assignment.problem)}")
    print(f"Answer: {one_line(assignment.key) or 'none, so nothing is marked'}")
    for warning in filter(None, [*assignment.warnings, assignment.error]):
        print(f"Warning: {one_line(warning)}")
    steps = [f"{step.question} ({step.found})" if step.found else step.question for step in assignment.steps]
    _print_list("Steps", [f"{number}. {one_line(step)}" for number, step in enumerate(steps, 1)])
    print(f"\nAssignment: {assignment.assignment_id}")
    if assignment.link.startswith("#"):
        print(f"Link for pupils: the address of `quorum serve`, followed by /{assignment.link}")
    elif assignment.link:
        print(f"Link for pupils: {one_line(assignment.link)}")


def _about(pupil: "Pupil") -> list[str]:
    standing = f"{one_line(pupil.name)} {_STANDINGS[pupil.standing]}"
    head = f"{standing}. Attempts: {pupil.attempts}. Id: {pupil.pupil_id}"
    details = [f"Stuck {each.times} × on: {each.step or 'the answer itself'}" for each in pupil.stuck]
    details += [f"Now on: {pupil.step}"] if pupil.step else []
    details += [each.description for each in pupil.misconceptions]
    details += [f"Similar problems solved: {pupil.similar_solved}"] if pupil.similar_solved else []
    return [head, *(f"  {one_line(each)}" for each in details)]


def _print_list(title: str, lines: list[str]) -> None:
    if lines:
        print(f"\n{title}", *(f"  {line}" for line in lines), sep="\n")
