// What is drawn on a board beside its pieces: the last move, check, targets, arrows.

import { h } from "../ui/preact.js";
import { art } from "./art.js";
import { at, drawPiece, drawShape } from "./drawing.js";
import { EMPTY, letterOn, pointsOf } from "./position.js";

/** @import { Shape } from "./art.js" */
/** @import { Grid } from "./grid.js" */
/**
 * @typedef {object} Marks
 * @property {string} [last] The last move.
 * @property {boolean} [isPending] Whether the server has yet to confirm it.
 * @property {string} [undone] A move that was just taken back.
 * @property {number} [checked] The side that is in check.
 * @property {string} [selected]
 * @property {string[]} [targets] Where the selected piece can go.
 * @property {{point: string, letter: string}} [ghost] A stone that waits for its second tap.
 * @property {string} [advice] A move that the computer suggests.
 * @property {string} [premove]
 * @property {string[]} [five] The stones that won.
 * @property {string[]} [forbidden]
 * @property {string[]} [culprits] The points that a refusal is about.
 */

const [GREEN, BLUE, RED, PURPLE] = ["#17753f", "#1769c2", "#d9261c", "#7b2fbe"];

/** @satisfies {Record<string, Shape[]>} */
const SHAPES = {
  selectedDisc: [{ radius: 0.58, fill: "#1f9450", opacity: 0.9 }],
  selectedSquare: [{ path: "M-.5-.5h1v1h-1z", fill: "#2e9e5b", opacity: 0.6 }],
  target: [{ radius: 0.14, fill: GREEN, opacity: 0.85 }],
  capture: [{ radius: 0.47, stroke: "#22a058", width: 0.09 }],
  forbidden: [{ path: "M-.22-.22l.44.44m0-.44l-.44.44", stroke: RED, width: 0.1 }],
  culprit: [{ radius: 0.48, stroke: RED, width: 0.09 }],
  pending: [{ radius: 0.5, stroke: BLUE, width: 0.07, dash: [0.15, 0.164] }],
  premove: [{ radius: 0.5, stroke: PURPLE, width: 0.1 }],
  advice: [{ radius: 0.4, stroke: BLUE, width: 0.13, opacity: 0.85 }],
};

/** @param {Grid} grid @param {string} name @param {(string | undefined)[] | undefined} points @param {Shape[]} shapes */
const stamp = (grid, name, points, shapes) =>
  points?.map(
    (point) =>
      point &&
      h(
        "g",
        { "data-mark": name, "data-at": point, transform: at(grid.placeOf(point)) },
        h("g", null, shapes.map(drawShape)),
      ),
  );

/** @param {Grid} grid @param {string[]} points @param {Shape} style */
function stroke(grid, points, style) {
  const places = points.map(grid.placeOf).map(({ x, y }) => `${x} ${y}`);
  return places.length > 1 && drawShape({ ...style, path: `M${places.join("L")}` });
}

/** An arrow, or for a stone a ring. @param {Grid} grid @param {string} move */
function advice(grid, move) {
  const points = pointsOf(move);
  if (points.length < 2) return stamp(grid, "advice", points, SHAPES.advice);
  const [from, to] = points.map(grid.placeOf);
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  const neck = Math.hypot(dx, dy) - 0.45;
  return h(
    "g",
    {
      "data-mark": "advice",
      "data-at": points.join(""),
      transform: `${at(from)} rotate(${(Math.atan2(dy, dx) * 180) / Math.PI})`,
    },
    drawShape({
      path: `M.2-.08H${neck}v-.17l.42.25l-.42.25v-.17H.2z`,
      fill: BLUE,
      stroke: "#fff",
      width: 0.025,
      opacity: 0.88,
    }),
  );
}

/** @param {Grid} grid @param {string[]} rows @param {Marks} marks */
export function marksUnderPieces(grid, rows, { last, undone, checked, selected }) {
  const { family, style, points } = grid;
  const king =
    checked === undefined
      ? undefined
      : points.find((point) => letterOn(family, rows, point) === "Kk"[checked]);
  return h(
    "g",
    null,
    stamp(grid, "last", pointsOf(last), style.marks.last_under),
    stamp(grid, "check", [king], style.marks.check),
    stamp(grid, "selected", [selected], family === "chess" ? SHAPES.selectedSquare : SHAPES.selectedDisc),
    stroke(grid, pointsOf(undone), art.strokes.undone),
    stamp(grid, "undone", pointsOf(undone).slice(-1), style.marks.undone),
  );
}

/** @param {Grid} grid @param {string[]} rows @param {Marks} marks */
export function marksOverPieces(grid, rows, marks) {
  const { last, targets = [], ghost } = marks;
  const isEmpty = (/** @type {string} */ point) => letterOn(grid.family, rows, point) === EMPTY;
  return h(
    "g",
    null,
    marks.isPending
      ? stamp(grid, "pending", pointsOf(last).slice(-1), SHAPES.pending)
      : stamp(grid, "last", pointsOf(last), grid.style.marks.last_over),
    stamp(grid, "target", targets.filter(isEmpty), SHAPES.target),
    stamp(
      grid,
      "capture",
      targets.filter((point) => !isEmpty(point)),
      SHAPES.capture,
    ),
    stamp(grid, "forbidden", marks.forbidden, SHAPES.forbidden),
    stroke(grid, pointsOf(marks.premove), { stroke: PURPLE, width: 0.1, opacity: 0.5 }),
    stamp(grid, "premove", pointsOf(marks.premove), SHAPES.premove),
    stamp(grid, "culprit", marks.culprits, SHAPES.culprit),
    ghost &&
      h(
        "g",
        { "data-mark": "ghost", opacity: 0.55, transform: at(grid.placeOf(ghost.point)) },
        drawPiece(grid.family, ghost.letter),
      ),
    stroke(grid, marks.five ?? [], art.strokes.five),
    marks.advice && advice(grid, marks.advice),
  );
}
