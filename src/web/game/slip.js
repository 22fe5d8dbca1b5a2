// Finds the move that put a problem's goal out of reach, and the better one. The solver moves first, so has the odd plies.

import { api, THINKING_PATIENCE } from "../api/api.js";
import { judge } from "../api/referee.js";

/** @import { Game, Schemas, Token } from "../api/types.js" */
/** @typedef {{ply: number, better?: {move: string, notation: string}}} Slip */

/** A bound in positions, so that a busy server comes to the same verdict as an idle one. */
const VERDICT_NODES = 200_000;
const REMEMBERED_LINES = 200;

/** @type {Map<string, Schemas["Line"] | undefined>} */
const known = new Map();

/** @param {Game} game @param {number} ply */
const setupAt = ({ variant, start_fen, moves }, ply) => ({
  variant,
  fen: start_fen,
  moves: moves.slice(0, ply).map(({ move }) => move),
});

/** @param {Game} game @param {number} ply @param {Token} token @param {AbortSignal} signal */
async function bestLine(game, ply, token, signal) {
  const body = { ...setupAt(game, ply), nodes: VERDICT_NODES };
  const key = JSON.stringify(body);
  if (!known.has(key)) {
    const { lines } = await api("POST /v1/analysis", { body, token, signal, patience: THINKING_PATIENCE });
    if (known.size >= REMEMBERED_LINES) known.clear();
    known.set(key, lines[0]);
  }
  return known.get(key);
}

/** @param {Schemas["Goal"]} goal @param {number} ply @param {Schemas["Line"] | undefined} defence The best answer to that ply. */
function isOutOfReach({ mate_in, state }, ply, defence) {
  if (!defence) return state === "failed";
  // What a table shows, the server has told already.
  if (defence.exact) return false;
  const mate = "mate" in defence.score ? defence.score.mate : undefined;
  if (mate_in === null) return mate !== undefined && mate > 0;
  return mate === undefined || mate > 0 || -mate > mate_in - (ply + 1) / 2;
}

/** The slip that the server has seen in its tables. @param {Game} game @param {AbortSignal} signal @returns {Promise<Slip | null>} */
export async function toldSlip(game, signal) {
  const { lost_at: ply, best } = game.goal ?? {};
  if (!ply) return null;
  if (!best) return { ply };
  const before = setupAt(game, ply - 1);
  const { moves } = await judge({ ...before, moves: [...before.moves, best] }, signal);
  return { ply, better: moves.at(-1) };
}

/**
 * Without a table the game fails only once the moves are used up, so the engine is asked, from the solver's last move back.
 * @param {Game} game @param {number} lastPly @param {Token} token @param {AbortSignal} signal @returns {Promise<Slip | null>}
 */
export async function searchedSlip(game, lastPly, token, signal) {
  const { goal } = game;
  if (!goal) return null;
  let ply = lastPly + 2;
  while (ply > 1 && isOutOfReach(goal, ply - 2, await bestLine(game, ply - 2, token, signal))) ply -= 2;
  if (ply > lastPly) return null;
  const best = await bestLine(game, ply - 1, token, signal);
  return { ply, better: best?.move === game.moves[ply - 1].move ? undefined : best };
}
