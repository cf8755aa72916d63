// What a run shows before it has a result: the model's replies as they grow, and its first answer.

import { chip } from "./controls.js";
import { fill, h } from "./dom.js";
import { forStudents } from "./messages.js";

const NEAR_THE_END = 24; // pixels

/** Not a live region: a screen reader would start again several times a second. */
export function growingReplies() {
  const element = h(".replies");
  const boxes = new Map();

  function show({ id, heading, text, ended, error }) {
    if (!boxes.has(id)) {
      const words = h(".written", { role: "group", "aria-label": heading, tabindex: 0 });
      boxes.set(id, { words, reason: h("small"), scrolledTo: 0 });
      element.append(h(".reply", h("h3", heading), words, boxes.get(id).reason));
    }
    const box = boxes.get(id);
    const { words, reason } = box;
    // It follows the writing until the reader scrolls back, and again once they return to the end.
    const atTheEnd = words.scrollHeight - words.scrollTop - words.clientHeight < NEAR_THE_END;
    const following = atTheEnd || words.scrollTop >= box.scrolledTo;
    fill(words, text);
    fill(reason, forStudents(error));
    words.setAttribute("aria-busy", !ended);
    if (following) words.scrollTop = words.scrollHeight;
    box.scrolledTo = following ? words.scrollTop : Infinity;
  }

  return { element, show };
}

/** Shows the first answer that it is given, and no later one. */
export function firstAnswer() {
  const element = h("p.notice.doubt.row.first-answer");
  const show = (answer) => {
    if (!element.hasChildNodes()) fill(element, "First answer ", h("strong", answer), " ", chip(["Not yet checked", "doubt"]));
  };
  return { element, show };
}
