// Who this browser is. All its tabs are one player: a guest, a member with a username, or the server's owner.
// A browser that has been several keeps their accounts, and shows their games together.

import { observable } from "../state/observable.js";
import { local } from "../state/storage.js";
import { request } from "./request.js";
import { info } from "./server.js";
import { forgetToken, heldTokens, keepToken, preferOwner, prefersOwner, usableToken } from "./tokens.js";
import { isRefusal, Refusal, randomKey } from "./transport.js";

/** @import { Token } from "./types.js" */

/** The idempotency key of a sign-up under way. Tabs share it, so they are given the same guest. */
const SIGN_UP = "qiju.signing-up";

/** True while a call waits for a player, on a server that does not take just anyone. */
export const needsAdmission = observable(false);

/** Becomes true if a new guest had to stand in for an account that this server does not know. */
export const hasStandIn = observable(false);

/** On an open server the owner needs no token. @returns {Token | undefined} */
export const ownersAccount = () => usableToken("owner") ?? (info.needs_token ? undefined : null);

/** The owner comes last: where it shares a game with another of them, it is the other seat that this browser took. */
export const heldAccounts = () =>
  [usableToken("member"), usableToken("guest"), ownersAccount()].filter((token) => token !== undefined);

/** Whose new games are. Undefined until the browser has signed up. */
export function heldPlayer() {
  return prefersOwner() && ownersAccount() !== undefined ? ownersAccount() : heldAccounts().at(0);
}

/** Who meets other players. That takes a token, which the owner of an open server lacks. */
export const onlineAccount = () => heldPlayer() ?? usableToken("member") ?? usableToken("guest");

/** Signs up if need be. @param {AbortSignal} [signal] */
export const currentPlayer = (signal) => obtain(heldPlayer, signal);

/**
 * Everyone is the owner on an open server, so a seat opposite the owner takes a guest. New games stay the owner's.
 * @param {AbortSignal} [signal]
 */
export async function invitedPlayer(signal) {
  const player = await currentPlayer(signal);
  if (player !== null) return player;
  preferOwner(true);
  return obtain(onlineAccount, signal);
}

/** @type {Promise<void> | undefined} */
let signingUp;

/** @param {() => Token | undefined} account @param {AbortSignal} [signal] @returns {Promise<Token>} */
async function obtain(account, signal) {
  for (;;) {
    signal?.throwIfAborted();
    const token = account();
    if (token !== undefined) return token;
    if (info.needs_signup_key || !info.takes_new_players) {
      await admission(signal);
    } else {
      signingUp ??= signUp().finally(() => {
        signingUp = undefined;
      });
      await signingUp;
    }
  }
}

/** The calls that wait for the player to be let in. @type {Set<() => void>} */
const waiting = new Set();

/** Resolves when this tab or another may have gained a token. @param {AbortSignal} [signal] @returns {Promise<void>} */
function admission(signal) {
  return new Promise((resolve) => {
    const over = new AbortController();
    const wake = () => {
      over.abort();
      waiting.delete(wake);
      resolve();
      // A call that still has to wait has asked again by then, and the form stays as it is.
      setTimeout(() => needsAdmission.set(waiting.size > 0));
    };
    waiting.add(wake);
    needsAdmission.set(true);
    addEventListener("storage", wake, { signal: over.signal });
    signal?.addEventListener("abort", wake, { signal: over.signal });
  });
}

function wakeWaiting() {
  for (const wake of [...waiting]) wake();
}

/** @param {string} [key] The server's sign-up key, if it has one. */
export async function signUp(key) {
  const register = async () => {
    if (usableToken("guest")) return;
    const idempotencyKey = local.get(SIGN_UP) ?? randomKey();
    local.set(SIGN_UP, idempotencyKey);
    try {
      const { token } = await request("POST /v1/players", { body: { signup_key: key }, idempotencyKey });
      hasStandIn.set(heldTokens().some((held) => held !== token) && !usableToken("owner"));
      keepToken("guest", token);
    } catch (error) {
      if (!(error instanceof Refusal && usableToken("guest"))) throw error;
    } finally {
      local.set(SIGN_UP, null);
    }
  };
  // Browsers have locks only on HTTPS and localhost.
  await (navigator.locks?.request(SIGN_UP, register) ?? register());
  wakeWaiting();
}

/** Takes a token whose account has a password. @param {string} token */
export function admitMember(token) {
  keepToken("member", token);
  forgetToken(token, ["guest"]);
  preferOwner(false);
  wakeWaiting();
}

/** Takes the owner's token, and says whether it was one. @param {string} token */
export async function signInAsOwner(token) {
  if (!/^[!-~]+$/.test(token)) return false;
  try {
    if ((await request("GET /v1/players/me", { token })).id !== "local") return false;
  } catch (error) {
    if (isRefusal(error, "unauthorized")) return false;
    throw error;
  }
  keepToken("owner", token);
  preferOwner(true);
  wakeWaiting();
  return true;
}
