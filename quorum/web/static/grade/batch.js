// One class as the page knows it: the service's gradebook, and the decisions that are on their way to it.

import { count } from "../dom.js";
import { queueOf } from "./queue.js";

/** The label, tone and sign of each way that an answer can stand, in the order of a question's bar. */
export const STANDINGS = {
  correct: ["Correct", "good", "✓"],
  partial: ["Part credit", "part", "◐"],
  wrong_form: ["Wrong form", "doubt", "~"],
  incorrect: ["Incorrect", "bad", "✗"],
  blank: ["Blank", "neutral", "–"],
  unmarked: ["Not marked", "busy", "?"],
};

const ON_ANSWERS = ["override", "approve", "correct", "remove"];
const RENUMBERING = ["column", "redraw"];

export class Batch {
  hasSheet = false;

  constructor(id) {
    this.id = id;
    this.queue = queueOf(id);
  }

  take(book) {
    this.book = book;
    this.marks = new Map(book.papers.flatMap((paper) => paper.questions.map((mark) =>
      [mark.id, { ...mark, student: paper.student, pictured: this.hasPicture(mark.page) }])));
    this.steps = Map.groupBy(book.log, (line) => line.step);
  }

  hasPicture(number) {
    return this.book.pages.some((page) => page.number === number && page.has_picture);
  }

  /** `label` says what it does, if it has to be reported as not saved. */
  decide(decision, label, renumbers = RENUMBERING.includes(decision.action)) {
    return this.queue.add({ decision, label, renumbers });
  }

  /** While this holds, a mark's id may be about to name another question. */
  get isRenumbering() {
    return this.queue.unsent.some((each) => each.renumbers);
  }

  /** The decisions that are not saved yet and have not been undone. */
  get pending() {
    const { unsent } = this.queue;
    return unsent.filter((entry) => entry.decision.action !== "undo" && !unsent.some((each) => each.undoes === entry.key));
  }

  /** The latest decision about one answer that is on its way. */
  pendingOn(id) {
    const isAbout = ({ action, field = "answer", marks }) =>
      ON_ANSWERS.includes(action) && field === "answer" && marks.includes(id);
    return this.pending.findLast((each) => isAbout(each.decision))?.decision;
  }

  waits(id) {
    return this.marks.get(id).needs_review && !this.pendingOn(id);
  }

  get queries() {
    const answered = this.pending.map((each) => each.decision.query);
    return this.book.queries.filter((query) => !answered.includes(query.id));
  }

  /** The saved decisions that can be undone or redone, newest first, each as the lines of its step. */
  get history() {
    return [...this.steps.values()].filter(([line]) => line.action !== "undo").reverse();
  }

  isChanging([line]) {
    return this.queue.unsent.some((each) => each.about === line.step || each.decision.step === line.step);
  }

  /** Undoes a saved decision. One that is undone is redone, by undoing its undo. */
  reverse(lines) {
    const [{ step, undone }] = lines;
    const undo = this.book.log.findLast((each) => each.action === "undo" && each.now === `${step}` && !each.undone);
    this.queue.add({
      decision: { action: "undo", step: undone ? undo.step : step },
      about: step,
      label: `${undone ? "Redo" : "Undo"}: ${this.described(lines)}`,
      renumbers: lines.some((each) => RENUMBERING.includes(each.action)),
    });
  }

  /** Undoes the latest decision, saved or not. Gives its label and marks, or nothing if there is none. */
  undo() {
    const entry = this.pending.at(-1);
    if (entry) {
      const { key, label, renumbers } = entry;
      this.queue.add({ decision: { action: "undo" }, undoes: key, label: `Undo: ${label}`, renumbers });
      return { label, marks: entry.decision.marks ?? [] };
    }
    const lines = this.history.find((each) => !each[0].undone && !this.isChanging(each));
    if (!lines) return null;
    this.reverse(lines);
    return { label: this.described(lines), marks: lines.map((each) => each.mark) };
  }

  /** As in "Question 2, Ann Lee". */
  named(ids) {
    const mark = this.marks.get(ids[0]);
    return `Question ${ids[0].split(":")[1]}, ${mark && ids.length === 1 ? mark.student : count(ids.length, "pupil")}`;
  }

  described(lines) {
    const [{ action, mark, was, now, points }] = lines;
    const who = () => this.named(lines.map((each) => each.mark));
    const sources = () =>
      lines.map((line) => this.book.pages.find((page) => `${page.number}` === line.mark)?.source).join(", ");
    const words = {
      override: () => `${who()}: ${points == null ? (STANDINGS[now] ?? STANDINGS.unmarked)[0] : count(points, "point")}`,
      accept: () => `${who()}: accepted`,
      answer: () => `${who()}: read as ${now}`,
      problem: () => `${who()}: the question is ${now}`,
      remove: () => `${who()}: removed`,
      student: () => `${was} is ${now}`,
      key: () => "A new key",
      key_line: () => `Key, question ${mark}: ${now || "removed"}`,
      column: () => `Column ${mark.split(":")[1]}: ${now}`,
      leave_out: () => `Left out ${sources()}`,
      keep: () => `Brought back ${sources()}`,
      redraw: () => "Changed the sheet's regions",
      rename: () => `Named the class ${now}`,
      choose: () => `${was} ${now}`,
    };
    return words[action]?.() ?? action;
  }
}
