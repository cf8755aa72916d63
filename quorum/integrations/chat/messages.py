"""Read a chat's messages, and write its replies. A reply carries its solution, for later turns to use."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from langchain_core.messages import AIMessage, AnyMessage, HumanMessage
from pydantic import ValidationError

from quorum.errors import InputError
from quorum.exports.solutions import Worked
from quorum.exports.templating import render
from quorum.nodes.solve.intake import clean_problem
from quorum.schemas.solution import Solution


def last_said(messages: Sequence[AnyMessage]) -> tuple[str, str | None]:
    """The text of the last message, and its picture as a data URL. Raises `InputError`."""
    if not (messages and isinstance(messages[-1], HumanMessage)):
        raise InputError("Send a problem in physics or mathematics.")
    texts, pictures = [], []
    for each in messages[-1].content_blocks:
        block: dict[str, Any] = dict(each)
        if block["type"] in ("text", "text-plain") and "text" in block:
            texts.append(block["text"])
        elif block["type"] in ("image", "file"):
            pictures.append(_data_url(block))
        else:
            raise InputError("Only text, a picture or a PDF can be read.")
    if len(pictures) > 1:
        raise InputError("Send one picture at a time.")
    return clean_problem("\n".join(texts), may_be_empty=bool(pictures)), next(iter(pictures), None)


def with_what_was_passed_over(answer: AIMessage, messages: Sequence[AnyMessage]) -> AIMessage:
    """Messages in a row are not joined, since the first may be one whose run was stopped."""
    if len(messages) < 2 or not isinstance(messages[-2], HumanMessage):
        return answer
    note = "Only your last message was read. Send the one before it again, or put both in one."
    return answer.model_copy(update={"content": f"{note}\n\n{answer.text}"})


def _data_url(block: dict[str, Any]) -> str:
    """LangChain for JavaScript, which front ends use, has `data` and `mimeType`. No address is fetched."""
    if data := block.get("base64") or block.get("data"):
        return f"data:{block.get('mime_type') or block.get('mimeType') or 'image/png'};base64,{data}"
    if not str(url := block.get("url")).startswith("data:"):
        raise InputError("Attach the picture itself. An address is never fetched.")
    return str(url)


def last_solution(messages: Sequence[AnyMessage]) -> Solution | None:
    for message in reversed(messages):
        if isinstance(message, AIMessage) and "solution" in message.response_metadata:
            with suppress(ValidationError):
                return Solution.model_validate(message.response_metadata["solution"])
            break
    return None


def reply_with(solution: Solution) -> AIMessage:
    """The worked solution. It quotes the problem as it was solved, and says how far to trust the answer."""
    worked = Worked.alone(solution)
    page = render("solution.md", worked=worked, run=solution, shown=worked.layout, plot="")
    # The title and the run's id are of no use in a chat, whose runs the client does not store.
    text = "\n\n".join(
        [*page.split("\n\n")[1:-1], *([reply(*solution.notes).text] if solution.notes else [])]
    )
    return AIMessage(text, response_metadata={"solution": solution.model_dump(mode="json")})


def reply(*paragraphs: str, **metadata: Any) -> AIMessage:
    """Plain words, which no renderer takes for a link or a tag."""
    return AIMessage(render("message.md", paragraphs=paragraphs).strip(), response_metadata=metadata)
