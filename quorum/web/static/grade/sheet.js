// The sheet's regions. Changes are a draft, kept by the tab, until the class is read again with them.

import { call, runPath } from "../api.js";
import { field } from "../controls.js";
import { count, fill, h } from "../dom.js";
import { keep, recall } from "../kept.js";
import { ask, button, select } from "./parts.js";
import { pictureAt } from "./pictures.js";
import { regionLayer, titleOf } from "./regions.js";

const KINDS = {
  answer: "An answer", working: "Working, with the answer last", fraction: "A fraction over a printed bar",
  choice: "Choices to tick or ring", name: "The pupil's name",
};
const NEW_BOX = [0.4, 0.45, 0.6, 0.5];
const UNDO_DEPTH = 50;

/** All the regions after each change that is not applied yet. The last list is the one that is shown. */
const draftsOf = (batch) => recall(`${batch.id}.regions`) ?? [];

export const hasDraft = (batch) => draftsOf(batch).length > 0;

export function sheetView(batch, _, { signal, onChange }) {
  const path = `${runPath(batch.id)}/sheet`;
  const [pages, state] = [h(".stack"), h("p", { "aria-live": "polite" })];
  const error = h("p.notice.bad", { role: "alert" });
  const progress = h("progress", { "aria-label": "Progress", hidden: true });
  const applying = button("Read the class again", apply, ".primary");
  const undoing = h("button", { type: "button", onclick: undo, "aria-label": "Undo the change of regions" }, "Undo");
  const editing = button("Renumber", () => edit(chosen));
  const deleting = button("Remove", () => remove(chosen));
  const regions = () => drafts.at(-1) ?? sheet.regions;
  let drafts = draftsOf(batch);
  let layers = [];
  let chosen = null; // the index of a region
  let sheet = null;
  let wasReading = batch.isRenumbering;

  function store(lists) {
    keep(`${batch.id}.regions`, (drafts = lists.slice(-UNDO_DEPTH)));
    onChange();
  }

  function choose(at) {
    chosen = at;
    editing.disabled = deleting.disabled = !regions()[at];
  }

  /** `goesOn` joins it to the last change, as when an arrow key is held. */
  function change(draft, at, goesOn = false) {
    fill(error);
    store([...(goesOn ? drafts.slice(0, -1) : drafts), draft]);
    choose(at);
    const drawn = layers[draft[at]?.page - 1]?.regionAt(at);
    (drawn ?? element).focus({ preventScroll: !drawn });
  }

  const move = (at, box, goesOn) => change(regions().with(at, { ...regions()[at], box }), at, goesOn);
  const remove = (at) => change(regions().toSpliced(at, 1), null);

  /** Gives whether there was a change to undo. */
  function undo() {
    if (!drafts.length || tools.inert) return false;
    store(drafts.slice(0, -1));
    choose(null);
    element.focus({ preventScroll: true });
    return true;
  }

  function add(page, box) {
    const numbers = regions().map((each) => parseInt(each.number, 10) || 0);
    const number = `${Math.max(0, ...numbers) + 1}`;
    change([...regions(), { page, box, number, kind: "answer", problem: "" }], regions().length);
  }

  function edit(at) {
    const region = regions()[at];
    const number = h("input", { value: region.number, maxlength: 12 });
    const problem = h("input", { value: region.problem, maxlength: 4000 });
    const kinds = Object.entries(KINDS).filter(([kind]) => kind !== "choice" || region.choices?.length);
    const kind = select(Object.fromEntries(kinds), region.kind);
    ask(titleOf(region), [field("Number", number), field("It holds", kind), field("Question", problem)], () =>
      change(regions().with(at, { ...region, number: number.value.trim(), kind: kind.value, problem: problem.value }), at));
  }

  async function apply() {
    const sent = drafts;
    element.focus({ preventScroll: true });
    keep(`${batch.id}.regions`, []); // the queue keeps them from here on
    const entry = await batch.decide({ action: "redraw", regions: regions() }, "Changed the sheet's regions");
    if (!entry.refusal) return;
    store(sent);
    if (!element.isConnected) return;
    batch.queue.discard(entry);
    fill(error, entry.refusal);
  }

  /** The service gives new regions their ids, so what it has is fetched again once it has taken a draft. */
  async function load() {
    [sheet, drafts] = [null, draftsOf(batch)];
    sheet = await call(path, null, { signal }).catch((failure) => void fill(error, failure.message));
    if (!sheet) return;
    layers = sheet.pages.map((_, at) => regionLayer(at + 1, { add, move, edit, remove, choose }));
    fill(pages, sheet.pages.map((size, at) => pageOf(size, at + 1)));
    choose(null);
    draw();
  }

  function pageOf({ width, height }, number) {
    const frame = h(".sheet-page", layers[number - 1].element);
    frame.style.aspectRatio = width / height;
    pictureAt(`${path}/${number}`).then(
      (src) => frame.prepend(h("img", { src, alt: `Page ${number} of the sheet` })), (failure) => fill(error, failure.message));
    return [h(".row.spread", h("h3", `Page ${number}`),
      button("Add a region", () => add(number, NEW_BOX), "", { "aria-label": `Add a region to page ${number}` })), frame];
  }

  function draw() {
    progress.hidden = !batch.isRenumbering;
    const isRead = wasReading && !batch.isRenumbering;
    wasReading = batch.isRenumbering;
    if (isRead) load();
    pages.inert = tools.inert = batch.isRenumbering || !sheet;
    if (!sheet) return;
    const answers = regions().filter((each) => each.kind !== "name").length;
    const standing = batch.isRenumbering ? "Reading the class again…" : drafts.length > 0 && "Not applied yet.";
    fill(state, answers ? `${count(answers, "answer")}. ` : "No answer was found on this sheet. Draw a region round each. ",
      standing && h("b", standing));
    applying.disabled = undoing.disabled = !drafts.length;
    layers.forEach((layer) => layer.draw(regions()));
  }

  const tools = h(".row", editing, deleting, undoing, applying);
  const element = h("section.card.sheet", { tabindex: -1 },
    h("h2", "Where the answers are"),
    h("small", "Drag a mouse over the sheet to draw a region, or add one. Drag a region to move it, or its corner to resize it. "
      + "By keyboard, Tab picks one, the arrows move it, Shift with an arrow resizes it, Enter renumbers it and Delete removes it."),
    h(".stack.tools", state, tools, progress, error), pages);
  batch.queue.addEventListener("progress", ({ detail }) => (progress.value = detail.fraction ?? progress.value), { signal });
  load();
  return { element, draw, undo };
}
