// Review, question by question. Each decision takes the keyboard to the next answer that waits.

import { chip, field } from "../controls.js";
import { count, h } from "../dom.js";
import { typeset } from "../maths.js";
import { STANDINGS } from "./batch.js";
import { cardRow } from "./card.js";
import { editKeyOf, SOURCES } from "./key.js";
import { askAndSave, button, goTo, plainKey, redraw } from "./parts.js";
import { cropPath, hasPlace, pictureAt } from "./pictures.js";

const FETCHED_AHEAD = 6;
const LONG_PROBLEM = 160; // characters: a longer one would cover the answers if it stayed in sight

const idsOf = (question) => question.groups.flatMap((group) => group.marks);

export function keysHint(others) {
  const keys = [["↑ ↓", "answers"], ["← →", others], ["N", "next to review"], ["U", "undo"]];
  return h("p.keys", keys.map(([key, does]) => h("small", h("kbd", key), ` ${does}`)));
}

/** The keys that move about in `element`. `turn` goes to the next or the last question or paper. */
export function movesByKeys(element, { turn, nextWaiting }) {
  function step(by) {
    const cards = [...element.querySelectorAll(".group")];
    goTo(cards[cards.indexOf(document.activeElement.closest(".group")) + by] ?? document.activeElement);
  }

  const moves = {
    ARROWDOWN: () => step(1), J: () => step(1), ARROWUP: () => step(-1), K: () => step(-1),
    ARROWRIGHT: () => turn(1), ARROWLEFT: () => turn(-1), N: nextWaiting,
  };
  element.tabIndex = -1;
  element.addEventListener("keydown", (event) => {
    const move = !event.target.closest(".pages") && moves[plainKey(event)];
    if (!move) return;
    event.preventDefault();
    move();
  });
  return element;
}

/** The first card that waits after the one with the keyboard, or else before it. */
export function waitingCard(place) {
  const cards = [...place.querySelectorAll(".group")];
  const at = cards.indexOf(document.activeElement.closest(".group")) + 1;
  return [...cards.slice(at), ...cards.slice(0, at)].find((each) => each.hasAttribute("data-waits"));
}

export const cardOf = (place, id) => [...place.querySelectorAll(".group")].find((each) => each.dataset.key === id);

export function reviewView(batch, place, { go, remember }) {
  const list = h("nav.questions", { "aria-label": "Questions" });
  const panel = h(".stack", { tabindex: -1 });
  const done = h("p.notice.good", { tabindex: -1, hidden: true }, "No answer is left to review.");
  const questions = () => batch.book.questions;
  const waiting = (question) => idsOf(question).filter((id) => batch.waits(id));
  const holding = (id) => questions().find((question) => idsOf(question).includes(id));
  const firstWaiting = () => questions().find((question) => waiting(question).length);
  const current = () => holding(anchor) ?? firstWaiting() ?? questions()[0];
  let anchor = place.mark; // a mark of the question that is shown
  let slots = new Map();

  /** Cards keep their places while a question is shown. They split as their marks part, and do not merge. */
  function cards(question) {
    const found = question.groups.flatMap((group) => {
      const slot = slots.size;
      for (const id of group.marks) if (!slots.has(id)) slots.set(id, slot);
      return [...Map.groupBy(group.marks, (id) => JSON.stringify([slots.get(id), batch.pendingOn(id)])).values()];
    });
    found.sort(([a], [b]) => slots.get(a) - slots.get(b) || batch.waits(a) - batch.waits(b));
    found.forEach((ids, slot) => ids.forEach((id) => slots.set(id, slot)));
    return found;
  }

  function draw() {
    const question = current();
    list.hidden = !question;
    if (!question) return redraw(panel, [["none", 0, () => h("p.soft", "There is no answer to show.")]]);
    if (!idsOf(question).includes(anchor)) [anchor] = idsOf(question);
    done.hidden ||= Boolean(firstWaiting());
    redraw(list, questions().map((each, at) => {
      const facts = [each.label, each.counts, waiting(each).length, each === question];
      return [`question ${at}`, facts, () => entry(...facts, () => show(questions()[at]))];
    }));
    const marks = idsOf(question).map((id) => batch.marks.get(id));
    const usual = marks.find((each) => each.expected_answer === question.expected);
    const facts = [question.label, question.problem, question.expected, question.points, usual.expected_from];
    const openPaper = (mark) => go({ view: "Pupils", page: mark.page });
    redraw(panel, [
      ["heading", facts, () => heading(batch, current, usual)],
      ...cards(question).map((ids) => cardRow(batch, ids, { onDecided, openPaper })),
    ]);
  }

  function show(question, id) {
    if (question !== current()) slots = new Map();
    [anchor] = idsOf(question);
    remember({ mark: anchor });
    draw();
    const chosen = list.querySelector("[aria-current]");
    list.scrollTo(chosen.offsetLeft - list.clientWidth / 2 + chosen.offsetWidth / 2, chosen.offsetTop - list.clientHeight / 2);
    panel.firstChild.scrollIntoView({ block: "nearest" });
    const first = cards(question).find((ids) => ids.includes(id))?.[0];
    goTo(cardOf(panel, first) ?? panel.querySelector("[data-waits]") ?? panel.querySelector(".group"));
    fetchAhead();
  }

  function fetchAhead() {
    const later = questions().slice(questions().indexOf(current()) + 1).flatMap(waiting).slice(0, FETCHED_AHEAD);
    for (const mark of later.map((id) => batch.marks.get(id))) {
      if (mark.pictured && hasPlace(mark)) pictureAt(cropPath(batch, mark)).catch(() => {});
    }
  }

  /** At the end the keyboard leaves the cards, so that one key too many marks nothing. */
  function nextWaiting() {
    if (waitingCard(panel)) return goTo(waitingCard(panel));
    const at = questions().indexOf(current());
    const next = [...questions().slice(at), ...questions()].find((each) => waiting(each).length);
    if (next) return show(next);
    done.hidden = false;
    goTo(done);
  }

  function onDecided(id, wasWaiting) {
    cardOf(panel, id)?.focus({ preventScroll: true });
    if (wasWaiting) nextWaiting();
  }

  const turn = (by) => current() && show(questions()[questions().indexOf(current()) + by] ?? current());
  const element = movesByKeys(h(".columns.marking", list, h(".stack", done, panel, keysHint("questions"))), { turn, nextWaiting });
  return {
    element,
    draw,
    focus: () => current() && show((!place.mark && firstWaiting()) || current()),
    reveal: (id) => holding(id) && show(holding(id), id),
  };
}

function entry(label, counts, waiting, isCurrent, onclick) {
  const bar = Object.entries(STANDINGS).filter(([name]) => counts[name]).map(([name, [, tone]]) => {
    const part = h(`i.${tone}`);
    part.style.flex = counts[name];
    return part;
  });
  return h("button", { onclick, "aria-current": isCurrent && "true" },
    h("span.row.spread", `Question ${label}`, waiting > 0 && chip([[waiting, h("span.unseen", " to review")], "busy"])),
    h("span.bar", bar));
}

/** `current` gives the question as it is when a button is pressed. */
function heading(batch, current, usual) {
  const { label, problem, expected, points } = current();

  function edit() {
    const input = h("input", { value: problem, required: true });
    const marks = idsOf(current());
    askAndSave(batch, `Question ${label}`, field("What does the question say?", input, "Your own marks stay."), {
      Save: () => input.value !== problem && { action: "correct", field: "problem", text: input.value, marks },
      "Remove it from every paper": () => ({ action: "remove", marks }),
    });
  }

  return h(".asked-of-all",
    h(".row.spread", h("h2", `Question ${label} · ${count(points, "point")}`),
      h(".row", button("Change the key", () => editKeyOf(batch, current()), ".quiet"), button("Correct the question", edit, ".quiet"))),
    problem && h(problem.length > LONG_PROBLEM ? "p.problem.long" : "p.problem", typeset(problem)),
    h("p.soft", expected == null
      ? "No expected answer was found."
      : ["Expected ", h("b", expected), `, ${SOURCES[usual.expected_from]}.`],
    usual.verification.link &&
      [" ", h("a", { href: usual.verification.link, target: "_blank" }, "See it on Wolfram|Alpha")]));
}
