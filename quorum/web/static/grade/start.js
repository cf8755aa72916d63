// The form that starts a class: its answers, and whatever else the teacher has.

import { call, dataUrl } from "../api.js";
import { actions, dropZone, field, tick } from "../controls.js";
import { count, h } from "../dom.js";
import { forget, kept } from "../kept.js";

const TABLES = ".csv,.tsv,.txt,.xlsx,.json";
const PICTURES = "image/*,.heic,.pdf";

const inOrder = (files) =>
  Promise.all(files.toSorted((a, b) => a.name.localeCompare(b.name, undefined, { numeric: true })).map(dataUrl));

/** A file, or text typed in its place. If there are both, neither is picked in silence. */
export function fileOrText(noun, keptAs, placeholder) {
  const file = dropZone(`Drop the ${noun} here, or choose it`, { accept: TABLES });
  const typed = kept(keptAs, h("textarea", { rows: 3, placeholder }));

  async function value(fromText = (text) => text) {
    if (!file.files.length) return fromText(typed.value);
    if (typed.value.trim()) throw new Error(`The ${noun} is both a file and typed. Remove one of them.`);
    return dataUrl(file.files[0]);
  }

  return { element: h(".stack", file.element, field(`Or type the ${noun}`, typed)), value };
}

function sheetInput() {
  const blank = dropZone("Drop the blank sheet here, or choose it", { accept: PICTURES, multiple: true });
  const earlier = h("select", h("option", { value: "" }, "None"));
  const choice = field("Or use an earlier class's sheet", earlier);
  const option = (sheet) => h("option", { value: sheet.run_id },
    `${sheet.name} (${count(sheet.questions, "question")}, ${new Date(sheet.created).toLocaleDateString()})`);
  choice.hidden = true;
  call("v1/sheets").then((sheets) => {
    earlier.append(...sheets.map(option));
    choice.hidden = !sheets.length;
  }, () => {}); // a blank can still be given

  async function value() {
    if (blank.files.length && earlier.value) throw new Error("Give a blank sheet or an earlier one, not both.");
    if (earlier.value) return { sheet: earlier.value };
    return blank.files.length ? { blank: await inOrder(blank.files) } : {};
  }

  return { element: h(".stack", blank.element, choice), value };
}

export function newClass() {
  const act = actions();
  const name = kept("grade.name", h("input", { maxlength: 200, placeholder: "7B fractions" }));
  const answers = dropZone("Drop the class's photos, PDFs or table of answers here, or choose them", {
    accept: `${PICTURES},${TABLES}`, multiple: true,
  });
  const key = fileOrText("answer key", "grade.key", "1. 12\n2. 3/4");
  const roster = fileOrText("roster", "grade.roster", "One name to a line");
  const sheet = sheetInput();
  const perPaper = h("input", { type: "number", min: 1, max: 1000 });
  const useModel = h("input", { type: "checkbox", checked: true });
  const sendPages = h("input", { type: "checkbox" });

  async function submit() {
    if (!answers.files.length) throw new Error("Choose the photos or the table to mark.");
    const { run_id } = await call("v1/grade", {
      name: name.value,
      key: await key.value(),
      roster: await roster.value((text) => text.split("\n").map((each) => each.trim()).filter(Boolean)),
      ...(await sheet.value()),
      files: await inOrder(answers.files),
      pages_per_paper: perPaper.valueAsNumber || null,
      use_model: useModel.checked,
      send_pages: sendPages.checked,
    });
    ["grade.name", "grade.key", "grade.roster"].forEach(forget);
    if (name.isConnected) location.hash = `#/grade/${run_id}`;
  }

  const part = (title, hint, ...children) => h(".stack", h("div", h("h2", title), h("small", hint)), children);
  return h(".stack",
    h("div", h("h1", "Mark a class"), h("p.soft", "You are shown only the answers that need a look.")),
    act.form(".card.start", submit,
      field("Name of the class", name),
      part("Answers", "Photos or scans of the papers, or a table: your own spreadsheet, or an export of "
        + "Google Forms, Microsoft Forms or Moodle.", answers.element),
      part("Blank sheet, if the answers are on paper",
        "With an unfilled copy, as a PDF or photos, more answers are read for you.", sheet.element),
      h(".side-by-side",
        part("Answer key, if you have one", "What it lacks is worked out.", key.element),
        part("Roster, if you have one", "Names are matched to it.", roster.element)),
      h("details", h("summary", "More options"), h(".stack",
        field("Pages to a paper", perPaper, "Leave it empty to group pages by name."),
        tick("Let a model solve what the key does not answer", useModel),
        tick("Send the answers to an outside service, which reads handwriting better", sendPages),
        h("small", "If you tick this, crops of the answers go to Mathpix or a vision model. A whole page never does."))),
      h(".row", h("button.primary", "Mark")),
      act.error));
}
