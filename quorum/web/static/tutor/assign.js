// The Assign tab: a teacher sets a problem, shares its link, and follows the class.

import { call, pause, remove } from "../api.js";
import { actions, field, section, tick } from "../controls.js";
import { fill, h } from "../dom.js";
import { forget, keep, kept, keptBox } from "../kept.js";
import { typeset } from "../maths.js";
import { forStudents } from "../messages.js";
import { token } from "../signin.js";
import { lastingList, when } from "./lasting.js";
import { classReport, transcriptView } from "./pupils.js";

// With no tokens an id opens the key and every chat. Pupils may use this browser, so it is kept only if asked.
const [inThisTab, inThisBrowser] = [sessionStorage, localStorage].map((storage) => lastingList("assignments", storage));
const FIELDS = ["problem", "answer", "title"];
const SECONDS_BETWEEN_LOOKS = { preparing: 0.7, ready: 5 };
const pathOf = (id) => `v1/assignments/${encodeURIComponent(id)}`;
const entryOf = ({ assignment_id, title, problem, created }) => ({ id: assignment_id, title, problem, created });

export function assignView(id, signal, pupil) {
  if (pupil) return transcriptView(`${pathOf(id)}/pupils/${encodeURIComponent(pupil)}`, `#/assign/${id}`);
  return id ? assignment(id, signal) : setUp();
}

function setUp() {
  const act = actions();
  const problem = keptBox("assign.problem", { longest: 4000, required: true, autofocus: true, placeholder: "What is 1/2 + 1/3?" });
  const [answer, title] = ["answer", "title"].map((name) => kept(`assign.${name}`, h("input", { maxlength: 200, autocomplete: "off" })));
  const earlier = h("section.stack.history");

  async function set() {
    const made = await call("v1/assignments", { problem: problem.value, answer: answer.value.trim() || null, title: title.value, wait: false });
    FIELDS.forEach((name) => forget(`assign.${name}`));
    if (!token()) inThisTab.put(entryOf(made));
    location.hash = `#/assign/${made.assignment_id}`;
  }

  const remembered = () => [...inThisTab.all(), ...inThisBrowser.all().filter((each) => !inThisTab.get(each.id))];
  call("v1/assignments")
    .then((found) => found.assignments.map(entryOf), (error) => (error.cause === 403 ? remembered() : Promise.reject(error)))
    .then((entries) => fill(earlier, entries.length > 0 && [h("h2", "Earlier assignments"), h("ul.plain", entries.map(listed))]))
    .catch((error) => fill(act.error, error.message));
  return h(".stack.narrow",
    h("div", h("h1", "Set a problem for a class"), h("p.soft", "Pupils open a link, give a name and work with the tutor. You see how each gets on.")),
    act.form(".card", set,
      field("Problem", problem),
      field("Your answer, if you have one", answer, "It is checked now. Pupils are not shown it."),
      field("Title, if you want one", title, "Pupils see this."),
      h(".row", h("button.primary", "Set the problem")), act.error),
    earlier);
}

const listed = ({ id, title, problem, created }) =>
  h("li", h("a", { href: `#/assign/${id}` }, title && h("b", title), h("span.title", problem), h("small", when(created))));

function assignment(id, signal) {
  const act = actions();
  const [top, report, lesson] = [h(".stack"), h(".stack"), h(".stack")];
  const status = h("span", { role: "status" });
  const waiting = h(".waiting", status, h("progress", { "aria-label": "Preparing" }));
  const drawn = {};
  const forgetIt = () => [inThisTab, inThisBrowser].forEach((list) => list.drop(id));

  async function erase() {
    if (!confirm("Delete this assignment, its link and every pupil's chat for good?")) return;
    await remove(pathOf(id));
    forgetIt();
    location.hash = "#/assign";
  }

  function setAgain(shown) {
    FIELDS.forEach((name) => keep(`assign.${name}`, shown[name]));
    location.hash = "#/assign";
  }

  function draw(shown) {
    waiting.hidden = shown.status !== "preparing";
    if (status.textContent !== shown.progress) fill(status, shown.progress);
    if (drawn.status !== shown.status) {
      drawn.status = shown.status;
      fill(top,
        h("h1", shown.title || "Assignment"), h("p.problem.written", typeset(shown.problem)),
        [...shown.warnings, shown.error].filter(Boolean).map((each) =>
          h(`p.notice.${shown.key_disagrees || shown.error ? "bad" : "doubt"}`, { role: "alert" }, forStudents(each))),
        shown.link && sharing(shown));
      fill(lesson, shown.link && steps(shown),
        h(".row", act.button("Change it and set it again", () => setAgain(shown)), act.button("Delete the assignment", erase, ".quiet")));
    }
    if (shown.link && drawn.pupils !== (drawn.pupils = JSON.stringify(shown.pupils))) {
      const focused = report.contains(document.activeElement) && document.activeElement.hash;
      fill(report, classReport(shown));
      [...report.querySelectorAll("a")].find((each) => each.hash === focused)?.focus({ preventScroll: true });
    }
  }

  async function follow() {
    while (!signal.aborted && drawn.status !== "failed") {
      try {
        if (!document.hidden || !drawn.status) draw(await call(pathOf(id), undefined, { signal }));
        if (drawn.fault) fill(act.error, (drawn.fault = ""));
      } catch (error) {
        fill(act.error, (drawn.fault = error.message));
        waiting.hidden = true;
        if (!drawn.status) fill(top, h("h1", "This assignment cannot be opened"));
        if (error.cause === 404) forgetIt();
        if ([401, 404].includes(error.cause)) return;
      }
      await pause(SECONDS_BETWEEN_LOOKS[drawn.status] ?? SECONDS_BETWEEN_LOOKS.ready);
    }
  }

  follow();
  return h(".stack.narrow", top, waiting, report, lesson, act.error);
}

function sharing(shown) {
  const address = new URL(shown.link, location.href).href;
  const [link, copied] = [h("a", { href: address, target: "_blank" }, address), h("span.soft", { role: "status" })];
  const remember = h("input", { type: "checkbox", checked: Boolean(inThisBrowser.get(shown.assignment_id)) });
  remember.onchange = () => (remember.checked ? inThisBrowser.put(entryOf(shown)) : inThisBrowser.drop(shown.assignment_id));

  async function copy() {
    try {
      await navigator.clipboard.writeText(address);
      fill(copied, "Copied.");
    } catch { // a page on plain HTTP has no clipboard
      getSelection().selectAllChildren(link);
      fill(copied, "It is selected. Copy it with Ctrl+C.");
    }
  }

  return section("Link for pupils", link, h(".row", h("button.primary", { type: "button", onclick: copy }, "Copy the link"), copied),
    !token() && [
      h("small", "The address of the page that you are on is for you alone: it opens the answer and every pupil's chat. Bookmark it to come back."),
      tick("List it in this browser after the tab is closed. Not if pupils use this browser.", remember)]);
}

const steps = (shown) => section("The lesson",
  shown.key ? h(".row", h("b", "Answer"), typeset(shown.key)) : h("p", "There is no checked answer, so nothing is marked."),
  shown.steps.length > 0 && h("ol.steps", shown.steps.map(({ question, found }) => h("li", question, found && h("small.block", found)))),
  !shown.has_method && h("p.soft", "There are no steps, so the tutor helps in general terms."));
