"""What a small model is told and shown. It learns the form of a reply from examples, not from instructions.

Changing a word here changes every reply, so measure before and after.
"""

from quorum.tools.models.prompt import Prompt

# The grammar holds only the outline. A tighter one makes the model miscopy what it is not allowed to write.
_OUTLINE = r"""root ::= ("Missing: " | "In words: " | "Not a problem: ") text | setup
setup ::= "Reasoning:\n" (not-given? "\n"){1,12} "Given" text "\n" (not-find? "\n"){2,36} find
not-given ::= ([^G\n] | "G" [^i\n]) [^\n]*
not-find ::= ([^F\n] | "F" [^i\n] | "Fi" [^n\n] | "Fin" [^d\n]) [^\n]*
find ::= "Find" text ("\nFind" text){0,3}
text ::= [^\n]+"""

EQUATIONS = Prompt(
    "Reason out how to solve the problem, and then set it up for a computer, which will solve the equations "
    "and convert the units. Do no arithmetic. Copy each given value as the problem states it. If the problem "
    "lacks a value that is not a standard one, reply with `Missing:` and what it lacks. If it asks for an "
    "explanation, reply with `In words:` and the explanation. If it asks nothing about physics or "
    "mathematics, reply with `Not a problem:` and why.",
    "",
    (
        (
            "A 60 kg sledge at rest is pulled along ice by a 45 N force. How far does it go in 1.5 minutes?",
            """\
Reasoning:
We need the distance x, and we know the mass m, the force F and the time t.
Newton's second law, F = m*a, gives the acceleration a.
For constant acceleration from rest, the distance is x = a*t^2/2.

Given:
m = 60 kg # mass
F = 45 N # force
t = 1.5 min # time
Equations:
F = m*a
x = a*t^2/2
Find: x in m # distance""",
        ),
        (
            "Omar has 35 stamps, which is 8 more than Ana has. Ana buys 3 stamps a day for 2 weeks, and then "
            "gives away 20% of her stamps. How many does she give away?",
            """\
Reasoning:
Omar has more than Ana, so Ana starts with 8 fewer than Omar.
She buys stamps on each day of 2 weeks, and a week has 7 days.
She gives away 20% of all that she then has.

Given:
omar = 35
stamps_per_day = 3
weeks = 2
percent_given = 20
Equations:
ana_at_first = omar - 8
bought = stamps_per_day * weeks * 7
given_away = (ana_at_first + bought) * percent_given / 100
Find: given_away""",
        ),
        (
            "A ball of lead 18 cm in diameter hangs from a spring and stretches it by 25 mm. "
            "What is the spring constant, in kN/m?",
            """\
Reasoning:
We need the spring constant k, and we know the diameter d and the stretch x.
By Hooke's law the spring pulls with a force k*x, which balances the weight m*g.
The mass is not given, so we get it from the density of lead: m = rho*V.
The volume of a sphere is V = 4/3*pi*r^3, and the radius is half the diameter.

Given:
d = 18 cm # diameter
x = 25 mm # stretch
Standard values:
rho = 11300 kg/m^3 # density of lead
g = 9.8 m/s^2 # acceleration due to gravity
Equations:
r = d/2
V = 4/3*pi*r^3
m = rho*V
k*x = m*g
Find: k in kN/m # spring constant""",
        ),
    ),
    grammar=_OUTLINE,
    max_tokens=500,
)

# Asked to solve a problem that lacks data, the model makes some up. Asked only this, it mostly says so.
SOLVABLE = Prompt(
    "Say whether the text is a problem in physics or mathematics that can be solved. Do not solve it. "
    "Constants and properties of materials can be looked up, so they are never missing.",
    "",
    (
        ("A cart of 4 kg rolls along a track. Find its momentum.", "Missing: the speed of the cart"),
        ("How much heat melts 2 kg of tin?", "Solvable"),
        ("Recommend a good film for 2 children.", "Not a problem"),
        ("Lena reads 12 pages a day, and Ravi twice as many. How many does he read in a week?", "Solvable"),
        ("Why does a ship float?", "Solvable"),
        ("A baker sells 40 of her rolls. How many are left?", "Missing: how many rolls she had"),
        ("Which river flows through Cairo?", "Not a problem"),
        ("What is the wavelength of an electron that moves at 3000 km/s?", "Solvable"),
    ),
    grammar=r'root ::= "Solvable" | "Not a problem" | "Missing: " [^\n]+',
    max_tokens=40,
)

CHOICE = Prompt(
    "Read the problem, but do not solve it. Answer the question with one of its choices alone.", ""
)

# The model reasons best in the manner that it was trained on, so this has no examples and asks for no form.
WORKING = Prompt('Solve the problem. End with "The answer is" and the value.', "", max_tokens=1000)

# Asked for one value, it announces only the last part.
WORKING_IN_PARTS = Prompt(
    'Solve each part of the problem. End with every value on one line: "The answer is (a) ..., (b) ...".',
    "",
    max_tokens=1200,
)

PROGRAM = Prompt(
    "Solve the problem with a short Python program. Say in comments which laws or facts it uses, and work "
    "in SI units. The last line sets `result`.",
    "",
    (
        (
            "A library has 340 books. It lends out a quarter of them, and buys 3 boxes of 12 new ones. "
            "How many books are on its shelves?",
            """\
# The shelves lose the books that are lent, and gain those that are bought.
books_at_first = 340
books_lent = books_at_first / 4
books_bought = 3 * 12
result = books_at_first - books_lent + books_bought""",
        ),
        (
            "A 70 kg statue stands on a round base 40 cm in diameter. What pressure does it exert?",
            """\
# Pressure is force over area, P = F / A. The force is the weight, and the area is that of a circle.
m = 70  # kg
d = 40e-2  # m
g = 9.8  # m/s^2
F = m * g
A = pi * (d / 2)**2
P = F / A
result = Q(P, "Pa")""",
        ),
    ),
    grammar=r'root ::= "# " line+ "result = " [^\n]+' + "\n" + r'line ::= [^\n]* "\n"',
    max_tokens=400,
)

# With room for comments, the model solves the problem in them and only sets `result` to what it found.
ALGEBRA_PROGRAM = Prompt(
    "Turn the problem into a short Python program that finds the answer, with SymPy or by trying every case. "
    "Do not solve it yourself. The last line sets `result`.",
    "",
    (
        (
            "The line $y = kx + 1$ touches the parabola $y = x^2 + 5$. Find the positive value of $k$.",
            """\
# They touch where the discriminant of their difference is zero.
x, k = symbols("x k", real=True)
values = solve(discriminant(x**2 + 5 - (k*x + 1), x), k)
result = [v for v in values if v > 0][0]""",
        ),
        (
            "Three different numbers are drawn from $1, 2, \\ldots, 9$. What is the probability that their "
            "sum is a multiple of $4$?",
            """\
# List every draw, and count the ones that qualify.
draws = list(combinations(range(1, 10), 3))
good = [d for d in draws if sum(d) % 4 == 0]
result = Rational(len(good), len(draws))""",
        ),
        (
            "If $a + b = 6$ and $ab = 7$, what is $\\frac{a}{b} + \\frac{b}{a}$?",
            """\
# Solve the equations, and put one solution into the expression.
a, b = symbols("a b")
found = solve([Eq(a + b, 6), Eq(a*b, 7)], [a, b], dict=True)[0]
result = simplify((a/b + b/a).subs(found))""",
        ),
        (
            "What is the smallest integer $n > 10$ for which $n^2 + 1$ is divisible by $13$?",
            """\
# Try each integer in turn.
result = next(n for n in range(11, 10000) if (n**2 + 1) % 13 == 0)""",
        ),
    ),
    grammar=r'root ::= "# " [^\n]{1,200} "\n" ([^#\n]* "\n"){0,25} "result = " [^#\n]+',
    max_tokens=300,
)

AUDIT = Prompt(
    "Check the steps for a problem. Reply `Sound`, or name the step that is wrong and say why.",
    "",
    (
        (
            "A 3 kg rock falls for 2 s. How fast is it going?\nm = 3 kg\nt = 2 s\ng = 9.8 m/s^2\nv = g*t",
            "Sound",
        ),
        (
            "A wheel is 60 cm in diameter. Find its area.\nd = 60 cm\nA = pi*d**2",
            "Wrong A: the area needs the radius, which is half of d.",
        ),
        (
            "Jo has 4 bags of 6 figs and eats 5. How many are left?\nbags = 4\neach = 6\neaten = 5\n"
            "figs = bags*each\nleft = figs - eaten",
            "Sound",
        ),
    ),
    grammar=r'root ::= "Sound" | "Wrong " [A-Za-z0-9_]+ ": " [^\n]+',
    max_tokens=80,
)
