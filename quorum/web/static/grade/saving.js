// Where the teacher's decisions stand: being saved, not saved, or saved and open to undoing.

import { count, fill, h } from "../dom.js";
import { shortened } from "../earlier.js";
import { button, redraw } from "./parts.js";

const SHOWN_AT_FIRST = 100;

/** A bar that stays in sight. `undo` is called by its button. */
export function savingBar(batch, undo) {
  const { queue } = batch;
  const oldLines = batch.book.log.length; // decisions from before the page was opened are in History
  const [failures, words, last] = [h(".stack", { role: "alert" }), h("b"), h("span.soft")];
  const undoButton = h("button", { type: "button", onclick: undo, "aria-keyshortcuts": "U" }, "Undo");
  const element = h(".saving", { hidden: true }, failures, h(".row.spread", h("p", { "aria-live": "polite" }, words, " ", last), undoButton));

  function sendAgain(entry) {
    queue.discard(entry);
    batch.decide(entry.decision, entry.label, entry.renumbers);
  }

  const refused = (entry) => h(".notice.bad.row.spread",
    h("p", h("b", `Not saved. ${entry.label}. `), entry.refusal),
    h(".row", button("Try again", () => sendAgain(entry)), button("Dismiss", () => queue.discard(entry), ".quiet")));
  const stalled = () => h(".notice.bad.row.spread",
    h("p", h("b", `${count(queue.unsent.length, "decision")} not saved yet. `), queue.trouble, " Keep this tab open."),
    h(".row", button("Try again", () => queue.send()), button("Skip the first", skip, ".quiet")));

  function skip() {
    const [first] = queue.unsent;
    if (confirm(`Stop trying to save this decision? ${first.label}`)) queue.discard(first);
  }

  function draw() {
    const { unsent, entries, trouble } = queue;
    const latest = batch.history[0];
    redraw(failures, [
      trouble && ["trouble", [trouble, unsent.length], stalled],
      ...entries.filter((each) => each.refusal).map((each) => [each.key, 0, () => refused(each)]),
    ]);
    const line = batch.book.log.at(-1);
    const reversed = line?.action === "undo" && batch.steps.get(Number(line.now));
    const [state, what] = unsent.length ? ["Saving…", unsent.at(-1).label]
      : reversed && reversed[0].action !== "undo" ? ["Undone.", batch.described(reversed)]
      : ["Saved.", latest && !reversed && batch.described(latest)];
    fill(words, entries.length > unsent.length && !unsent.length ? "" : state);
    fill(last, words.textContent && what && shortened(what));
    element.hidden &&= batch.book.log.length === oldLines && !entries.length;
  }

  return { element, draw };
}

export function historyView(batch) {
  const list = h("ol.plain.listed.decisions");
  const more = button("Show all", () => ((shown = Infinity), draw()));
  let shown = SHOWN_AT_FIRST;

  function row(lines, isChanging) {
    const [{ undone, time }] = lines;
    const [words, does] = [batch.described(lines), undone ? "Redo" : "Undo"];
    return h("li",
      h("div", h(undone ? "s" : "span", words), h("small.block", new Date(time).toLocaleString(), undone && " · undone")),
      button(does, () => isChanging || batch.reverse(lines), "",
        { "aria-label": `${does}: ${words}`, "aria-disabled": isChanging && "true" }));
  }

  function draw() {
    const { history } = batch;
    more.hidden = history.length <= shown;
    redraw(list, [
      !history.length && ["none", 0, () => h("li.soft", "You have changed nothing yet.")],
      ...history.slice(0, shown).map((lines) =>
        [`step ${lines[0].step}`, [lines[0].undone, batch.isChanging(lines)], () => row(lines, batch.isChanging(lines))]),
    ]);
  }

  return { element: h("section.card", h("h2", "Your decisions, newest first"), list, h(".row", more)), draw };
}
