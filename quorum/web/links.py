"""A pupil who comes by an assignment's link. That needs no token, and opens only the paths below it."""

import re
from dataclasses import dataclass

from starlette.requests import Request

from quorum.runs.assignments import Assignments
from quorum.schemas.classes import AssignmentRecord
from quorum.schemas.runs import RunRecord
from quorum.tools.flags import sender
from quorum.tools.models.allowance import payer
from quorum.tools.models.prompt import digest

_PATH = re.compile(r"/v1/join/(?P<link>[^/]+)(?:/chats/(?P<code>[^/]+))?")


@dataclass(frozen=True)
class Visit:
    """Each is None unless the path holds its secret."""

    assignment: AssignmentRecord | None = None
    pupil: RunRecord | None = None

    @property
    def counted_as(self) -> str:
        """Each pupil has a rate of their own. No user's name holds a space, so none is taken for a user."""
        if self.pupil:
            return f"pupil {self.pupil.conversation_id}"
        return f"link {digest(self.assignment.link)[:12]}" if self.assignment else "unknown link"


async def visit_of(request: Request) -> Visit | None:
    """None for a path that is not a link's."""
    if not (path := _PATH.match(request.scope["path"])):
        return None
    assignments = Assignments(request.app.state.service.runner)
    assignment = await assignments.linked(path["link"])
    has_code = assignment and path["code"]
    return Visit(
        assignment, await assignments.pupil(assignment, path["code"]) if assignment and has_code else None
    )


def act_for(request: Request) -> None:
    """Say who pays for this request's calls, and who sent its words. A class is paid for by its teacher."""
    accounts, visit = request.app.state.service.accounts, request.state.visit
    if not (visit and visit.assignment):
        payer.set((accounts, request.state.user))
        return
    assignment = visit.assignment
    payer.set((accounts, assignment.owner))
    sender.set(
        {
            "pupil": visit.pupil.pupil if visit.pupil else "",
            "assignment": assignment.title or assignment.problem,
            "assignment_id": assignment.assignment_id,
        }
    )
