// A class that has been marked: its figures, what needs the teacher, and the view that is chosen.

import { download, runPath } from "../api.js";
import { fill, h } from "../dom.js";
import { columnsView, inBrief } from "./columns.js";
import { keyView } from "./key.js";
import { button, plainKey, redraw } from "./parts.js";
import { pupilsView } from "./pupils.js";
import { queriesAndWarnings } from "./queries.js";
import { reviewView } from "./review.js";
import { historyView, savingBar } from "./saving.js";
import { hasDraft, sheetView } from "./sheet.js";

const DOWNLOADS = { xlsx: "Gradebook (Excel)", csv: "CSV", html: "Class report", pages: "Marked papers" };
const VIEWS = { Review: reviewView, Pupils: pupilsView, Key: keyView, Columns: columnsView, Sheet: sheetView, History: historyView };
const OF_MARKS = ["Review", "Pupils"];

function figures(batch) {
  const { papers, mean } = batch.book;
  const figure = (number, label) => h("p", h("b", number), h("small", label));
  const whole = papers.filter((paper) => paper.percent != null).length;
  const waiting = [...batch.marks.keys()].filter((id) => batch.waits(id)).length;
  const unmarked = [...batch.marks.values()].filter((mark) => mark.standing === "unmarked" && !mark.needs_review).length;
  return [
    figure(papers.length, papers.length === 1 ? "paper" : "papers"),
    figure(waiting, "to review"),
    figure(mean == null ? "–" : `${mean}%`, mean == null || whole === papers.length ? "mean" : `mean of ${whole} finished`),
    unmarked > 0 && figure(unmarked, "left unmarked"),
  ];
}

/** The chosen view is in the browser's history, so Back and a reload keep to it. */
export function markedClass(batch, act, signal) {
  const [totals, read] = [h(".row.figures", { role: "status" }), h("small")];
  const [tabs, panel] = [h("nav.views", { "aria-label": "Views of the class" }), h(".stack", { tabindex: -1 })];
  const progress = h("progress", { "aria-label": "Progress" });
  const busy = h("section.card", { tabindex: -1, hidden: true }, h("h2", "Reading the class again"), progress);
  const queries = queriesAndWarnings(batch, afterQueries);
  const bar = savingBar(batch, undo);
  const place = () => ({ view: "Review", ...history.state?.place });
  const offered = () =>
    Object.keys(VIEWS).filter((name) => ({ Columns: batch.book.tables.length, Sheet: batch.hasSheet })[name] ?? true);
  const resume = () => (batch.queries.length ? queries.focus() : focus());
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

  /** Which answers wait depends on the reply, so the keyboard goes to none of them before it. */
  async function afterQueries(saved) {
    if (!busy.hidden) return focus();
    view.element.focus({ preventScroll: true });
    await saved;
    if ([view.element, document.body].includes(document.activeElement)) resume();
  }

  function undo() {
    if (view.undo?.()) return;
    const undone = batch.undo();
    if (undone && busy.hidden) view.reveal?.(undone.marks[0]);
  }

  function tab(name) {
    const [label, isCurrent] = [name === "Sheet" && hasDraft(batch) ? "Sheet (not applied)" : name, name === place().view];
    return [`view ${name}`, [label, isCurrent],
      () => button(label, () => ways.go({ view: name }), "", { "aria-current": isCurrent && "page" })];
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
    if (hadFocus && wasBusy !== panel.hidden) (wasBusy ? resume : focus)();
  }

  addEventListener("popstate", () => location.hash.includes(batch.id) && enter(), { signal });
  addEventListener("keydown", (event) => {
    if (plainKey(event) === "U" && !event.repeat) undo();
  }, { signal });
  batch.queue.addEventListener("progress", ({ detail }) => (progress.value = detail.fraction ?? progress.value), { signal });

  const downloads = Object.entries(DOWNLOADS).map(([format, label]) => act.button(label, () => {
    if (batch.queue.unsent.length) throw new Error("Some decisions are not saved yet, so try again in a moment.");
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
      if (batch.queries.length || !(warnings.length + left_out.length)) resume();
      else view.element.focus({ preventScroll: true }); // so that the warnings stay in sight
    },
  };
}
