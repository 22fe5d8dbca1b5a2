// The page's icons, as strokes in a box of 24 units.

import { h } from "./preact.js";

const PATHS = {
  menu: "M4 7h16M4 12h16M4 17h16",
  more: "M4.5 12a1 1 0 1 0 0-.01M11 12a1 1 0 1 0 0-.01M17.5 12a1 1 0 1 0 0-.01",
  close: "M6 6l12 12M18 6L6 18",
  plus: "M12 5v14M5 12h14",
  previous: "M15 5l-7 7 7 7",
  next: "M9 5l7 7-7 7",
  first: "M18 5l-7 7 7 7M6 5v14",
  play: "M8 5v14l11-7z",
  pause: "M8 5v14M16 5v14",
  undo: "M9 5L4 10l5 5M4 10h11a4.5 4.5 0 0 1 0 9h-3",
  hint: "M9.5 17v-2a6 6 0 1 1 5 0v2zM10 20.5h4",
  draw: "M5 9.5h14M5 14.5h14",
  resign: "M6 21V4h12l-3 4.5 3 4.5H6",
  flip: "M8 20V5L4.5 8.5M16 4v15l3.5-3.5",
  review: "M4 4v16h16M7.5 15l3.5-5 3.5 3L19 6",
  save: "M7 4h10v16l-5-4-5 4z",
  share: "M12 15V4L8.5 7.5M12 4l3.5 3.5M5 12v8h14v-8",
  download: "M12 4v11l-3.5-3.5M12 15l3.5-3.5M5 20h14",
  restart: "M5.5 9A7.2 7.2 0 1 1 5 13.5M5 4v5h5",
  people: "M12 4a3.5 3.5 0 1 0 .01 0M5 20a7 6 0 0 1 14 0",
  edit: "M4 20l1-4.5L16 4.5 19.5 8l-11 11z",
  help: "M9 9a3 3 0 1 1 4.5 2.6c-1 .6-1.5 1.2-1.5 2.4M12 18v.01",
  info: "M12 11v7M12 6.5v.01",
  trash: "M5 7h14M10 4h4M7 7l1 13h8l1-13",
  move: "M12 4v16M4 12h16M10 6l2-2 2 2M10 18l2 2 2-2M6 10l-2 2 2 2M18 10l2 2-2 2",
  filter: "M4 6h16M7 12h10M10 18h4",
  fork: "M7 4v16M7 15c0-5 10-2 10-9",
  comment: "M4 5h16v11H11l-4 4v-4H4z",
  done: "M5 13l4.5 4.5L19 7",
  clock: "M12 4a8 8 0 1 0 .01 0M12 8v4l3 2",
};

/** @typedef {keyof typeof PATHS} IconName */

/** @param {{name: IconName, label?: string}} props Without a label it is only an ornament. */
export function Icon({ name, label }) {
  const meaning = label
    ? { role: /** @type {const} */ ("img"), "aria-label": label }
    : { "aria-hidden": true };
  return h("svg", { class: "icon", viewBox: "0 0 24 24", ...meaning }, h("path", { d: PATHS[name] }));
}
