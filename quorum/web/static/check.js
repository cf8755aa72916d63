// Check a statement, or find the wrong line of a worked solution.

import { call } from "./api.js";
import { actions, field, sign, tick } from "./controls.js";
import { fill, h } from "./dom.js";
import { typeset } from "./maths.js";

const VERDICTS = {
  verified_true: ["✓", "good", "True"],
  verified_false: ["✗", "bad", "False"],
  cannot_verify: ["?", "doubt", "Cannot tell"],
};

let typed = "";

export function checkView() {
  const act = actions();
  const text = h("textarea", {
    rows: 7, required: true, autofocus: true, spellcheck: "false",
    placeholder: "2(x + 3) = 14\n2x + 6 = 14\n2x = 20\nx = 10",
    oninput: () => (typed = text.value),
  }, typed);
  const useModel = h("input", { type: "checkbox" });
  const result = h(".stack", { role: "status" });

  async function submit() {
    fill(result);
    const [working, statement] = [text.value, text.value.trim()];
    const alone = statement.includes("\n") ? null : await call("v1/check", { statement, use_model: useModel.checked });
    if (alone && alone.status !== "cannot_verify") return fill(result, verdict(statement, alone));
    const found = await call("v1/check/document", { text: working }); // one line may be prose
    fill(result, alone && found.status === "cannot_verify" ? verdict(statement, alone) : lines(found, working));
  }

  return h(".stack.narrow",
    h("div", h("h1", "Check some mathematics"), h("p.soft", "One statement, a list of them, or a worked solution with a line to each step.")),
    act.form(".card", submit,
      field("Statement or working", text),
      h(".row.spread", tick("Let a model translate a statement in words", useModel), h("button.primary", "Check")),
      act.error),
    result);
}

const correction = (found) => found.correction && h("p", "It should be: ", typeset(found.correction));

function verdict(statement, found) {
  const [, tone, label] = VERDICTS[found.status];
  return h("section.card",
    h(".wide", typeset(statement)),
    h(`.notice.${tone}`, h("strong.answer-text", label), h("p", found.explanation)),
    correction(found),
    found.translation && h("p.soft", "It was judged as: ", typeset(found.translation)),
    found.steps.length > 0 && h("details", h("summary", "Steps"), h("ol.steps", found.steps.map((each) => h("li", each)))));
}

function lines(found, working) {
  const judged = new Set(found.findings.map((each) => each.line));
  const others = working.split("\n").map((text, at) => ({ text, line: at + 1 }))
    .filter((each) => found.method === "solution" && each.text.trim() && !judged.has(each.line));
  const given = (each) => h("li", h("small", each.line), h("span"), h(".wide", typeset(each.text)));
  const all = [...others, ...found.findings].sort((a, b) => a.line - b.line);
  const line = (each) => h(`li.${VERDICTS[each.status][1]}`,
    h("small", each.line),
    sign(...VERDICTS[each.status]),
    h("div", h(".wide", typeset(each.text)), each.status !== "verified_true" && [h("small", each.explanation), correction(each)]));
  return h("section.card",
    h(`p.notice.${VERDICTS[found.status][1]}`, found.explanation),
    h("ol.plain.lines", all.map((each) => (each.status ? line(each) : given(each)))));
}
