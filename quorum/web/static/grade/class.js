// One class: its figures, what needs the teacher, and the view that is chosen.

import { call, download, follow, runPath } from "../api.js";
import { actions, field } from "../controls.js";
import { fill, h } from "../dom.js";
import { deleteButton, watch } from "../runs.js";
import { Batch } from "./batch.js";
import { columnsView, inBrief } from "./columns.js";
import { keyView } from "./key.js";
import { askAndSave, button, plainKey, redraw } from "./parts.js";
import { forgetPictures } from "./pictures.js";
import { pupilsView } from "./pupils.js";
import { queriesAndWarnings } from "./queries.js";
import { reviewView } from "./review.js";
import { historyView, savingBar } from "./saving.js";
import { hasDraft, sheetView } from "./sheet.js";

const DOWNLOADS = { xlsx: "Gradebook (Excel)", csv: "CSV", html: "Class report", pages: "Marked papers" };
const VIEWS = { Review: reviewView, Pupils: pupilsView, Key: keyView, Columns: columnsView, Sheet: sheetView, History: historyView };
const OF_MARKS = ["Review", "Pupils"];

export function classView(id, signal) {
  const batch = new Batch(id);
  const act = actions();
  const [title, notice, body] = [h("h1", "Marks"), h(".stack"), h(".stack")];
  const renaming = button("Rename", rename, ".quiet", { hidden: true, "aria-label": "Rename the class" });
  let marked = null;

  function rename() {
    const input = h("input", { value: batch.book.name, required: true, maxlength: 200 });
    askAndSave(batch, "Rename the class", field("Name of the class", input), { Save: () => ({ action: "rename", text: input.value }) });
  }

  function stopped({ status, error, resumable }) {
    const carryOn = (decision) => act.button("Continue", async () => {
      await call(`${runPath(id)}/decide`, { decision });
      await open();
    }, ".primary");
    if (status === "cancelled") return h(".notice.neutral.row.spread", "Marking was stopped.", carryOn({ action: "undo" }));
    return h(".notice.bad.row.spread", error, status === "failed" && resumable && carryOn());
  }

  function show(book) {
    batch.take(book);
    fill(title, book.name || "Marks");
    const isHalted = book.status === "cancelled" || (book.status === "failed" && book.resumable);
    renaming.hidden = isHalted;
    if (isHalted) return fill(body, stopped(book));
    redraw(notice, [book.error && ["error", book.error, () => stopped(book)]]);
    marked ??= markedClass(batch, act, signal);
    const isNew = !marked.element.isConnected;
    if (isNew) fill(body, notice, marked.element);
    marked.draw(isNew);
  }

  /** A reply to a decision is newer than anything that was asked for before it. */
  async function open() {
    const before = batch.book;
    let book = await call(runPath(id), null, { signal });
    if (book.kind !== "grade") throw new Error("That run is not a class.");
    if (book.status === "running" && book.papers.length) {
      book = await follow(id, () => {}, signal);
    } else if (book.status === "running") {
      fill(title, book.name || "Marks");
      const mayStop = () => confirm("Stop marking this class? You can continue later.");
      book = (await watch(id, body, { signal, act, mayStop })).result;
    }
    batch.hasSheet = book.pages.some((page) => page.has_picture) &&
      (await call(`${runPath(id)}/sheet`, null, { signal }).then(() => true, (error) => error.cause !== 404));
    show(batch.book === before ? book : batch.book);
  }

  const onChange = ({ detail: book }) => (book ? show(book) : marked?.draw());
  batch.queue.addEventListener("change", onChange, { signal });
  signal.addEventListener("abort", forgetPictures);
  open().catch((error) => signal.aborted || fill(act.error, error.message));
  return h(".stack.class",
    h(".row.spread", h(".row", title, renaming),
      h(".row", deleteButton(act, "grade", id, "Delete this class's marks and pages?"), h("a", { href: "#/grade" }, "← Other classes"))),
    act.error, body);
}

function figures(batch) {
  const { papers, mean } = batch.book;
  const figure = (number, label) => h("p", h("b", number), h("small", label));
  const whole = papers.filter((paper) => paper.percent != null).length;
  const waiting = [...batch.marks.keys()].filter((id) => batch.waits(id)).length;
  const unmarked = [...batch.marks.values()].filter((mark) => mark.standing === "unmarked" && !mark.needs_review).length;
  return [
    figure(papers.length, papers.length === 1 ? "paper" : "papers"),
    figure(mean == null ? "–" : `${mean}%`, mean == null || whole === papers.length ? "mean" : `mean of ${whole} fully marked`),
    figure(waiting, "to review"),
    unmarked > 0 && figure(unmarked, "left unmarked"),
  ];
}

/** The chosen view is in the browser's history, so Back and a reload keep to it. */
function markedClass(batch, act, signal) {
  const [totals, read] = [h(".row.figures", { role: "status" }), h("small")];
  const [tabs, panel] = [h("nav.views", { "aria-label": "Views of the class" }), h(".stack", { tabindex: -1 })];
  const progress = h("progress", { "aria-label": "Progress" });
  const busy = h("section.card", { tabindex: -1, hidden: true }, h("h2", "Reading the class again"), progress);
  const queries = queriesAndWarnings(batch, () => focus());
  const bar = savingBar(batch, undo);
  const place = () => ({ view: "Review", ...history.state?.place });
  const offered = () => Object.keys(VIEWS).filter((name) => ({ Columns: batch.book.tables.length, Sheet: batch.hasSheet })[name] ?? true);
  let view = null;

  const ways = {
    go(to) {
      history.pushState({ place: to }, "");
      enter();
      const { top } = tabs.getBoundingClientRect();
      if (top < 0 || top > innerHeight / 2) tabs.scrollIntoView();
      focus();
    },
    remember: (more) => history.replaceState({ place: { ...place(), ...more } }, ""),
  };

  function enter() {
    view = VIEWS[place().view](batch, place(), { ...ways, signal, onChange: draw });
    fill(panel, view.element);
    draw();
  }

  function focus() {
    (busy.hidden ? panel : busy).focus({ preventScroll: true });
    if (busy.hidden) view.focus?.();
  }

  function undo() {
    if (view.undo?.()) return;
    const undone = batch.undo();
    if (undone && busy.hidden) view.reveal?.(undone.marks[0]);
  }

  function tab(name) {
    const [label, isCurrent] = [name === "Sheet" && hasDraft(batch) ? "Sheet (not applied)" : name, name === place().view];
    return [`view ${name}`, [label, isCurrent], () => button(label, () => ways.go({ view: name }), "", { "aria-current": isCurrent && "page" })];
  }

  function draw() {
    const [wasBusy, hadFocus] = [!busy.hidden, [panel, busy].some((each) => each.contains(document.activeElement))];
    const isMarking = OF_MARKS.includes(place().view);
    panel.hidden = batch.isRenumbering && isMarking;
    busy.hidden = !panel.hidden;
    fill(totals, figures(batch));
    fill(read, batch.book.tables.map(inBrief).join(" "));
    read.hidden = !batch.book.tables.length;
    redraw(tabs, offered().map(tab));
    queries.draw();
    bar.draw();
    view.draw();
    if (hadFocus && wasBusy === busy.hidden) (batch.queries.length && busy.hidden ? queries.focus : focus)();
  }

  addEventListener("popstate", () => location.hash.includes(batch.id) && enter(), { signal });
  addEventListener("keydown", (event) => {
    if (plainKey(event) === "U" && !event.repeat) undo();
  }, { signal });
  batch.queue.addEventListener("progress", ({ detail }) => (progress.value = detail.fraction ?? progress.value), { signal });

  const downloads = Object.entries(DOWNLOADS).map(([format, label]) => act.button(label, () => {
    if (batch.queue.unsent.length) throw new Error("Some decisions are not saved yet, so the file would lack them. Try again in a moment.");
    return download(`${runPath(batch.id)}/export/${format}`);
  }));
  return {
    element: h(".stack",
      h("section.card.summary", h(".row.spread", totals, h(".row", downloads)), read),
      queries.element, tabs, busy, panel, bar.element),
    draw(isNew) {
      if (!isNew) return draw();
      enter();
      const { warnings, left_out } = batch.book;
      if (batch.queries.length) queries.focus();
      else if (warnings.length + left_out.length) view.element.focus({ preventScroll: true }); // they stay in sight
      else focus();
    },
  };
}
