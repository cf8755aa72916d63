// The Grade view: a form that starts a class, or one class.

import { h } from "./dom.js";
import { earlierRuns } from "./earlier.js";
import { classView } from "./grade/class.js";
import { newClass } from "./grade/start.js";

export const gradeView = (id, signal) =>
  id ? classView(id, signal) : h(".columns", newClass(), earlierRuns("grade", "Earlier classes").element);
