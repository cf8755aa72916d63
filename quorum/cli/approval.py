"""Ask the person at the terminal what to do with a plan."""

import os
import shlex
import subprocess
import tempfile
from pathlib import Path
from typing import Any

from quorum.cli.output import report_error
from quorum.cli.plan_files import MOST_BYTES, parse_plan, plan_text
from quorum.cli.review_view import print_review, print_transcription
from quorum.errors import InputError
from quorum.nodes.solve.approve import read_decision
from quorum.schemas.decision import Review
from quorum.schemas.plan import Plan
from quorum.schemas.solution import Solution
from quorum.settings import editor
from quorum.tools.files.text import read_file

_PROMPT = "\n[a]pprove, [e]dit, [r]eject with feedback, {}[c]ancel, or decide [l]ater: "
_ACTIONS = ("approve", "edit", "reject", "fix", "cancel", "later")


class Reviewer:
    def __init__(self) -> None:
        self._shown = 0
        self._draft = ""
        """Kept so that an edit which was not accepted can be put right, not typed again."""

    def unsent(self, review: Review) -> Plan | None:
        """An edit that was left when the person chose to decide later. Raises `InputError`."""
        if self._draft.split() == plan_text(review.draft or review.plan).split():
            return None
        return read_decision({"action": "edit", "plan": parse_plan(self._draft, "The plan")}).plan

    def ask(self, solution: Solution) -> dict[str, Any] | None:
        """A decision, or None to leave the run paused."""
        review = solution.review
        assert review is not None
        if review.number != self._shown:
            self._shown, self._draft = review.number, plan_text(review.draft or review.plan)
            if review.transcription:
                print_transcription(review.transcription)
            print_review(review)
        elif review.error:
            report_error(review.error)
        while True:
            try:
                return self._decision(review)
            except InputError as error:
                report_error(str(error))
            except (EOFError, KeyboardInterrupt):
                return None

    def _decision(self, review: Review) -> dict[str, Any] | None:
        typed = input(_PROMPT.format("[f]ix the reading, " if review.transcription else "")).strip().lower()
        action = next((each for each in _ACTIONS if typed and each.startswith(typed)), None)
        action = "approve" if typed in ("y", "yes") else action
        if action is None or (action == "fix" and not review.transcription):
            raise InputError("Type a, e, r, c or l.")
        decision: dict[str, Any] = {"action": action, "review": review.number}
        is_edited = self._draft.split() != plan_text(review.plan).split()
        if (is_edited or review.plan.decided) and action == "fix":
            if input("A new reading makes a new plan. Drop your edit? [y/N] ").strip().lower()[:1] != "y":
                raise InputError("The reading was not changed.")
            decision["discard_draft"] = True
        elif is_edited and action in ("approve", "reject"):
            if input("Take your edit along? [Y/n] ").strip().lower()[:1] == "n":
                decision["discard_draft"] = True
            else:
                decision["plan"] = parse_plan(self._draft, "The plan")
        elif review.draft and action in ("approve", "reject"):  # the edit has been undone in the editor
            decision["discard_draft"] = True
        if action == "later":
            try:
                self.unsent(review)
            except InputError as error:
                report_error(str(error))
                if input("Your edit cannot be saved as it is. Drop it? [y/N] ").strip().lower()[:1] != "y":
                    raise InputError("Type e to put it right.") from None
        elif action == "reject":
            again = " (Enter sends the same again)" if review.feedback else ""
            decision["feedback"] = input(f"What should change?{again} ").strip() or review.feedback
        elif action == "fix" and review.transcription:
            text = _in_editor(review.transcription.written(), "reading.txt")
            decision |= {"action": "correct", "text": text}
        elif action == "edit":
            self._draft = _in_editor(self._draft, "plan.json")
            if self._draft.split() == plan_text(review.plan).split():
                raise InputError("The plan was not changed.")
            decision["plan"] = parse_plan(self._draft, "The plan")
        return None if action == "later" else decision


def _in_editor(text: str, name: str) -> str:
    command = editor()
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / name
        path.write_text(text, encoding="utf-8")
        try:
            status = subprocess.call([*shlex.split(command, posix=os.name != "nt"), str(path)])
        except (OSError, ValueError):
            raise InputError(f"Cannot start the editor {command!r}. Set EDITOR to one.") from None
        if status:
            raise InputError("The editor ended without saving.")
        return read_file(path, MOST_BYTES)
