// A chat with the tutor. The tab keeps what was said, so a reload loses nothing.

import { call, randomId, remove } from "./api.js";
import { actions, field } from "./controls.js";
import { fill, h } from "./dom.js";
import { forget, kept, type } from "./kept.js";
import { typeset } from "./maths.js";

const KEPT = "quorum.chat";

const keep = (chat) => sessionStorage.setItem(KEPT, JSON.stringify(chat));
const begin = (problem, answer, draft = "") => keep({ id: randomId(), problem, answer, draft, said: [] });

/** The pupil's wrong answer is the first message. */
export function openInTutor(problem, answer, message) {
  begin(problem, answer, message);
  location.hash = "#/tutor";
}

export function tutorView() {
  const view = h(".stack.narrow");

  function draw() {
    const chat = JSON.parse(sessionStorage.getItem(KEPT));
    fill(view, chat ? conversation(chat, draw) : setUp(draw));
    view.querySelector("[autofocus]").focus();
  }

  draw();
  return view;
}

function setUp(draw) {
  const problem = kept("tutor.problem",
    h("textarea", { rows: 3, required: true, autofocus: true, maxlength: 4000, placeholder: "What is -3 + 5?" }));
  const answer = kept("tutor.answer", h("input", { maxlength: 200, autocomplete: "off" }));

  function start() {
    begin(problem.value, answer.value.trim() || null);
    ["tutor.problem", "tutor.answer"].forEach(forget);
    draw();
  }

  return [
    h("div", h("h1", "Work through a problem"), h("p.soft", "The tutor gives hints, and never gives the answer away.")),
    actions().form(".card", start,
      field("Problem", problem),
      field("Its answer, if you have it", answer, "The pupil is not shown this."),
      h(".row", h("button.primary", "Start"))),
  ];
}

function conversation(chat, draw) {
  const act = actions();
  const log = h(".chat", { role: "log", "aria-label": "Conversation", tabindex: 0 });
  const message = kept(`tutor.${chat.id}`, h("input", {
    required: true, autofocus: true, maxlength: 2000, autocomplete: "off",
    "aria-label": "Your message", placeholder: "Answer or question",
  }));
  if (chat.draft) message.value = chat.draft;

  function bubble([who, text]) {
    const element = log.appendChild(h(`p.${who}`, text));
    // A reply that is taller than the log shows its start.
    log.scrollTop += element.getBoundingClientRect().top - log.getBoundingClientRect().top;
    return element;
  }

  async function say() {
    const text = message.value;
    const sent = bubble(["pupil", text]);
    type(message, "");
    try {
      const turn = await call("v1/tutor", { conversation_id: chat.id, problem: chat.problem, answer: chat.answer, message: text });
      chat.said.push(["pupil", text], ["tutor", turn.reply]);
      if (log.isConnected) keep({ ...chat, draft: "" });
      bubble(chat.said.at(-1));
    } catch (error) {
      sent.remove();
      type(message, message.value || text);
      throw error;
    }
  }

  /** The problem may be the pupil's own words, so it is screened even if no message follows. */
  async function greet() {
    const turn = await call("v1/greet", { conversation_id: chat.id, problem: chat.problem });
    chat.greeted = true;
    if (turn.flagged) {
      chat.said.push(["tutor", turn.reply]);
      bubble(chat.said.at(-1));
    }
    if (log.isConnected) keep({ ...chat, draft: "" });
  }

  async function finish() {
    await remove(`v1/tutor/${chat.id}`);
    sessionStorage.removeItem(KEPT);
    forget(`tutor.${chat.id}`);
    draw();
  }

  [["tutor", "What do you think the answer is?"], ...chat.said].forEach(bubble);
  if (chat.draft) act.attempt(say);
  else if (!chat.greeted) greet().catch((error) => fill(act.error, error.message));
  const notice = h("small");
  call("page/safeguarding").then((found) => fill(notice, found.notice), (error) => fill(act.error, error.message));
  return [
    h(".row.spread",
      h("h1.problem.written", { "aria-label": chat.problem }, typeset(chat.problem)),
      act.button("New problem", finish, ".quiet")),
    h("section.card", log, act.form(".row.say", say, message, h("button.primary", "Send")), act.error, notice),
  ];
}
