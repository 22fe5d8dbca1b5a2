// A game that is a try at a problem: how it stands, which move spoiled it, and what comes next.

import { addressAfter } from "../api/library.js";
import { problemNotes } from "../state/memory.js";
import { navigate } from "../state/router.js";
import { roundOf } from "../study/annotations.js";
import { useChange, useLoad } from "../ui/hooks.js";
import { announcement, tellError } from "../ui/notices.js";
import { goalText, joined, resultText } from "../words/phrases.js";
import { words } from "../words/words.js";
import { restart } from "./actions.js";
import { sendMove } from "./outbox.js";
import { searchedSlip, toldSlip } from "./slip.js";

/** @typedef {ReturnType<typeof usePuzzle>} Puzzle */

/** @param {import("./slip.js").Slip} slip @param {import("../study/line.js").Study} study @param {boolean} isShown The better move too. */
function slipText({ ply, better }, study, isShown) {
  const move = `${roundOf(study, ply)}${study.firstMover ? "…" : "."} ${study.position.moves[ply - 1].notation}`;
  const spoiled = words.puzzle.spoiled(move);
  return better && isShown ? words.study.better(spoiled, better.notation) : spoiled;
}

/** @param {import("./session.js").Session} session @param {import("../study/line.js").Study} study */
export function usePuzzle(session, study) {
  const { game, access, isSpectator, command } = session;
  const goal = game.mode === "ai" ? game.goal : null;
  const isSolved = goal?.state === "achieved";

  const solverPly = game.ply - ((game.ply + 1) % 2);
  const lastInDoubt = goal?.lost_at ?? solverPly;
  const tried = game.moves.slice(0, Math.max(0, lastInDoubt)).map(({ move }) => move);
  const verdict = useLoad(
    (signal) => {
      if (!goal || isSolved) return null;
      // Whoever watches by a key may have no account to ask the engine with.
      return goal.lost_at || access.key
        ? toldSlip(game, signal)
        : searchedSlip(game, solverPly, access.token, signal);
    },
    [String(tried), !goal, isSolved, goal?.lost_at],
  );
  const slip = verdict.value;
  const slipPly = goal?.lost_at ?? slip?.ply;
  const hasFailed = goal?.state === "failed" || slipPly !== undefined;

  const failure = slipPly === solverPly && !isSpectator ? words.puzzle.missed : words.puzzle.failed;
  const headline = isSolved ? words.puzzle.solved : hasFailed ? failure : undefined;
  useChange(headline, () => headline && announcement.set(headline));
  if (!goal) return null;

  /** @param {number} ply */
  const undoFrom = (ply) =>
    command("POST /v1/games/{id}/undo", { plies: game.ply - ply + 1, version: game.version });
  /** A teacher is to see the failed try too. @param {AbortSignal} signal */
  const tryAgain = (signal) =>
    !game.result && !goal.save && slipPly ? undoFrom(slipPly) : restart(session, signal);
  /** @param {AbortSignal} signal */
  const goOn = async (signal) => navigate(await addressAfter(game, access.token, signal));
  const isAtSlip = slip ? study.isMain && study.ply === slip.ply - 1 : false;
  const show = slip?.better && { label: words.puzzle.show, run: () => study.goToMain(slip.ply - 1) };
  const again = hasFailed && !isSpectator && { label: words.tryAgain, isPrimary: true, run: tryAgain };
  /** @type {import("../ui/button.js").Actions} */
  const actions = [
    !isAtSlip && show,
    again,
    isSolved && !isSpectator && !goal.save && { label: words.puzzle.next, isPrimary: true, run: goOn },
  ];

  const movesLeft = goal.mate_in && goal.mate_in - Math.ceil(game.ply / 2);
  const isUnderWay = !headline && !isSpectator && solverPly > 0 && !verdict.error;
  const progress =
    slip === undefined ? words.puzzle.judging : movesLeft ? words.puzzle.onCourse(movesLeft) : undefined;
  const ending = game.result && resultText(game.result, game.variant);
  const task = joined([goalText(goal), goal.save && problemNotes.get(goal.save)]);
  /** @param {string} move */
  const playInstead = (move) =>
    undoFrom(study.ply + 1).then((before) => sendMove(before, access.token, move), tellError);
  return {
    headline,
    tone: isSolved ? "good" : hasFailed && "alarm",
    task: slip ? slipText(slip, study, isAtSlip) : ending || (isUnderWay && progress) || task,
    /** The move to show on the board, in the position before the slip. */
    better: isAtSlip ? slip?.better?.move : undefined,
    /** There, a move takes the place of the slip. */
    playInstead: isAtSlip && !game.result && !isSpectator ? playInstead : undefined,
    actions,
  };
}
