// The card of one answer, or of several that are alike. One decision marks all that are ticked.

import { chip, field, warnings } from "../controls.js";
import { count, fill, h, spaced } from "../dom.js";
import { openInTutor } from "../tutor.js";
import { STANDINGS } from "./batch.js";
import { ask, button, folded, keyed, takesKeys } from "./parts.js";
import { crop, hasPlace, wholePage } from "./pictures.js";

const FEW_NAMES = 12;

/** What the card says of a mark: how the service has it, or what the teacher has just decided. */
function state(mark, pending) {
  if (!pending) return mark.needs_review ? ["Needs a look", "busy"] : STANDINGS[mark.standing];
  const { action, outcome, points } = pending;
  const byPoints = points === mark.points_possible ? "correct" : (points ? "partial" : "incorrect");
  const standing = { override: outcome ?? byPoints, approve: mark.outcome }[action];
  return STANDINGS[standing] ?? ["Changed", "neutral"];
}

/** A row for `redraw`. `heading` replaces the pupils' names, and `onDecided` is told whether the card was waiting. */
export function cardRow(batch, ids, { heading, onDecided, openPaper }) {
  const marks = ids.map((id) => batch.marks.get(id));
  const pending = batch.pendingOn(ids[0]);
  return [ids[0], [marks, pending], () => card(batch, marks, pending, { heading, onDecided, openPaper })];
}

function card(batch, marks, pending, { heading, onDecided, openPaper }) {
  const [mark] = marks;
  const ids = marks.map((each) => each.id);
  const waits = batch.waits(mark.id);
  const [label, tone] = state(mark, pending);
  const ticks = marks.map(() => h("input", { type: "checkbox", checked: true }));
  const error = h("p.notice.bad", { role: "alert" });

  function decide(decision, words) {
    const chosen = ids.filter((_, at) => ticks[at].checked);
    if (!chosen.length) return fill(error, "Tick at least one pupil.");
    batch.decide({ ...decision, marks: chosen }, `${batch.named(chosen)}: ${words}`);
    onDecided(chosen[0], waits);
  }

  const marking = (key, outcome, look) =>
    keyed(key, STANDINGS[outcome][0], () => decide({ action: "override", outcome }, STANDINGS[outcome][0]), look);
  const reminder = () => mark.pictured && hasPlace(mark) && crop(batch, mark);

  function askPoints() {
    const most = mark.points_possible;
    const input = h("input", { type: "number", min: 0, max: most, step: "any", required: true, value: most / 2 });
    ask(batch.named(ids), [reminder(), field(`Points, out of ${most}`, input)],
      () => decide({ action: "override", points: input.valueAsNumber }, count(input.valueAsNumber, "point")));
  }

  function askReading() {
    const input = h("input", { value: mark.student_answer, required: true, pattern: ".*\\S.*" });
    ask(batch.named(ids), [reminder(), field("What was written", input)],
      () => decide({ action: "correct", text: input.value }, `read as ${input.value}`));
  }

  function pupil(each, at) {
    const wrongLine = each.first_wrong_line && `First wrong line: ${each.working[each.first_wrong_line - 1]}`;
    const isTile = marks.length > 1 && !each.needs_review && Boolean(each.answer_box); // a doubt may lie outside it
    const shown = each.pictured && (hasPlace(each) ? crop(batch, each, isTile) : !heading && wholePage(batch, each.page));
    const name = marks.length > 1 ? h("label.tick", ticks[at], each.student) : !heading && h("span", each.student);
    return h(".writer", shown, name, wrongLine && h("small", wrongLine));
  }

  const accept = () => decide({ action: "approve" }, "accepted");
  const hasVerdict = mark.outcome !== "unreadable";
  const isWrong = ["incorrect", "wrong_form"].includes(mark.standing);
  const trusted = mark.verification.result === "conflict" ? null : mark.expected_answer;
  const pupils = marks.map(pupil);
  const isWide = mark.pictured && !hasPlace(mark);
  return takesKeys(h(`article.card.group.${tone}`,
    { tabindex: 0, "data-waits": waits, "aria-label": `${batch.named(ids)}: ${mark.student_answer}. ${label}` },
    heading?.(mark),
    h(isWide ? ".stack" : ".beside",
      reading(marks, pending, [label, tone]),
      h(".writers", mark.pictured ? pupils : folded(pupils, FEW_NAMES))),
    h(".row.deciding",
      waits && hasVerdict && keyed("A", `Accept as ${spaced(mark.outcome)}`, accept, ".primary"),
      marking("C", "correct"), marking("X", "incorrect"), keyed("P", "Part credit", askPoints),
      h("details.more", h("summary", "More"), h(".row",
        marking("F", "wrong_form"), marking("B", "blank"), keyed("E", "Correct the reading", askReading),
        waits && !hasVerdict && keyed("L", "Leave unmarked", accept),
        openPaper && marks.length === 1 && keyed("O", "Open the paper", () => openPaper(mark)),
        isWrong && mark.problem &&
          button("Open in the tutor", () => openInTutor(mark.problem, trusted, mark.student_answer))))),
    error));
}

function reading(marks, pending, standing) {
  const [mark] = marks;
  const facts = [
    marks.length > 1 && count(marks.length, "pupil"),
    pending ? "saving" : mark.points_awarded != null && `${mark.points_awarded} of ${mark.points_possible}`,
    !pending && marks.some((each) => each.overridden) && "your mark",
  ];
  const reasons = [...new Set(marks.flatMap((each) => each.review_reasons))];
  return h(".stack.reading",
    h(".row", chip(standing), h("small", facts.filter(Boolean).join(" · "))),
    mark.student_answer
      ? h("strong.written", mark.student_answer)
      : h("p.soft", mark.outcome === "blank" ? "Nothing written" : "No reading"),
    mark.misconception && h("small", `Likely mistake: ${spaced(mark.misconception)}`),
    mark.needs_review && !pending && warnings(reasons));
}
