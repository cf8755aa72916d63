// A plan that is waiting: why it paused, what will be done, and approving, editing or rejecting it.

import { actions, field, warnings } from "./controls.js";
import { count, fill, h } from "./dom.js";
import { planEditor } from "./editor.js";
import { forget, keep, keptBox, recall } from "./kept.js";
import { forStudents } from "./messages.js";
import { remarkLists, stepList } from "./steps.js";

/** Feedback stays in its box until a later pause shows that it was taken in. */
function feedbackBox(id, review) {
  const [key, sentKey] = [`${id}.feedback`, `${id}.feedback-sent`];
  if (recall(sentKey) != null && recall(sentKey) < review.number) [key, sentKey].forEach(forget);
  const box = keptBox(key, { required: true, longest: 4000, initial: review.feedback });
  box.addEventListener("input", () => forget(sentKey));
  return { box, markSent: () => keep(sentKey, review.number) };
}

export function pause({ run, shown }, { decide, photo }) {
  const { review } = run;
  const act = actions();
  const isExact = review.most_calls === 0; // it has no plan to edit
  const editor = planEditor(run.run_id, review);
  const feedback = feedbackBox(run.run_id, review);
  const proposal = h(".stack", stepList(shown.steps));
  const mayDropEdit = (doing) => !editor.isEdited() || confirm(`${doing} throws away your changes to the plan. Go on?`);
  const mayLeaveReading = () => !photo.isUnsent() || confirm("Your correction of the reading has not been sent. Go on without it?");

  async function answer(decision) {
    editor.element.inert = true; // what was typed from here on would not be sent
    await decide({ ...decision, review: review.number }).finally(() => (editor.element.inert = false));
  }

  async function approve() {
    const plan = await editor.usablePlan();
    if (feedback.box.value.trim() && !confirm("Your feedback has not been acted on. Approve without it?")) return;
    if (mayLeaveReading()) await answer({ action: "approve", plan });
  }

  async function reject() {
    if (!feedback.box.value.trim()) throw new Error("Say what should change.");
    const plan = await editor.usablePlan();
    if (!mayLeaveReading()) return;
    await answer({ action: "reject", feedback: feedback.box.value, plan });
    feedback.markSent();
  }

  const cancel = () => mayDropEdit("Cancelling") && answer({ action: "cancel", discard_draft: true });
  const rejection = act.form(".stack", reject,
    field("What should change?", feedback.box), h(".row", h("button", "Send back")));
  const edit = h("button", { type: "button", onclick: openEditor }, "Edit");

  function setEditing(isEditing) {
    [editor.element.hidden, proposal.hidden, edit.hidden] = [!isEditing, isEditing, isEditing || isExact];
  }

  function openEditor() {
    setEditing(true);
    editor.element.querySelector("textarea, button").focus();
  }

  function openRejection() {
    rejection.hidden = false;
    feedback.box.focus();
  }

  editor.element.addEventListener("input", () => fill(act.error));
  setEditing(editor.isEdited());
  rejection.hidden = !feedback.box.value;
  const headline = h(".verdict.busy", h(".stack", { role: "status", tabindex: -1 },
    h("p.lead", "Is this the right plan?"),
    h("p", forStudents(review.reason) || "Nothing more is done until you approve it."),
    review.error && h("p.notice.bad", forStudents(review.error))));
  const rest = h("section.card",
    h(".row.spread", h("h2", isExact ? "What will be done" : "The plan"), edit),
    remarkLists([...shown.remarks, ...(isExact ? [] : aboutThePlan(review, shown.symbols))]),
    proposal,
    editor.element,
    review.findings.length > 0 && warnings(review.findings.map((each) => forStudents(each.message))),
    h(".row.decision",
      act.button("Approve", approve, ".primary"),
      h("button", { type: "button", onclick: openRejection }, "Reject"),
      act.button("Cancel the run", cancel, ".quiet")),
    rejection,
    act.error,
    h("small", isExact
      ? "This is worked out exactly, with no model."
      : `Carrying it out should take ${count(review.expected_calls, "model call")}, and at most ${review.most_calls}.`));
  return { headline, rest, mayDropEdit };
}

function aboutThePlan({ plan, revisions }, symbols) {
  const symbol = (name) => symbols[name]?.text ?? name;
  const asked = ({ name, meaning, unit }) =>
    [symbol(name), meaning !== name && meaning, unit && `in ${unit}`].filter(Boolean).join(", ");
  const changes = ({ changed, was }) => changed.map((name) => symbol(name) + (was[name] ? ` (it was ${was[name]})` : ""));
  return [
    { title: "To find", items: plan.unknowns.map(asked) },
    { title: "The answer in words", items: plan.worded_answers.map((each) => each.text) },
    { title: "Changed since the first plan", items: revisions.flatMap(changes) },
  ].filter((each) => each.items.length);
}
