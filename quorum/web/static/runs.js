// What solving and grading share: a run's status, watching it at work, and deleting it.

import { call, follow, remove, runPath } from "./api.js";
import { sign } from "./controls.js";
import { fill, h } from "./dom.js";
import { forStudents } from "./messages.js";
import { firstAnswer, growingReplies } from "./working.js";

export const STATUSES = {
  exact: ["Exact", "good"],
  confirmed: ["Confirmed", "good"],
  unconfirmed: ["Unconfirmed", "doubt"],
  running: ["Running", "busy"],
  paused: ["Needs review", "busy"],
  cancelled: ["Cancelled", "neutral"],
  failed: ["Failed", "bad"],
};

/** Shows each stage and reply in `place` as it happens. Gives the result, and the list of the stages. */
export async function watch(id, place, { signal, act, onStage, mayStop = () => true }) {
  const stages = h("ol.plain.stages");
  const [answer, replies] = [firstAnswer(), growingReplies()];
  const now = h("span.soft", "Starting");
  const bar = h("progress", { "aria-label": "Progress" });
  const stop = act.button("Stop", () => mayStop() && call(`${runPath(id)}/cancel`, {}));
  fill(place, h("section.card", h("h2", { tabindex: -1 }, "Working"),
    h(".stack", { "aria-live": "polite" }, answer.element, stages),
    bar, h(".row.spread", now, stop),
    replies.element)); // last, so that Stop does not move as they grow

  const result = await follow(id, (event) => {
    if (event.reply) return replies.show(event.reply);
    if (event.first_answer) return answer.show(event.first_answer);
    if (event.fraction == null) bar.removeAttribute("value");
    else bar.value = event.fraction;
    onStage?.();
    if (!event.finished) return fill(now, forStudents(event.message));
    stages.append(h("li", sign("✓", "good", "Done"), h("b", event.label), h("span.soft", forStudents(event.message))));
  }, signal);
  return { result, stages };
}

export const deleteButton = (act, kind, id, question) =>
  act.button("Delete", async () => {
    if (!confirm(question)) return;
    await remove(runPath(id));
    location.hash = `#/${kind}`;
  }, ".quiet");

export const cost = (usage) => (usage.cost_usd == null ? "cost unknown" : `$${usage.cost_usd.toFixed(4)}`);
