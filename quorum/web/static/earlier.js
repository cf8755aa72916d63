// Earlier runs, searched and a page at a time. The service does both, so there may be any number.

import { call } from "./api.js";
import { chip } from "./controls.js";
import { fill, h } from "./dom.js";
import { keep, kept, recall } from "./kept.js";
import { STATUSES } from "./runs.js";

const A_PAGE = 8;
const LONGEST_TITLE = 90;
const TYPING_PAUSE = 200; // milliseconds

export const shortened = (text) => ([...text].length > LONGEST_TITLE ? `${[...text].slice(0, LONGEST_TITLE).join("")}…` : text);
const when = (run) => new Date(run.created).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });

export function earlierRuns(kind, title, current) {
  const search = kept(`search.${kind}`,
    h("input", { type: "search", maxlength: 500, placeholder: "Search", "aria-label": `Search ${title.toLowerCase()}` }));
  const [list, found] = [h("ul.plain.history", { tabindex: -1 }), h("small", { "aria-live": "polite" })];
  const turn = (label, by) =>
    h("button", { hidden: true, onclick: () => show(offset + by).then(() => list.focus()) }, label);
  const [newer, older] = [turn("Newer", -A_PAGE), turn("Older", A_PAGE)];
  const element = h("aside.stack", { "aria-label": title, hidden: true },
    h("h2", title), search, found, list, h(".row", newer, older));
  let offset = current ? (recall(`offset.${kind}`) ?? 0) : 0;
  let [requests, timer] = [0, null];

  const entry = (run) =>
    h("li", h("a", { href: `#/${kind}/${run.run_id}`, "aria-current": run.run_id === current && "page" },
      h("span.title", shortened(run.problem) || "A picture"),
      run.answer && h("span.answer", shortened(run.answer), run.based_on && h("small", " with your givens")),
      h("span.row", chip(STATUSES[run.status]), h("small", when(run)))));

  async function show(from) {
    const mine = ++requests;
    const query = new URLSearchParams({ kind, search: search.value, limit: A_PAGE, offset: Math.max(from, 0) });
    const { runs, total, error } = await call(`v1/runs?${query}`).catch((failure) => ({ error: failure.message }));
    if (mine !== requests) return;
    element.hidden &&= total === 0 && !search.value;
    if (error) return fill(found, error);
    if (!runs.length && from > 0) return show(from - A_PAGE); // its last run was deleted
    keep(`offset.${kind}`, (offset = Math.max(from, 0)));
    fill(list, runs.map(entry));
    fill(found, total ? `${offset + 1}–${offset + runs.length} of ${total.toLocaleString()}` : "Nothing matches.");
    [newer.hidden, older.hidden] = [offset === 0, offset + runs.length >= total];
  }

  search.addEventListener("input", () => {
    clearTimeout(timer);
    timer = setTimeout(show, TYPING_PAUSE, 0);
  });
  show(offset);
  return { element, refresh: () => show(offset) };
}
