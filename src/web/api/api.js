// Calls the API as this browser's player.

import { currentPlayer, heldAccounts } from "./player.js";
import { request } from "./request.js";
import { heldTokens, passOver } from "./tokens.js";
import { isRefusal } from "./transport.js";

/** @import { Answer, Call, Route, Token } from "./types.js" */

/** For a call that waits for the computer to think. */
export const THINKING_PATIENCE = 12_000;

/** @template {Route} R @param {R} route @param {Call<R>} [call] @returns {Promise<Answer<R>>} */
export function api(route, call = {}) {
  return call.token === undefined
    ? asPlayer((token) => request(route, { ...call, token }), call.signal)
    : request(route, call);
}

/**
 * A token that the server does not know gives way to the next one, and the last to a new guest.
 * @template T @param {(token: Token) => Promise<T>} work @param {AbortSignal} [signal]
 * @param {typeof currentPlayer} [player] @returns {Promise<T>}
 */
export async function asPlayer(work, signal, player = currentPlayer) {
  const held = heldTokens();
  for (;;) {
    const token = await player(signal);
    try {
      return await work(token);
    } catch (error) {
      if (!token || !held.includes(token) || !isRefusal(error, "unauthorized")) throw error;
      passOver(token);
    }
  }
}

/**
 * Finds something of this browser's, whichever of its accounts has it. The last try is without a token, which on the
 * server's own machine opens what curl has made.
 * @template T @param {(token: Token) => Promise<T>} read @returns {Promise<{found: T, token: Token}>}
 */
export async function findOwn(read) {
  /** @type {Set<Token>} */
  const tried = new Set();
  for (;;) {
    const token = heldAccounts().find((account) => !tried.has(account)) ?? null;
    tried.add(token);
    try {
      return { found: await read(token), token };
    } catch (error) {
      if (!isRefusal(error, "unauthorized", "not_found")) throw error;
      if (!token) throw Object.assign(error, { problem: { ...error.problem, code: "not_found" } });
      if (error.problem.code === "unauthorized") passOver(token);
    }
  }
}

/** A repeat of a deletion finds nothing, which is what was wanted. @param {Promise<unknown>} deletion */
export const deleted = (deletion) =>
  deletion.catch((error) => {
    if (!isRefusal(error, "not_found")) throw error;
  });
