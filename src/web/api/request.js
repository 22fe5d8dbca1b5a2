// Turns an operation of the OpenAPI document into a request, in the page's language and notation.

import { language, notation } from "../state/preferences.js";
import { randomKey, send } from "./transport.js";

/** @import { Answer, Call, Route } from "./types.js" */

/** The operations that refuse `notation`, as they write no moves, are sent the language alone. */
const WRITES_MOVES =
  /^\/v1\/(games|saves|library|imports|exports|explorer|position|analysis|endgame|(invites|seeks)\/.*accept|tournaments\/.*export)/;

/** @param {Record<string, unknown>} values Those that are empty are left out. */
export function queryText(values) {
  const given = Object.entries(values).filter(([, value]) => (value ?? "") !== "");
  return String(new URLSearchParams(given.map(([name, value]) => [name, String(value)])));
}

/**
 * Calls with exactly the token that is given, or with none.
 * @template {Route} R @param {R} route @param {Call<R>} [call] @returns {Promise<Answer<R>>}
 */
export async function request(route, { path, query, body, token, idempotencyKey, ...waiting } = {}) {
  const [method, pattern] = route.split(" ");
  const names = /** @type {Record<string, string>} */ (path);
  const address = pattern.replace(/\{(\w+)\}/g, (_, name) => encodeURIComponent(names[name]));
  const style = { lang: language.value, notation: WRITES_MOVES.test(pattern) ? notation() : null };

  const headers = new Headers();
  if (token) headers.set("Authorization", `Bearer ${token}`);
  if (method === "POST") headers.set("Idempotency-Key", idempotencyKey ?? randomKey());
  if (waiting.onProgress) headers.set("Accept", "text/event-stream");
  const content = /** @type {unknown} */ (body);
  const answer = await send({
    // Relative, so that the page also works under a proxy's prefix.
    url: `.${address}?${queryText({ ...style, .../** @type {object} */ (query) })}`,
    // The browser's cache would make a repeat wait for the attempt that has stalled.
    init: {
      method,
      headers,
      body: content instanceof Blob ? content : JSON.stringify(content),
      cache: "no-store",
    },
    wantsFile: /\/exports?$/.test(pattern),
    ...waiting,
  });
  return /** @type {Answer<R>} */ (answer);
}
