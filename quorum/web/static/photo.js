// The photo beside what was read from it. The reading can be corrected at any time.

import { fetchBlob, runPath } from "./api.js";
import { actions, field, warnings } from "./controls.js";
import { fill, h } from "./dom.js";
import { forget, keptBox, recall } from "./kept.js";
import { forStudents } from "./messages.js";
import { LONGEST_PROBLEM } from "./question.js";

/** It is made once for a run, so that a correction being typed is not disturbed as the run goes on. */
export function photoAndReading(id, correct) {
  const act = actions();
  const key = `${id}.reading`;
  const [picture, words] = [h("figure.photo"), h(".stack")];
  const box = keptBox(key, { required: true, longest: LONGEST_PROBLEM });
  const opens = h("button", { type: "button", onclick: edit }, "Correct the reading");
  const form = act.form(".stack", submit,
    field("What does the picture say?", box),
    h(".row", h("button.primary", "Solve it again"), act.button("Keep the reading", discard, ".quiet")),
    act.error);
  const read = h(".stack", words, h(".row", opens));
  const element = h("section.card", { hidden: true },
    h("h2", "Read from the picture"), h(".side-by-side", picture, h(".stack", read, form)));
  let written = "";

  const isUnsent = () => !form.hidden && box.value.trim() !== written.trim();
  const setEditing = (isEditing) => ([form.hidden, read.hidden] = [!isEditing, isEditing]);

  function edit() {
    setEditing(true);
    box.focus();
  }

  function close() {
    forget(key);
    setEditing(false);
  }

  function discard() {
    if (isUnsent() && !confirm("Throw away your correction?")) return;
    close();
    box.value = written;
    opens.focus();
  }

  async function submit() {
    if (!box.value.trim()) throw new Error("Type what the picture says.");
    if (await correct(box.value)) close();
  }

  function showPicture() {
    fetchBlob(`${runPath(id)}/image`).then(URL.createObjectURL).then(
      (src) => fill(picture, h("a", { href: src, target: "_blank" }, h("img", { src, alt: "Your picture. Open it at full size" }))),
      (error) => fill(picture, h("small", error.message)));
  }

  function show({ has_image, transcription, status }) {
    if (!has_image) return;
    if (element.hidden) showPicture();
    element.hidden = false;
    const { text = "", diagram = "", doubts = [], reader } = transcription ?? {};
    written = [text, diagram && `Diagram: ${diagram}`].filter(Boolean).join("\n\n");
    if (recall(key) == null && box.value !== written) box.value = written;
    fill(words,
      written ? h("p.written", written) : h("p.soft", status === "running" ? "Not read yet." : "Nothing could be read."),
      reader === "reviewer" && h("small", "As you corrected it."),
      doubts.length > 0 && warnings(doubts.map(forStudents)));
  }

  setEditing(recall(key) != null);
  return { element, show, edit, isUnsent };
}
