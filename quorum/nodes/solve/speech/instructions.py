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
- Write formulas as Python does, with `**`, `pi`, `sqrt`, `exp`, `log`, `sin`, `asin`, `abs`, `factorial` \
and `binomial`. They may also use `diff(f, x)`, `integrate(f, x, a, b)` and `limit(f, x, a)`.
- Formulas are worked with units. Put no conversion factor in one, and no bare number that has a unit: make \
that a known.
- A symbol, such as a variable of integration, is a known whose value is null.
- Never make up a value. If the problem lacks one that is not a standard constant, say so."""

PLAN = f"""\
Plan the solution of a physics or mathematics problem. Do no arithmetic: code will work through the plan.

{_STEP_RULES}
- Give each unknown the unit that is asked for, and angles in degrees unless asked otherwise. Label it with \
its part, if the problem has parts.
- If the question can be read in two ways that give different answers, take the likelier and state it.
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
- dependency: a step uses the wrong input, a value is not the problem's, or the plan finds the wrong thing.

Hold the plan against the conditions of the listed laws. Report only errors that would change the answer, \
and none if the plan is sound.

{DATA_RULE}"""

REVISE = f"""\
Repair a plan for solving a physics or mathematics problem, in answer to the findings against it.

- Give only what changes. A known or step replaces the one of its name. One with a new name is inserted.
- Change only what is flagged. Keep the names and units that later steps use.
{_STEP_RULES}

{DATA_RULE}"""
