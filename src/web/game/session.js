// One game while it is on the screen: its newest state, and the way to act on it.

import { request } from "../api/request.js";
import { Refusal } from "../api/transport.js";
import { readGame, watchGame } from "../api/watch.js";
import { useObserved, useRedraw } from "../ui/hooks.js";
import { useLayoutEffect, useRef, useState } from "../ui/preact.js";
import { tellNews } from "./news.js";
import { answered, outboxChanges, pendingMove, sendMove, settle } from "./outbox.js";

/** @import { Answer, Body, Call, Game, GameSummary, Route } from "../api/types.js" */
/** @typedef {ReturnType<typeof useSession>} Session */
/** @typedef {{[R in Route]: Answer<R> extends Game ? R : never}[Route]} Command */

/** @param {Pick<GameSummary, "status">} game */
export const isOver = ({ status }) => status === "finished" || status === "archived";

/** @param {import("./open.js").OpenGame} opened */
export function useSession({ game: first, access }) {
  const redraw = useRedraw();
  const newest = useRef({ game: first, arrivedAt: performance.now() });
  const [loss, setLoss] = useState(/** @type {unknown} */ (null));
  const { game, arrivedAt } = newest.current;
  useObserved(outboxChanges);

  /** Answers and events can overtake each other, so only the version tells which is newer. @param {Game} next */
  function accept(next) {
    const old = newest.current.game;
    if (next.id !== old.id || next.version < old.version) return;
    newest.current = { game: next, arrivedAt: performance.now() };
    if (next.version > old.version) tellNews(old, next, pendingMove(old));
    if (!access.key) settle(next);
    redraw();
  }

  useLayoutEffect(() => (access.key ? undefined : answered.subscribe((next) => next && accept(next))), []);
  // Only an opponent can still change a game that is over, by asking for a rematch.
  const canChange = !isOver(game) || game.mode === "online";
  useLayoutEffect(() => (canChange ? watchGame(access, accept, setLoss) : undefined), [canChange]);

  /** @template {Command} R @param {R} route @param {Body<R>} body @param {number} [patience] */
  async function command(route, body, patience) {
    const call = { path: { id: access.id }, query: { wait: false }, body, token: access.token, patience };
    try {
      accept(
        /** @type {Game} */ (await request(route, /** @type {Call<R>} */ (/** @type {unknown} */ (call)))),
      );
    } catch (error) {
      if (error instanceof Refusal && error.problem.game) accept(error.problem.game);
      throw error;
    }
    return newest.current.game;
  }

  return {
    game,
    access,
    /** When the game's clocks were read, by `performance.now()`. */
    arrivedAt,
    /** Why the game can no longer be reached, if so. */
    loss,
    isSpectator: !game.yours,
    pending: access.key ? undefined : pendingMove(game),
    command,
    /** @param {string} move */
    play: (move) => sendMove(game, access.token, move),
    refresh: async () => accept(await readGame(access)),
  };
}
