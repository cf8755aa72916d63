// A solution's plot, and the choice of a given to vary.

import { fetchBlob, runPath } from "./api.js";
import { field, section } from "./controls.js";
import { fill, h } from "./dom.js";

export function plotOf({ run, shown, plot }) {
  if (!plot && !shown.varied.length) return null;
  const place = h("figure.plot", { "aria-live": "polite" });
  const symbol = (name) => shown.symbols[name]?.text ?? name;

  function option(name) {
    const meaning = run.givens.find((each) => each.name === name)?.meaning;
    return h("option", { value: name }, `Varying ${symbol(name)}`, meaning && meaning !== name && ` (${meaning})`);
  }

  const choice = h("select", { onchange: draw },
    h("option", { value: "" }, plot ? "The suggested plot" : "Choose a given to vary"), shown.varied.map(option));

  async function draw() {
    const vary = choice.value;
    if (!vary && !plot) return fill(place);
    if (!place.hasChildNodes()) fill(place, h("p.soft", "Drawing the plot…"));
    const alt = vary ? `Graph of the answer against ${symbol(vary)}.` : plot.alt;
    const drawn = await fetchBlob(`${runPath(run.run_id)}/plot${vary && `?${new URLSearchParams({ vary })}`}`).then(
      (blob) => h("img", { alt, src: URL.createObjectURL(blob), onload: ({ target }) => URL.revokeObjectURL(target.src) }),
      (error) => h("p.notice.neutral", error.message));
    if (vary === choice.value) fill(place, drawn);
  }

  draw();
  return section("Plot", shown.varied.length > 0 && h(".row.ends", field("Show", choice)), place);
}
