// Keeps up with one game: over the WebSocket, and by polling whenever that is not delivering.
// Neither holds one of the six connections that a browser allows to a server.

import { pause } from "../state/time.js";
import { listen } from "./connection.js";
import { reportLink } from "./link.js";
import { request } from "./request.js";
import { isRefusal } from "./transport.js";

/** @import { Access, Game } from "./types.js" */

const POLL_INTERVAL = 1000;
const HIDDEN_POLL_INTERVAL = 4000;

/** @param {Access} access @param {AbortSignal} [signal] */
export const readGame = ({ id, token, key }, signal) =>
  request("GET /v1/games/{id}", { path: { id }, query: { key }, token, signal });

/**
 * States can come twice, or out of order.
 * @param {Access} access @param {(game: Game) => void} onState
 * @param {(error: unknown) => void} onGone The game, the token or the key is no more.
 * @returns {() => void} Stops watching.
 */
export function watchGame(access, onState, onGone) {
  const watch = new AbortController();
  const { signal } = watch;
  let isSocketDelivering = false;
  /** Ends the poll that is under way, or the wait for the next. */
  let round = new AbortController();

  /** @param {Game} game */
  function deliver(game) {
    reportLink(watch, null);
    onState(game);
  }

  async function poll() {
    const interval = () => (document.hidden ? HIDDEN_POLL_INTERVAL : POLL_INTERVAL);
    while (!signal.aborted) {
      round = new AbortController();
      await pause(interval(), round.signal).catch(() => {});
      if (isSocketDelivering || signal.aborted) continue;
      round = new AbortController();
      try {
        deliver(await readGame(access, round.signal));
      } catch (error) {
        if (isRefusal(error, "not_found", "unauthorized", "forbidden")) {
          watch.abort();
          onGone(error);
        } else if (!round.signal.aborted) reportLink(watch, "lost");
      }
    }
  }

  /** @param {boolean} isDelivering */
  function switchTo(isDelivering) {
    if (isDelivering !== isSocketDelivering) round.abort();
    isSocketDelivering = isDelivering;
  }

  listen(
    access.token,
    {
      game: { watch: access.id, key: access.key },
      onEvent(event, data) {
        // The poll finds out whether a problem is final.
        if (event === "problem") switchTo(false);
        if (event !== "state") return;
        switchTo(true);
        deliver(/** @type {Game} */ (data));
      },
      onDown(wasSilent) {
        if (wasSilent && isSocketDelivering) reportLink(watch, "lost");
        switchTo(false);
      },
    },
    signal,
  );
  addEventListener("offline", () => switchTo(false), { signal });
  signal.addEventListener("abort", () => {
    round.abort();
    reportLink(watch, null);
  });
  poll();
  return () => watch.abort();
}
