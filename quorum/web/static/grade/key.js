// The answer key, a line at a time.

import { download, runPath } from "../api.js";
import { actions, field, tick } from "../controls.js";
import { count, h } from "../dom.js";
import { askAndSave, button, redraw, select } from "./parts.js";
import { fileOrText } from "./start.js";

export const SOURCES = { key: "from your key", core: "computed exactly", model: "found by a model" };
const FORMS = {
  "": "Any", simplest_fraction: "Simplest fraction", decimal: "Decimal", mixed_number: "Mixed number",
  factored: "Factored", expanded: "Expanded",
};
const NEW_LINE = { answer: "", problem: "", points: 1, tolerance: "", form: "", needs_unit: false };

/** The key's lines, labelled as questions are: where the numbering starts again, the second 1 is "1 (2)". */
const linesOf = (book) => book.key.map((line, at) => {
  const occurrence = book.key.slice(0, at + 1).filter((each) => each.number === line.number).length;
  return { ...line, form: line.form ?? "", occurrence, label: line.number + (occurrence > 1 ? ` (${occurrence})` : "") };
});

const lineOf = (book, question) => linesOf(book).find((line) => line.label === question.label);

export function editKeyOf(batch, question) {
  const { label, number, points, expected } = question;
  const occurrence = Number(/ \((\d+)\)$/.exec(label)?.[1] ?? 1);
  const line = lineOf(batch.book, question);
  editLine(batch, line ?? { ...NEW_LINE, label, number, occurrence, points, answer: expected ?? "" }, !line);
}

/** Only what was changed is sent, so the rest of the line stays as it is. */
function editLine(batch, line, isNew) {
  const number = h("input", { required: true, maxlength: 20 });
  const [answer, problem, tolerance] = ["answer", "problem", "tolerance"].map((name) => h("input", { value: line[name] }));
  const points = h("input", { type: "number", min: 0, max: 10_000, step: "any", required: true, value: line.points });
  tolerance.placeholder = "0.05 or 2%";
  const form = select(FORMS, line.form);
  const unit = h("input", { type: "checkbox", checked: line.needs_unit });

  function which() {
    if (line.number) return { number: line.number, occurrence: line.occurrence };
    const typed = number.value.trim();
    if (batch.book.key.some((each) => each.number === typed)) throw new Error(`The key already has question ${typed}.`);
    return { number: typed };
  }

  function save() {
    const typed = {
      answer: answer.value, problem: problem.value, points: points.valueAsNumber, tolerance: tolerance.value,
      form: form.value, needs_unit: unit.checked,
    };
    const changed = Object.entries(typed).filter(([name, value]) => value !== (isNew ? NEW_LINE : line)[name]);
    return changed.length > 0 && { action: "key_line", line: { ...which(), ...Object.fromEntries(changed) } };
  }

  const removing = isNew ? {} : { "Remove the question": () => ({ action: "key_line", line: { ...which(), remove: true } }) };
  askAndSave(batch, line.number ? `Key, question ${line.label}` : "A new line of the key", [
    !line.number && field("Number", number),
    field("Answer", answer),
    h(".row", field("Points", points), field("Tolerance", tolerance)),
    field("Form", form), tick("The unit must be written", unit), field("Question", problem),
  ], { Save: save, ...removing });
}

export function keyView(batch) {
  const act = actions();
  const list = h("ul.plain.listed.key");

  const row = (label, answer, notes, edit) => h("li",
    h("b", label),
    h("div", answer ? h("span.written", answer) : h("span.soft", "No answer"), h("small.block", notes.filter(Boolean).join(" · "))),
    button("Edit", edit, "", { "aria-label": `Edit question ${label}` }));

  const keyRow = (line) => row(line.label, line.answer, [
    line.problem, count(line.points, "point"), line.tolerance && `within ${line.tolerance}`,
    line.form && FORMS[line.form], line.needs_unit && "with its unit",
  ], () => editLine(batch, line, false));

  function otherRow(question) {
    const source = SOURCES[batch.marks.get(question.groups[0].marks[0]).expected_from];
    return row(question.label, question.expected, [question.problem, "Not a line of the key", source],
      () => editKeyOf(batch, question));
  }

  function replace() {
    const key = fileOrText("new key", `${batch.id}.key`, "1. 12\n2. 3/4");
    const caution = h("p.notice.doubt", "Every line is replaced, with its points. To change one, use its Edit button. "
      + "Your own marks stay, and this can be undone.");
    askAndSave(batch, "Replace the whole key", [caution, key.element], {
      async Save() {
        const text = await key.value();
        if (!text.trim()) throw new Error("Choose or type the new key.");
        return { action: "remark", text };
      },
    });
  }

  function draw() {
    const { book } = batch;
    const lines = linesOf(book);
    const others = book.questions.filter((question) => !lines.some((line) => line.label === question.label));
    redraw(list, [
      ...lines.map((line) => [`line ${line.label}`, line, () => keyRow(line)]),
      ...others.map((each) => [`${each.label} ${each.problem}`, [each.expected, each.points], () => otherRow(each)]),
    ]);
  }

  return {
    draw,
    element: h("section.card", h("h2", "Answer key"), list,
      h(".row",
        button("Add a line", () => editLine(batch, NEW_LINE, true)),
        act.button("Download the key", () => download(`${runPath(batch.id)}/export/key`)),
        button("Replace the whole key", replace, ".quiet")),
      act.error),
  };
}
