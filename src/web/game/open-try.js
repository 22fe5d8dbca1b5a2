// A try at a problem that was begun and left.

import { heldPlayer } from "../api/player.js";
import { request } from "../api/request.js";
import { navigate } from "../state/router.js";
import { words } from "../words/words.js";

/**
 * The action that goes back to it, if it is among the player's newest unfinished games.
 * @param {import("../api/types.js").Variant} variant @param {string} fen The problem's position. @param {AbortSignal} signal
 */
export async function wayBackToTry(variant, fen, signal) {
  const token = heldPlayer();
  if (token === undefined) return undefined;
  const query = /** @type {const} */ ({ variant, mode: "ai", status: "playing" });
  // The problem can be shown without it.
  const page = await request("GET /v1/games", { query, token, signal }).catch(() => null);
  const game = page?.items.find(
    ({ goal, start_fen, ply }) => goal?.state === "open" && start_fen === fen && ply > 0,
  );
  return (
    game && {
      label: words.puzzle.goOn,
      isPrimary: true,
      run: () => navigate(`#/game/${game.id}`, { replace: true }),
    }
  );
}
