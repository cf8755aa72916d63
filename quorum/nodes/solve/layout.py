"""Find the labelled parts of a problem, or the options of a multiple-choice question."""

import re
from dataclasses import dataclass
from functools import lru_cache

from quorum.core.prose.spans import sentences
from quorum.nodes.quantities import from_text

_LABEL = re.compile(
    r"(?:(?<!\S)|(?<=[$}]))(?:\\text\w* ?\{ ?)?\(([A-Ha-h]|i{1,3}|iv|v)\)(?: ?\}(?:\\ )?)?"
    r"|(?<!\S)([A-Ha-h])\)(?=\s)|^ *([A-Ha-h])[.:](?= )",
    re.MULTILINE,
)
_SEQUENCES = (tuple("ABCDEFGH"), tuple("abcdefgh"), ("i", "ii", "iii", "iv", "v"))
_SAYS_CHOOSE = re.compile(
    r"\bwhich (?:one )?of\b|^which\b|\b(?:options|choices):?$"
    r"|^(?:choose|select) (?:one|the (?:\w+ )?(?:answer|option))",
    re.IGNORECASE,
)
_SAYS_EACH = re.compile(r"\b(?:each|following|these)\b", re.IGNORECASE)
_VERBS = (
    "find|calculate|determine|compute|what|how|show|evaluate|solve|simplify|convert|express|estimate|give"
)
_ASKS = re.compile(rf"\b(?:{_VERBS})\b", re.IGNORECASE)
_IS_TASK = re.compile(rf"\?|^(?:{_VERBS})\b", re.IGNORECASE)
_HEADING = re.compile(r"\s*\b(?:answer )?(?:options|choices)(?: are)?:?\s*$", re.IGNORECASE)
_WHICH = r"which (?:one )?of (?:the following|these)"
_ASKS_FOR_A_VALUE = re.compile(
    rf"\b{_WHICH}(?: \w+)? (?:gives|equals|is|(?:best )?(?:represents|approximates))"
    r"(?: closest to| most nearly| equal to)?(?= the (?!\w+est\b|most|least|only|odd|\w+er\b))"
    rf"|(?<= )(?P<last>{_WHICH})(?=\?)",
    re.IGNORECASE,
)
"""These can be put without the options. "Which of the following is prime?" cannot."""
_NONE_OF_THEM = re.compile(r"none of (?:the above|these|them)\.?", re.IGNORECASE)


@dataclass(frozen=True)
class Item:
    label: str
    text: str


@dataclass(frozen=True)
class Layout:
    stem: str
    """The problem, without its options if it can be solved without them."""
    options: tuple[Item, ...] = ()
    parts: tuple[Item, ...] = ()


@lru_cache(maxsize=256)
def layout_of(problem: str) -> Layout:
    labels = _labels(problem)
    if len(labels) < 2:
        return Layout(problem)
    ends = [label.start() for label in labels[1:]] + [len(problem)]
    items = tuple(
        Item(_name(label), _trimmed(problem[label.end() : end]))
        for label, end in zip(labels, ends, strict=True)
    )
    stem = problem[: labels[0].start()].strip()
    if not _are_options(stem, items):
        parts = tuple(Item(item.label.lower(), item.text) for item in items)
        return Layout(problem) if _name_things(stem, items) else Layout(problem, parts=parts)
    last, _, after = items[-1].text.partition("\n")
    items = (*items[:-1], Item(items[-1].label, _trimmed(last)))
    stem = _ASKS_FOR_A_VALUE.sub(_as_open_question, _HEADING.sub("", stem.removesuffix(" $")))
    needs_them = any(_SAYS_CHOOSE.search(each) or "the following" in each for each in sentences(stem)[-2:])
    stem = f"{stem}\n{after}".strip()
    return Layout(stem if _are_values(items) and not needs_them else problem, options=items)


def _name(label: re.Match[str]) -> str:
    return label[label.lastindex or 1]


def _labels(problem: str) -> list[re.Match[str]]:
    """The first kind of label of which two or more come in order."""
    every = list(_LABEL.finditer(problem))
    for sequence in _SEQUENCES:
        run: list[re.Match[str]] = []
        for label in every:
            if len(run) < len(sequence) and _name(label) == sequence[len(run)]:
                run.append(label)
            elif len(run) == 1 and _name(label) == sequence[0]:
                run = [label]
        if len(run) > 1:
            return run
    return []


def _trimmed(text: str) -> str:
    text = re.sub(r"(?:\\q?quad|[\s,;])+$", "", text).strip()
    return text.removesuffix("$") if text.count("$") == 1 else text


def _are_options(stem: str, items: tuple[Item, ...]) -> bool:
    """Values under labels may also be cases to work: "Find the energy at (a) 400 nm, (b) 500 nm"."""
    if not stem or any(_IS_TASK.search(item.text) for item in items):
        return False
    if (
        len(sentences(items[-1].text.partition("\n")[0])) > 1
        and "\n" not in stem
        and _name_things(stem, items)
    ):
        return False
    ending = sentences(stem)[-2:]
    if any(_SAYS_CHOOSE.search(each) for each in ending):
        return items[0].label != "i"
    if any(_SAYS_EACH.search(each) for each in ending[-1:]) and not stem.endswith("?"):
        return False
    if len(ending) == 1 and re.fullmatch(r"[A-Za-z ]+[.:]", stem) and _ASKS.match(stem):
        return False  # "Evaluate:" has nothing to work on but the items
    if items[0].label == "A":
        return len(items) > 2
    return len(items) > 3 and stem.endswith("?") and not _SAYS_EACH.search(ending[-1]) and _are_values(items)


def _name_things(stem: str, items: tuple[Item, ...]) -> bool:
    """Whether the labels stand inside a sentence that asks nothing, as in "Two blocks, (A) and (B)"."""
    if not stem or stem.endswith((".", "?", ":", "!", "$")) or _IS_TASK.search(items[0].text):
        return False
    return not _ASKS.search(sentences(stem)[-1])


def _are_values(items: tuple[Item, ...]) -> bool:
    texts = [item.text.rstrip(".") for item in items if not _NONE_OF_THEM.fullmatch(item.text)]
    has_figures = any(re.search(r"\d|π|\\pi", text) for text in texts)
    return has_figures and all(from_text("", text).kind != "words" for text in texts)


def _as_open_question(found: re.Match[str]) -> str:
    what = "What" if found[0][0] == "W" else "what"
    return what if found["last"] else f"{what} is"
