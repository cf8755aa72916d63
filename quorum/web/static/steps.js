// The working, as the service lays it out: a goal, a law and typeset lines for each step.

import { h } from "./dom.js";
import { line } from "./maths.js";

const withMeaning = (piece) => [piece, piece.meaning && h("small", piece.meaning)];

const step = ({ goal, law, note, lines, number }) => h("li", number ? { value: number } : {},
  (goal || law || note) && h("p", goal && h("b", goal), [law, note].filter(Boolean).map((each) => h("small", ` · ${each}`))),
  lines.map((pieces) => line(pieces.map(withMeaning))));

export const stepList = (steps) => steps.length > 0 && h("ol.worked", steps.map(step));

export const remarkLists = (remarks) => remarks.map(({ title, items }) =>
  h(".remark", h("h3", title), h("ul", items.map((each) => h("li", each)))));
