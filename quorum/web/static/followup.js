// Going on from a solution: questions about it, and the person's own answer or working.

import { call, runPath } from "./api.js";
import { actions, checkList, chip, field, section, warnings } from "./controls.js";
import { fill, h } from "./dom.js";
import { keptBox, type } from "./kept.js";
import { forStudents } from "./messages.js";
import { stepList } from "./steps.js";

const OUTCOMES = {
  unchecked: ["Not fully checked", "doubt"],
  agrees: ["Agrees", "good"],
  differs: ["Differs", "bad"],
};

const answered = (run, kind) => run.exchanges.filter((each) => each.kind === kind && each.status !== "failed" && !each.outdated);

const reply = (exchange) => h(`.notice.stack.${OUTCOMES[exchange.status][1]}`,
  h("p.written", exchange.reply),
  h("p", chip(OUTCOMES[exchange.status]), " ", h("small", exchange.meaning)),
  exchange.checks.length > 0 && h("details", h("summary", "What was checked"), checkList(exchange.checks)));

/** The steps are the solution's own. The model's words stand apart from them, with no verdict. */
function explanation(exchange, steps) {
  const cited = exchange.steps.map(({ number, text }) => ({ goal: text, lines: [], ...steps[number - 1], number }));
  return [
    cited.length > 0 && h(".stack.cited", h("h3", "From the solution's working"), stepList(cited)),
    h(".stack.explanation",
      h("h3", "The model's explanation"),
      h("p.written", exchange.reply),
      exchange.warnings.length > 0 && warnings(exchange.warnings),
      h("small", exchange.meaning)),
  ];
}

/** What was said of an earlier reading or plan is folded away, with no verdict. */
function outdated(run, kind) {
  const old = run.exchanges.filter((each) => each.kind === kind && each.outdated);
  return old.length > 0 && h("details", h("summary", "About an earlier reading or plan"),
    h(".stack", old.map((each) => h(".stack", h("p.asked.written", each.text), h("p.soft.written", each.reply)))));
}

export function questions({ run, shown }) {
  const act = actions();
  const box = keptBox(`${run.run_id}.question`, { required: true, longest: 2000, placeholder: "Why does that formula apply?" });
  const drawn = (exchange) => h(".stack", h("p.asked.written", exchange.text), explanation(exchange, shown.steps));
  const log = h(".exchanges", { "aria-live": "polite" }, answered(run, "question").map(drawn));

  async function ask() {
    const question = box.value;
    if (!question.trim()) throw new Error("Type a question first.");
    const waiting = log.appendChild(h("p.soft", "Thinking. This can take a minute."));
    const exchange = await call(`${runPath(run.run_id)}/ask`, { question }).finally(() => waiting.remove());
    if (exchange.status === "failed") throw new Error(`There was no reply. ${forStudents(exchange.reply)}`);
    log.append(drawn(exchange));
    if (box.isConnected && box.value === question) type(box, "");
  }

  return section("Ask about it", outdated(run, "question"), log,
    act.form(".stack", ask, field("Your question", box), h(".row", h("button", "Ask")), act.error));
}

/** The working stays in its box, to be put right and checked again. */
export function ownWork(run) {
  const act = actions();
  const tries = answered(run, "mine");
  const initial = run.exchanges.findLast((each) => each.kind === "mine")?.text;
  const box = keptBox(`${run.run_id}.mine`, { required: true, longest: 20_000, spellcheck: "false", initial });
  const [latest, before] = [h(".exchanges", { "aria-live": "polite" }), h(".stack")];

  function drawn(exchange) {
    const written = (text, at) => (at + 1 === exchange.line ? h("li.parts", text, " ", chip(["Look here", "bad"])) : h("li", text));
    return h(".stack", h("ol.mine.written", exchange.text.split(/\r\n|[\r\n]/).map(written)), reply(exchange));
  }

  function draw() {
    fill(latest, tries.slice(-1).map(drawn));
    fill(before, tries.length > 1 && h("details", h("summary", "Your earlier tries"), h(".stack", tries.slice(0, -1).map(drawn))));
  }

  async function check() {
    if (!box.value.trim()) throw new Error("Type your answer or your working first.");
    tries.push(await call(`${runPath(run.run_id)}/mine`, { text: box.value }));
    draw();
  }

  draw();
  return section("Compare your own work",
    act.form(".stack", check,
      field("Your answer or working", box, "Put each step on a line of its own."),
      h(".row", h("button", "Check mine")), act.error),
    latest, before, outdated(run, "mine"));
}
