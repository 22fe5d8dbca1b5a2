// What waits for the player, wherever on the page they are: games in which it is their turn, and challenges.

import { observable } from "../state/observable.js";
import { listen } from "./connection.js";
import { onlineAccount } from "./player.js";
import { request } from "./request.js";
import { passOver, tokenChanges } from "./tokens.js";

/** @import { GameSummary, Problem, Seek } from "./types.js" */
/** @typedef {{id: string, kind: "move" | "challenge", from?: string | null}} Call `id` is the game's or the seek's. */

/** Null until the server has said how things stand. It is set anew at each of the player's events. */
export const inbox = observable(/** @type {Call[] | null} */ (null));

/** @param {GameSummary} game @returns {Call | undefined} */
function callOfGame({ id, mode, status, you, turn, players }) {
  if (mode !== "online" || status !== "playing" || !you.includes(turn)) return undefined;
  return { id, kind: "move", from: Object.entries(players).find(([side]) => side !== turn)?.[1].name };
}

/** @param {string} token @param {AbortSignal} signal */
function follow(token, signal) {
  /** @type {Map<string, Call | undefined>} */
  const calls = new Map();
  let isReady = false;
  /** @type {Promise<{id: string}> | undefined} */
  let self;

  /** @param {Seek} seek @returns {Promise<Call | undefined>} */
  async function callOfSeek({ id, status, opponent, player }) {
    if (status !== "open" || !opponent) return undefined;
    self ??= request("GET /v1/players/me", { token, signal });
    return opponent === (await self).id
      ? { id, kind: "challenge", from: player.name ?? player.username }
      : undefined;
  }

  /** @param {string} event @param {unknown} data */
  async function hear(event, data) {
    const [game, seek] = [/** @type {GameSummary} */ (data), /** @type {Seek} */ (data)];
    if (event === "start") calls.clear();
    if (event === "start" || event === "ready") isReady = event === "ready";
    if (event === "game") calls.set(game.id, callOfGame(game));
    if (event === "seek") calls.set(seek.id, await callOfSeek(seek));
    if (event === "gone") calls.delete(game.id);
    if (event === "problem" && /** @type {Problem} */ (data).code === "unauthorized") passOver(token);
    if (isReady && !signal.aborted) inbox.set([...calls.values()].filter((call) => call !== undefined));
  }

  // A seek may have to wait for an answer, and the events behind it keep their order.
  let queue = Promise.resolve();
  /** @param {string} event @param {unknown} [data] */
  function onEvent(event, data) {
    queue = queue
      .then(() => hear(event, data))
      .catch(() => {
        self = undefined;
      });
  }
  listen(token, { onEvent, onStart: () => onEvent("start") }, signal);
}

/** Follows whoever the browser's player is, from now on. */
export function followPlayer() {
  /** @type {string | undefined} */
  let followed;
  let following = new AbortController();
  function update() {
    const token = onlineAccount();
    if (token === followed) return;
    following.abort();
    [followed, following] = [token, new AbortController()];
    inbox.set(null);
    if (token) follow(token, following.signal);
  }
  tokenChanges.subscribe(update);
  update();
}
