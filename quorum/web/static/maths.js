// Typesets with the browser's own MathML, which the service makes from the core's parse.

import { call } from "./api.js";
import { h } from "./dom.js";

const MATHML = "http://www.w3.org/1998/Math/MathML";
const TAGS = new Set(
  ("math mrow mi mn mo mtext mspace mfrac msqrt mroot msub msup msubsup munder mover munderover " +
    "mtable mtr mtd mstyle mpadded").split(" "),
);
const ATTRIBUTES = ["mathvariant", "stretchy", "fence", "form", "width", "linethickness", "accent"];
const BATCH = 300;

/** Copies only the tags and attributes of mathematics. */
function copied(node) {
  if (node.nodeType !== Node.ELEMENT_NODE || !TAGS.has(node.localName)) return node.textContent;
  const copy = document.createElementNS(MATHML, node.localName);
  for (const name of ATTRIBUTES) if (node.hasAttribute(name)) copy.setAttribute(name, node.getAttribute(name));
  copy.append(...[...node.childNodes].map(copied));
  return copy;
}

/** Null if it is not well formed. */
export function mathml(source) {
  const parsed = new DOMParser().parseFromString(source, "application/xml");
  return parsed.querySelector("parsererror") ? null : copied(parsed.documentElement);
}

const waiting = [];

async function flush() {
  while (waiting.length) {
    const batch = waiting.splice(0, BATCH);
    const results = await call("page/typeset", { texts: batch.map((each) => each.textContent) }).catch(() => []);
    results.forEach((result, at) => {
      const shown = result.mathml ? mathml(result.mathml) : result.text;
      if (shown) batch[at].replaceChildren(shown);
    });
  }
}

/** The text at once, and typeset a moment later if it is mathematics. */
export function typeset(text) {
  const element = h("span", text);
  if (waiting.push(element) === 1) queueMicrotask(flush);
  return element;
}
