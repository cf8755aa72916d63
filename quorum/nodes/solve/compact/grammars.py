"""GBNF grammars that hold a small model to lines of `name = formula`. `numbers` is the body of a rule."""

from collections.abc import Iterable, Sequence

_NEW_LINE = ' "\\n" '


def one_of(words: Iterable[str]) -> str:
    return " | ".join(f'"{word}"' for word in words)


def open_grammar(targets: Sequence[str], numbers: str, functions: Sequence[str], *, most_lines: int) -> str:
    """Some lines of working, with any names, before the line for each target."""
    root = _NEW_LINE.join(f'line{{0,{most_lines}}} "{target} = " sum0' for target in targets)
    rules = ['line ::= name0 " = " sum0 "\\n"', *_formula(0, "[a-zA-Z] [a-zA-Z0-9_]{0,31}")]
    return _grammar(root, rules, numbers, functions)


def closed_grammar(
    targets: Sequence[str], numbers: str, functions: Sequence[str], names: Sequence[str]
) -> str:
    """One line for each target, in only `names` and the targets before it."""
    root = _NEW_LINE.join(f'"{target} = " sum{at}' for at, target in enumerate(targets))
    rules = [
        rule
        for at in range(len(targets))
        for rule in _formula(at, one_of([*names, *targets[:at]]) or "number")
    ]
    return _grammar(root, rules, numbers, functions)


def _formula(at: int, names: str) -> list[str]:
    # Spaces are optional. Were they required, a model that began "a*" could only go on to "a**".
    return [
        f'sum{at} ::= "-"? term{at} (" "? [-+*/] " "? term{at}){{0,8}}',
        f'term{at} ::= atom{at} (("**" | " ** ") ([2-4] | "0.5" | name{at} | "(" sum{at} ")"))?',
        f'atom{at} ::= name{at} | number | function? "(" sum{at} ")"',
        f"name{at} ::= {names}",
    ]


def _grammar(root: str, rules: Sequence[str], numbers: str, functions: Sequence[str]) -> str:
    return "\n".join(
        [f"root ::= {root}", *rules, f"function ::= {one_of(functions)}", f"number ::= {numbers}"]
    )
