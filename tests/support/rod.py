"""A problem with two steps, its scripted solution, and a way to edit its plan."""

from tests.support.replies import CLEAN, gives, known, plan, routed, step, vote, voters

ROD = "A steel rod of diameter 20 mm carries a tensile load of 10 kN. Find the stress in MPa."
ROD_KNOWNS = [known("d", "20", "mm") | {"meaning": "diameter"}, known("F", "10", "kN") | {"meaning": "load"}]
ROD_STEPS = [step("A", "pi*d**2/4", "mm^2", goal="Find the area"), step("sigma", "F/A", "MPa")]
ROD_SCRIPT = {
    "route": routed("easy"),
    "plan": plan(ROD_KNOWNS, ROD_STEPS),
    "audit": CLEAN,
    "program": gives(31.831, "MPa"),
    "voter": voters(A=vote(314.159, "mm^2"), sigma=vote(31.831, "MPa"), stress=vote(31.831, "MPa")),
}


def edited(shown, **changes):
    """The plan as the page sends it. Each name takes new fields, or None to be deleted."""
    fields = shown if isinstance(shown, dict) else shown.model_dump(mode="json")
    knowns = {each["name"]: each for each in fields["knowns"]}
    steps = {each["output"]: each for each in fields["steps"] if each["kind"] != "extract"}
    for name, change in changes.items():
        is_known = name in knowns or "value" in (change or ())
        parts, blank = (
            (knowns, {"name": name}) if is_known else (steps, {"kind": "calculate", "output": name})
        )
        parts[name] = None if change is None else parts.get(name, blank) | change
    return fields | {
        "knowns": list(filter(None, knowns.values())),
        "steps": list(filter(None, steps.values())),
    }
