// A plan being edited. The tab keeps each keystroke at once, and the service checks and saves it soon after.

import { call, remove, runPath } from "./api.js";
import { forget, keep, recall } from "./kept.js";

const TYPING_PAUSE = 500; // milliseconds

let saveBeforeLeaving = null;
document.addEventListener("visibilitychange", () => document.hidden && saveBeforeLeaving?.());

/** The service makes the `extract` steps from the givens. */
const editable = (plan) => structuredClone({ ...plan, steps: plan.steps.filter((step) => step.kind !== "extract") });

/** `onCheck` is given the service's check of the plan as it now stands, or `{error}`. */
export function draftOf(id, review, onCheck) {
  const [key, path] = [`${id}.draft.${review.number}`, `${runPath(id)}/draft`];
  const proposed = JSON.stringify(editable(review.plan));
  const draft = { plan: editable(recall(key) ?? review.draft ?? review.plan), isEdited, changed, save, discard };
  let queue = Promise.resolve();
  let timer = null;

  function isEdited() {
    return JSON.stringify(draft.plan) !== proposed;
  }

  /** Requests go one at a time, so that an older plan is never saved over a newer. */
  function inTurn(request) {
    clearTimeout(timer);
    saveBeforeLeaving = null;
    queue = queue.catch(() => {}).then(request);
    return queue;
  }

  function changed() {
    keep(key, draft.plan);
    clearTimeout(timer);
    saveBeforeLeaving = () => save().catch(() => {});
    timer = setTimeout(saveBeforeLeaving, TYPING_PAUSE);
  }

  /** Gives the check. If more is typed meanwhile, that is saved and checked too. */
  function save() {
    return inTurn(async () => {
      for (;;) {
        const sent = JSON.stringify(draft.plan);
        const body = { plan: JSON.parse(sent), review: review.number };
        const check = await call(path, body, { method: "PUT", keepalive: document.hidden }).catch((error) => {
          onCheck({ error: error.message });
          throw error;
        });
        if (sent !== JSON.stringify(draft.plan)) continue;
        if (JSON.stringify(recall(key)) === sent) forget(key);
        onCheck(check);
        return check;
      }
    });
  }

  async function discard() {
    await inTurn(() => remove(path));
    forget(key);
    draft.plan = editable(review.plan);
  }

  return draft;
}
