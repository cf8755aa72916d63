// What the teacher should see before any mark: questions about the files, warnings, and what was left out.

import { warnings } from "../controls.js";
import { count, h } from "../dom.js";
import { button, folded, goTo, keyed, redraw, takesKeys } from "./parts.js";
import { wholePage } from "./pictures.js";

const FEW = 4;

/** `onAnswered` is called when the last question has been answered, with the promise of its being saved. */
export function queriesAndWarnings(batch, onAnswered) {
  const element = h(".stack");
  const focus = () => goTo(element.querySelector(".query"));
  let shown = FEW;

  function showAll() {
    shown = Infinity;
    draw();
    goTo(element.querySelectorAll(".query")[FEW]);
  }

  function choose(query, choice) {
    const renumbers = [choice.decision, choice.more].flat().some((each) => each?.action === "column");
    const saved = batch.decide({ action: "choose", query: query.id, text: choice.value }, `${query.text} ${choice.label}`, renumbers);
    if (batch.queries.length) focus();
    else onAnswered(saved);
  }

  function question(query, isFirst) {
    const choices = query.choices.map((choice, at) =>
      (at < 9 ? keyed(`${at + 1}`, choice.label, () => choose(query, choice)) : button(choice.label, () => choose(query, choice))));
    const pictures = query.pages.filter((each) => batch.hasPicture(each)).map((each) => wholePage(batch, each));
    return takesKeys(h("article.card.query.doubt", { tabindex: 0, "aria-label": query.text },
      h("p", query.text), h(".row.deciding", choices),
      pictures.length > 0 && h("details", { open: isFirst }, h("summary", "See the page"), h(".row.shown-pages", pictures))));
  }

  const leftOut = ({ source, reason, page }) => h(".row.spread.left-out",
    h("p", h("b", `${source}: `), reason),
    page != null && button("Bring back", () => batch.decide({ action: "keep", pages: [page] }, `Brought back ${source}`), ".quiet",
      { "aria-label": `Bring back ${source}` }));

  function draw() {
    const { queries, book: { warnings: texts, left_out: all, log } } = batch;
    const isChosen = ({ page }) => log.some((line) => line.action === "leave_out" && !line.undone && line.mark === `${page}`);
    const [chosen, omitted] = [all.filter(isChosen), all.filter((each) => !isChosen(each))];
    const notes = () => h("section.card.notes",
      texts.length > 0 && [h("h2", "Warnings"), folded(texts.map((each) => warnings([each])), FEW)],
      omitted.length > 0 && [h("h2", `Left out: ${omitted.length}`), folded(omitted.map(leftOut), FEW)]);
    const asked = queries.map((each, at) => [`query ${each.id}`, [each, !at], () => question(each, !at)]);
    redraw(element, [
      queries.length > 0 && ["queries", queries.length, () => h("h2", `${count(queries.length, "question")} for you`)],
      ...asked.slice(0, shown), // the rest move up as these are answered
      asked.length > shown && ["all", 0, () => h(".row", button("Show all the questions", showAll))],
      texts.length + omitted.length > 0 && ["notes", [texts, omitted], notes],
      chosen.length > 0 && ["chosen", chosen, () => h("details", h("summary", `You left out ${chosen.length}`), chosen.map(leftOut))],
    ]);
  }

  return { element, draw, focus };
}
