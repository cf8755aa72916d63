"""Rewards for training: 1 for a reply that gives the key's answer and no other, and 0 for any other reply.

No model and no network are used. Each function can be pickled, and called from any thread or process.
"""

import logging
from collections.abc import Callable, Mapping, Sequence
from dataclasses import fields
from difflib import get_close_matches
from functools import lru_cache, partial, update_wrapper
from numbers import Number
from typing import Any

from quorum.core.judging.compare import Comparison
from quorum.core.judging.options import Options
from quorum.core.judging.replies import judge_reply
from quorum.errors import InputError
from quorum.offline import as_text, compare, read_options

_KEY_COLUMNS = ("answer", "solution", "ground_truth", "target")
_PROBLEM_COLUMNS = ("problem", "question")
_OPTIONS = tuple(each.name for each in fields(Options) if each.name != "problem")
_FROM_VERL = ("reward_router_address", "reward_model_tokenizer")
_LONGEST_PROBLEM = 4000


def judge(key: str | float, reply: str, *, problem: str = "", **options: Any) -> Comparison:
    """As `quorum.compare`, but thinking is left out, and a reply that hedges is not `equivalent`."""
    return judge_reply(as_text(key), reply, read_options(problem=problem[-_LONGEST_PROBLEM:], **options))


def accuracy_reward(
    completions: Sequence[Any], solution: Sequence[Any] | None = None, **columns: Any
) -> list[float | None]:
    """For TRL's `reward_funcs`. The key is in the column `answer`, `solution`, `ground_truth` or `target`.

    A row whose key is missing or cannot be read gets None, which TRL leaves out.
    """
    return _rewards(_KEY_COLUMNS, {}, completions, solution=solution, **columns)


def make_reward(column: str | None = None, **options: Any) -> Callable[..., list[float | None]]:
    """`accuracy_reward` with the key in another column, or with the options of `quorum.compare`."""
    read_options(**options)
    return update_wrapper(partial(_rewards, (column,) if column else _KEY_COLUMNS, options), accuracy_reward)


def compute_score(
    data_source: Any, solution_str: str, ground_truth: Any, extra_info: Any = None, **more: Any
) -> float:
    """For verl's `custom_reward_function`. Its `reward_kwargs` may be the options of `quorum.compare`."""
    row = extra_info if isinstance(extra_info, Mapping) else {}
    problem = next(filter(None, (_text_of(row.get(name), "user") for name in _PROBLEM_COLUMNS)), "")
    options = {name: more[name] for name in _OPTIONS if name in more}
    for name in more.keys() - {*_OPTIONS, *_FROM_VERL}:
        if meant := get_close_matches(name, _OPTIONS, 1, 0.75):
            raise InputError(f"There is no option named {name}. Did you mean {meant[0]}?")
        _warn_once(f"compute_score makes no use of {name}.")  # a later verl may pass more
    if (reward := _reward(ground_truth, solution_str, problem, options)) is None:
        _warn_once(f"The key {str(ground_truth)[:80]!r} cannot be read, so every reply to it scores 0.")
    return reward or 0.0


@lru_cache(maxsize=1024)
def _warn_once(message: str) -> None:
    logging.getLogger(__name__).warning("%s", message)


def _rewards(
    names: Sequence[str], options: Mapping[str, Any], /, completions: Sequence[Any], **columns: Any
) -> list[float | None]:
    def column(*names: str) -> Any:
        return next((columns[name] for name in names if columns.get(name) is not None), None)

    if given := [name for name in _OPTIONS if isinstance(columns.get(name), str | int | float)]:
        raise InputError(f"Give {given[0]} to make_reward. Here, each argument is a column.")
    if (keys := column(*names)) is None:
        raise InputError(f"The data set has no column named {' or '.join(names)}. Name it in make_reward.")
    if isinstance(keys, str) or len(keys) != len(completions):
        raise InputError("Give a list of keys, with one for each completion.")
    problems = column(*_PROBLEM_COLUMNS, "prompts")
    return [
        _reward(key, _text_of(completion, "assistant"), _text_of(problem, "user"), options)
        for key, completion, problem in zip(
            keys, completions, [""] * len(keys) if problems is None else problems, strict=True
        )
    ]


def _reward(key: Any, reply: str, problem: str, options: Mapping[str, Any]) -> float | None:
    if isinstance(key, Mapping):
        key = next((key[name] for name in _KEY_COLUMNS if name in key), key)
    if hasattr(key, "tolist"):  # Parquet gives arrays
        key = key.tolist()
    if isinstance(key, list | tuple):
        # Different values may be alternatives or the parts of one answer, and a part must earn nothing.
        if not key or any(compare(str(key[0]), str(each)).status != "equivalent" for each in key[1:]):
            _warn_once(f"The key {str(key)[:80]} lists different answers. Write its parts as one text.")
            return None
        return max((_reward(each, reply, problem, options) for each in key), key=lambda each: each or 0)
    if not isinstance(key, str | Number) or key != key:  # a table's empty cell is NaN
        return None
    key = as_text(str(key) if isinstance(key, bool) else key)
    status = judge(key, reply, problem=problem, **options).status
    if status == "cannot_verify" and not is_readable(key):
        return None
    return float(status == "equivalent")


@lru_cache(maxsize=1024)
def is_readable(key: str) -> bool:
    return compare(key, key).status == "equivalent"


def _text_of(given: Any, role: str) -> str:
    """Plain text as it is. Of a conversation, the last message in that role."""
    if isinstance(given, Mapping):
        given = [given]
    if not isinstance(given, list | tuple):
        return given if isinstance(given, str) else ""
    said = [each for each in given if isinstance(each, Mapping) and each.get("role", role) == role]
    content = (said[-1].get("content") if said else None) or ""
    if isinstance(content, str):
        return content
    return "\n".join(block["text"] for block in content if block.get("type") == "text")
