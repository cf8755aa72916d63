// Edit a plan's givens and steps. Each fault that the service finds is shown at its field.

import { actions, wrapping } from "./controls.js";
import { count, fill, h } from "./dom.js";
import { draftOf } from "./draft.js";

// Each column is the field's name in a fault, its key in the plan, its label, and its value when empty.
const LISTS = {
  known: {
    list: "knowns", title: "Givens", noun: "given", about: "meaning",
    columns: [["name", "name", "Name", ""], ["value", "value", "Value", null], ["unit", "unit", "Unit", ""]],
    blank: { name: "", value: null, unit: "" },
  },
  step: {
    list: "steps", title: "Steps", noun: "step", about: "goal",
    columns: [["name", "output", "Name", ""], ["formula", "formula", "Formula", null], ["unit", "unit", "Unit", ""]],
    blank: { kind: "calculate", output: "", formula: null, unit: "" },
  },
};

export function planEditor(id, review) {
  const act = actions();
  const draft = draftOf(id, review, showCheck);
  const [lists, outcome] = [h(".stack"), h("p.notice", { "aria-live": "polite" })];
  const undo = act.button("Undo my changes", discard, ".quiet");
  const views = new Map(); // from a given or a step to its fields
  let rowsMade = 0;

  function say(tone, ...words) {
    outcome.className = `notice ${tone}`;
    fill(outcome, words);
    undo.hidden = !draft.isEdited();
  }

  function changed() {
    draft.changed();
    outcome.classList.add("stale");
  }

  function showCheck({ faults, answers, error }) {
    if (error) return say("doubt", `Your changes are only in this tab so far. ${error}`);
    for (const { boxes, message } of views.values()) {
      fill(message);
      for (const box of Object.values(boxes)) box.ariaInvalid = null;
    }
    const unplaced = faults.filter((fault) => !place(fault));
    if (faults.length) {
      const reasons = faults.map((each) => h(unplaced.includes(each) ? "span" : "span.unseen", ` ${each.message}`));
      return say("bad", `Saved, with ${count(faults.length, "thing")} to put right.`, reasons);
    }
    if (!draft.isEdited()) return say("neutral");
    const given = answers.map((each) => each.text).join("; ");
    say("busy", "Saved.", given && [" Your plan gives ", h("b", given), ", before any checks."]);
  }

  /** Gives whether the fault has a field. */
  function place({ part, index, field, message }) {
    const view = views.get(draft.plan[LISTS[part]?.list]?.[index]);
    if (!view) return false;
    (view.boxes[field] ?? view.boxes.name).ariaInvalid = true;
    view.message.append(h("span.block", message));
    return true;
  }

  function rowOf(row, { list, noun, about, columns }, more) {
    const message = h("p.fault", { id: `fault-${++rowsMade}` });
    const boxes = {};
    const removal = h("button.quiet", { type: "button", onclick: removeRow }, "✕");

    function relabel() {
      const name = row[columns[0][1]] || `the new ${noun}`;
      for (const [field, , label] of columns) boxes[field].ariaLabel = `${label} of ${name}`;
      removal.ariaLabel = `Remove ${name}`;
    }

    function cell([field, key, label, empty]) {
      const hint = field === "formula" && row.kind === "convert" ? `${row.inputs[0]}, converted` : null;
      const box = h("textarea", { "aria-describedby": message.id, placeholder: hint }, row[key] ?? "");
      box.addEventListener("input", () => {
        row[key] = box.value.trim() || empty;
        changed();
      });
      box.addEventListener("change", relabel);
      boxes[field] = box;
      return h(`label.cell-${field}`, h("small", label), wrapping(box));
    }

    function removeRow() {
      draft.plan[list].splice(draft.plan[list].indexOf(row), 1);
      views.delete(row);
      element.remove();
      more.focus();
      changed();
    }

    const purpose = row[about] !== row[columns[0][1]] && row[about];
    const element = h(`li.edited-${noun}`, purpose && h("p.purpose", purpose), columns.map(cell), removal, message);
    relabel();
    views.set(row, { boxes, message });
    return element;
  }

  function listOf(kind) {
    const rows = draft.plan[kind.list];
    const more = h("button.quiet", { type: "button", onclick: add }, `Add a ${kind.noun}`);
    const list = h("ul.plain", rows.map((row) => rowOf(row, kind, more)));

    function add() {
      rows.push({ ...kind.blank });
      list.appendChild(rowOf(rows.at(-1), kind, more)).querySelector("textarea").focus();
    }

    return h("div", h("h3", kind.title), list, more);
  }

  function draw() {
    views.clear();
    fill(lists, Object.values(LISTS).map(listOf));
    say("neutral");
  }

  async function discard() {
    if (!confirm("Throw away your changes to the plan?")) return;
    await draft.discard();
    draw();
    lists.querySelector("textarea, button").focus();
  }

  /** The plan as it stands on the screen, or null if it is untouched. It throws if it cannot be used. */
  async function usablePlan() {
    if (element.hidden) return null;
    const { faults } = await draft.save();
    if (!faults.length || !draft.isEdited()) return draft.isEdited() ? draft.plan : null;
    lists.querySelector("[aria-invalid]")?.focus();
    throw new Error("Your changes cannot be used yet. Put right what is marked, or undo them.");
  }

  const element = h(".stack.editor",
    h("small", "Write formulas as on a calculator, such as pi*d^2/4. What you write here decides the answer."),
    lists, outcome, h(".row", undo), act.error);
  draw();
  if (draft.isEdited()) draft.save().catch(() => {}); // the failure is shown by showCheck
  return { element, usablePlan, isEdited: draft.isEdited };
}
