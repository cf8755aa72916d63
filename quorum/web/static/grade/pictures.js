// Pictures of pupils' work. Each is fetched as it nears the screen, a few at a time, so that decisions do not wait.

import { fetchBlob, runPath } from "../api.js";
import { fill, h } from "../dom.js";
import { button } from "./parts.js";

const AT_ONCE = 3;
const fetched = new Map();
const wanted = [];
let fetching = 0;

function fetchMore() {
  while (fetching < AT_ONCE && wanted.length) {
    fetching++;
    wanted.shift()().finally(() => (fetching--, fetchMore()));
  }
}

/** The address of the picture, once the browser has it. */
export function pictureAt(path) {
  if (!fetched.has(path)) {
    fetched.set(path, new Promise((done, failed) => {
      wanted.push(() => fetchBlob(path).then(URL.createObjectURL).then(done, (error) => (fetched.delete(path), failed(error))));
      fetchMore();
    }));
  }
  return fetched.get(path);
}

export function forgetPictures() {
  for (const each of fetched.values()) each.then(URL.revokeObjectURL, () => {});
  fetched.clear();
}

function picture(look, path, drawn) {
  const place = h(`span.picture${look}`);
  const load = () => pictureAt(path).then(
    (src) => fill(place, drawn(src)),
    () => fill(place, button("The picture did not load. Try again", load, ".quiet")));
  const nearing = new IntersectionObserver((seen) => {
    if (!seen.some((each) => each.isIntersecting)) return;
    nearing.disconnect();
    load();
  }, { rootMargin: "800px" });
  nearing.observe(place);
  return place;
}

export const hasPlace = (mark) => Boolean(mark.box ?? mark.answer_box);

/** The box is in the address so that a region which has moved is fetched again. */
export const cropPath = (batch, mark, answerOnly = false) =>
  `${runPath(batch.id)}/crop?${new URLSearchParams({ mark: mark.id, answer_only: answerOnly, at: [mark.box, mark.answer_box] })}`;

export const crop = (batch, mark, answerOnly) =>
  picture(answerOnly ? ".crop.tile" : ".crop", cropPath(batch, mark, answerOnly), (src) =>
    h("img", { src, alt: `What ${mark.student} wrote` }));

export const wholePage = (batch, number) =>
  picture(".whole", `page/runs/${encodeURIComponent(batch.id)}/pictures/${number}`, (src) =>
    h("a", { href: src, target: "_blank" }, h("img", { src, alt: `Page ${number}. Open it at full size` })));
