// A board on which moves are made. It passes on legal moves only, and says what is wrong with any other.

import { judge, objectionTo } from "../api/referee.js";
import { confirmStones } from "../state/preferences.js";
import { useLatest, useLoad, useRedraw } from "../ui/hooks.js";
import { clearNotice, tell, tellError, warn } from "../ui/notices.js";
import { Fragment, h, useMemo } from "../ui/preact.js";
import { pieceName } from "../words/phrases.js";
import { faultText } from "../words/refusals.js";
import { words } from "../words/words.js";
import { ownerOf } from "./art.js";
import { Board } from "./board.js";
import { EMPTY, letterOn, pointsOf } from "./position.js";
import { Promotion } from "./promotion.js";

/** @import { Setup, VariantInfo } from "../api/types.js" */
/**
 * @typedef {object} Props
 * @property {VariantInfo} variant
 * @property {import("./grid.js").Grid} grid
 * @property {string[]} rows
 * @property {import("./marks.js").Marks} marks
 * @property {number} mover The side to move, 0 or 1.
 * @property {Setup} setup The position, for the referee.
 * @property {string[]} [legalMoves] The referee is asked if they are not given.
 * @property {string} [barrier] Why no move can be made now.
 * @property {import("../game/premove.js").Premove} [premove] With it the side that waits may choose its next move.
 * @property {(move: string) => void} onMove
 */
/** @typedef {{selected?: string, promoting?: string[], culprits?: string[]}} Hand What the player is in the middle of. */

/** The king's squares for castling, by the square of the rook that players also tap for it. @type {Record<string, string>} */
const CASTLING = { e1h1: "e1g1", e1a1: "e1c1", e8h8: "e8g8", e8a8: "e8c8" };

/** @param {Props} props */
export function MoveBoard(props) {
  const { variant, grid, rows, marks, setup, premove } = props;
  const [mover, barrier] = premove ? [1 - props.mover, undefined] : [props.mover, props.barrier];
  const { family } = grid;
  const redraw = useRedraw();
  // Whatever was begun in one position is dropped with it.
  const slot = useMemo(
    () => ({ hand: /** @type {Hand} */ ({}) }),
    [String(rows), props.mover, props.barrier],
  );
  const latest = useLatest({ slot, onMove: props.onMove });
  const { selected, promoting, culprits } = slot.hand;

  const asked = useLoad(
    (signal) => (selected && !props.legalMoves ? judge(setup, signal) : null),
    [slot, !selected],
  );
  const known = premove ? [] : (props.legalMoves ?? asked.value?.legal_moves);
  const targets = known?.map(pointsOf).flatMap(([from, to]) => (to && from === selected ? [to] : []));

  /** @param {Hand} hand */
  function hold(hand) {
    slot.hand = hand;
    redraw();
  }

  const letterAt = (/** @type {string} */ point) => letterOn(family, rows, point);
  const isOwn = (/** @type {string} */ point) => ownerOf(family, letterAt(point)) === mover;

  /** @param {string} move */
  function play(move) {
    hold({});
    clearNotice();
    latest.current.onMove(move);
  }

  /** @param {string[]} points @param {() => void} [otherwise] What an illegal move means instead. */
  async function attempt(points, otherwise) {
    const legal = known ?? (await judge(setup)).legal_moves;
    if (latest.current.slot !== slot) return;
    const move = points.join("");
    const meant =
      letterAt(points[0]) === "Kk"[mover] && variant.id === "chess" ? (CASTLING[move] ?? move) : move;
    if (premove && !otherwise) {
      hold({});
      return premove.set(meant);
    }
    const fitting = legal.filter((candidate) => pointsOf(candidate).join("") === meant);
    if (fitting.length > 1) hold({ selected: points[0], promoting: points });
    else if (fitting.length === 1) play(fitting[0]);
    else if (otherwise) otherwise();
    else await explain(points);
  }

  /** @param {string[]} points */
  async function explain([from, to = ""]) {
    const refused = {};
    hold(refused);
    if (to && isOwn(to)) return warn(words.faults.own_piece_on_target);
    warn(words.board.illegal);
    const promotion =
      family === "chess" && letterAt(from) === "Pp"[mover] && to.endsWith("81"[mover]) ? "q" : "";
    const problem = await objectionTo({ ...setup, moves: [...setup.moves, from + to + promotion] });
    if (!problem || latest.current.slot !== slot || slot.hand !== refused) return;
    warn(faultText(problem, family));
    hold({ culprits: problem.squares?.filter((point) => grid.points.includes(point)) });
  }

  /** Says whether the piece could be picked up. @param {string} point */
  function pickUp(point) {
    if (letterAt(point) === EMPTY || family === "gomoku") return false;
    const notOwn = premove ? props.barrier : words.board.otherSidesPiece(words.sides[variant.sides[mover]]);
    const objection = barrier ?? (isOwn(point) ? undefined : notOwn);
    if (objection) warn(objection);
    else clearNotice();
    hold({ selected: objection ? undefined : point });
    return !objection;
  }

  /** @param {string} point */
  async function tap(point) {
    const from = slot.hand.selected;
    if (barrier) return warn(barrier);
    if (premove?.move) premove.set();
    if (family === "gomoku") {
      if (letterAt(point) !== EMPTY) return warn(words.faults.occupied);
      // A stray tap while the opponent thinks must not become a stone.
      const needsSecondTap = confirmStones.value === "on" || premove;
      return needsSecondTap && from !== point ? hold({ selected: point }) : attempt([point]);
    }
    if (!from) return pickUp(point);
    if (from === point) return hold({});
    if (!isOwn(point)) return attempt([from, point]);
    const switchPiece = () => {
      hold({ selected: point });
      tell(words.board.switchedTo(pieceName(family, letterAt(point))));
    };
    const mayCastle = family === "chess" && letterAt(from) === "Kk"[mover];
    return mayCastle ? attempt([from, point], switchPiece) : switchPiece();
  }

  /** @type {import("./gestures.js").Gestures} */
  const gestures = {
    onTap: (point) => tap(point).catch(tellError),
    // A slip on the piece that is being captured is still a tap on it.
    onLift: (point) => !(slot.hand.selected && !isOwn(point)) && pickUp(point),
    onDrop: (from, to) =>
      to && to !== from && slot.hand.selected === from && attempt([from, to]).catch(tellError),
  };
  const ghost = family === "gomoku" && selected ? { point: selected, letter: "bw"[mover] } : undefined;
  return h(
    Fragment,
    null,
    h(Board, {
      variant,
      grid,
      rows,
      gestures,
      marks: { ...marks, selected, targets, culprits, ghost, premove: premove?.move },
    }),
    promoting &&
      h(Promotion, {
        grid,
        mover,
        point: promoting[1],
        onChoose: (letter) => play(promoting.join("") + letter),
        onCancel: () => hold({}),
      }),
  );
}
