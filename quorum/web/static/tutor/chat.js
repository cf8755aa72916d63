// One chat, drawn from what the service holds. A message names the version on the screen, so that the service
// never judges it against a question that the pupil has not seen.

import { call, pause, randomId } from "../api.js";
import { actions, wrapping } from "../controls.js";
import { fill, h } from "../dom.js";
import { forget, keep, keptBox, recall, type } from "../kept.js";
import { typeset } from "../maths.js";
import { forStudents } from "../messages.js";

const SPEAKERS = { pupil: "You", tutor: "Tutor", support: "Tutor" };
const SECONDS_BETWEEN_LOOKS = 0.8;

export function bubble({ who, text }, { typesetAt, speakers = SPEAKERS } = {}) {
  if (who === "problem") return h("h2.posed", { "aria-label": `Problem: ${text}` }, typeset(text, typesetAt));
  return h(`.said.by-${who}`,
    h("span.unseen", `${speakers[who]}:`),
    who === "support" && h("small", "Your message is hidden here, to keep it private."),
    h(`p.${who === "pupil" ? "pupil" : "tutor"}`, text));
}

/** A message stays in the tab until it is answered, so a reload sends it again under the same id. */
export function sendOnOpening(path, message, version) {
  keep(`outbox.${path}`, { message, message_id: randomId(), version });
}

export function forgetTyping(path) {
  [`outbox.${path}`, `typed.${path}`].forEach(forget);
}

/** `tools` are the view's own buttons. `onChange` is told of each new version. */
export function chatPanel(path, chat, { signal, tools, typesetAt, onChange }) {
  const act = actions();
  const title = h("h1.problem.written");
  const log = h(".chat", { role: "log", "aria-label": "Conversation", tabindex: 0 });
  const [status, bar] = [h("span", { role: "status" }), h("progress", { "aria-label": "Waiting" })];
  const fault = h("p.notice.doubt", { role: "alert" });
  const similar = act.button("Try a similar problem", goOn);
  const box = keptBox(`typed.${path}`, {
    longest: 2000, required: true, autofocus: true, "aria-label": "Your message", placeholder: "Answer or question",
  });
  const outbox = () => recall(`outbox.${path}`);
  let [drawn, support, watching] = [[], "", false];

  /** Only what is new is added, so that a screen reader says only that. */
  function drawLog() {
    const sending = outbox()?.version === chat.version ? outbox().message : chat.busy && chat.unanswered;
    const wanted = [...chat.bubbles, support && { who: "support", text: support }, sending && { who: "pupil", text: sending }].filter(Boolean);
    let same = 0;
    while (same < drawn.length && JSON.stringify(drawn[same]) === JSON.stringify(wanted[same])) same++;
    [...log.children].slice(same).forEach((each) => each.remove());
    log.append(...wanted.slice(same).map((each) => bubble(each, { typesetAt })));
    drawn = wanted;
  }

  function draw(latest = chat) {
    if (latest.version < chat.version) return; // a slow answer to an earlier look
    if (latest.version > chat.version) onChange?.(latest);
    if (latest.error && latest.error !== fault.dataset.of && !box.value && !outbox()) type(box, latest.unanswered);
    chat = latest;
    if (title.ariaLabel !== chat.problem) fill(title, typeset((title.ariaLabel = chat.problem), typesetAt));
    if (fault.dataset.of !== chat.error) fill(fault, forStudents((fault.dataset.of = chat.error)));
    const doing = chat.progress || (chat.busy || outbox() ? "The tutor is thinking…" : "");
    if (status.textContent !== doing) fill(status, doing);
    [bar.hidden, similar.hidden] = [!doing, !chat.may_go_on];
    drawLog();
    if (doing) watch();
  }

  const look = () => call(path, undefined, { signal }).then(draw, () => {});

  async function watch() {
    if (watching) return;
    watching = true;
    while (!signal.aborted && status.textContent) await pause(SECONDS_BETWEEN_LOOKS).then(look);
    watching = false;
  }

  async function deliver() {
    const sent = outbox();
    draw();
    try {
      const answer = await call(`${path}/messages`, sent);
      forget(`outbox.${path}`);
      support = answer.support;
      draw(support ? chat : answer);
    } catch (error) {
      forget(`outbox.${path}`);
      type(box, [sent.message, box.value].filter(Boolean).join(" "));
      draw();
      await look();
      if (!(chat.error && chat.unanswered)) throw error;
    }
  }

  function say() {
    if (!box.value.trim()) return;
    sendOnOpening(path, box.value, chat.version);
    type(box, "");
    return deliver();
  }

  async function goOn() {
    draw(await call(`${path}/similar`, { version: chat.version }));
    box.focus();
  }

  /** A reply that is taller than the log shows its start. */
  function showTheEnd() {
    log.scrollTop += log.lastElementChild.getBoundingClientRect().top - log.getBoundingClientRect().top;
  }

  new MutationObserver(showTheEnd).observe(log, { childList: true, subtree: true });
  new ResizeObserver(showTheEnd).observe(log);
  addEventListener("focus", look, { signal });
  document.addEventListener("visibilitychange", () => document.hidden || look(), { signal });
  draw();
  if (outbox()) act.attempt(deliver);
  return [
    title,
    h("section.card", log, h(".waiting", status, bar),
      act.form(".row.say", say, wrapping(box), h("button.primary", "Send")), act.error, fault,
      h(".row", similar, tools), h("small", chat.notice)),
  ];
}
