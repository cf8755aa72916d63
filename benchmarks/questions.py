"""Questions for rendered worksheets, each with its key, and the wrong answers that pupils give."""

from fractions import Fraction


def decimal(value):
    return f"{float(value):.6f}".rstrip("0").rstrip(".")


def slip(chance, answer):
    """A wrong answer of the kinds that a reader is likeliest to mend: a sign, a point or one digit."""
    options = [answer[1:]] if answer[0] == "-" else []
    options += [answer.replace(".", ""), decimal(float(answer) * 10)] if "." in answer else []
    at = chance.choice([at for at, each in enumerate(answer) if each.isdigit()])
    options.append(
        answer[:at] + chance.choice([d for d in "123456789" if d != answer[at]]) + answer[at + 1 :]
    )
    return chance.choice(options)


def arithmetic(chance):
    a, b, small = chance.randint(11, 499), chance.randint(11, 99), chance.randint(2, 12)
    x, y = Fraction(chance.randint(11, 99), 10), Fraction(chance.randint(11, 399), 100)
    top, bottom = chance.choice([(1, 2), (2, 3), (3, 4), (1, 6), (2, 5), (3, 8)])
    return chance.choice(
        [
            (f"{a} + {b}", str(a + b)),
            (f"{a + b} - {b}", str(a)),
            (f"{small} × {b % 11 + 2}", str(small * (b % 11 + 2))),
            (f"{small * b} ÷ {small}", str(b)),
            (f"{small} - {b}", str(small - b)),
            (f"-{small} + {b % 20}", str(b % 20 - small)),
            (f"{decimal(x)} + {decimal(y)}", decimal(x + y)),
            (f"{decimal(x)} × {small}", decimal(x * small)),
            (f"{top}/{bottom} + 1/{small}", str(Fraction(top, bottom) + Fraction(1, small))),
            (f"{5 * small}% of {20 * (b % 9 + 1)}", str(small * (b % 9 + 1))),
        ]
    )


def algebra(chance):
    a, b, x, letter = (
        chance.randint(2, 9),
        chance.randint(1, 19),
        chance.randint(2, 12),
        chance.choice("xxyn"),
    )
    return chance.choice(
        [
            (f"Solve {a}{letter} + {b} = {a * x + b}", f"{letter} = {x}", [f"{a}{letter} = {a * x}"]),
            (f"Solve {a}{letter} - {b} = {-a * x - b}", f"{letter} = -{x}", []),
            (f"Expand {a}({letter} + {b})", f"{a}{letter} + {a * b}", []),
            (f"Simplify {a}{letter} + {b} + {x}{letter}", f"{a + x}{letter} + {b}", []),
            (f"Work out {a}² + {b}", str(a * a + b), [f"{a * a} + {b}"]),
            (f"What is {a} × {x} - {b}?", str(a * x - b), []),
        ]
    )
