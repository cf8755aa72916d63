// One class, from its marking to its deletion.

import { call, follow, runPath } from "../api.js";
import { actions, field } from "../controls.js";
import { fill, h } from "../dom.js";
import { deleteButton, watch } from "../runs.js";
import { Batch } from "./batch.js";
import { markedClass } from "./marked.js";
import { askAndSave, button, redraw } from "./parts.js";
import { forgetPictures } from "./pictures.js";

export function classView(id, signal) {
  const batch = new Batch(id);
  const act = actions();
  const [title, notice, body] = [h("h1", "Marks"), h(".stack"), h(".stack")];
  const renaming = button("Rename", rename, ".quiet", { hidden: true, "aria-label": "Rename the class" });
  let marked = null;

  function rename() {
    const input = h("input", { value: batch.book.name, required: true, maxlength: 200 });
    askAndSave(batch, "Rename the class", field("Name of the class", input), {
      Save: () => ({ action: "rename", text: input.value }),
    });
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
    h(".row.spread", title,
      h(".row", renaming, deleteButton(act, "grade", id, "Delete this class's marks and pages?"),
        h("a", { href: "#/grade" }, "← Other classes"))),
    act.error, body);
}
