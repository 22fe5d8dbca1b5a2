// The library. It is small and never changes, so it is read once.

import { request } from "./request.js";
import { info } from "./server.js";

/** @import { Entry, Variant } from "./types.js" */

/** @type {Map<Variant | undefined, Entry[]>} */
const known = new Map();

/** @param {Variant} [variant] By default all of them. @param {AbortSignal} [signal] */
export async function libraryOf(variant, signal) {
  const entries = known.get(variant) ?? [];
  if (entries.length) return entries;
  /** @type {string | undefined} */
  let cursor;
  do {
    const page = await request("GET /v1/library", {
      query: { variant, cursor, limit: info.limits.page_items },
      signal,
    });
    entries.push(...page.items);
    cursor = page.next ?? undefined;
  } while (cursor);
  known.set(variant, entries);
  return entries;
}

/** The one that follows among those of its kind. @param {Entry[]} library @param {Entry} entry */
export function nextProblem(library, entry) {
  const alike = library.filter(({ kind }) => kind === entry.kind);
  return alike.at(alike.findIndex(({ id }) => id === entry.id) + 1);
}
