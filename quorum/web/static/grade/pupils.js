// The class's scores, and one pupil's paper beside its pages.

import { chip, field, sign, warnings } from "../controls.js";
import { h } from "../dom.js";
import { typeset } from "../maths.js";
import { STANDINGS } from "./batch.js";
import { cardRow } from "./card.js";
import { askAndSave, button, goTo, redraw } from "./parts.js";
import { wholePage } from "./pictures.js";
import { cardOf, keysHint, movesByKeys, waitingCard } from "./review.js";

/** An answer that is not marked is in neither number, and a paper with one has no percentage. */
function score(paper) {
  const unmarked = paper.questions.filter((mark) => mark.standing === "unmarked").length;
  return h("span.row.score",
    paper.out_of > 0 && h("b", `${paper.score} / ${paper.out_of}`),
    paper.percent != null && h("span.soft", `${paper.percent}%`),
    unmarked > 0 && chip([`${unmarked} not marked`, "busy"]));
}

function markSign({ number, standing }) {
  const [label, tone, mark] = STANDINGS[standing];
  return Object.assign(sign(mark, tone, `${number}: ${label}`), { title: `Question ${number}: ${label}` });
}

export const pupilsView = (batch, place, ways) => (place.page ? paperView(batch, place, ways) : scoresView(batch, ways));

function scoresView(batch, { go }) {
  const list = h("ul.plain.listed.scores");
  const row = (paper) => h("li",
    h("div", button(paper.student, () => go({ view: "Pupils", page: paper.pages[0] }), ".quiet"),
      [paper.identity, ...paper.notes].map((each) => each && h("small.block", each))),
    score(paper), h("span.signs", paper.questions.map(markSign)));
  const legend = Object.values(STANDINGS).map(([label, tone, mark]) => h("small", h(`span.sign.${tone}`, mark), ` ${label}`));
  return {
    element: h("section.card", h("h2", "Scores"), list, h("p.keys", legend)),
    draw: () => redraw(list, batch.book.papers.map((paper) => [`paper ${paper.pages[0]}`, paper, () => row(paper)])),
  };
}

function paperView(batch, { page }, { go }) {
  const [top, cards] = [h(".stack"), h(".stack", { tabindex: -1 })];
  const pages = h(".stack.pages", { tabindex: 0, role: "group", "aria-label": "The paper's pages" });
  const current = () => batch.book.papers.find((each) => each.pages.includes(page));
  const neighbour = (by) => batch.book.papers[batch.book.papers.indexOf(current()) + by];
  const turn = (by) => neighbour(by) && go({ view: "Pupils", page: neighbour(by).pages[0] });
  const nextWaiting = () => goTo(waitingCard(cards) ?? cards);

  function rename() {
    const { student, pages: own } = current();
    const input = h("input", { value: student, required: true, maxlength: 200 });
    askAndSave(batch, `The paper of ${student}`, field("Whose paper is this?", input), {
      Save: () => ({ action: "correct", field: "student", text: input.value, marks: own.map(String) }),
    });
  }

  function leaveOut() {
    batch.decide({ action: "leave_out", pages: current().pages }, `Left out ${current().student}`);
    go({ view: "Pupils" });
  }

  const title = (paper) => h(".stack.paper-title",
    h(".row.spread", h(".row", h("h2", paper.student), h("small", paper.identity), score(paper)),
      h(".row", button("Rename", rename, ".quiet"), button("Leave out", leaveOut, ".quiet"),
        neighbour(-1) && button("Previous", () => turn(-1)), neighbour(1) && button("Next", () => turn(1)))),
    paper.notes.length > 0 && warnings(paper.notes));

  const heading = (mark) => h("div",
    h(".row.spread", h("h3", `Question ${mark.number}`),
      mark.expected_answer != null && h("small", "Expected ", h("b", mark.expected_answer))),
    mark.problem && typeset(mark.problem));

  function onDecided(id, wasWaiting) {
    cardOf(cards, id)?.focus({ preventScroll: true });
    if (wasWaiting) nextWaiting();
  }

  function draw() {
    const paper = current();
    redraw(top, [["title", paper ?? 0, () => (paper ? title(paper) : h("p.soft", "This paper has been left out."))]]);
    const pictured = paper?.pages.filter((each) => batch.hasPicture(each)) ?? [];
    redraw(pages, pictured.map((each) => [`page ${each}`, 0, () => wholePage(batch, each)]));
    redraw(cards, (paper?.questions ?? []).map((mark) => cardRow(batch, [mark.id], { heading, onDecided })));
  }

  return {
    element: movesByKeys(h(".stack", top, h(".paper", pages, cards), keysHint("pupils")), { turn, nextWaiting }),
    draw,
    focus: () => goTo(waitingCard(cards) ?? cards.firstChild),
    reveal: (id) => goTo(cardOf(cards, id)),
  };
}
