// Reads server-sent events with `fetch`, which can send a token. A stream holds one of the six connections that a
// browser allows to a server, so it is open only while the tab is in view.

import { language, notation } from "../state/preferences.js";
import { pause } from "../state/time.js";
import { readEvents } from "./events.js";
import { queryText } from "./request.js";

/**
 * @typedef {object} Listener
 * @property {(event: string, data: unknown) => void} onEvent
 * @property {() => void} onBreak Events may have been missed.
 */

/** The server sends a comment every 15 s. */
const LONGEST_SILENCE = 20_000;
const RECONNECT_DELAY = 2000;

/** @param {string} url @param {HeadersInit} headers @param {Listener} listener @param {AbortSignal} signal */
async function readOnce(url, headers, listener, signal) {
  const cut = new AbortController();
  const abort = () => cut.abort();
  signal.addEventListener("abort", abort, { signal: cut.signal });
  document.addEventListener("visibilitychange", abort, { signal: cut.signal });
  let timer = setTimeout(abort, LONGEST_SILENCE);
  try {
    const response = await fetch(url, { headers, cache: "no-store", signal: cut.signal });
    if (!response.ok) return;
    await readEvents(response, listener.onEvent, () => {
      clearTimeout(timer);
      timer = setTimeout(abort, LONGEST_SILENCE);
    });
  } catch {
    // However it has ended, it is opened again.
  } finally {
    clearTimeout(timer);
    abort();
  }
}

/** @param {string} path @param {Omit<import("./types.js").Access, "id">} access @param {Listener} listener @param {AbortSignal} signal */
export async function keepStream(path, { token, key }, listener, signal) {
  const url = `.${path}?${queryText({ key, lang: language.value, notation: notation() })}`;
  /** @type {HeadersInit} */
  const headers = token ? { Authorization: `Bearer ${token}` } : {};
  while (!signal.aborted) {
    if (!document.hidden) await readOnce(url, headers, listener, signal);
    if (!document.hidden && !signal.aborted) listener.onBreak();
    await pause(RECONNECT_DELAY, signal).catch(() => {});
  }
}
