// Upload a class's pages, and see the batch as a whole.

import { call, dataUrl, download, follow, runPath } from "./api.js";
import { actions, dropZone, field, section, tick, warnings } from "./controls.js";
import { fill, h } from "./dom.js";
import { earlierRuns } from "./earlier.js";
import { kept, type } from "./kept.js";
import { marking } from "./marks.js";
import { deleteButton, watch } from "./runs.js";

const TABLES = ".csv,.tsv,.txt,.xlsx,.json";
const DOWNLOADS = { xlsx: "Gradebook (Excel)", csv: "CSV", html: "Class report", pages: "Marked pages" };

export const gradeView = (id, signal) =>
  id ? batch(id, signal) : h(".columns", upload(), earlierRuns("grade", "Earlier classes").element);

function keyInput(keptAs) {
  const file = dropZone("Drop the answer key here, or choose it", { accept: TABLES });
  const typed = kept(keptAs, h("textarea", { rows: 3, placeholder: "1. 12\n2. 3/4" }));
  return {
    element: h(".stack", file.element, field("Or type the key", typed)),
    value: async () => (file.files.length ? dataUrl(file.files[0]) : typed.value),
    clear: () => type(typed, ""),
  };
}

function upload() {
  const act = actions();
  const pages = dropZone("Drop the class's photos or PDFs here, or choose them", {
    accept: `image/*,.heic,.pdf,${TABLES}`, multiple: true,
  });
  const key = keyInput("grade.key");
  const roster = kept("grade.roster", h("textarea", { rows: 3 }));
  const perPaper = h("input", { type: "number", min: 1, max: 1000 });
  const useModel = h("input", { type: "checkbox", checked: true });
  const sendPages = h("input", { type: "checkbox" });

  async function submit() {
    if (!pages.files.length) throw new Error("Choose the pages to mark.");
    const inOrder = pages.files.toSorted((a, b) => a.name.localeCompare(b.name, undefined, { numeric: true }));
    const accepted = await call("v1/grade", {
      files: await Promise.all(inOrder.map(dataUrl)),
      key: await key.value(),
      roster: roster.value.split("\n").map((each) => each.trim()).filter(Boolean),
      pages_per_paper: perPaper.valueAsNumber || null,
      use_model: useModel.checked,
      send_pages: sendPages.checked,
    });
    key.clear();
    type(roster, "");
    location.hash = `#/grade/${accepted.run_id}`;
  }

  return h(".stack",
    h("div", h("h1", "Mark a class's worksheets"), h("p.soft", "You are shown the few answers that need a look.")),
    act.form(".card", submit,
      h("h2", "Pages"), pages.element,
      tick("Send the pages to an outside service, which reads handwriting better", sendPages),
      h("small", "If you tick this, a picture of each page goes to Mathpix or a vision model. "
        + "Names are blanked where they are found, but one may be missed."),
      h("h2", "Answer key, if you have one"), key.element,
      h("details", h("summary", "More options"), h(".stack",
        field("Class list", roster, "One name to a line."),
        field("Pages to a paper", perPaper, "Leave it empty to group pages by name."),
        tick("Let a model solve what the key does not answer", useModel))),
      h(".row", h("button.primary", "Mark")),
      act.error));
}

function batch(id, signal) {
  const act = actions();
  const [summary, rest] = [h(".stack"), h(".stack")];
  const questions = marking(id, decide);

  async function decide(decision) {
    await call(`${runPath(id)}/decide`, { decision });
    draw(await follow(id, () => {}, signal));
  }

  function draw(book) {
    const marks = book.papers.flatMap((paper) => paper.questions);
    const waiting = marks.filter((mark) => mark.needs_review).length;
    const total = (name) => book.papers.reduce((sum, paper) => sum + paper[name], 0);
    const figure = (number, label) => h("p", h("b", number), h("small", label));
    fill(summary, h("section.card",
      marks.length > 0 && h(".row.spread",
        h(".row.figures", { role: "status" },
          figure(book.papers.length, "papers"),
          figure(marks.length, "answers"),
          figure(total("out_of") && !waiting ? `${Math.round((100 * total("score")) / total("out_of"))}%` : "–", "class score"),
          figure(waiting, "to review")),
        h(".row", Object.entries(DOWNLOADS).map(([format, label]) =>
          act.button(label, () => download(`${runPath(id)}/export/${format}`))))),
      book.status === "cancelled" && h("p.notice.neutral", "This batch was cancelled."),
      book.error && h("p.notice.bad", book.error),
      book.status === "failed" && book.resumable && h(".row", act.button("Continue", carryOn, ".primary")),
      book.warnings.length > 0 && warnings(book.warnings)));
    questions.draw(book);
    fill(rest, marks.length > 0 && h(".columns", scores(book, decide), remarking(id, decide)),
      h(".row", deleteButton(act, "grade", id, "Delete these marks and pages?")));
  }

  const start = () => void watch(id, summary, { signal, act }).then(
    ({ result }) => draw(result),
    (error) => signal.aborted || (fill(summary), fill(act.error, error.message)));
  const carryOn = async () => (await call(`${runPath(id)}/decide`, {}), start());

  start();
  return h(".stack",
    h(".row.spread", h("h1", "Marks"), h("a", { href: "#/grade" }, "← Other classes")),
    act.error, summary, questions.element, rest);
}

function scores(book, decide) {
  const act = actions();

  async function rename(paper) {
    const text = prompt("Whose paper is this?", paper.student)?.trim();
    if (text) await decide({ action: "correct", field: "student", text, marks: paper.pages.map(String) });
  }

  return section("Class", h("table.class",
    h("thead", h("tr", h("th", "Name"), h("th", "Score"), h("th", "Not marked"))),
    h("tbody", book.papers.map((paper) => h("tr",
      h("td", paper.student, paper.notes.map((each) => h("div", h("small", each)))),
      h("td", `${paper.score} / ${paper.out_of}`),
      h("td", paper.unmarked || ""),
      h("td", act.button("Rename", () => rename(paper), ".quiet")))))), act.error);
}

function remarking(id, decide) {
  const act = actions();
  const key = keyInput(`${id}.key`);

  async function submit() {
    const text = await key.value();
    if (!text.trim()) throw new Error("Choose or type the new key.");
    await decide({ action: "remark", text });
  }

  return act.form(".card", submit,
    h("h2", "Change the key"), h("small", "No page is read again, and your own marks stay."),
    key.element, h("button", "Re-mark"), act.error);
}
