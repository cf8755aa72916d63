// A run that has ended: its answer, how far to trust it, its working and its checks.

import { download, runPath } from "./api.js";
import { actions, checkList, chip, opener, section, sign, signedList } from "./controls.js";
import { count, h } from "./dom.js";
import { ownWork, questions } from "./followup.js";
import { givensForm } from "./givens.js";
import { recall } from "./kept.js";
import { line } from "./maths.js";
import { forStudents } from "./messages.js";
import { planGraph } from "./plan.js";
import { plotOf } from "./plot.js";
import { problemForm } from "./question.js";
import { STATUSES, cost, deleteButton } from "./runs.js";
import { remarkLists, stepList } from "./steps.js";

const LONGEST_LARGE_ANSWER = 24; // characters

export function result(page, { decide, photo }) {
  const { run, shown } = page;
  const act = actions();
  const isAnswered = run.answers.length > 0;
  const isShort = shown.answers.map((each) => each.maths.text).join("").length <= LONGEST_LARGE_ANSWER;
  const again = tryAgain(run, photo, run.resumable || isAnswered ? "" : ".primary");
  const headline = [
    h(`.verdict.${STATUSES[run.status][1]}`,
      h(isShort ? ".stack.short" : ".stack", { role: "status", tabindex: -1 },
        shown.answers.map(answer),
        h("p", forStudents(shown.trust)),
        isAnswered && run.error && h("p", forStudents(run.error))),
      h(".row.choices",
        run.resumable && act.button("Continue", () => decide(null), ".primary"),
        (!isAnswered || run.status === "unconfirmed") && again.button,
        run.based_on && h("a", { href: `#/solve/${run.based_on}` }, "See it with the earlier givens")),
      act.error),
    again.form,
  ];
  const checks = shown.checks.map((each) => ({ ...each, detail: forStudents(each.detail) }));
  const rest = [
    working(page),
    plotOf(page),
    checks.length > 0 && section("Checks", checkList(checks)),
    shown.others.length > 0 && section("Other attempts", signedList(shown.others.map(other))),
    isAnswered && [questions(page), ownWork(run)],
  ];
  return { headline, rest };
}

const answer = (each) => h("p.answer-text", line(
  each.part && h("span.soft", `(${each.part})`), each.symbol, each.maths,
  each.status && chip([each.status, each.status === "confirmed" ? "good" : "doubt"])));

const other = (each) => [
  each.agrees ? sign("✓", "good", "Agrees") : sign("≠", "doubt", "Does not agree"),
  forStudents(each.summary),
  each.doubts.map((doubt) => h("small.block", forStudents(doubt))),
];

/** A photo is tried again from its reading, and a typed problem from its text. */
function tryAgain(run, photo, look) {
  const label = "Edit and try again";
  if (run.has_image) return { button: h(`button${look}`, { type: "button", onclick: photo.edit }, label) };
  const key = `${run.run_id}.problem`;
  const form = problemForm(key, run.problem);
  return { form, button: opener(label, form, { look, open: recall(key) != null }) };
}

function working({ run, shown }) {
  if (!shown.steps.length && !shown.remarks.length) return null;
  const givens = run.givens.length > 0 && givensForm(run, shown.symbols);
  return h("section.card",
    h(".row.spread", h("h2", "Steps"), givens && opener("Change the givens", givens.form, { open: givens.isChanged() })),
    givens?.form,
    remarkLists(shown.remarks),
    stepList(shown.steps));
}

/** How the run went, and saving or deleting it. */
export function particulars({ run, drawing, program }, stages) {
  const act = actions();
  const exported = (label, format) => act.button(label, () => download(`${runPath(run.run_id)}/export/${format}`));
  return h("section.card",
    h("h2", "About this solution"),
    h("div",
      drawing && planGraph(drawing),
      program && h("details", h("summary", "Program"), h("pre", program)),
      stages.children.length > 0 && h("details", h("summary", "Stages"), stages)),
    run.notes.map((each) => h("small", forStudents(each))),
    h(".row.spread",
      h(".row", run.answers.length > 0 && [exported("Save as a page", "html"), exported("Markdown", "markdown")],
        deleteButton(act, "solve", run.run_id, "Delete this problem and its pictures?")),
      h("small", `${run.seconds.toFixed(1)} s · ${count(run.usage.model_calls, "model call")} · ${cost(run.usage)}`)),
    act.error);
}
