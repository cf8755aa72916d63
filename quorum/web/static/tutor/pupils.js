// What a teacher sees of a class: each pupil's standing, the misconceptions, and one pupil's chat.

import { call } from "../api.js";
import { actions, chip, section } from "../controls.js";
import { count, fill, h } from "../dom.js";
import { bubble } from "./chat.js";
import { when } from "./lasting.js";

const STANDINGS = {
  joined: ["Joined", "neutral"], working: ["Working", "busy"], solved: ["Solved", "good"], shown: ["Was shown the answer", "doubt"],
};

export function classReport({ assignment_id, pupils, misconceptions }) {
  const solved = pupils.filter((each) => each.standing === "solved").length;
  return [
    section("Pupils",
      h("p", pupils.length ? `${count(pupils.length, "pupil")} started, and ${solved} solved it.` : "Nobody has joined yet. This page keeps itself up to date."),
      pupils.length > 0 && h("ul.plain.standings", pupils.map((each) => standing(each, assignment_id)))),
    misconceptions.length > 0 && section("Misconceptions",
      h("ul.plain", misconceptions.map((each) => h("li", h("b", `${count(each.pupils, "pupil")}: `), each.description)))),
  ];
}

function standing(pupil, id) {
  const facts = [count(pupil.attempts, "attempt"), pupil.similar_solved && `${count(pupil.similar_solved, "similar problem")} solved`, `joined ${when(pupil.joined)}`];
  return h("li",
    h(".row.spread", h("a", { href: `#/assign/${id}/${pupil.pupil_id}` }, h("bdi", pupil.name)), chip(STANDINGS[pupil.standing])),
    h("small", facts.filter(Boolean).join(" · ")),
    pupil.step && h("p", h("b", "Now on: "), pupil.step),
    pupil.stuck.map(({ step, times }) => h("p", h("b", `Stuck ${times === 1 ? "once" : `${times} times`} on: `), step || "the answer itself")),
    pupil.misconceptions.map((each) => h("p.soft", each.description)));
}

export function transcriptView(path, back) {
  const [act, body] = [actions(), h(".stack")];
  act.attempt(async () => {
    const { pupil, conversation_id, turns } = await call(path);
    const speakers = { pupil, tutor: "Tutor" };
    const bubbles = turns.flatMap((turn, at) => [
      turn.problem !== turns[at - 1]?.problem && { who: "problem", text: turn.problem },
      { who: "pupil", text: turn.pupil }, { who: "tutor", text: turn.tutor }]);
    fill(body, h("h1", pupil), h("section.card",
      turns.length ? h(".chat.whole", bubbles.filter(Boolean).map((each) => bubble(each, { speakers }))) : h("p", "No work yet."),
      h("small", `Only work on the problem is shown. Conversation ${conversation_id}`)));
  });
  return h(".stack.narrow", h("a", { href: back }, "Back to the class"), body, act.error);
}
