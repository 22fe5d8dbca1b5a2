// A rematch of an online game: asked for, offered by the opponent, or under way.

import { api, deleted } from "../api/api.js";
import { isRefusal } from "../api/transport.js";
import { readGame, watchGame } from "../api/watch.js";
import { useChange, useLoad } from "../ui/hooks.js";
import { announcement, tell } from "../ui/notices.js";
import { useLayoutEffect, useRef } from "../ui/preact.js";
import { words } from "../words/words.js";
import { callAttention } from "./news.js";
import { goToGame } from "./open.js";

/** @import { Game } from "../api/types.js" */
/** @typedef {ReturnType<typeof useRematch>} Rematch */

/** @param {Game | null | undefined} rematch Null if the player has no seat in it, and undefined until that is known. */
function stateOf(rematch) {
  if (rematch === undefined) return "unknown";
  if (rematch === null) return "offered";
  if (rematch.status === "waiting") return "asked";
  return rematch.result?.reason === "aborted" ? "none" : "begun";
}

/** @param {import("./session.js").Session} session */
export function useRematch({ game, access: { token }, isSpectator, refresh }) {
  const id = isSpectator ? null : game.rematch;
  const path = { id: game.id };
  /** What this page has done last. */
  const deed = useRef(/** @type {"asked" | "ended" | null} */ (null));

  const rematch = useLoad(
    (signal) =>
      id
        ? readGame({ id, token }, signal).catch((error) =>
            isRefusal(error, "not_found") ? null : Promise.reject(error),
          )
        : undefined,
    [id],
  ).value;
  const state = id ? stateOf(rematch) : "none";

  useLayoutEffect(() => {
    if (rematch && state === "begun" && deed.current === "asked") goToGame(rematch, token);
    if (!id || state !== "asked") return;
    const follow = (/** @type {Game} */ next) => {
      if (next.status !== "playing") return;
      callAttention();
      goToGame(next, token);
    };
    return watchGame({ id, token }, follow, refresh);
  }, [id, state]);

  useChange(state, (old) => {
    if (state === "offered") {
      callAttention();
      announcement.set(words.rematch.offered);
    }
    if (state !== "none") return;
    if (deed.current !== "ended") tell(old === "offered" ? words.rematch.withdrawn : words.rematch.declined);
    deed.current = null;
  });

  /** Asks for a rematch, or joins the one that is offered. @param {AbortSignal} signal */
  async function join(signal) {
    deed.current = "asked";
    const next = await api("POST /v1/games/{id}/restart", {
      path,
      body: { swap_sides: true },
      token,
      signal,
    });
    // With the opponent gone for good, the rematch has an invitation instead.
    if (next.status === "playing" || next.invite) goToGame(next, token);
    else await refresh();
  }

  async function end() {
    deed.current = "ended";
    await deleted(api("DELETE /v1/games/{id}/rematch", { path, token }));
    await refresh();
  }

  /** @type {Record<typeof state, import("../ui/button.js").Actions>} */
  const actions = {
    none: [{ label: words.rematch.ask, isPrimary: true, run: join }],
    unknown: [],
    asked: [{ label: words.cancel, run: end }],
    offered: [
      { label: words.offers.decline, run: end },
      { label: words.offers.accept, isPrimary: true, run: join },
    ],
    begun: [{ label: words.rematch.open, run: () => rematch && goToGame(rematch, token) }],
  };
  return { state, actions: actions[state] };
}
