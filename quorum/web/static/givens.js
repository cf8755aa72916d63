// Change a solution's givens. The same plan is worked out again as a new run, and the first stays as it was.

import { call, runPath } from "./api.js";
import { actions, wrapping } from "./controls.js";
import { h } from "./dom.js";
import { forget, kept } from "./kept.js";
import { line } from "./maths.js";

export function givensForm(run, symbols) {
  const act = actions();
  const fields = run.givens.map((given) => {
    const [key, stated] = [`${run.run_id}.given.${given.name}`, `${given.value} ${given.unit}`.trim()];
    const meaning = [given.name, given.symbol].includes(given.meaning) ? "" : given.meaning;
    const label = `Value of ${given.symbol}${meaning && `, ${meaning}`}`;
    return { given, key, stated, meaning, box: kept(key, h("textarea", { required: true, "aria-label": label }), stated) };
  });
  const changed = () => fields.filter(({ box, stated }) => box.value.trim() !== stated);

  async function submit() {
    if (!changed().length) throw new Error("Change a value first.");
    const givens = Object.fromEntries(changed().map(({ given, box }) => [given.name, box.value.trim()]));
    const { run_id } = await call(`${runPath(run.run_id)}/rework`, { givens });
    for (const { key } of fields) forget(key);
    if (form.isConnected) location.hash = `#/solve/${run_id}`;
  }

  const form = act.form(".stack.inset", submit,
    h(".givens", fields.map(({ given, meaning, box }) =>
      h("label", line(symbols[given.name] ?? { text: given.symbol }, meaning && h("small", meaning)), wrapping(box)))),
    h(".row", h("button.primary", "Work it out again"), h("small", "This solution is kept as it is.")),
    act.error);
  return { form, isChanged: () => changed().length > 0 };
}
