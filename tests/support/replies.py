"""Replies in the shapes that the prompts ask for, and two problems to use them on."""

import re

SOLVABLE = {"solvable": "yes", "reason": ""}
CLEAN = {"findings": []}


def routed(tier):
    return {
        "key_indicators": ["kinematics"],
        "reasoning": "It is what it is.",
        "tier": tier,
        "confidence": 0.9,
    }


def known(name, value, unit="", source="problem"):
    return {"name": name, "meaning": name, "value": value, "unit": unit, "source": source}


def step(output, formula, unit="", kind="calculate", inputs=(), **more):
    fields = {"kind": kind, "goal": f"Find {output}", "inputs": list(inputs), "output": output, "unit": unit}
    return fields | {"formula": formula, "law": None, "is_count": False} | more


def _worded(words):
    return [{"name": "answer", "text": words}] if words else []


def plan(knowns=(), steps=(), unknowns=None, words=None):
    """The last step makes the unknown, unless `unknowns` gives names and units."""
    if unknowns is None:
        unknowns = {last["output"]: last["unit"] for last in list(steps)[-1:]}
    return SOLVABLE | {
        "assumptions": [],
        "knowns": list(knowns),
        "unknowns": [{"name": name, "meaning": name, "unit": unit} for name, unit in unknowns.items()],
        "steps": list(steps),
        "worded_answers": _worded(words),
    }


def revision(knowns=(), steps=()):
    return SOLVABLE | {"assumptions": [], "knowns": list(knowns), "steps": list(steps), "unknowns": []}


def program(code="", knowns=(), words=None):
    fields = {"knowns": list(knowns), "steps": ["Apply the law."], "program": code}
    return SOLVABLE | fields | {"worded_answers": _worded(words)}


def gives(value, unit):
    return program(f"result = {{'answer': Q({value}, {unit!r})}}")


def refusing(reply, why, reason):
    return reply | {"solvable": why, "reason": reason}


def finding(step, kind, message):
    return {"findings": [{"kind": kind, "message": message, "step": step}]}


def vote(value, unit=""):
    return {"program": f"result = Q({value}, {unit!r})"}


def step_asked(request):
    return re.search(r"Its output, (\w+),", request.question)[1]


def voters(**by_step):
    """Each step's reply, or its replies in the order that agents ask, the last one repeating."""
    queues = {name: list(each) if isinstance(each, list) else [each] for name, each in by_step.items()}

    def reply(request):
        queue = queues[step_asked(request)]
        return queue.pop(0) if len(queue) > 1 else queue[0]

    return reply


CAR = "A car accelerates from rest at 2 m/s² for 5 seconds. What is its final velocity?"
CAR_KNOWNS = [known("u", "0", "m/s", "implied"), known("a", "2", "m/s^2"), known("t", "5", "s")]
CAR_PLAN = plan(CAR_KNOWNS, [step("v", "u + a*t", "m/s")])
CAR_SCRIPT = {
    "route": routed("easy"),
    "program": gives("2 * 5", "m/s"),
    "plan": CAR_PLAN,
    "audit": CLEAN,
    "voter": vote(10, "m/s"),
}

CART = "A net force of 12 N pushes a 3 kg cart from rest for 2 s. Find its kinetic energy in kJ."
CART_KNOWNS = [known("F", "12", "N"), known("m", "3", "kg"), known("t", "2", "s")]
CART_STEPS = [
    step("a", "F = m*a", "m/s^2"),
    step("v", "a*t", "m/s"),
    step("K", "m*v**2/2", "J"),
    step("K_kJ", None, "kJ", "convert", ["K"]),
]
CART_VOTES = {"a": vote(4, "m/s^2"), "v": vote(8, "m/s"), "K": vote(96, "J")}
CART_SCRIPT = {
    "route": routed("hard"),
    "plan": plan(CART_KNOWNS, CART_STEPS),
    "audit": CLEAN,
    "program": gives(96, "J"),
    "voter": voters(**CART_VOTES),
}
CART_CALLS = 10
"""The route, the plan, its audit, two agents on each of three steps, and the second route."""
