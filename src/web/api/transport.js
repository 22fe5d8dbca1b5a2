// Gets one request answered over a network that may fail, stall, or answer in the server's place.
// A request is repeated until the server itself has answered, so it must be safe to repeat.

import { pause } from "../state/time.js";
import { readEvents } from "./events.js";
import { reportLink } from "./link.js";

/** @import { Code, Problem } from "./types.js" */
/**
 * @typedef {object} Request
 * @property {string} url
 * @property {RequestInit} [init]
 * @property {AbortSignal} [signal] Gives up.
 * @property {number} [patience] How many milliseconds an answer may take before it is overdue.
 * @property {boolean} [isImpatient] Whether a 429 is a refusal, and not waited out.
 * @property {boolean} [wantsFile] Whether the answer is a download, and not JSON.
 * @property {(soFar: never) => void} [onProgress] Hears the events of a stream that come before its answer.
 */
/** @typedef {{trouble: import("./link.js").Trouble, delay: number} | {answer: unknown} | {problem: Problem}} Outcome */

const USUAL_PATIENCE = 2500;
const RETRY_DELAY = 700;

/** How many times the patience a slow link gets to bring an answer after all. */
const SLOW_LINK_FACTOR = 4;

/** @type {Outcome} */
const LOST = { trouble: "lost", delay: RETRY_DELAY };

/** The server's own "no". */
export class Refusal extends Error {
  /** @param {Problem} problem */
  constructor(problem) {
    super(problem.detail);
    this.problem = problem;
  }
}

/** @param {unknown} error @param {...Code} codes @returns {error is Refusal} */
export const isRefusal = (error, ...codes) => error instanceof Refusal && codes.includes(error.problem.code);

/** A version 4 UUID. `crypto.randomUUID` is missing on plain HTTP, as on a home network. */
export function randomKey() {
  const digits = [...crypto.getRandomValues(new Uint8Array(32))].map((byte) => byte % 16);
  digits[12] = 4;
  digits[16] = 8 + (digits[16] % 4);
  const hex = digits.map((digit) => digit.toString(16)).join("");
  return hex.replace(/(.{8})(.{4})(.{4})(.{4})/, "$1-$2-$3-$4-");
}

/**
 * A dead connection and a slow one look alike. So one series of attempts waits long, and once that is overdue a
 * second series keeps trying other connections. The first answer counts.
 * @param {Request} request @returns {Promise<unknown>}
 */
export async function send(request) {
  const { signal, patience = USUAL_PATIENCE } = request;
  signal?.throwIfAborted();
  const over = new AbortController();
  signal?.addEventListener("abort", () => over.abort(), { signal: over.signal });

  /** @param {number} timeout */
  async function persist(timeout) {
    for (;;) {
      const outcome = await attempt(request, timeout, over.signal);
      over.signal.throwIfAborted();
      if ("answer" in outcome) return outcome.answer;
      if ("problem" in outcome) throw new Refusal(outcome.problem);
      reportLink(over, outcome.trouble);
      if (outcome.trouble === "busy") isHeard = true;
      await pause(outcome.delay, over.signal);
    }
  }

  let isHeard = false;
  async function standBy() {
    do {
      isHeard = false;
      await pause(patience, over.signal);
    } while (isHeard);
    reportLink(over, "lost");
    return persist(patience);
  }

  try {
    return await Promise.race([persist(patience * SLOW_LINK_FACTOR), standBy()]);
  } finally {
    over.abort();
    reportLink(over, null);
  }
}

/** @param {Request} request @param {number} timeout @param {AbortSignal} over @returns {Promise<Outcome>} */
async function attempt(request, timeout, over) {
  const cut = new AbortController();
  const abort = () => cut.abort();
  const timer = setTimeout(abort, timeout);
  over.addEventListener("abort", abort);
  try {
    return await read(await fetch(request.url, { ...request.init, signal: cut.signal }), request);
  } catch {
    return cut.signal.aborted ? { trouble: "lost", delay: 0 } : LOST;
  } finally {
    clearTimeout(timer);
    over.removeEventListener("abort", abort);
  }
}

/** @param {Response} response @param {Request} request @returns {Promise<Outcome>} */
async function read(response, { wantsFile, isImpatient, onProgress }) {
  const { status, headers } = response;
  if (status === 204) return { answer: undefined };
  if (onProgress && headers.get("Content-Type")?.includes("event-stream")) {
    let outcome = LOST;
    await readEvents(response, (event, data) => {
      if (event === "done") outcome = { answer: data };
      else onProgress(/** @type {never} */ (data));
    });
    return outcome;
  }
  if (response.ok)
    return { answer: wantsFile ? { file: await response.blob(), headers } : await response.json() };

  if (!headers.get("Content-Type")?.includes("problem+json")) {
    // A proxy has answered. Only its limit on size will be the same the next time.
    const title = response.statusText;
    return status === 413
      ? { problem: { status, title, code: "too_large", detail: "", type: "about:blank" } }
      : LOST;
  }
  /** @type {Problem} */
  const problem = await response.json();
  if (problem.code === "request_timeout") return LOST;
  if (status !== 503 && (status !== 429 || isImpatient)) return { problem };
  return { trouble: "busy", delay: 1000 * Number(headers.get("Retry-After")) || RETRY_DELAY };
}
