// The drawing of a plan.

import { h, svg } from "./dom.js";

const WIDEST_ON_A_PHONE = 480; // pixels, beyond which it would shrink too far to read

export function planGraph({ boxes, arrows, width, height, box: [wide, high] }, { open = false } = {}) {
  const label = `The plan: ${boxes.map((each) => [each.name, each.value, each.votes].join(" ")).join("; ")}`;
  return h(width > WIDEST_ON_A_PHONE ? "details.not-on-a-phone" : "details", { open },
    h("summary", "Diagram of the plan"),
    svg("svg", { class: "plan", width, height, viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": label },
      svg("marker", { id: "tip", viewBox: "0 0 8 8", refX: 6, refY: 4, markerWidth: 7, markerHeight: 7, orient: "auto" },
        svg("path", { d: "M0 0L8 4L0 8z" })),
      arrows.map((d) => svg("path", { d })),
      boxes.map((each) => svg("g", { class: each.look, transform: `translate(${each.x} ${each.y})` },
        svg("rect", { width: wide, height: high, rx: 8 }),
        svg("g", { transform: `translate(${wide / 2} ${each.votes ? 0 : 7})` },
          svg("text", { y: 18, class: "name" }, each.name),
          svg("text", { y: 34 }, each.value),
          svg("text", { y: 49, class: "votes" }, each.votes))))));
}
