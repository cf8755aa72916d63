// What a person has typed. The tab keeps it through Back, a reload and a refusal, until they sign out.

import { h } from "./dom.js";

export const recall = (key) => JSON.parse(sessionStorage.getItem(`quorum.${key}`));
export const forget = (key) => sessionStorage.removeItem(`quorum.${key}`);

export function keep(key, value) {
  try {
    sessionStorage.setItem(`quorum.${key}`, JSON.stringify(value));
  } catch {
    // The storage is full. What was typed is still on the page.
  }
}

/** `input`, holding what was last typed under `key`, or else `initial`. */
export function kept(key, input, initial = "") {
  const property = input.type === "checkbox" ? "checked" : "value";
  input[property] = recall(key) ?? initial;
  input.addEventListener("input", () => keep(key, input[property]));
  return input;
}

/** A kept box of text. Past `longest` it is refused: `maxlength` would cut a paste short in silence. */
export function keptBox(key, { longest, initial, ...attributes }) {
  const box = kept(key, h("textarea", { rows: 3, ...attributes }), initial);
  const measure = () => box.setCustomValidity(
    [...box.value].length > longest ? `Please shorten this to ${longest.toLocaleString()} characters.` : "");
  box.addEventListener("input", measure);
  measure();
  return box;
}

/** Changes a kept box as typing would. */
export function type(box, text) {
  box.value = text;
  box.dispatchEvent(new Event("input"));
}
