// One problem: watch it being solved, and then show its pause or its result.

import { call, runPath } from "./api.js";
import { actions } from "./controls.js";
import { fill, h } from "./dom.js";
import { earlierRuns } from "./earlier.js";
import { line } from "./maths.js";
import { pause } from "./pause.js";
import { photoAndReading } from "./photo.js";
import { planGraph } from "./plan.js";
import { newProblem } from "./question.js";
import { particulars, result } from "./result.js";
import { watch } from "./runs.js";

export function solveView(id, signal) {
  const earlier = earlierRuns("solve", "Earlier problems", id);
  return h(".columns", id ? runOf(id, signal, earlier) : newProblem(), earlier.element);
}

function runOf(id, left, earlier) {
  const act = actions();
  const [title, top, body] = [h("h1.problem.written", "Your problem"), h(".stack"), h(".stack")];
  const photo = photoAndReading(id, correct);
  const laidOut = (signal) => call(`page/runs/${encodeURIComponent(id)}`, undefined, { signal });
  let watching = new AbortController();
  let isRunning = false;
  let paused = null;
  let isDecided = false; // the plan holds changes that the person has sent

  function showProblem(page) {
    fill(title, line(page.title.text ? page.title : { text: "A problem from a picture" }));
    title.ariaLabel = page.title.mathml ? page.title.text : null; // a heading takes no name from MathML
    photo.show(page.run);
    isDecided = (page.run.review?.plan ?? page.run.plan)?.decided.length > 0;
  }

  /** The keyboard follows the news, unless it is in use somewhere else. */
  function moveFocus() {
    if (document.activeElement.matches("body, main")) top.querySelector("[tabindex]")?.focus({ preventScroll: true });
  }

  /** Keeps the problem, its reading and its plan up to date while it runs, with one request at a time. */
  function previewer(signal) {
    let [isLoading, isStale] = [false, false];
    return async () => {
      isStale = true;
      if (isLoading) return;
      for (isLoading = true; isStale; ) {
        isStale = false;
        const page = await laidOut(signal).catch(() => null);
        if (!page) break;
        showProblem(page);
        fill(body, page.drawing && planGraph(page.drawing, { open: true }));
      }
      isLoading = false;
    };
  }

  async function show(signal) {
    [isRunning, paused] = [true, null];
    const ended = new AbortController();
    const preview = previewer(AbortSignal.any([signal, ended.signal]));
    const watched = watch(id, top, { signal, act, onStage: preview });
    fill(body);
    preview();
    moveFocus();
    const { stages } = await watched;
    ended.abort();
    const page = await laidOut(signal);
    isRunning = false;
    paused = page.run.review && pause(page, { decide, photo });
    const { headline, rest } = paused ?? result(page, { decide, photo });
    showProblem(page);
    for (const each of [top, body]) each.classList.toggle("breakable", page.run.tier === "exact"); // it groups each term
    fill(top, headline);
    fill(body, rest, particulars(page, stages));
    moveFocus();
    earlier.refresh();
  }

  // Not awaited, so that Stop can be pressed while it runs.
  function start() {
    watching.abort();
    watching = new AbortController();
    const signal = AbortSignal.any([left, watching.signal]);
    fill(act.error);
    show(signal).catch((error) => {
      if (signal.aborted) return;
      fill(act.error, error.message);
      fill(top, h(".row", h("button", { onclick: start }, "Try again")));
    });
  }

  async function decide(decision) {
    await call(`${runPath(id)}/decide`, { decision });
    if (left.aborted) return;
    document.activeElement.blur();
    start();
    scrollTo(0, 0);
  }

  /** Gives whether the correction was sent. */
  async function correct(text) {
    const doing = "Solving again from the corrected reading";
    if (isDecided ? !confirm(`${doing} throws away your changes to the plan. Go on?`) : paused?.mayDropEdit(doing) === false) return false;
    // It may have just finished. If it is still running, the decision is refused and says so.
    if (isRunning) await call(`${runPath(id)}/cancel`, {}).catch(() => {});
    await decide({ action: "correct", text, discard_draft: true });
    return true;
  }

  start();
  return h(".stack", h("a.back", { href: "#/solve" }, "← New problem"), title, act.error, top, photo.element, body);
}
