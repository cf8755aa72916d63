// The regions of one page of a sheet, drawn over its picture, to be changed by pointer or keyboard.

import { fill, svg } from "../dom.js";
import { plainKey } from "./parts.js";

const STEP = 0.005; // like every length here, a share of the page's width or height
const SMALLEST = 0.01;
const SLIP = 4; // pixels: a shorter drag is a click
const ARROWS = { ARROWLEFT: [-STEP, 0], ARROWRIGHT: [STEP, 0], ARROWUP: [0, -STEP], ARROWDOWN: [0, STEP] };

export const titleOf = (region) => (region.kind === "name" ? "Name" : `Question ${region.number}`);

const within = (value, least, most) => Math.min(Math.max(value, least), most);
const percent = (share) => `${100 * share}%`;

function moved([left, top, right, bottom], across, down) {
  const [x, y] = [within(across, -left, 1 - right), within(down, -top, 1 - bottom)];
  return [left + x, top + y, right + x, bottom + y].map((edge) => within(edge, 0, 1));
}

const resized = ([left, top, right, bottom], across, down) =>
  [left, top, within(right + across, left + SMALLEST, 1), within(bottom + down, top + SMALLEST, 1)];

function between([x, y], across, down) {
  const [endX, endY] = [within(x + across, 0, 1), within(y + down, 0, 1)];
  return [Math.min(x, endX), Math.min(y, endY), Math.max(x, endX), Math.max(y, endY)];
}

const shapes = ([left, top, right, bottom], label) => [
  svg("rect", { x: percent(left), y: percent(top), width: percent(right - left), height: percent(bottom - top) }),
  svg("text", { x: percent(left), y: percent(top), dx: 3, dy: 13 }, label),
  svg("circle", { cx: percent(right), cy: percent(bottom), r: 6 }),
];

/** `on` has `add`, `move`, `edit`, `remove` and `choose`. A region is named by its index in the whole sheet's list. */
export function regionLayer(page, on) {
  const element = svg("svg", {
    role: "group", "aria-label": `Regions of page ${page}`,
    onpointerdown: (event) => event.target === element && drawNew(event),
  });
  let drawn = new Map();
  let drawnFrom = null;

  /** Calls `boxAt` with how far the pointer has gone, shows the box in `group`, and gives the last one to `done`. */
  function drag(start, group, label, boxAt, done) {
    if (start.button !== 0) return;
    const { width, height } = element.getBoundingClientRect();
    const ended = new AbortController();
    let box = null;
    const listen = (name, work) => addEventListener(name, work, { signal: ended.signal });
    listen("pointermove", (event) => {
      const [across, down] = [event.pageX - start.pageX, event.pageY - start.pageY];
      if (!box && Math.hypot(across, down) < SLIP) return;
      fill(group, shapes((box = boxAt(across / width, down / height)), label));
    });
    listen("pointerup", () => (ended.abort(), done(box)));
    listen("pointercancel", () => (ended.abort(), done(null)));
  }

  function drawNew(event) {
    const { left, top, width, height } = element.getBoundingClientRect();
    const start = [(event.clientX - left) / width, (event.clientY - top) / height];
    const outline = element.appendChild(svg("g"));
    drag(event, outline, "", (across, down) => between(start, across, down), (box) => {
      outline.remove();
      if (box && box[2] - box[0] >= SMALLEST && box[3] - box[1] >= SMALLEST) on.add(page, box);
    });
  }

  function region(each, at) {
    const label = each.kind === "name" ? "Name" : each.number;

    function onpointerdown(event) {
      const change = event.target.matches("circle") ? resized : moved;
      group.focus({ preventScroll: true });
      drag(event, group, label, (across, down) => change(each.box, across, down), (box) => box && on.move(at, box));
    }

    function onkeydown(event) {
      const key = plainKey(event);
      if (ARROWS[key]) on.move(at, (event.shiftKey ? resized : moved)(each.box, ...ARROWS[key]), event.repeat);
      else if (key === "ENTER" || key === " ") on.edit(at);
      else if (key === "DELETE" || key === "BACKSPACE") on.remove(at);
      else return;
      event.preventDefault();
    }

    const [left, top, right, bottom] = each.box.map((edge) => Math.round(100 * edge));
    const group = svg("g", {
      class: each.kind, role: "button", tabindex: 0,
      "aria-label": `${titleOf(each)}: ${left} to ${right}% across, ${top} to ${bottom}% down`,
      onpointerdown, onkeydown, onfocus: () => on.choose(at), ondblclick: () => on.edit(at),
      ontouchstart: (event) => event.preventDefault(), // a finger on a region moves it, and not the page
    }, shapes(each.box, label));
    return group;
  }

  function draw(regions) {
    if (drawnFrom === regions) return;
    drawnFrom = regions;
    drawn = new Map([...regions.entries()].filter(([, each]) => each.page === page).map(([at, each]) => [at, region(each, at)]));
    fill(element, [...drawn.values()]);
  }

  return { element, draw, regionAt: (at) => drawn.get(at) };
}
