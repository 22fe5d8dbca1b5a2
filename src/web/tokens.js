// The tokens that this browser holds. A token is the only way into its account, so none is ever erased: one that this
// server does not know may belong to a database that is served here again tomorrow.

const [GUEST, OWNER] = ["qiju.token", "qiju.owner"];
const PREFERS_OWNER = "qiju.aside";

/** Those that the server has refused since the page was loaded. @type {Set<string | null>} */
const refused = new Set();

/** Oldest first, so that a guest who stood in while the server was another never hides the first. @param {string} kind */
function held(kind) {
  /** @type {string[]} */
  const tokens = [];
  for (;;) {
    const token = localStorage.getItem(slot(kind, tokens.length));
    if (!token) return tokens;
    tokens.push(token);
  }
}

/** @param {string} kind @param {number} place */
const slot = (kind, place) => (place ? `${kind}.${place}` : kind);

/** @param {string} kind */
const usable = (kind) => held(kind).find((token) => !refused.has(token)) ?? null;

export const hasGuest = () => usable(GUEST) !== null;
export const hasOwner = () => usable(OWNER) !== null;

/** The owner's games are those that curl and `qiju import` make. */
export const prefersOwner = () => localStorage.getItem(PREFERS_OWNER) !== null;

/** @param {boolean} isPreferred */
export const preferOwner = (isPreferred) =>
  isPreferred ? localStorage.setItem(PREFERS_OWNER, "") : localStorage.removeItem(PREFERS_OWNER);

/** Without a token, a server that is open takes the page for its owner. */
export const currentToken = () => usable(prefersOwner() ? OWNER : GUEST);

/** @param {string | null} token */
export const passOver = (token) => refused.add(token);

/** @param {string} token @param {{isOwner: boolean}} whose */
export function keepToken(token, { isOwner }) {
  const kind = isOwner ? OWNER : GUEST;
  if (!held(kind).includes(token)) localStorage.setItem(slot(kind, held(kind).length), token);
  preferOwner(isOwner);
}
