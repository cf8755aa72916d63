"""What a large model is told at each stage."""

from quorum.nodes.prompting import DATA_RULE

ROUTE = f"""\
Sort a physics or mathematics problem by the work that it needs. Do not solve it.

- easy: recall, a look-up or one step.
- medium: a textbook problem of two to four steps.
- hard: advanced, ambiguous, a long derivation, or dependent on a diagram.

{DATA_RULE}"""

_STEP_RULES = """\
- Each step is atomic: one law or one operation, and one output with a new name.
- Write formulas as for SymPy, with `**`, `pi`, `oo`, `I`, `sqrt`, `exp`, `log`, `sin`, `asin`, `abs`, \
`floor`, `factorial`, `binomial`, `gcd`, `lcm`, `mod`, `pow(a, b, m)`, `re`, `im`, `arg`, `conjugate`, and \
these:
  - `diff(f, x)`, `integrate(f, x, a, b)` (nest it for several variables), `limit(f, x, a)`, `sum(f, k, a, \
b)`, `series(f, x, a, n)`, `subs(f, x, a)`, `expand`, `factor`, `apart(f, x)`.
  - `solve(equation or inequality, x)` gives every real solution, ascending, and `roots(polynomial, x)` \
every complex one. `solve([equations], [x, y])` gives the unknown that the step's output is named after, \
or else all.
  - `dsolve(y'' + y = 0, y, x, y(0) = 1, y'(0) = 0)`. Without conditions it keeps C1 and C2.
  - Vectors `[a, b, c]` and matrices `[[a, b], [c, d]]`, each with one unit: `v[0]`, `A[0, 1]`, `A*v`, \
`dot`, `cross`, `norm`, `det`, `inverse`, `transpose`, `rank`, `rref`, `nullspace`, `linsolve(A, b)`, \
`eigenvalues`, `eigenvector(A, value)`, and `grad`, `div` or `curl(F, [x, y, z])`.
  - A comparison, such as `F > f_max`, gives yes or no. Answer a question of yes or no so, not in words, \
and name the output with that question's own words. For a choice such as "odd or even?", test one of its \
words and name the output after it: `is_odd`.
- Where an equation may have several roots, give the condition that picks the one meant, or that bounds \
those wanted, with its reason. Code finds roots itself, so give no starting guess.
- Formulas are worked with units, and angles are converted for you. Put no conversion factor in one, and \
no bare number that has a unit: make that a known. A rate in rpm or rev/s is an angular speed, with its \
2*pi in it.
- Copy the problem's own expressions, equations and matrices as it writes them, and let code rearrange them.
- A symbol, such as a variable of calculus, is a known whose value is null. A step's output needs a name \
that no symbol has.
- Never make up a value. If the problem lacks one that is not a standard constant, say so."""

PLAN = f"""\
Plan the solution of a physics or mathematics problem. Do no arithmetic: code will work through the plan.

{_STEP_RULES}
- Give each unknown the unit that is asked for, and angles in degrees unless asked otherwise. Label it with \
its part, if the problem has parts.
- If the question can be read in two ways that give different answers, take the likelier and state it.
- Where the physics tells you without calculation what an answer must tend to as one known tends to 0, to oo \
or to another, give up to two such limiting cases. Code tests the plan on them.
- If the problem asks only for words or a proof, give a worded answer and no steps.

{DATA_RULE}"""

AUDIT = f"""\
Audit a plan for solving a physics or mathematics problem. Code has already checked its names and \
dimensions. Look for these kinds of error:

- reference_frame: velocities, signs or coordinates mix frames, or a frame is not inertial.
- variable_mass: mass is held constant while it changes, as in a rocket or a leaking cart.
- conservation: energy or momentum is conserved where it is not, or a term is left out.
- approximation: a limit, such as small angles or low speeds, is used outside its range.
- units: a scale, a prefix, degrees for radians, or a temperature for a difference.
- physical_constraint: a boundary condition or constraint is ignored, or a law is used where it does not hold.
- dependency: a step has the wrong input, factor or sign, a value is not the problem's, or the plan finds \
the wrong thing.
- laws: the problem breaks a condition of a law that a step applies, or gives no reason for a step to differ \
from its law. Quote the problem's words exactly.

Hold the plan against the conditions of the listed laws. Report only errors that would change the answer, \
and none if the plan is sound.

{DATA_RULE}"""

REVISE = f"""\
Repair a plan for solving a physics or mathematics problem, in answer to the findings against it.

- Give only what changes. A known or step replaces the one of its name. One with a new name is inserted.
- Change only what is flagged. Keep the names and units that later steps use.
{_STEP_RULES}

{DATA_RULE}"""
