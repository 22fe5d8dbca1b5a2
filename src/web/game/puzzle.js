// A game that was opened from a problem of the library: whether the last move missed, and what comes next.

import { api, THINKING_PATIENCE } from "../api/api.js";
import { libraryOf, nextProblem } from "../api/library.js";
import { solvedPuzzles } from "../state/memory.js";
import { navigate } from "../state/router.js";
import { useChange, useLoad } from "../ui/hooks.js";
import { announcement } from "../ui/notices.js";
import { useLayoutEffect } from "../ui/preact.js";
import { goalText } from "../words/phrases.js";
import { words } from "../words/words.js";

/** @import { Game, Token } from "../api/types.js" */
/** @typedef {ReturnType<typeof usePuzzle>} Puzzle */

/** A bound in positions, so that a busy server comes to the same verdict as an idle one. */
const VERDICT_NODES = 200_000;

/**
 * Whether the solver's move at `ply` has put the goal out of reach. The game itself says so only once the moves are used up.
 * @param {Game} game @param {number} ply @param {Token} token @param {AbortSignal} signal
 */
async function misses({ goal, variant, start_fen, moves }, ply, token, signal) {
  const body = {
    variant,
    fen: start_fen,
    moves: moves.slice(0, ply).map(({ move }) => move),
    nodes: VERDICT_NODES,
  };
  const [defence] = (await api("POST /v1/analysis", { body, token, signal, patience: THINKING_PATIENCE }))
    .lines;
  if (!defence || !goal) return false;
  const mate = "mate" in defence.score ? defence.score.mate : undefined;
  if (goal.mate_in === null) return mate !== undefined && mate > 0;
  const movesLeft = goal.mate_in - (ply + 1) / 2;
  return mate === undefined || mate > 0 || -mate > movesLeft;
}

/** @param {import("./session.js").Session} session */
export function usePuzzle({ game, access, isSpectator, command }) {
  const goal = isSpectator || game.mode !== "ai" ? null : game.goal;
  const library = useLoad(() => (goal ? libraryOf(game.variant) : []), [!goal]).value;
  const entry = library?.find(({ goal, start_fen }) => goal && start_fen === game.start_fen);

  // The solver moves first.
  const solverPly = game.ply - ((game.ply + 1) % 2);
  const tried = game.moves.slice(0, Math.max(0, solverPly)).map(({ move }) => move);
  const verdict = useLoad(
    (signal) => goal?.state === "open" && solverPly > 0 && misses(game, solverPly, access.token, signal),
    [String(tried), !goal],
  );
  const isSolved = goal?.state === "achieved";
  const hasMissed = goal?.state === "failed" || (!isSolved && verdict.value === true);

  useLayoutEffect(() => {
    if (entry && isSolved) solvedPuzzles.set(entry.id, true);
  }, [entry, isSolved]);

  const headline = isSolved ? words.puzzle.solved : hasMissed ? words.puzzle.missed : undefined;
  useChange(headline, () => headline && announcement.set(headline));
  if (!goal) return null;

  const next = entry && library && nextProblem(library, entry);
  const canTakeBack = !game.result && solverPly > 0;
  const tryAgain = () =>
    canTakeBack
      ? command("POST /v1/games/{id}/undo", { plies: game.ply - solverPly + 1, version: game.version })
      : navigate(`#/library/${entry?.id ?? ""}`, { replace: true });
  /** @type {import("../ui/button.js").Actions} */
  const actions = [
    hasMissed && { label: words.tryAgain, isPrimary: true, run: tryAgain },
    isSolved && {
      label: next ? words.puzzle.next : words.library.title,
      isPrimary: true,
      isDisabled: !library,
      run: () => navigate(`#/library/${next?.id ?? ""}`),
    },
  ];
  const movesLeft = goal.mate_in && goal.mate_in - Math.ceil(game.ply / 2);
  const isOnCourse = !headline && solverPly > 0 && verdict.value === false && movesLeft;
  const isJudging = !headline && verdict.value === undefined && !verdict.error && solverPly > 0;
  return {
    headline,
    tone: isSolved ? "good" : hasMissed && "alarm",
    task: isJudging ? words.puzzle.judging : isOnCourse ? words.puzzle.onCourse(movesLeft) : goalText(goal),
    actions,
  };
}
