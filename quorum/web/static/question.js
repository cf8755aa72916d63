// The form that sets a problem: a new one, or an earlier one to edit and try again.

import { call, dataUrl } from "./api.js";
import { actions, dropZone, field, tick } from "./controls.js";
import { h } from "./dom.js";
import { forget, kept, keptBox, recall, type } from "./kept.js";

export const LONGEST_PROBLEM = 20_000;
const EXAMPLES = [
  "Convert 72 km/h to m/s",
  "Solve x^2 - 5x + 6 = 0",
  "A car accelerates from rest at 2 m/s² for 5 seconds. What is its final velocity?",
];

let unsentPhotos = []; // a file is too large for the tab's storage, so it outlives Back but not a reload

export const newProblem = () => h(".stack",
  h("div", h("h1", "Solve a problem"), h("p.soft", "Physics or mathematics. Every answer says how far it was checked.")),
  withExamples(problemForm("problem", history.state?.sent ?? "", { autofocus: true })));

function withExamples(form) {
  const box = form.querySelector("textarea");

  function use(example) {
    const isOwn = box.value.trim() && !EXAMPLES.includes(box.value);
    if (!isOwn || confirm("Replace what you have typed with this example?")) type(box, example);
    box.focus();
  }

  const example = (text) => h("li", h("button.quiet", { type: "button", onclick: () => use(text) }, text));
  return [form, h("h2", "Try one"), h("ul.plain.examples", EXAMPLES.map(example))];
}

/** What is typed is kept under `key` until it is accepted, and then by this entry of the history, for Back. */
export function problemForm(key, initial, { autofocus = false } = {}) {
  const act = actions();
  const problem = keptBox(key, { initial, autofocus, longest: LONGEST_PROBLEM, rows: 4, placeholder: "Type or paste a problem" });
  const approve = kept("approve", h("input", { type: "checkbox" }));
  const page = h("input", { type: "number", min: 1, max: 1000 });
  const pageField = field("Page of the PDF", page);
  const photo = dropZone("Drop a photo or PDF here, or choose one", {
    accept: "image/*,.heic,.pdf",
    onChange(files) {
      unsentPhotos = files;
      pageField.hidden = !files.some((each) => each.type === "application/pdf" || /\.(pdf|tiff?)$/i.test(each.name));
    },
  });
  photo.add(autofocus ? unsentPhotos : []);
  problem.addEventListener("paste", ({ clipboardData: pasted }) => {
    if (pasted.files.length && !pasted.getData("text")) photo.add([...pasted.files]);
  });

  async function submit() {
    const sent = problem.value;
    const image = photo.files.length ? await dataUrl(photo.files[0]) : null;
    const asked = { problem: sent, image, page: (!pageField.hidden && page.valueAsNumber) || null };
    const { run_id } = await call("v1/solve", { ...asked, approve: approve.checked || null });
    unsentPhotos = [];
    if (recall(key) === sent) forget(key);
    if (!problem.isConnected) return;
    history.replaceState({ sent }, "");
    location.hash = `#/solve/${run_id}`;
  }

  return act.form(".card", submit,
    field("Problem", problem),
    photo.element,
    pageField,
    h(".row.spread", tick("Let me approve the plan first", approve), h("button.primary", "Solve")),
    act.error);
}
