// How each table and the key were read, column by column.

import { chip, field } from "../controls.js";
import { count, h } from "../dom.js";
import { askAndSave, button, redraw, select } from "./parts.js";

const ROLES = {
  question: "Answers to a question", name: "Name", "first name": "First name", "last name": "Last name",
  id: "Email or id", status: "Whether it was finished", ignored: "Not used", number: "Question's number",
  problem: "Question's text", answer: "Answer", working: "Working", "right answer": "Right answer",
  points: "Points", tolerance: "Tolerance", form: "Form", unit: "Unit",
};
const OF_A_QUESTION = ["question", "problem", "working", "right answer"];

const called = (column) => column.heading || `Column ${column.index}`;
const titled = (table) => (table.kind === "key" ? "The key" : table.source);

/** A sentence that lets a wrong reading be noticed without opening it. */
export function inBrief(table) {
  const having = (...roles) => table.columns.filter((each) => roles.includes(each.role));
  const [names, questions, unused] = [having("name", "first name", "last name"), having("question"), having("ignored")];
  const parts = [
    count(table.rows, table.kind === "key" ? "line" : "row"),
    names.length > 0 && `names from ${names.map(called).join(" and ")}`,
    questions.length > 0 && count(questions.length, "question"),
    unused.length > 0 && `${count(unused.length, "column")} not used`,
  ];
  return `${titled(table)}: ${parts.filter(Boolean).join(", ")}.`;
}

function change(batch, table, column) {
  const role = select(Object.fromEntries(table.roles.map((each) => [each, ROLES[each] ?? each])), column.role);
  const number = h("input", { value: column.number, maxlength: 20 });
  const numberField = field("Number of the question", number, "The key's line with this number goes with it.");
  const isWide = table.columns.some((each) => each.role === "question");
  const offer = () => (numberField.hidden = !(role.value === "question" || (isWide && OF_A_QUESTION.includes(role.value))));
  role.addEventListener("change", offer);
  offer();
  askAndSave(batch, called(column), [field("This column holds", role), numberField], {
    Save: () => ({
      action: "column", table: table.id, column: column.index, role: role.value, number: numberField.hidden ? "" : number.value,
    }),
  });
}

function row(batch, table, column) {
  const { role, number, key, sample } = column;
  const label = role === "question" ? `Question ${number}` : (ROLES[role] ?? role) + (number && `, ${number}`);
  return h("li",
    h("div", h("b", called(column)), h("small.block", sample.filter(Boolean).join(" · "))),
    h("div", chip([label, { question: "good", ignored: "neutral" }[role] ?? "busy"]),
      role === "question" && h("small.block", key ? `Key: ${key}` : "No line of the key")),
    button("Change", () => change(batch, table, column), "", { "aria-label": `Change ${called(column)}` }));
}

export function columnsView(batch) {
  const element = h(".stack");
  const section = (table) =>
    h("section.card", h("h2", `${titled(table)} · ${count(table.rows, "row")}`), h("ul.plain.listed.read-as"));

  function draw() {
    const { tables } = batch.book;
    redraw(element, tables.map((table) => [`table ${table.id}`, [table.source, table.rows], () => section(table)]));
    tables.forEach((table, at) => redraw(element.children[at].lastChild, table.columns.map((column) =>
      [`column ${table.id}:${column.index}`, column, () => row(batch, table, column)])));
  }

  return { element, draw };
}
