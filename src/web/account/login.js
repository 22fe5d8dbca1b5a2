// The calls that take a password. Each resolves with an objection in a player's words, or with nothing.

import { admitMember } from "../api/player.js";
import { request } from "../api/request.js";
import { usableToken } from "../api/tokens.js";
import { isRefusal } from "../api/transport.js";
import { observable } from "../state/observable.js";
import { session } from "../state/storage.js";
import text from "../words/account.js";

const UNSEEN_CODE = "qiju.recovery-code";

/** Two attempts at once would each make a recovery code, and only the later one would hold. */
const CAREFULLY = { patience: 20_000, isImpatient: true };

/** The server never tells it again, so this tab keeps it until the player has written it down. */
export const recoveryCode = observable(session.get(UNSEEN_CODE));
recoveryCode.subscribe((code) => session.set(UNSEEN_CODE, code));

/** Browsers name their ancestors too, so the order matters. */
const BROWSERS = {
  MicroMessenger: "WeChat",
  Edg: "Edge",
  Firefox: "Firefox",
  Chrome: "Chrome",
  Safari: "Safari",
};
const SYSTEMS = ["iPhone", "iPad", "Android", "Windows", "Mac", "Linux"];

function deviceName() {
  const isNamed = (/** @type {string} */ name) => navigator.userAgent.includes(name);
  const browser = Object.entries(BROWSERS).find(([sign]) => isNamed(sign))?.[1];
  return [browser, SYSTEMS.find(isNamed)].filter(Boolean).join(", ") || undefined;
}

/** @param {string} wrong What a 401 means here. @returns {(error: unknown) => string} */
const objection = (wrong) => (error) => {
  if (isRefusal(error, "unauthorized")) return wrong;
  if (isRefusal(error, "username_taken")) return text.taken;
  if (isRefusal(error, "invalid_request") && error.problem.field === "username") return text.badUsername;
  throw error;
};

/**
 * Gives the player a login, or changes it.
 * @param {string} token @param {{username: string, password: string, current_password?: string}} login
 */
export function setLogin(token, login) {
  const put = (/** @type {typeof login} */ body) =>
    request("PUT /v1/players/me/login", { body, token, ...CAREFULLY });
  // If an answer was lost, the repeat has met the new password.
  const repeat = (/** @type {unknown} */ error) =>
    isRefusal(error, "unauthorized", "invalid_request") && error.problem.field === "current_password"
      ? put({ ...login, current_password: login.password })
      : Promise.reject(error);
  return put(login)
    .catch(repeat)
    .then(({ recovery_code }) => {
      recoveryCode.set(recovery_code);
      if (token === usableToken("guest")) admitMember(token);
    }, objection(text.wrongPassword));
}

/** @param {{username: string, password: string}} login */
export const signIn = (login) =>
  request("POST /v1/sessions", { body: { ...login, device: deviceName() }, ...CAREFULLY }).then(
    ({ token }) => admitMember(token),
    objection(text.wrongLogin),
  );

/** @param {{username: string, recovery_code: string, password: string}} recovery */
export const recover = (recovery) =>
  request("POST /v1/sessions/recover", { body: { ...recovery, device: deviceName() }, ...CAREFULLY }).then(
    ({ token, recovery_code }) => {
      recoveryCode.set(recovery_code);
      admitMember(token);
    },
    objection(text.wrongCode),
  );
