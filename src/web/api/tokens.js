// The tokens that this browser holds. A token is the only way into its account, so none is ever erased: one that this
// server does not know may belong to a database that is served here again tomorrow.

import { local } from "../state/storage.js";

/** @typedef {"guest" | "owner"} Kind */

const NAMES = { guest: "qiju.token", owner: "qiju.owner" };
const PREFERS_OWNER = "qiju.aside";

/** Those that the server has refused since the page was loaded. @type {Set<string>} */
const refused = new Set();

/** @param {Kind} kind @param {number} place */
const slot = (kind, place) => (place ? `${NAMES[kind]}.${place}` : NAMES[kind]);

/** Oldest first, so that a later token never hides the first one's games. @param {Kind} kind */
function held(kind) {
  /** @type {string[]} */
  const tokens = [];
  for (;;) {
    const token = local.get(slot(kind, tokens.length));
    if (!token) return tokens;
    tokens.push(token);
  }
}

export const heldTokens = () => [...held("guest"), ...held("owner")];

/** @param {Kind} kind */
export const usableToken = (kind) => held(kind).find((token) => !refused.has(token));

/** @param {string} token */
export const passOver = (token) => refused.add(token);

/** @param {Kind} kind @param {string} token */
export function keepToken(kind, token) {
  if (!held(kind).includes(token)) local.set(slot(kind, held(kind).length), token);
}

/** Whether new games are the owner's, in a browser that also has a guest. */
export const prefersOwner = () => local.get(PREFERS_OWNER) !== null;

/** @param {boolean} isPreferred */
export const preferOwner = (isPreferred) => local.set(PREFERS_OWNER, isPreferred ? "" : null);
