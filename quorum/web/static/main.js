// Shows the view that the address names: #/check or #/flags; #/solve, #/grade, #/tutor or #/assign, each
// with an optional /ID; #/assign/ID/PUPIL; or a pupil's link, #/join/LINK.

import { checkView } from "./check.js";
import { fill } from "./dom.js";
import { flagsView, refreshFlagsLink } from "./flags.js";
import { gradeView } from "./grade.js";
import { setUpSigning } from "./signin.js";
import { solveView } from "./solve.js";
import { tutorView } from "./tutor.js";
import { assignView } from "./tutor/assign.js";
import { joinView } from "./tutor/join.js";

const VIEWS = new Map([
  ["solve", solveView], ["check", checkView], ["grade", gradeView], ["tutor", tutorView], ["flags", flagsView],
  ["assign", assignView], ["join", joinView],
]);
const main = document.querySelector("main");
let leaving = new AbortController();

function show() {
  const [, asked, id, part] = location.hash.split("/");
  const name = VIEWS.has(asked) ? asked : "solve";
  leaving.abort();
  leaving = new AbortController();
  const isLinked = document.body.classList.toggle("linked", name === "join");
  document.querySelector(".brand").href = isLinked ? location.hash : "#/solve";
  if (isLinked) document.title = "Tutor · Quorum";
  for (const link of document.querySelectorAll("header nav a")) {
    link.ariaCurrent = link.hash === `#/${name}` ? "page" : null;
    if (link.ariaCurrent) document.title = `${link.textContent} · Quorum`;
  }
  fill(main, VIEWS.get(name)(id, leaving.signal, part));
  (main.querySelector("[autofocus]") ?? main).focus({ preventScroll: true });
  scrollTo(0, 0);
  if (!isLinked) refreshFlagsLink();
}

setUpSigning(show);
// A file dropped beside its place would replace the page.
for (const name of ["dragover", "drop"]) {
  addEventListener(name, (event) => event.dataTransfer.types.includes("Files") && event.preventDefault());
}
addEventListener("hashchange", show);
show();
