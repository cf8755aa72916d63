// Typesets with the browser's own MathML, which the service makes from the core's parse.

import { call } from "./api.js";
import { h } from "./dom.js";

const MATHML = "http://www.w3.org/1998/Math/MathML";
const TAGS = new Set(
  ("math mrow mi mn mo mtext mspace mfrac msqrt mroot msub msup msubsup munder mover munderover " +
    "mtable mtr mtd mstyle mpadded").split(" "),
);
const ATTRIBUTES = ["mathvariant", "stretchy", "fence", "form", "width", "linethickness", "accent", "displaystyle", "columnalign"];
const BATCH = 300;
const SMALLEST = 13; // pixels

/** Copies only the tags and attributes of mathematics. */
function copied(node) {
  if (node.nodeType !== Node.ELEMENT_NODE || !TAGS.has(node.localName)) return node.textContent;
  const copy = document.createElementNS(MATHML, node.localName);
  for (const name of ATTRIBUTES) if (node.hasAttribute(name)) copy.setAttribute(name, node.getAttribute(name));
  copy.append(...[...node.childNodes].map(copied));
  return copy;
}

/** Null if it is not well formed. */
function mathml(source) {
  const parsed = new DOMParser().parseFromString(source, "application/xml");
  return parsed.querySelector("parsererror") ? null : copied(parsed.documentElement);
}

/**
 * Browsers do not break MathML. A piece that is too wide shrinks, or breaks between its terms where they are in
 * groups. If neither is enough it is shown as text, which wraps.
 */
function fit(piece, formula, text, room) {
  piece.replaceChildren(formula);
  for (const isBroken of piece.closest(".breakable") ? [false, true] : [false]) {
    piece.classList.toggle("broken", isBroken);
    piece.style.fontSize = "";
    if (piece.scrollWidth <= room) return;
    const scale = (0.96 * room) / piece.scrollWidth;
    if (scale * parseFloat(getComputedStyle(formula).fontSize) < SMALLEST) continue;
    piece.style.fontSize = `${Math.floor(100 * scale)}%`;
    if (piece.scrollWidth <= room) return;
  }
  piece.style.fontSize = "";
  piece.replaceChildren(text);
}

/** A line that wraps between its pieces. Each is an element, or mathematics as `{text, mathml}`. */
export function line(...pieces) {
  const fits = [];
  const drawn = (each) => {
    if (each instanceof Node) return each;
    const formula = each.mathml && mathml(each.mathml);
    const piece = h("span.piece", formula || each.text);
    if (formula) fits.push((room) => fit(piece, formula, each.text, room));
    return piece;
  };
  const ruler = h("span.ruler"); // it has the line's width, and no height for fitting to change
  new ResizeObserver(() => ruler.clientWidth && fits.forEach((each) => each(ruler.clientWidth))).observe(ruler);
  return h("span.line", pieces.flat(Infinity).filter(Boolean).map(drawn), ruler);
}

const waiting = [];

async function flush(path) {
  while (waiting.length) {
    const batch = waiting.splice(0, BATCH);
    const results = await call(path, { texts: batch.map((each) => each.textContent) }).catch(() => []);
    results.forEach((result, at) => batch[at].replaceChildren(line({ text: batch[at].textContent, ...result })));
  }
}

/** The text at once, and typeset a moment later if it is mathematics. A pupil's link has a `path` of its own. */
export function typeset(text, path = "page/typeset") {
  const element = h("span.block", text);
  if (waiting.push(element) === 1) queueMicrotask(() => flush(path));
  return element;
}
