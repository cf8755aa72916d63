// Shows the view that the address names: #/solve, #/solve/ID, #/check, #/grade, #/grade/ID, #/tutor or #/flags.

import { checkView } from "./check.js";
import { fill } from "./dom.js";
import { flagsView, refreshFlagsLink } from "./flags.js";
import { gradeView } from "./grade.js";
import { setUpSigning } from "./signin.js";
import { solveView } from "./solve.js";
import { tutorView } from "./tutor.js";

const VIEWS = new Map([
  ["solve", solveView], ["check", checkView], ["grade", gradeView], ["tutor", tutorView], ["flags", flagsView],
]);
const main = document.querySelector("main");
let leaving = new AbortController();

function show() {
  const [, asked, id] = location.hash.split("/");
  const name = VIEWS.has(asked) ? asked : "solve";
  leaving.abort();
  leaving = new AbortController();
  for (const link of document.querySelectorAll("header nav a")) {
    link.ariaCurrent = link.hash === `#/${name}` ? "page" : null;
    if (link.ariaCurrent) document.title = `${link.textContent} · Quorum`;
  }
  fill(main, VIEWS.get(name)(id, leaving.signal));
  (main.querySelector("[autofocus]") ?? main).focus({ preventScroll: true });
  scrollTo(0, 0);
  refreshFlagsLink();
}

setUpSigning(show);
// A file dropped beside its place would replace the page.
for (const name of ["dragover", "drop"]) {
  addEventListener(name, (event) => event.dataTransfer.types.includes("Files") && event.preventDefault());
}
addEventListener("hashchange", show);
show();
