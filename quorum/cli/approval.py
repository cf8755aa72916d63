"""Ask the person at the terminal what to do with a plan."""

import os
import shlex
import subprocess
import tempfile
from pathlib import Path
from typing import Any

from quorum.cli.output import report_error
from quorum.cli.plan_files import plan_text, read_plan
from quorum.cli.review_view import print_review
from quorum.errors import InputError
from quorum.schemas.decision import Review
from quorum.schemas.solution import Solution
from quorum.settings import editor

_PROMPT = "\n[a]pprove, [e]dit, [r]eject with feedback, [c]ancel, or decide [l]ater: "
_ACTIONS = ("approve", "edit", "reject", "cancel", "later")


class Reviewer:
    def __init__(self) -> None:
        self._shown = 0
        self._draft = b""
        """Kept so that an edit which was not accepted can be put right, not typed again."""

    def ask(self, solution: Solution) -> dict[str, Any] | None:
        """A decision, or None to leave the run paused."""
        review = solution.review
        assert review is not None
        if review.number != self._shown:
            self._shown, self._draft = review.number, plan_text(review.plan).encode()
            print_review(review)
        elif review.error:
            report_error(review.error, as_json=False)
        while True:
            try:
                return self._decision(review)
            except InputError as error:
                report_error(str(error), as_json=False)
            except (EOFError, KeyboardInterrupt):
                return None

    def _decision(self, review: Review) -> dict[str, Any] | None:
        typed = input(_PROMPT).strip().lower()
        action = next((each for each in _ACTIONS if typed and each.startswith(typed)), None)
        action = "approve" if typed in ("y", "yes") else action
        if action is None:
            raise InputError("Type a, e, r, c or l.")
        decision: dict[str, Any] = {"action": action, "review": review.number}
        if action == "reject":
            decision["feedback"] = input("What should change? ")
        elif action == "edit":
            decision["plan"] = self._edited(review)
        return None if action == "later" else decision

    def _edited(self, review: Review) -> dict[str, Any]:
        command = editor()
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder) / "plan.json"
            path.write_bytes(self._draft)
            try:
                status = subprocess.call([*shlex.split(command, posix=os.name != "nt"), str(path)])
            except (OSError, ValueError):
                raise InputError(f"Cannot start the editor {command!r}. Set EDITOR to one.") from None
            if status or not path.exists():
                raise InputError("The editor ended without saving.")
            self._draft = path.read_bytes()
            if self._draft == plan_text(review.plan).encode():
                raise InputError("The plan was not changed.")
            return read_plan(path)
