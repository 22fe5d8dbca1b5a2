// The tokens that this browser holds. A guest's is the only way into its account, so it is never erased: one that this
// server does not know may belong to a database that is served here again tomorrow. A member has a password instead.

import { observable } from "../state/observable.js";
import { local } from "../state/storage.js";

/** @typedef {"member" | "guest" | "owner"} Kind */

const NAMES = { member: "qiju.member", guest: "qiju.token", owner: "qiju.owner" };
const KINDS = /** @type {Kind[]} */ (Object.keys(NAMES));
const PREFERS_OWNER = "qiju.aside";

/** Changes whenever this tab or another may have changed whose calls these are. */
export const tokenChanges = observable(0);
const noteChange = () => tokenChanges.set(tokenChanges.value + 1);
addEventListener("storage", noteChange);

/** Counts the times that a member's session was found to have ended. */
export const endedSessions = observable(0);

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

export const heldTokens = () => KINDS.flatMap(held);

/** @param {Kind} kind */
export const usableToken = (kind) => held(kind).find((token) => !refused.has(token));

/** @param {string} token */
export function passOver(token) {
  refused.add(token);
  if (!held("member").includes(token)) return noteChange();
  forgetToken(token);
  endedSessions.set(endedSessions.value + 1);
}

/** Only for a token whose account has a password, or is no more. @param {string} token @param {Kind[]} [kinds] */
export function forgetToken(token, kinds = KINDS) {
  for (const kind of kinds) {
    const all = held(kind);
    const kept = all.filter((other) => other !== token);
    for (const place of all.keys()) local.set(slot(kind, place), kept[place] ?? null);
  }
  noteChange();
}

/** @param {Kind} kind @param {string} token */
export function keepToken(kind, token) {
  if (!held(kind).includes(token)) local.set(slot(kind, held(kind).length), token);
  noteChange();
}

/** Whether new games are the owner's, in a browser that also has a guest. */
export const prefersOwner = () => local.get(PREFERS_OWNER) !== null;

/** @param {boolean} isPreferred */
export function preferOwner(isPreferred) {
  local.set(PREFERS_OWNER, isPreferred ? "" : null);
  noteChange();
}
