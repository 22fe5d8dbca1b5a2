// Where a board's points and labels are drawn. One unit is the distance between two points.

import { notation } from "../state/preferences.js";
import { art } from "./art.js";
import { cellOf } from "./position.js";

/** @typedef {{x: number, y: number}} Place */
/** @typedef {ReturnType<typeof gridOf>} Grid */

/** In sizes of the labels' font: how much wider they make an edge, and how far from it they stand. */
const LABEL_ROOM = 1.2;
const LABEL_INSET = 0.7;

/** @param {import("./art.js").Family} family @param {string[]} rows @param {boolean} isFlipped @param {boolean} [hasLabels] */
export function gridOf(family, rows, isFlipped, hasLabels = true) {
  const style = art.boards[family];
  const [width, height] = [rows[0].length, rows.length];
  const fontSize = style.labels.size * width;
  // Xiangqi's own notations number the files, for each side from its right, and have no use for ranks.
  const numerals = notation() === "iccs" ? undefined : style.labels.files;

  const room = hasLabels && !style.labels.inside ? LABEL_ROOM * fontSize : 0;
  const [left, top] = [style.margin + (numerals ? 0 : room), style.margin + (numerals ? room : 0)];
  const box = {
    x: -left,
    y: -top,
    width: left + width - 1 + style.margin,
    height: top + height - 1 + style.margin + room,
  };

  /** @param {string} point @returns {Place} */
  function placeOf(point) {
    const { column, row } = cellOf(family, rows, point);
    return isFlipped ? { x: width - 1 - column, y: height - 1 - row } : { x: column, y: row };
  }

  /** The nearest point, unless the place is off the board. @param {Place} place */
  function pointAt(place) {
    const [x, y] = [Math.round(place.x), Math.round(place.y)];
    if (x < 0 || x >= width || y < 0 || y >= height) return undefined;
    const [file, rank] = isFlipped ? [width - 1 - x, y] : [x, height - 1 - y];
    return String.fromCharCode("a".charCodeAt(0) + file) + (rank + style.lowest_rank);
  }

  /** In reading order. */
  const points = Array.from({ length: width * height }, (_, index) =>
    String(pointAt({ x: index % width, y: Math.floor(index / width) })),
  );

  /** @returns {(Place & {text: string})[]} */
  function labels() {
    const inset = LABEL_INSET * fontSize;
    const [above, below] = [box.y + inset, box.y + box.height - inset];
    if (numerals) {
      const sides = notation() === "wxf" ? [[...numerals[1]].reverse(), numerals[1]] : numerals;
      return sides.flatMap((texts, side) =>
        [...texts].map((text, file) => ({
          text,
          x: isFlipped ? width - 1 - file : file,
          y: Boolean(side) === isFlipped ? below : above,
        })),
      );
    }
    const corner = style.labels.inside ? 0.5 - inset : 0;
    const files = points.slice(-width).map((point, x) => ({ text: point[0], x: x + corner, y: below }));
    const ranks = rows.map((_, y) => ({ text: points[y * width].slice(1), x: box.x + inset, y: y - corner }));
    return [...files, ...ranks];
  }

  return {
    family,
    style,
    width,
    height,
    isFlipped,
    box,
    fontSize,
    points,
    placeOf,
    pointAt,
    labels: hasLabels ? labels() : [],
  };
}
