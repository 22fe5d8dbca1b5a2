// A WebSocket that knows within seconds whether it is alive, and comes back when it is not.

import { language, notation } from "../state/preferences.js";
import { queryText } from "./request.js";

/** @import { Token } from "./types.js" */
/**
 * @typedef {object} Listener
 * @property {object} greeting Sent at the start of each connection.
 * @property {(event: string, data: unknown) => void} onEvent
 * @property {(wasSilent: boolean) => void} onDown
 */

/** A stall is noticed within the sum of these two. */
const PING_INTERVAL = 1200;
const PONG_DEADLINE = 2500;

const HIDDEN_PING_INTERVAL = 15_000;
const HANDSHAKE_DEADLINE = 6000;
const RECONNECT_DELAYS = [300, 1000, 2000, 4000, 8000, 15_000];

/** @param {Token} token @param {Listener} listener @param {AbortSignal} signal Closes it for good. */
export function keepSocket(token, { greeting, onEvent, onDown }, signal) {
  const url = new URL(
    `v1/socket?${queryText({ lang: language.value, notation: notation() })}`,
    location.href,
  );
  url.protocol = url.protocol.replace("http", "ws");

  /** @type {WebSocket | null} */
  let socket = null;
  let [timer, failures, pings] = [0, 0, 0];

  /** There is only ever one next step. @param {number} delay @param {() => void} step */
  function after(delay, step) {
    clearTimeout(timer);
    timer = setTimeout(step, delay);
  }

  function connect() {
    socket = new WebSocket(url);
    after(HANDSHAKE_DEADLINE, () => drop(false));
    socket.onclose = () => drop(false);
    socket.onopen = () => {
      if (token) socket?.send(JSON.stringify({ token }));
      socket?.send(JSON.stringify(greeting));
      ping();
    };
    socket.onmessage = (message) => {
      const { event, data } = JSON.parse(message.data);
      if (event !== "pong") return onEvent(event, data);
      failures = 0;
      after(document.hidden ? HIDDEN_PING_INTERVAL : PING_INTERVAL, ping);
    };
  }

  function ping() {
    pings += 1;
    socket?.send(JSON.stringify({ ping: pings }));
    after(PONG_DEADLINE, () => drop(failures === 0));
  }

  function close() {
    clearTimeout(timer);
    if (socket) Object.assign(socket, { onopen: null, onmessage: null, onclose: null }).close();
    socket = null;
  }

  /** @param {boolean} wasSilent */
  function drop(wasSilent) {
    close();
    after(RECONNECT_DELAYS[Math.min(failures, RECONNECT_DELAYS.length - 1)], connect);
    failures += 1;
    onDown(wasSilent);
  }

  /** A phone that wakes up, or changes its network, may hold a connection that is long dead. */
  function checkNow() {
    if (!socket) connect();
    else if (socket.readyState === WebSocket.OPEN) ping();
  }

  document.addEventListener("visibilitychange", () => document.hidden || checkNow(), { signal });
  addEventListener("online", checkNow, { signal });
  signal.addEventListener("abort", close);
  connect();
}
