// Review a batch question by question, with identical answers together.

import { fetchBlob, runPath } from "./api.js";
import { actions, chip, field, warnings } from "./controls.js";
import { count, fill, h, spaced } from "./dom.js";
import { typeset } from "./maths.js";
import { openInTutor } from "./tutor.js";

// In the order in which groups are shown.
const STANDINGS = {
  review: ["Needs a look", "busy"],
  unreadable: ["Not marked", "doubt"],
  incorrect: ["Incorrect", "bad"],
  wrong_form: ["Wrong form", "doubt"],
  blank: ["Blank", "neutral"],
  correct: ["Correct", "good"],
};
const SOURCES = { key: "from your key", core: "computed exactly", model: "found by a model" };

const standing = (mark) => (mark.needs_review ? "review" : mark.outcome);
const waitingIn = (marks) => marks.filter((mark) => mark.needs_review).length;
const bare = (text) => text.trim().replace(/\s+/g, " ");

/** Where a paper's numbering starts again, its second 1 is "1 (2)". */
function byQuestion(book) {
  const marks = book.papers.flatMap((paper) => paper.questions.map((mark, at) => {
    const turn = paper.questions.slice(0, at + 1).filter((each) => each.number === mark.number).length;
    const pictured = Boolean(book.pages[mark.page - 1]?.has_picture);
    return { ...mark, student: paper.student, pictured, turn, label: mark.number + (turn > 1 ? ` (${turn})` : "") };
  }));
  marks.sort((a, b) => a.turn - b.turn || a.number.localeCompare(b.number, undefined, { numeric: true }));
  return Map.groupBy(marks, (mark) => mark.label);
}

/** Answers with no reading are not known to be alike. */
function groupsOf(marks) {
  const order = Object.keys(STANDINGS);
  const key = (mark) => JSON.stringify([
    standing(mark), mark.outcome, mark.points_awarded,
    bare(mark.student_answer) || (mark.outcome === "blank" ? "" : mark.id),
  ]);
  return [...Map.groupBy(marks, key).values()].sort(
    (a, b) => order.indexOf(standing(a[0])) - order.indexOf(standing(b[0])) || b.length - a.length);
}

export function marking(id, decide) {
  const [list, panel] = [h("nav.questions", { "aria-label": "Questions" }), h(".stack", { tabindex: -1 })];
  const crops = new Map();
  let questions = new Map();
  let current = null;

  function crop(mark) {
    const image = h("img", { alt: `What ${mark.student} wrote` });
    const path = `${runPath(id)}/crop?mark=${encodeURIComponent(mark.id)}`;
    if (!crops.has(path)) crops.set(path, fetchBlob(path).then(URL.createObjectURL));
    crops.get(path).then((url) => (image.src = url), () => (crops.delete(path), image.remove()));
    return image;
  }

  function entry([label, marks]) {
    const bar = Object.entries(STANDINGS).reverse().map(([name, [, tone]]) => {
      const part = h(`i.${tone}`);
      part.style.flex = marks.filter((mark) => standing(mark) === name).length;
      return part.style.flexGrow > 0 && part;
    });
    const onclick = () => (show(label), panel.focus({ preventScroll: true }));
    return h("button", { onclick, "aria-current": label === current && "true" },
      h("span.row.spread", `Question ${label}`, waitingIn(marks) > 0 && chip([waitingIn(marks), "busy"])),
      h("span.bar", bar));
  }

  function show(label) {
    current = label;
    fill(list, [...questions].map(entry));
    // Two versions of a sheet have different problems under one number.
    const versions = Map.groupBy(questions.get(label) ?? [], (mark) => JSON.stringify([mark.problem, mark.expected_answer]));
    fill(panel, [...versions.values()].map((marks) =>
      [heading(marks, decide), groupsOf(marks).map((each) => group(each, crop, decide))]));
  }

  function draw(book) {
    const [hadFocus, wasWaiting] = [panel.contains(document.activeElement), waitingIn(questions.get(current) ?? [])];
    questions = byQuestion(book);
    const next = [...questions.keys()].find((label) => waitingIn(questions.get(label)));
    const moveOn = !questions.has(current) || (wasWaiting && !waitingIn(questions.get(current)) && next);
    show(moveOn ? (next ?? questions.keys().next().value) : current);
    if (hadFocus) panel.focus();
  }

  return { element: h(".columns.marking", list, panel), draw };
}

function heading(marks, decide) {
  const [mark] = marks;
  const act = actions();

  async function retype() {
    const text = prompt("What does the question say?", mark.problem)?.trim();
    if (text) await decide({ action: "correct", field: "problem", text, marks: marks.map((each) => each.id) });
  }

  return h("div",
    h("h2", `Question ${mark.label}`),
    h(".row.spread", h("p.problem", typeset(mark.problem)), act.button("Correct the question", retype, ".quiet")),
    h("p.soft", mark.expected_answer == null
      ? "No expected answer was found."
      : ["Expected ", h("b", mark.expected_answer), `, ${SOURCES[mark.expected_from]}.`],
    mark.verification.link && [" ", h("a", { href: mark.verification.link, target: "_blank" }, "See it on Wolfram|Alpha")]),
    act.error);
}

function group(marks, crop, decide) {
  const [mark] = marks;
  const act = actions();
  const boxes = marks.map(() => h("input", { type: "checkbox", checked: true, hidden: marks.length === 1 }));
  const reading = h("input", { value: mark.student_answer, required: true });
  const points = h("input", { type: "number", min: 0, max: mark.points_possible, step: "any", required: true });

  function change(decision) {
    const chosen = marks.filter((_, at) => boxes[at].checked).map((each) => each.id);
    if (!chosen.length) throw new Error("Tick at least one pupil.");
    return decide({ ...decision, marks: chosen });
  }

  const override = (outcome) => (mark.needs_review || mark.outcome !== outcome) &&
    act.button(STANDINGS[outcome][0], () => change({ action: "override", outcome }));
  const wrongLine = (each) => each.first_wrong_line && h("small", `First wrong line: ${each.working[each.first_wrong_line - 1]}`);
  const isWrong = ["incorrect", "wrong_form"].includes(mark.outcome);
  const tutor = () => openInTutor(mark.problem, mark.verification.result === "conflict" ? null : mark.expected_answer, mark.student_answer);

  return h(`article.card.group.${STANDINGS[standing(mark)][1]}`,
    h(".beside",
      h(marks.length > 1 ? ".crops.many" : ".crops", marks.map((each, at) =>
        h("label", each.pictured && crop(each), h("span.row", boxes[at], each.student), wrongLine(each)))),
      h(".stack.reading",
        h(".row", chip(STANDINGS[standing(mark)]), h("small", count(marks.length, "pupil"),
          mark.points_awarded != null && ` · ${mark.points_awarded} of ${mark.points_possible}`,
          marks.some((each) => each.overridden) && " · your mark")),
        mark.student_answer ? h("strong", mark.student_answer) : h("p.soft", mark.outcome === "blank" ? "Nothing written" : "No reading"),
        mark.misconception && h("small", `Likely mistake: ${spaced(mark.misconception)}`),
        mark.needs_review && warnings([...new Set(marks.flatMap((each) => each.review_reasons))]))),
    h(".row",
      mark.needs_review && mark.outcome !== "unreadable" &&
        act.button(`Accept as ${spaced(mark.outcome)}`, () => change({ action: "approve" }), ".primary"),
      ["correct", "incorrect"].filter((each) => each !== mark.outcome).map(override),
      isWrong && mark.problem && act.button("Open in the tutor", tutor, ".quiet"),
      h("details.more", h("summary", "More"), h(".stack",
        h(".row", override("wrong_form"), override("blank")),
        act.form(".row.ends", () => change({ action: "correct", text: reading.value }),
          field("What was written", reading), h("button", "Mark that")),
        act.form(".row.ends", () => change({ action: "override", points: points.valueAsNumber }),
          field("Points", points), h("button", "Give points"))))),
    act.error);
}
