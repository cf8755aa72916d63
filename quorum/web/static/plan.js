// A plan: its drawing, and approving, editing or rejecting it.

import { actions, field, warnings } from "./controls.js";
import { count, fill, h, svg } from "./dom.js";

const SMALLEST_SCALE = 0.7;

export function planGraph({ boxes, arrows, width, height, box: [wide, high] }) {
  const label = `The plan: ${boxes.map((each) => [each.name, each.value, each.votes].join(" ")).join("; ")}`;
  const element = h(".wide", { tabindex: 0, role: "img", "aria-label": label },
    svg("svg", { class: "plan", width, height, viewBox: `0 0 ${width} ${height}` },
      svg("marker", { id: "tip", viewBox: "0 0 8 8", refX: 6, refY: 4, markerWidth: 7, markerHeight: 7, orient: "auto" },
        svg("path", { d: "M0 0L8 4L0 8z" })),
      arrows.map((d) => svg("path", { d })),
      boxes.map((each) => svg("g", { class: each.look, transform: `translate(${each.x} ${each.y})` },
        svg("rect", { width: wide, height: high, rx: 8 }),
        svg("g", { transform: `translate(${wide / 2} ${each.votes ? 0 : 7})` },
          svg("text", { y: 18, class: "name" }, each.name),
          svg("text", { y: 34 }, each.value),
          svg("text", { y: 49, class: "votes" }, each.votes))))));
  element.firstChild.style.minWidth = `${SMALLEST_SCALE * width}px`;
  return element;
}

/** `edited` is the plan that was last sent, which is shown again if it was refused. */
export function planReview(review, decide, edited) {
  const act = actions();
  const panel = h(".stack");
  const answer = (decision) => decide({ ...decision, review: review.number });
  const opens = (label, make) => act.button(label, () => {
    fill(panel, make());
    panel.querySelector("input, textarea").focus();
  });

  function worded(label, button, text, decision) {
    const input = h("textarea", { rows: 3, required: true, maxlength: 4000 }, text);
    return act.form(".stack", () => answer(decision(input.value)), field(label, input), h(".row", h("button.primary", button)));
  }

  const changes = review.revisions.flatMap((each) =>
    each.changed.map((name) => (each.was[name] ? `${name} (it was ${each.was[name]})` : name)));
  const editing = (plan) => editor(plan, act, (changed) => answer({ action: "edit", plan: changed }));
  fill(act.error, review.error);
  fill(panel, review.error && edited && editing(edited));
  return h("section.card",
    h("h2", "Your decision"),
    h("p", `Running this plan should take ${count(review.expected_calls, "model call")}, and at most ${review.most_calls}.`),
    changes.length > 0 && h("p.soft", `Revision changed: ${changes.join(", ")}.`),
    review.findings.length > 0 && warnings(review.findings.map((each) => each.message)),
    h(".row",
      act.button("Approve", () => answer({ action: "approve" }), ".primary"),
      opens("Edit", () => editing(review.plan)),
      opens("Reject", () => worded("What should change?", "Send back", "", (feedback) => ({ action: "reject", feedback }))),
      review.transcription && opens("Correct the reading", () =>
        worded("What does the picture say?", "Plan again", review.transcription.text, (text) => ({ action: "correct", text }))),
      act.button("Cancel the run", () => answer({ action: "cancel" }), ".quiet")),
    panel,
    act.error);
}

/** A table of inputs that change `rows` in place. */
function rowsEditor(noun, rows, columns, blank) {
  const body = h("tbody");

  function add(row) {
    const cell = ([key, title]) => h("td", h("input", {
      value: row[key] ?? "",
      "aria-label": `${title} of ${row[Object.keys(columns)[0]] || `the new ${noun}`}`,
      spellcheck: "false",
      autocapitalize: "off",
      oninput: ({ target }) => {
        row[key] = target.value.trim() || blank[key];
        if (key === "formula") row.law = null; // it may no longer be that law
      },
    }));
    const onclick = () => (rows.splice(rows.indexOf(row), 1), line.remove(), more.focus());
    const line = h("tr", Object.entries(columns).map(cell),
      h("td", h("button.quiet", { type: "button", "aria-label": `Remove this ${noun}`, onclick }, "✕")));
    return body.appendChild(line);
  }

  const onclick = () => add(rows[rows.push({ ...blank }) - 1]).querySelector("input").focus();
  const more = h("button.quiet", { type: "button", onclick }, `Add a ${noun}`);
  rows.forEach(add);
  return h("div", h("table.editor", h("thead", h("tr", Object.values(columns).map((each) => h("th", each)))), body), more);
}

function editor(shown, act, save) {
  const plan = structuredClone(shown);
  plan.steps = plan.steps.filter((step) => step.kind !== "extract"); // the service makes them from the givens
  return act.form(".stack", () => save(plan),
    rowsEditor("given", plan.knowns, { name: "Given", value: "Value", unit: "Unit" }, { name: "", value: null, unit: "" }),
    rowsEditor("step", plan.steps, { output: "Step", formula: "Formula", unit: "Unit" },
      { kind: "calculate", output: "", formula: null, unit: "" }),
    h(".row", h("button.primary", "Run this plan")));
}
