// What a pupil gets from a teacher's link: a name to give, and then a chat. It calls nothing that needs a token.

import { call } from "../api.js";
import { actions, field } from "../controls.js";
import { fill, h } from "../dom.js";
import { forget, keep, kept, recall } from "../kept.js";
import { typeset } from "../maths.js";
import { bubble, chatPanel, forgetTyping } from "./chat.js";
import { lastingList } from "./lasting.js";

/** For each link, the code of the one pupil who is using this computer. */
const pupils = lastingList("pupils");

export function joinView(link, signal) {
  const [act, view] = [actions(), h(".stack.narrow")];
  const base = `v1/join/${encodeURIComponent(link || "-")}`;
  const typesetAt = `${base}/typeset`;
  const pathOf = (code) => `${base}/chats/${encodeURIComponent(code)}`;
  let invitation, leaving;

  function show(...parts) {
    fill(view, parts, act.error);
    view.querySelector("[autofocus]")?.focus();
  }

  async function open() {
    invitation = await call(base, undefined, { signal }).catch((error) => {
      if (error.cause === 404) pupils.drop(link);
      show(h("h1", "This problem cannot be opened"));
      throw error;
    });
    const code = pupils.get(link)?.code;
    const chat = code && await call(pathOf(code), undefined, { signal }).catch((error) => (error.cause === 404 ? null : Promise.reject(error)));
    if (!chat) askName();
    else if (recall(`here.${link}`) === code && !chat.idle) talk(code, chat);
    else askWho(code, chat.pupil);
  }

  function askName() {
    const name = kept(`name.${link}`, h("input", { required: true, autofocus: true, maxlength: 60, autocomplete: "off", pattern: ".*\\S.*" }));
    const code = h("input", { required: true, maxlength: 40, autocomplete: "off", autocapitalize: "characters", spellcheck: "false" });
    const support = h(".chat.brief", { role: "alert" });

    async function join() {
      const chat = await call(`${base}/chats`, { name: name.value });
      forget(`name.${link}`);
      if (chat.support) fill(support, bubble({ who: "tutor", text: chat.support }));
      else talk(chat.chat_id, chat);
    }

    show(
      h("h1", invitation.title || "A problem from your teacher"),
      act.form(".card", join,
        h("p.problem.written", typeset(invitation.problem, typesetAt)),
        field("Your name", name), h(".row", h("button.primary", "Start")), support, h("small", invitation.notice)),
      h("details", h("summary", "I have started already, and have my code"),
        act.form(".card", () => carryOn(code.value.replace(/[^\w-]/g, "") || "-"), field("Your code", code), h(".row", h("button", "Carry on")))));
  }

  /** The computer may be shared, so a new tab or a long silence shows no chat until the pupil says who they are. */
  function askWho(code, name) {
    const yes = act.button("Yes, carry on", () => carryOn(code), ".primary");
    yes.autofocus = true;
    show(h(".card", h("h1", `Are you ${name}?`), h(".row", yes, act.button("No, I am someone else", () => leave(code)))));
  }

  async function carryOn(code) {
    const unknown = new Error("That code does not work here. Check it, or start with your name.");
    talk(code, await call(pathOf(code)).catch((error) => Promise.reject(error.cause === 404 ? unknown : error)));
  }

  function talk(code, chat) {
    pupils.put({ id: link, code });
    keep(`here.${link}`, code);
    leaving = new AbortController();
    const warning = `To carry on later, ${chat.pupil} will need this code:\n\n${code}\n\nSwitch to another pupil?`;
    show(
      h(".row.spread", h("b", chat.pupil), act.button("Switch pupil", () => confirm(warning) && leave(code), ".quiet")),
      chatPanel(pathOf(code), chat, { signal: AbortSignal.any([signal, leaving.signal]), typesetAt }),
      h("details", h("summary", "Carry on later, or on another computer"),
        h("p", "Open the same link and give this code. Keep it to yourself: ", h("b.code", code))));
  }

  function leave(code) {
    leaving?.abort();
    pupils.drop(link);
    forget(`here.${link}`);
    forgetTyping(pathOf(code));
    askName();
  }

  act.attempt(open);
  return view;
}
