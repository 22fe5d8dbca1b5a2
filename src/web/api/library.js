// The library, with a player's progress in its problems.

import { lastDifficulties } from "../state/memory.js";
import { request } from "./request.js";
import { info } from "./server.js";

/** @import { Call, Entry, Token } from "./types.js" */

/**
 * @param {Call<"GET /v1/library">["query"]} filter @param {Token | undefined} token Whose progress it shows.
 * @param {AbortSignal} [signal]
 */
export async function readLibrary(filter, token, signal) {
  /** @type {Entry[]} */
  const entries = [];
  /** @type {string | undefined} */
  let cursor;
  do {
    const query = { ...filter, cursor, limit: info.limits.page_items };
    const page = await request("GET /v1/library", { query, token, signal });
    entries.push(...page.items);
    cursor = page.next ?? undefined;
  } while (cursor);
  return entries;
}

/** @param {Entry} entry */
export const isUnsolved = ({ goal, progress }) => goal !== null && progress !== "solved";

/**
 * The address of the next unsolved problem of the same kind, and of the difficulty that is being worked through, going round
 * to the first. Without one it is the overview's.
 * @param {Pick<Entry, "variant" | "start_fen">} problem @param {Token | undefined} token @param {AbortSignal} signal
 */
export async function addressAfter({ variant, start_fen }, token, signal) {
  const library = await readLibrary({ variant }, token, signal);
  const place = library.findIndex((entry) => entry.goal && entry.start_fen === start_fen);
  if (place < 0) return "#/train/problems";
  const { kind, difficulty } = library[place];
  const isGraded = lastDifficulties.get(kind) === String(difficulty);
  const next = [...library.slice(place + 1), ...library.slice(0, place)].find(
    (entry) => entry.kind === kind && isUnsolved(entry) && (!isGraded || entry.difficulty === difficulty),
  );
  return next ? `#/library/${next.id}` : kind === "mate" ? "#/train/mates" : "#/train";
}
