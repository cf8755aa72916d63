// The Tutor tab: start a chat of one's own, or reopen one. The service holds the conversations.

import { call, remove } from "./api.js";
import { actions, chip, field } from "./controls.js";
import { fill, h } from "./dom.js";
import { forget, keep, kept, keptBox, recall } from "./kept.js";
import { bubble, chatPanel, sendOnOpening } from "./tutor/chat.js";
import { lastingList, when } from "./tutor/lasting.js";

/** With no tokens the service lists no chats, so the browser keeps the secrets of its own. */
const mine = lastingList("chats");
const pathOf = (id) => `v1/chats/${encodeURIComponent(id)}`;

/** The pupil's wrong answer is the first message. */
export function openInTutor(problem, answer, message) {
  keep("tutor.problem", problem);
  keep("tutor.handed", { answer, message });
  location.hash = "#/tutor";
}

export const tutorView = (id, signal) => (id ? conversation(id, signal) : setUp(signal));

function setUp(signal) {
  const act = actions();
  const problem = keptBox("tutor.problem", { longest: 4000, required: true, autofocus: true, placeholder: "What is -3 + 5?" });
  const answer = kept("tutor.answer", h("input", { maxlength: 200, autocomplete: "off" }));
  const [status, support, notice] = [h("p.soft", { role: "status" }), h(".chat.brief", { role: "alert" }), h("small")];
  const earlier = h("section.stack.history");

  async function start({ answer: key = answer.value.trim(), message } = {}) {
    fill(status, "Reading the problem…");
    fill(support);
    const chat = await call("v1/chats", { problem: problem.value, answer: key || null }).finally(() => fill(status));
    ["tutor.problem", "tutor.answer"].forEach(forget);
    if (chat.support) return fill(support, bubble({ who: "tutor", text: chat.support }));
    if (!chat.chat_id.startsWith("tutor-")) mine.put({ id: chat.chat_id, problem: chat.problem, time: Date.now() });
    if (message) sendOnOpening(pathOf(chat.chat_id), message, chat.version);
    if (!signal.aborted) location.hash = `#/tutor/${chat.chat_id}`;
  }

  async function load() {
    fill(notice, (await call("page/safeguarding")).notice);
    const chats = await call("v1/runs?kind=tutor&limit=100").then(
      ({ runs }) => runs.map((run) => ({ id: run.run_id, problem: run.problem, time: run.created, solved: run.status === "solved" })),
      (error) => (error.cause === 403 ? mine.all() : Promise.reject(error)));
    fill(earlier, chats.length > 0 && [h("h2", "Earlier chats"), h("ul.plain", chats.map(listed))]);
  }

  load().catch((error) => fill(act.error, error.message));
  const handed = recall("tutor.handed");
  forget("tutor.handed");
  if (handed) act.attempt(() => start(handed));
  return h(".stack.narrow",
    h("div", h("h1", "Work through a problem"), h("p.soft", "The tutor gives hints, and never gives the answer away.")),
    act.form(".card", start,
      field("Problem", problem),
      field("Its answer, if you have it", answer, "The pupil is not shown this."),
      h(".row", h("button.primary", "Start"), status), act.error, support, notice),
    earlier);
}

const listed = ({ id, problem, time, solved }) => h("li", h("a", { href: `#/tutor/${id}` },
  h("span.title", problem || "A problem"), h(".row", h("small", when(time)), solved && chip(["Solved", "good"]))));

function conversation(id, signal) {
  const act = actions();
  const view = h(".stack.narrow", act.error);

  async function erase() {
    if (!confirm("Delete this chat for good?")) return;
    await remove(pathOf(id));
    mine.drop(id);
    location.hash = "#/tutor";
  }

  function onChange(chat) {
    if (mine.all().some((each) => each.id === id)) mine.put({ id, problem: chat.problem, time: Date.now() });
  }

  act.attempt(async () => {
    const chat = await call(pathOf(id), undefined, { signal }).catch((error) => {
      if (error.cause === 404) mine.drop(id);
      fill(view, h("h1", "This chat cannot be opened"), act.error, h("a", { href: "#/tutor" }, "Start a new one"));
      throw error;
    });
    const tools = [
      act.button("New problem", () => (location.hash = "#/tutor"), ".quiet"),
      act.button("Delete this chat", erase, ".quiet")];
    fill(view, chatPanel(pathOf(id), chat, { signal, tools, onChange }), act.error);
    view.querySelector("[autofocus]").focus();
  });
  return view;
}
