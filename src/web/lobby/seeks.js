// Making, taking and withdrawing seeks.

import { asPlayer } from "../api/api.js";
import { invitedPlayer } from "../api/player.js";
import { request } from "../api/request.js";
import { isRefusal } from "../api/transport.js";
import { goToGame } from "../game/open.js";
import { navigate } from "../state/router.js";
import { warn } from "../ui/notices.js";
import text from "../words/lobby.js";

/** @import { Schemas, Seek, Token } from "../api/types.js" */

/** The player's own seeks whose outcome the lobby is to tell, by id. @type {Map<string, Seek>} */
export const awaited = new Map();

/** A list that was read before they were withdrawn still has them. @type {Set<string>} */
export const withdrawn = new Set();

/** @template T @param {(token: Token) => Promise<T>} work @param {AbortSignal} [signal] */
export const asOnlinePlayer = (work, signal) => asPlayer(work, signal, invitedPlayer);

/** @param {Seek} seek */
export const isQuick = ({ clock, opponent }) => clock !== null && opponent === null;

/** Also declines a challenge. One that has been paired meanwhile stays awaited. @param {Seek} seek */
export async function withdraw(seek) {
  const wasAwaited = awaited.delete(seek.id);
  withdrawn.add(seek.id);
  try {
    await asOnlinePlayer((token) => request("DELETE /v1/seeks/{id}", { path: { id: seek.id }, token }));
  } catch (error) {
    withdrawn.delete(seek.id);
    if (wasAwaited) awaited.set(seek.id, seek);
    if (!isRefusal(error, "seat_taken", "not_found")) throw error;
  }
}

/** Nobody can play two games against the clock at once. */
export const withdrawQuickSeeks = () => Promise.all([...awaited.values()].filter(isQuick).map(withdraw));

/** Goes to the game if the seek is paired at once, and says whether it was. @param {Schemas["SeekRequest"]} body @param {AbortSignal} signal */
export async function postSeek(body, signal) {
  if (body.clock && !body.opponent) await withdrawQuickSeeks();
  const seek = await asOnlinePlayer(
    (token) => request("POST /v1/seeks", { body, token, signal, isImpatient: true }),
    signal,
  );
  if (seek.game) navigate(`#/game/${seek.game}`);
  else awaited.set(seek.id, seek);
  return seek.game !== null;
}

/** @param {Seek} seek */
export const accept = ({ id }) =>
  asOnlinePlayer(async (token) => {
    try {
      const game = await request("POST /v1/seeks/{id}/accept", { path: { id }, token });
      const withdrawal = withdrawQuickSeeks();
      goToGame(game, token);
      await withdrawal;
    } catch (error) {
      if (!isRefusal(error, "seat_taken", "not_found")) throw error;
      warn(text.gone);
    }
  });
