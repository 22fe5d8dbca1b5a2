// A table that shows a line of moves: the board at its present ply, with a side above it and a side below.

import { gridOf } from "../board/grid.js";
import { MoveBoard } from "../board/move-board.js";
import { afterMove } from "../board/position.js";
import { route, setQuery } from "../state/router.js";
import { Fragment, h } from "../ui/preact.js";
import { Table } from "../ui/table.js";
import { words } from "../words/words.js";

/** @import { Children } from "../ui/preact.js" */
/** @import { Study } from "./line.js" */
/** @typedef {Pick<Study, "variant" | "family" | "steps" | "ply" | "rows" | "mover" | "setup"> & Partial<Study>} Shown */
/**
 * @typedef {object} Props
 * @property {Shown} study
 * @property {number} nearSide The side at the bottom, unless the player has turned the board.
 * @property {(side: import("../api/types.js").Side) => Children} seat
 * @property {import("../ui/button.js").Actions} tools
 * @property {string} [phase]
 * @property {string} [kind]
 * @property {import("../board/marks.js").Marks} [marks]
 * @property {string} [pending] A move to show that is not in the line yet.
 * @property {string} [barrier] Why no move can be made now.
 * @property {import("../game/premove.js").Premove} [premove]
 * @property {string[]} [legalMoves]
 * @property {(move: string) => void} onMove
 * @property {Children} [overlay] Lies on the board, and takes no taps.
 * @property {Children} children The panel.
 */

const isTurned = () => route.value.query.has("flip");

/** @returns {import("../ui/button.js").Action} */
export const flipAction = () => ({
  label: words.actions.flip,
  icon: "flip",
  run: () => setQuery({ flip: isTurned() ? null : 1 }),
});

/** @param {Props} props */
export function StudyTable({
  study,
  nearSide,
  seat,
  tools,
  phase,
  kind,
  marks,
  pending,
  barrier,
  premove,
  legalMoves,
  onMove,
  overlay,
  children,
}) {
  const { variant, family, mover, setup } = study;
  const bottom = isTurned() ? 1 - nearSide : nearSide;
  // A gomoku board has no near end.
  const grid = gridOf(family, study.rows, family === "gomoku" ? isTurned() : bottom === 1);
  const step = study.steps[study.ply];
  const ownMarks = pending
    ? { last: pending, isPending: true }
    : {
        last: step.move ?? undefined,
        checked: (study.isAtHead ? study.position : step)?.check ? mover : undefined,
        ...marks,
      };
  const rows = pending ? afterMove(family, study.rows, pending, mover) : study.rows;
  const board = h(MoveBoard, {
    variant,
    grid,
    rows,
    marks: ownMarks,
    mover,
    setup,
    legalMoves,
    barrier,
    premove,
    onMove,
  });
  return h(
    Table,
    {
      grid,
      tools,
      phase,
      kind,
      board: h(Fragment, null, board, overlay),
      top: seat(variant.sides[1 - bottom]),
      bottom: seat(variant.sides[bottom]),
    },
    children,
  );
}
