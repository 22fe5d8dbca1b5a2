// The collections that can be read, and what opens them: a player's token, or a share key.

import { asPlayer, findOwn } from "../api/api.js";
import { request } from "../api/request.js";
import { info } from "../api/server.js";

/** @import { Collection, Token } from "../api/types.js" */
/** @typedef {Awaited<ReturnType<typeof readShelf>>} Shelf */

/** @param {Token} token @param {string | undefined} key @param {AbortSignal} signal */
export async function readCollections(token, key, signal) {
  /** @type {Collection[]} */
  const all = [];
  /** @type {string | undefined} */
  let cursor;
  do {
    const query = { key, cursor, limit: info.limits.page_items };
    const page = await request("GET /v1/collections", { query, token, signal });
    all.push(...page.items);
    cursor = page.next ?? undefined;
  } while (cursor);
  return all;
}

/** @param {string} id Empty for all of the player's games. @param {string | undefined} key @param {AbortSignal} signal */
export async function readShelf(id, key, signal) {
  /** @param {Token} token */
  async function read(token) {
    const [all, current] = await Promise.all([
      readCollections(token, key, signal),
      id ? request("GET /v1/collections/{id}", { path: { id }, query: { key }, token, signal }) : undefined,
    ]);
    return { all, current, token, key, isOwn: !key && (current?.yours ?? true) };
  }
  if (key) return read(null);
  return id ? (await findOwn(read)).found : asPlayer(read, signal);
}

/** A collection and those above it, the topmost first. @param {Collection[]} all @param {Collection | undefined} collection @returns {Collection[]} */
export const pathTo = (all, collection) =>
  collection
    ? [
        ...pathTo(
          all,
          all.find(({ id }) => id === collection.parent),
        ),
        collection,
      ]
    : [];

/** The player's own, as options of a field. @param {Collection[]} all @param {string} [leftOut] With those under it. */
export const collectionOptions = (all, leftOut) =>
  all
    .filter(({ yours }) => yours)
    .map((collection) => pathTo(all, collection))
    .filter((path) => path.every(({ id }) => id !== leftOut))
    .map((path) => [path[path.length - 1].id, path.map(({ name }) => name).join(" / ")])
    .sort((a, b) => a[1].localeCompare(b[1]));
