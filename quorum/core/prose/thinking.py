"""A model's reply without the thinking that came before it."""

import re

_NAMES = "think|thinking|thought|reasoning|scratchpad|seed:think"
_MARK = re.compile(
    rf"(?P<opens><(?:{_NAMES})>|\[THINK\]|<\|begin_of_thought\|>|<\|channel\|>analysis)"
    rf"|</(?:{_NAMES})>|\[/THINK\]|<\|end_of_thought\|>|<\|channel\|>final<\|message\|>",
    re.IGNORECASE,
)
_CONTROL_TOKEN = re.compile(r"<\|im_start\|>\w*|<[|｜][\w▁]{1,40}[|｜]>|</s>|<(?:eos|pad|end_of_turn)>")


def without_thinking(reply: str) -> str:
    """Nothing, if thinking is never closed, since the reply was cut off.

    A chat template may have opened it in the prompt, so a first mark that closes ends thinking too.
    """
    said, start, is_thinking = [], 0, False
    for count, mark in enumerate(_MARK.finditer(reply)):
        if not is_thinking and (count or mark["opens"]):
            said.append(reply[start : mark.start()])
        start, is_thinking = mark.end(), bool(mark["opens"])
    return "" if is_thinking else _CONTROL_TOKEN.sub("", "\n".join([*said, reply[start:]])).strip()
