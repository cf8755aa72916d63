// Controls that several views use.

import { count, fill, h } from "./dom.js";

const CHECKS = { true: ["✓", "good", "Passed"], false: ["✗", "bad", "Failed"], null: ["–", "neutral", "Not checked"] };

export const field = (label, input, hint) => h("label.field", h("span", label), input, hint && h("small", hint));
export const tick = (label, input) => h("label.tick", input, label);
export const chip = ([label, tone]) => h(`span.chip.${tone}`, label);
export const sign = (mark, tone, label) => h(`span.sign.${tone}`, { role: "img", "aria-label": label }, mark);
export const section = (title, ...children) => h("section.card", h("h2", title), children);

export const signedList = (rows) =>
  h("ul.plain", rows.map(([mark, ...words]) => h("li.signed", mark, h("span", words))));
export const warnings = (texts) => signedList(texts.map((each) => [sign("!", "doubt", "Warning"), each]));
export const checkList = (checks) => signedList(checks.map((each) => [sign(...CHECKS[each.passed]), each.detail]));

/** A box for one line, which grows where an `input` would hide the end. Enter sends its form, if it has one. */
export function wrapping(box) {
  const element = h("span.wrapping", box);
  const copy = () => (element.dataset.text = box.value); // an unseen copy gives the height
  Object.assign(box, { rows: 1, spellcheck: false, autocapitalize: "off" });
  box.addEventListener("input", copy);
  box.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.isComposing) return;
    event.preventDefault();
    box.form?.requestSubmit();
  });
  copy();
  return element;
}

/** A button that shows and hides `panel`, and takes the keyboard to its first field. */
export function opener(label, panel, { open = false, look = "", onToggle } = {}) {
  const button = h(`button${look}`, { type: "button" }, label);
  function set(isOpen) {
    [panel.hidden, button.ariaExpanded] = [!isOpen, isOpen];
    onToggle?.(isOpen);
  }
  button.addEventListener("click", () => {
    set(panel.hidden);
    if (!panel.hidden) panel.querySelector("textarea")?.focus();
  });
  set(open);
  return button;
}

/** Buttons and forms that do one thing at a time, and a place that says why it failed. */
export function actions() {
  const error = h("p.notice.bad", { role: "alert" });
  let busy = false;

  async function attempt(work, button) {
    if (busy) return;
    busy = true;
    fill(error);
    button?.setAttribute("aria-disabled", "true"); // `disabled` would lose the keyboard's place
    try {
      await work();
    } catch (failure) {
      if (failure.name !== "AbortError") fill(error, failure.message);
      error.scrollIntoView({ block: "nearest" });
    } finally {
      busy = false;
      button?.removeAttribute("aria-disabled");
    }
  }

  const button = (label, work, look = "") =>
    h(`button${look}`, { type: "button", onclick: (event) => attempt(work, event.currentTarget) }, label);

  function form(look, work, ...children) {
    const element = h(`form${look}`, children);
    element.addEventListener("submit", (event) => {
      event.preventDefault();
      attempt(work, element.querySelector("button:not([type])"));
    });
    element.addEventListener("keydown", (event) => {
      if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) element.requestSubmit();
    });
    return element;
  }

  return { error, attempt, button, form };
}

/** A place to drop or choose files. With `multiple`, each choice adds to the last, as a phone's camera needs. */
export function dropZone(label, { accept, multiple = false, onChange }) {
  const input = h("input", { type: "file", accept, multiple, "aria-label": label });
  const zone = h("label.drop", input, label);
  const chosen = h(".row", { "aria-live": "polite", hidden: true });
  const state = { element: h(".stack", zone, chosen), files: [], add: (files) => set([...(multiple ? state.files : []), ...files]) };

  function set(files) {
    state.files = multiple ? files : files.slice(0, 1);
    chosen.hidden = !files.length;
    const onclick = () => (set([]), input.focus());
    fill(chosen,
      h("b", state.files.length === 1 ? files[0].name : count(files.length, "file")),
      h("button.quiet", { type: "button", onclick }, "Remove"));
    onChange?.(state.files);
  }

  input.addEventListener("change", () => {
    state.add([...input.files]);
    input.value = "";
  });
  for (const name of ["dragover", "dragleave", "drop"]) {
    zone.addEventListener(name, (event) => {
      event.preventDefault();
      zone.classList.toggle("over", name === "dragover");
      if (name === "drop") state.add([...event.dataTransfer.files]);
    });
  }
  return state;
}
