// Keeps the lobby current. Others' seeks come in no stream, so it is read again and again, and at once when the
// player's own stream stirs.

import { inbox } from "../api/inbox.js";
import { request } from "../api/request.js";
import { info } from "../api/server.js";
import { isRefusal } from "../api/transport.js";
import { callAttention } from "../game/news.js";
import { navigate } from "../state/router.js";
import { useLive } from "../ui/live.js";
import { tell, tellError } from "../ui/notices.js";
import { useLayoutEffect } from "../ui/preact.js";
import text from "../words/lobby.js";
import { asOnlinePlayer, awaited, withdrawn, withdrawQuickSeeks } from "./seeks.js";

/** @import { Seek, Token } from "../api/types.js" */

const POLL_INTERVAL = 3000;

/** Finds out what has become of a seek that has left the list. @param {Seek} seek @param {Token} token @param {AbortSignal} signal */
async function followUp({ id, opponent }, token, signal) {
  const seek = await request("GET /v1/seeks/{id}", { path: { id }, token, signal }).catch((error) =>
    isRefusal(error, "not_found") ? null : Promise.reject(error),
  );
  if (seek?.status === "open" || !awaited.delete(id)) return;
  if (!seek?.game) return tell(opponent ? text.declined : text.lapsed);
  callAttention();
  withdrawQuickSeeks().catch(tellError);
  navigate(`#/game/${seek.game}`);
}

/** @param {AbortSignal} signal */
const read = (signal) =>
  asOnlinePlayer(async (token) => {
    const limit = info.limits.page_items;
    const [self, games, { items }] = await Promise.all([
      request("GET /v1/players/me", { token, signal }),
      request("GET /v1/games", { query: { mode: "online", status: "playing", limit }, token, signal }),
      request("GET /v1/seeks", { query: { limit }, token, signal }),
    ]);
    const unlisted = [...awaited.values()].filter((seek) => !items.some(({ id }) => id === seek.id));
    for (const seek of items)
      if (seek.player.id === self.id && !withdrawn.has(seek.id)) awaited.set(seek.id, seek);
    for (const seek of unlisted) await followUp(seek, token, signal);
    return { self, games: games.items, others: items.filter(({ player }) => player.id !== self.id) };
  }, signal);

export function useLobby() {
  const lobby = useLive(read, POLL_INTERVAL);
  useLayoutEffect(() => {
    const unsubscribe = inbox.subscribe(lobby.refresh);
    return () => {
      unsubscribe();
      // A game that begins while the player is elsewhere is told there, and takes nobody away later.
      awaited.clear();
    };
  }, []);
  return lobby;
}
