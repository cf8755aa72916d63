// Check a statement, or find the wrong line of a worked solution.

import { call } from "./api.js";
import { actions, field, sign, tick } from "./controls.js";
import { fill, h } from "./dom.js";
import { keptBox } from "./kept.js";
import { typeset } from "./maths.js";

const VERDICTS = {
  verified_true: ["✓", "good", "True"],
  verified_false: ["✗", "bad", "False"],
  cannot_verify: ["?", "doubt", "Cannot tell"],
};

const ROWS = {
  ...VERDICTS,
  cannot_verify: ["?", "doubt", "Not checked"],
  carried: ["↳", "neutral", "Follows from an error"],
  given: ["·", "neutral", "Given"],
};

export function checkView() {
  const act = actions();
  const text = keptBox("check", {
    rows: 7, required: true, autofocus: true, spellcheck: "false",
    placeholder: "2(x + 3) = 14\n2x + 6 = 14\n2x = 20\nx = 10",
  });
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
    typeset(statement),
    h(`.notice.${tone}`, h("strong.answer-text", label), h("p", found.explanation)),
    correction(found),
    found.translation && h("p.soft", "It was judged as: ", typeset(found.translation)),
    found.steps.length > 0 && h("details", h("summary", "Steps"), h("ol.steps", found.steps.map((each) => h("li", each)))));
}

/** One row for each finding and each given line. A line with one finding is shown whole, as it was written. */
function lines(found, working) {
  const written = working.split(/\r\n|[\n\r\v\f\x1c-\x1e\x85\u2028\u2029]/);
  const hasNoFinding = (line) => found.findings.every((each) => each.line !== line);
  const given = found.given_lines.filter(hasNoFinding).map((line) => ({ line }));
  const all = [...given, ...found.findings].sort((a, b) => a.line - b.line);
  const isAlone = (each) => all.filter((other) => other.line === each.line).length === 1;
  const row = (each, at) => {
    const [mark, tone, label] = ROWS[each.carried_from ? "carried" : (each.status ?? "given")];
    return h(`li.${tone}`,
      h("small", all[at - 1]?.line === each.line ? "" : each.line),
      sign(mark, tone, label),
      h("div", h("div", shown(isAlone(each) ? written[each.line - 1].trim() : each.text)), remarks(each)));
  };
  return h("section.card",
    h(`p.notice.${VERDICTS[found.status][1]}`, found.explanation),
    h("ol.plain.lines", all.map(row)));
}

/** Typesetting would make a factor of a label or a margin note, and a long chain could not wrap. */
function shown(text) {
  const hasNote = /^\S{1,4}[).] |^[([]\S+ |\s[([÷×/]\S*$|\s\s|\s\|/.test(text);
  const isLongChain = text.length > 24 && text.split("=").length > 2;
  return (hasNote || isLongChain) && !/[\\$]/.test(text) ? text : typeset(text);
}

function remarks(each) {
  if (!each.status) return h("small", "Taken as given");
  if (each.status === "cannot_verify") return h("small", h("strong", "Not checked. "), each.explanation);
  if (each.status === "verified_true") return each.carried_from && h("small", each.explanation);
  return [h("small", each.explanation), correction(each), each.slip && h("p", h("strong", "Likely slip: "), each.slip)];
}
