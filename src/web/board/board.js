// A board that shows a position and reports gestures. It knows no rules.

import { h, useLayoutEffect, useMemo, useRef, useState } from "../ui/preact.js";
import { pieceText } from "../words/phrases.js";
import { words } from "../words/words.js";
import { at, drawGround, drawPiece, viewBoxOf } from "./drawing.js";
import { useGestures } from "./gestures.js";
import { marksOverPieces, marksUnderPieces } from "./marks.js";
import { EMPTY, letterOn, pointsOf } from "./position.js";

/** @import { Grid } from "./grid.js" */

const SLIDE = { duration: 180, easing: "ease-out" };

/**
 * @param {{variant: import("../api/types.js").VariantInfo, grid: Grid, rows: string[],
 *   marks: import("./marks.js").Marks, gestures: import("./gestures.js").Gestures}} props
 */
export function Board({ variant, grid, rows, marks, gestures }) {
  const { family, points, placeOf } = grid;
  const { handlers, carried, droppedOn } = useGestures(grid, rows, gestures);
  const [focused, setFocused] = useState("");
  const tabStop = points.includes(focused) ? focused : points[Math.floor(points.length / 2)];
  const ground = useMemo(() => drawGround(grid), [family, grid.width, grid.isFlipped]);
  const movedPiece = useSlide(grid, rows, marks.last, droppedOn);

  /** @param {string} point */
  const square = (point) => {
    const [{ x, y }, letter] = [placeOf(point), letterOn(family, rows, point)];
    const isTarget = marks.targets?.includes(point);
    return h("rect", {
      key: point,
      x: x - 0.5,
      y: y - 0.5,
      width: 1,
      height: 1,
      role: "button",
      tabindex: point === tabStop ? 0 : -1,
      "data-square": point,
      "data-target": isTarget ? "" : undefined,
      "aria-label": [point, letter !== EMPTY && pieceText(variant, letter), isTarget && words.board.target]
        .filter(Boolean)
        .join(" "),
      "aria-pressed": point === marks.selected || undefined,
      onFocus: () => setFocused(point),
    });
  };

  // The piece that moves is drawn last, so that it passes over the others.
  const uppermost = carried?.point ?? pointsOf(marks.last).at(-1);
  const occupied = points.filter((point) => letterOn(family, rows, point) !== EMPTY);
  const pieces = occupied
    .sort((a, b) => Number(a === uppermost) - Number(b === uppermost))
    .map((point) =>
      h(
        "g",
        { key: point, transform: at(point === carried?.point ? carried.place : placeOf(point)) },
        h(
          "g",
          { ref: point === uppermost ? movedPiece : undefined },
          drawPiece(family, letterOn(family, rows, point)),
        ),
      ),
    );

  return h(
    "svg",
    {
      class: `board ${family}`,
      viewBox: viewBoxOf(grid),
      role: "group",
      "aria-label": words.board.label,
      ...handlers,
    },
    ground,
    h(
      "g",
      { "aria-hidden": true },
      marksUnderPieces(grid, rows, marks),
      h("g", null, pieces),
      marksOverPieces(grid, rows, marks),
    ),
    h("g", { class: "squares" }, points.map(square)),
  );
}

/**
 * Slides the piece of a new move into place, unless a hand has carried it there.
 * @param {Grid} grid @param {string[]} rows @param {string | undefined} move @param {string | undefined} droppedOn
 */
function useSlide({ family, placeOf }, rows, move, droppedOn) {
  const piece = useRef(/** @type {SVGGElement | null} */ (null));
  const before = useRef(rows);
  useLayoutEffect(() => {
    const [from, to] = pointsOf(move);
    const hasLeft =
      to && letterOn(family, before.current, from) !== EMPTY && letterOn(family, rows, from) === EMPTY;
    before.current = rows;
    if (!hasLeft || to === droppedOn || matchMedia("(prefers-reduced-motion)").matches) return;
    const [start, end] = [placeOf(from), placeOf(to)];
    piece.current?.animate(
      { transform: [`translate(${start.x - end.x}px, ${start.y - end.y}px)`, "none"] },
      SLIDE,
    );
  }, [String(rows)]);
  return piece;
}
