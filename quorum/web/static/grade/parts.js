// What the views of a class share: lists that are redrawn in place, a dialog that asks, and keys.

import { actions } from "../controls.js";
import { fill, h } from "../dom.js";

const drawnFrom = new WeakMap();

/**
 * Makes the children of `place` those of `rows`, each `[key, data, build]`. A child is built again only when its data
 * changes, and the keyboard keeps its place, so a reply from the service does not disturb the teacher.
 */
export function redraw(place, rows) {
  const before = new Map([...place.children].map((each) => [each.dataset.key, each]));
  const focused = document.activeElement;
  const holder = [...before.values()].find((each) => each.contains(focused));
  const children = rows.filter(Boolean).map(([key, data, build]) => {
    const text = JSON.stringify(data);
    if (before.has(key) && drawnFrom.get(before.get(key)) === text) return before.get(key);
    const child = build();
    child.dataset.key = key;
    drawnFrom.set(child, text);
    return child;
  });
  for (const each of before.values()) if (!children.includes(each)) each.remove();
  children.forEach((each, at) => place.children[at] === each || place.insertBefore(each, place.children[at] ?? null));
  if (!holder || document.activeElement === focused) return;
  const heir = children.find((each) => each.dataset.key === holder.dataset.key);
  const buttons = [...(heir?.querySelectorAll("button") ?? [])];
  const twin = buttons.find((each) => each.textContent === focused.textContent);
  const next = heir?.matches("[tabindex], button") ? heir : (twin ?? buttons[0] ?? place.closest("[tabindex]"));
  next?.focus({ preventScroll: true });
}

/** A double click counts once: the second would land on whatever has moved under the pointer. */
export const button = (label, work, look = "", attributes = {}) =>
  h(`button${look}`, { type: "button", onclick: (event) => event.detail > 1 || work(), ...attributes }, label);

/** A button that its key presses too, inside an element that has `takesKeys`. */
export const keyed = (key, label, work, look) =>
  button([label, h("kbd", { "aria-hidden": "true" }, key)], work, look, { "aria-keyshortcuts": key });

/** The key that was pressed, in capitals, unless it is being typed or is part of a browser's shortcut. */
export function plainKey(event) {
  const isTyped = event.target.closest("dialog, textarea, select, input:not([type=checkbox])");
  return isTyped || event.ctrlKey || event.metaKey || event.altKey ? "" : event.key.toUpperCase();
}

/** A key that is held down decides once. */
export function takesKeys(element) {
  element.addEventListener("keydown", (event) => {
    const key = plainKey(event);
    const pressed = [...element.querySelectorAll("[aria-keyshortcuts]")].find((each) => each.ariaKeyShortcuts === key);
    if (!pressed) return;
    event.preventDefault();
    if (!event.repeat) pressed.click();
  });
  return element;
}

export function goTo(element) {
  element?.focus({ preventScroll: true });
  element?.scrollIntoView({ block: element.offsetHeight > innerHeight - 100 ? "start" : "nearest" });
}

/** A dialog with a form. It closes before `submit` is called, so the next key already goes to the next answer. */
export function ask(title, fields, submit) {
  const { close } = dialog(title, fields, () => (close(), submit()));
}

/**
 * A dialog that stays until its decision is saved, so what was typed can be put right if it is refused.
 * `choices` are functions by their buttons' labels. Each gives a decision, or nothing if there is no change.
 */
export function askAndSave(batch, title, fields, { Save: save, ...others }) {
  const saving = (choice) => async () => {
    const decision = await choice();
    const entry = decision && (await batch.decide(decision, title));
    if (entry?.refusal && element.open) {
      batch.queue.discard(entry);
      throw new Error(entry.refusal);
    }
    close();
  };
  const more = Object.entries(others).map(([label, choice]) => [label, saving(choice)]);
  const { element, close } = dialog(title, fields, saving(save), more);
}

function dialog(title, fields, submit, more = []) {
  const act = actions();
  const opener = document.activeElement;
  const path = []; // the rows that hold the opener, which may be redrawn meanwhile
  for (let row = opener.closest("[data-key]"); row; row = row.parentElement.closest("[data-key]")) path.push(row.dataset.key);
  const element = h("dialog.asking", { "aria-label": title, oncancel: (event) => (event.preventDefault(), close()) });

  function close() {
    if (!element.isConnected) return;
    element.close();
    element.remove();
    const row = [...document.querySelectorAll("[data-key]")].find((each) => each.dataset.key === path[0]);
    const heir = row?.matches("[tabindex]") ? row : row?.querySelector("button");
    (opener.isConnected ? opener : (heir ?? document.querySelector("main"))).focus({ preventScroll: true });
  }

  fill(element, act.form(".card", submit, h("h2", title), fields, act.error,
    h(".row", h("button.primary", "Save"), button("Cancel", close, ".quiet"),
      more.map(([label, work]) => act.button(label, work, ".quiet")))));
  document.querySelector("main").append(element);
  element.showModal();
  const first = element.querySelector("input, select, textarea");
  first.focus();
  first.select?.();
  return { element, close };
}

/** `options` are labels by value. */
export const select = (options, value) => h("select",
  Object.entries(options).map(([each, label]) => h("option", { value: each, selected: each === value }, label)));

/** The first few, and the rest on request. */
export const folded = (items, few) => (items.length <= few + 1
  ? items
  : [items.slice(0, few), h("details", h("summary", `${items.length - few} more`), h(".folded", items.slice(few)))]);
