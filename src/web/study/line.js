// The line of moves that is being looked at, and the place in it. Both are kept in the address:
// `ply`; `line`, the id of a variation; and `try`, moves of the player's own that leave the line after ply `from`.

import { judge } from "../api/referee.js";
import { variantOf } from "../api/server.js";
import { familyOf } from "../board/art.js";
import { afterMove, letterOn, pointsOf, rowsOf } from "../board/position.js";
import { route, setQuery } from "../state/router.js";
import { useChange, useLoad } from "../ui/hooks.js";
import { tellError, warn } from "../ui/notices.js";
import { useMemo, useRef } from "../ui/preact.js";
import { words } from "../words/words.js";
import { alternativesAt, ownerOfPly } from "./variations.js";

/** @import { Frame, Position, Replay, Setup } from "../api/types.js" */
/** @typedef {Partial<Frame>} Step A move, and what is known about it. Step 0 is the start, and has no move. */
/** @typedef {ReturnType<typeof useStudy>} Study */

/** As query parameters: the end of the main line. */
export const AT_HEAD = { ply: null, line: null, from: null, try: null };

/** @param {string | null} text @param {number} most Also what a missing or unreadable number means. */
const plyFrom = (text, most) => (text && /^\d+$/.test(text) ? Math.min(Number(text), most) : most);

/** @param {Step[]} steps */
const movesOf = (steps) => steps.flatMap(({ move }) => move ?? []);

/**
 * A record may go on past a repetition, where the referee would stop. So this starts from the latest FEN that is known.
 * @param {Position} position @param {Step[]} steps @returns {Setup}
 */
function setupAfter({ variant, start_fen }, steps) {
  const anchor = Math.max(0, steps.map(({ fen }) => Boolean(fen)).lastIndexOf(true));
  return { variant, fen: steps[anchor].fen ?? start_fen, moves: movesOf(steps.slice(anchor + 1)) };
}

/** A replay that is older than the game holds as far as their moves agree. @param {Position} position @param {Replay} [replay] @returns {Step[]} */
function mainLine({ moves }, replay) {
  const frames = replay?.frames ?? [{}];
  const differs = moves.findIndex(({ move }, index) => move !== replay?.frames[index + 1]?.move);
  const shared = differs < 0 ? moves.length : differs;
  return [...frames.slice(0, shared + 1), ...moves.slice(shared)];
}

/** The player's own moves. They show at once, and get their notation from the referee. @param {Setup} start @param {string[]} moves @returns {Step[]} */
function useTrial(start, moves) {
  const setup = { ...start, moves: [...start.moves, ...moves] };
  const judged = useLoad((signal) => (moves.length ? judge(setup, signal) : null), [JSON.stringify(setup)]);
  const known = useRef(/** @type {Step[]} */ ([]));
  if (judged.value !== undefined) known.current = judged.value?.moves.slice(start.moves.length) ?? [];
  useChange(judged.error, () => {
    if (!judged.error) return;
    tellError(judged.error);
    setQuery({ try: null, from: null, ply: route.value.query.get("from") });
  });
  return moves.map((move, index) => (known.current[index]?.move === move ? known.current[index] : { move }));
}

/**
 * @param {Position} position A game, a save or a library entry.
 * @param {{replay?: Replay, readVariation?: (id: number) => Promise<Replay>}} [annotations]
 */
export function useStudy(position, { replay, readVariation } = {}) {
  const { query } = route.value;
  const [variant, family] = [variantOf(position.variant), familyOf(position.variant)];
  const variations = replay?.variations ?? [];
  const firstMover = (variant.sides.indexOf(position.turn) + position.ply) % 2;

  const wanted = variations.find(({ id }) => String(id) === query.get("line"));
  const frames = useLoad(() => wanted && readVariation?.(wanted.id), [wanted]).value?.frames;
  const variation = frames && wanted;
  /** @type {Step[]} */
  const recorded = frames ?? mainLine(position, replay);

  const tried = query.get("try")?.match(/([a-z]\d+)+[a-zA-Z]?/g) ?? [];
  const trialFrom = tried.length ? plyFrom(query.get("from"), recorded.length - 1) : undefined;
  const kept = recorded.slice(0, (trialFrom ?? recorded.length) + 1);
  // The address may name a variation that has yet to arrive, and the trial then has no start.
  const isSettled = !query.has("line") || variation;
  const steps = [...kept, ...useTrial(setupAfter(position, kept), isSettled ? tried : [])];

  const lastPly = steps.length - 1;
  const ply = plyFrom(query.get("ply"), lastPly);
  const shown = steps.slice(0, ply + 1);
  const moves = movesOf(shown);
  /** @param {string[]} played */
  const rowsAfter = (played) =>
    played.reduce(
      (rows, move, index) => afterMove(family, rows, move, (firstMover + index) % 2),
      rowsOf(position.start_fen),
    );
  const rows = useMemo(() => rowsAfter(moves), [position.start_fen, String(moves)]);
  const isTrial = trialFrom !== undefined && ply > trialFrom;
  /** The last ply that is the game's own. */
  const lastMainPly = Math.min(trialFrom ?? lastPly, branchPly() - 1);

  function branchPly() {
    let branch = variation;
    while (branch && branch.parent !== null) branch = variations.find(({ id }) => id === branch?.parent);
    return branch?.ply ?? Infinity;
  }

  /** Going back past the start of a trial or a variation leaves it. @param {number} to */
  function go(to) {
    const target = Math.max(0, Math.min(to, lastPly));
    if (trialFrom !== undefined && target > trialFrom) return setQuery({ ply: target });
    const line = ownerOfPly(variations, variation, target)?.id ?? null;
    setQuery({ ...AT_HEAD, line, ply: line === null && target === position.ply ? null : target });
  }

  /** Plays a move of the player's own after a ply of the line. @param {string} move @param {number} [after] */
  function explore(move, after = ply) {
    const piece = letterOn(family, rowsAfter(moves.slice(0, after)), pointsOf(move)[0]);
    const isFaceDown = piece.toLowerCase() === "x";
    const next = steps[after + 1]?.move;
    if (next === move || (isFaceDown && next?.startsWith(move))) return go(after + 1);
    if (isFaceDown) return warn(words.study.faceDown);
    const from = Math.min(trialFrom ?? after, after);
    setQuery({ from, try: [...movesOf(steps.slice(from + 1, after + 1)), move].join("-"), ply: after + 1 });
  }

  return {
    variant,
    family,
    position,
    steps,
    ply,
    lastPly,
    lastMainPly,
    rows,
    firstMover,
    mover: (firstMover + ply) % 2,
    /** The position on the board. */
    setup: setupAfter(position, shown),
    isTrial,
    isMain: ply <= lastMainPly,
    isAtHead: ply === position.ply && ply <= lastMainPly,
    readVariation,
    /** The lines that have another move at a ply. Null is the main line. @param {number} at */
    forksAt: (at) => (at > (trialFrom ?? lastPly) ? [] : alternativesAt(variations, variation, at)),
    go,
    /** @param {number} at */
    goToMain: (at) => setQuery({ ...AT_HEAD, ply: at < position.ply ? at : null }),
    explore,
    /** @param {number | null} line */
    enter: (line) => setQuery({ ...AT_HEAD, line, ply }),
    /** Returns to the move that the trial or the variation stood in for. */
    leave() {
      if (trialFrom !== undefined) setQuery({ try: null, from: null, ply: trialFrom + 1 });
      else setQuery({ ...AT_HEAD, ply: lastMainPly + 1 });
    },
  };
}
