// Reads a list page by page. Several lists, as of a browser's two accounts, are read as one, newest first.

import { asPlayer } from "../api/api.js";
import { heldAccounts } from "../api/player.js";
import { passOver } from "../api/tokens.js";
import { isRefusal } from "../api/transport.js";

/** @import { Token } from "../api/types.js" */
/** @template T @typedef {{items: T[], next: string | null, damaged?: string[]}} Page */
/** @template T @typedef {(count: number, signal: AbortSignal) => Promise<{items: T[], hasMore: boolean, damaged: number}>} Pager Gives the first `count` items. */

/**
 * @template {{id: string, created_at: string}} T
 * @param {(call: {cursor?: string, token: Token, signal: AbortSignal}) => Promise<Page<T>>} readPage
 * @returns {Pager<T & {token: Token}>}
 */
export function ownItems(readPage) {
  /** @typedef {{token: Token, waiting: T[], cursor: string | null | undefined}} Source Its cursor is null at the end. */
  /** @type {Map<Token, Source>} */
  const sources = new Map();
  /** By id, as both accounts can have a seat in one game. @type {Map<string, T & {token: Token}>} */
  const items = new Map();
  let damaged = 0;

  /** @param {Source} source @param {AbortSignal} signal */
  async function refill(source, signal) {
    while (source.waiting.length === 0 && source.cursor !== null) {
      const page = await readPage({ cursor: source.cursor, token: source.token, signal });
      Object.assign(source, { waiting: page.items, cursor: page.next });
      damaged += page.damaged?.length ?? 0;
    }
  }

  /** The source whose next item is the newest. @param {Token} player @param {AbortSignal} signal */
  async function newest(player, signal) {
    const held = heldAccounts().map(
      (token) => sources.get(token) ?? { token, waiting: [], cursor: undefined },
    );
    for (const source of held) {
      sources.set(source.token, source);
      await refill(source, signal).catch((error) => {
        if (source.token === player || !source.token || !isRefusal(error, "unauthorized")) throw error;
        passOver(source.token);
      });
    }
    const time = (/** @type {Source} */ { waiting }) => Date.parse(waiting[0].created_at);
    return held.filter(({ waiting }) => waiting.length).sort((a, b) => time(b) - time(a))[0];
  }

  return (count, signal) =>
    asPlayer(async (player) => {
      while (items.size < count) {
        const source = await newest(player, signal);
        signal.throwIfAborted();
        const item = source?.waiting.shift();
        if (!item) break;
        if (!items.has(item.id)) items.set(item.id, { ...item, token: source.token });
      }
      const hasMore = [...sources.values()].some(({ waiting, cursor }) => waiting.length > 0 || cursor);
      return { items: [...items.values()], hasMore, damaged };
    }, signal);
}
