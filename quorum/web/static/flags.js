// What pupils wrote that the safeguarding lead should read. The service gives it to nobody else.

import { call, remove } from "./api.js";
import { actions } from "./controls.js";
import { count, fill, h } from "./dom.js";

/** Shows the lead a link with the number of flags, and shows nobody else that there are any. */
export async function refreshFlagsLink() {
  const link = document.querySelector('header nav a[href="#/flags"]');
  const { flagged } = await call("page/safeguarding").catch(() => ({}));
  link.hidden = flagged == null;
  if (flagged) link.dataset.count = flagged;
  else delete link.dataset.count;
}

export function flagsView() {
  const act = actions();
  const lists = h(".stack");

  async function draw() {
    const { flagged, unscreened, more_unscreened } = await call("v1/flags");
    fill(lists,
      h("h2", "Flagged"),
      flagged.length ? flagged.map(card) : h("p.soft", "Nothing is flagged."),
      h(".row.spread", h("h2", "Not screened"),
        unscreened.length > 1 && act.button("Dismiss all of these", () => dismiss(unscreened), ".quiet")),
      h("p.soft", unscreened.length ? "No model read these, so a person should." : "No message is waiting to be read."),
      unscreened.map(card),
      more_unscreened && h("p.soft", "Older ones appear as these are dismissed."));
  }

  async function dismiss(flags) {
    if (!confirm(`Delete ${count(flags.length, "message")} from this list for good?`)) return;
    for (const flag of flags) await remove(`v1/flags/${flag.id}`);
    await Promise.all([draw(), refreshFlagsLink()]);
  }

  function card(flag) {
    const when = new Date(flag.created).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
    return h(`article.card.flag.${flag.flagged ? "bad" : "doubt"}`,
      h(".row.spread",
        h(".row", h("b", flag.pupil || (flag.assignment ? "A pupil" : flag.user || "On this machine")), h("small", when)),
        act.button("Dismiss", () => dismiss([flag]), ".quiet")),
      h("p.written", flag.text),
      flag.assignment && h("small", `On the assignment “${flag.assignment}”`, flag.user && `, set by ${flag.user}`),
      h("small", flag.given_as !== "message" && `Typed as the ${flag.given_as} · `,
        `Conversation ${flag.conversation_id}`, flag.reason && ` · Not screened: ${flag.reason}`));
  }

  act.attempt(draw);
  return h(".stack.narrow",
    h("div", h("h1", "Flags"),
      h("p.soft", "Messages that suggest a pupil is in trouble. The screen misses some and mistakes others, and it alerts nobody, so look here often.")),
    act.error, lists);
}
