"""The bounds that keep every input quick to answer or to refuse."""

MAX_TEXT = 100_000
"""Characters of prose searched for an answer."""

MAX_LENGTH = 4_000
"""Characters in one expression."""

MAX_NESTING = 50
"""Brackets open at once."""

MAX_DEPTH = 150
"""Levels in a tree, so that recursion over it is safe."""

MAX_DIGITS = 4_000
"""Digits in a value. Python refuses to print much longer integers."""

MAX_BITS = int(MAX_DIGITS * 3.3219)

MAX_TERMS = 10_000
"""Terms of sums and products that one evaluation adds up one by one."""

EVALUATION_SECONDS = 0.5
"""Time for the terms of one evaluation."""

SYMBOLIC_SECONDS = 10.0
"""Time for one request to SymPy, not counting its start."""
