// One WebSocket for each token, shared by the games that are watched and the player's own events.

import { keepSocket } from "./socket.js";

/** @import { Token } from "./types.js" */
/**
 * @typedef {object} Listener
 * @property {{watch: string, key?: string}} [game] Without it, the listener hears the player's events.
 * @property {(event: string, data: unknown) => void} onEvent
 * @property {() => void} [onStart] The server begins again with how things stand.
 * @property {(wasSilent: boolean) => void} [onDown]
 */

/** @type {Map<Token, ReturnType<typeof connect>>} */
const connections = new Map();

/** @param {Token} token */
function connect(token) {
  /** @type {Set<Listener>} */
  const listeners = new Set();
  const closing = new AbortController();

  function greet() {
    if (token) socket.send({ token });
    for (const { game, onStart } of listeners) {
      if (game) socket.send(game);
      onStart?.();
    }
  }

  /** @param {import("./socket.js").Message} message */
  function onMessage({ event, data, game }) {
    const about = event === "state" ? /** @type {{id: string}} */ (data).id : game;
    const concernsAll = event === "problem" && !about;
    for (const listener of [...listeners])
      if (concernsAll || listener.game?.watch === about) listener.onEvent(event, data);
  }

  const socket = keepSocket(
    {
      onOpen: greet,
      onMessage,
      onDown(wasSilent) {
        for (const listener of [...listeners]) listener.onDown?.(wasSilent);
      },
      isUrgent: () => [...listeners].some(({ game }) => game),
    },
    closing.signal,
  );
  return { socket, listeners, closing, greet };
}

/** @param {Token} token @param {Listener} listener @param {AbortSignal} signal Ends the listening. */
export function listen(token, listener, signal) {
  const connection = connections.get(token) ?? connect(token);
  const { socket, listeners, closing, greet } = connection;
  const { game } = listener;
  connections.set(token, connection);
  listeners.add(listener);
  if (game) socket.send(game);
  else greet();
  socket.checkNow();

  signal.addEventListener("abort", () => {
    listeners.delete(listener);
    if (game && ![...listeners].some((other) => other.game?.watch === game.watch))
      socket.send({ unwatch: game.watch });
    if (listeners.size > 0) return;
    connections.delete(token);
    closing.abort();
  });
}
