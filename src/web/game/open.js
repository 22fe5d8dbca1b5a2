// Ways to a game's screen.

import { asPlayer, findOwn } from "../api/api.js";
import { request } from "../api/request.js";
import { readGame } from "../api/watch.js";
import { navigate } from "../state/router.js";

/** @import { Access, Game, GameRequest, Token } from "../api/types.js" */
/** @typedef {{game: Game, access: Access}} OpenGame */

/** A game that is in hand already, so its screen need not wait for it. @type {OpenGame | null} */
let handedOver = null;

/** @param {Game} game @param {Token} token @param {{replace?: boolean}} [options] */
export function goToGame(game, token, options) {
  handedOver = { game, access: { id: game.id, token } };
  navigate(`#/game/${game.id}`, options);
}

/** @param {GameRequest} body @param {{token?: Token, signal?: AbortSignal}} [options] By default it is the browser's player's. */
export function createGame(body, { token, signal } = {}) {
  /** @param {Token} token */
  const create = async (token) => ({
    game: await request("POST /v1/games", { body, query: { wait: false }, token, signal }),
    token,
  });
  return token === undefined ? asPlayer(create, signal) : create(token);
}

/** @param {GameRequest} body @param {{token?: Token, signal?: AbortSignal, replace?: boolean}} [options] */
export async function startGame(body, options) {
  const { game, token } = await createGame(body, options);
  goToGame(game, token, options);
}

/** @param {string} id @param {string | null} key @param {AbortSignal} signal @returns {Promise<OpenGame>} */
export async function openGame(id, key, signal) {
  const inHand = handedOver;
  handedOver = null;
  if (key)
    return { game: await readGame({ id, key, token: null }, signal), access: { id, key, token: null } };
  if (inHand?.game.id === id) return inHand;
  const { found, token } = await findOwn((token) => readGame({ id, token }, signal));
  return { game: found, access: { id, token } };
}
