// A WebSocket that knows within seconds whether it is alive, and comes back when it is not.

import { language, notation } from "../state/preferences.js";
import { queryText } from "./request.js";

/** @typedef {{event: string, data: unknown, game?: string}} Message */
/**
 * @typedef {object} Listener
 * @property {() => void} onOpen
 * @property {(message: Message) => void} onMessage
 * @property {(wasSilent: boolean) => void} onDown
 * @property {() => boolean} isUrgent Whether a stall must be noticed at once.
 */

/** A stall is noticed within the sum of these two. */
const PING_INTERVAL = 1200;
const PONG_DEADLINE = 2500;

const IDLE_PING_INTERVAL = 15_000;
const HANDSHAKE_DEADLINE = 6000;
const RECONNECT_DELAYS = [300, 1000, 2000, 4000, 8000, 15_000];

/** @param {Listener} listener @param {AbortSignal} signal Closes it for good. */
export function keepSocket({ onOpen, onMessage, onDown, isUrgent }, signal) {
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
      onOpen();
      ping();
    };
    socket.onmessage = ({ data }) => {
      const message = JSON.parse(data);
      if (message.event !== "pong") return onMessage(message);
      failures = 0;
      after(isUrgent() && !document.hidden ? PING_INTERVAL : IDLE_PING_INTERVAL, ping);
    };
  }

  /** While the socket is down a message is dropped, and `onOpen` makes up for it. @param {object} message */
  function send(message) {
    if (socket?.readyState === WebSocket.OPEN) socket.send(JSON.stringify(message));
  }

  function ping() {
    pings += 1;
    send({ ping: pings });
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
  return { send, checkNow };
}
