// Talks to the server over a network that may fail at any moment.

import { ask } from "./dialogs.js";
import { byId, fill, pause, toast } from "./dom.js";
import { currentToken, keepToken, passOver, preferOwner } from "./tokens.js";
import { language, t } from "./words.js";

const RETRY_DELAY = 1000;

/** The server sends a heartbeat every 15 s, so a stream that is silent for longer than this is dead. */
const LONGEST_SILENCE = 40_000;

export class Refusal extends Error {
  /** @param {{status: number, code: string, detail: string, game?: import("./types.js").Game}} problem */
  constructor(problem) {
    super(problem.detail);
    this.problem = problem;
  }
}

/** @param {string | null} token @returns {Record<string, string>} */
const headers = (token) => ({
  "Accept-Language": language,
  ...(token ? { Authorization: `Bearer ${token}` } : {}),
});

/** @param {boolean} isLost */
function showConnection(isLost) {
  fill(byId("connection"), t("The connection is lost. Trying again…", "连接已断开，正在重连……")).hidden =
    !isLost;
}

/** Unlike `crypto.randomUUID`, this also works on plain HTTP, as on a home network. */
const randomKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

/**
 * Repeats a request until the server has answered it. Its key makes sure that it is carried out only once.
 * @param {string} method @param {string} path @param {unknown} [body] @param {AbortSignal} [signal]
 */
export async function send(method, path, body, signal) {
  const request = {
    method,
    signal,
    body: body instanceof Blob || body === undefined ? body : JSON.stringify(body),
  };
  const key = randomKey();
  for (let hasRegistered = false; ; ) {
    const token = currentToken();
    const response = await fetch(`v1/${path}`, {
      ...request,
      headers: { ...headers(token), "Idempotency-Key": key },
    }).catch(() => null);
    signal?.throwIfAborted();
    const isLost = !response || response.status > 501;
    showConnection(isLost);
    if (!response || isLost || response.status === 429) {
      await pause(1000 * Number(response?.headers.get("Retry-After")) || RETRY_DELAY);
    } else if (response.status === 401 && !hasRegistered) {
      passOver(token);
      if (!currentToken()) preferOwner(false);
      if (currentToken()) continue;
      if (token)
        toast(
          t(
            "This server does not know your account, so you play as a new guest.",
            "这个服务器不认识你的账号，已为你新建一位访客。",
          ),
        );
      await becomeGuest();
      hasRegistered = true;
    } else if (response.ok) {
      return response;
    } else {
      throw new Refusal(await response.json());
    }
  }
}

/** @param {string} method @param {string} path @param {unknown} [body] @param {AbortSignal} [signal] @returns {Promise<any>} */
export async function call(method, path, body, signal) {
  const response = await send(method, path, body, signal);
  return response.status === 204 ? null : response.json();
}

/** @type {Promise<void> | undefined} */
let registering;

/** Registers a guest, unless the page has a token already. Requests that are refused together share one. */
export async function becomeGuest() {
  if (!currentToken()) preferOwner(false);
  if (currentToken()) return;
  registering ??= register().finally(() => {
    registering = undefined;
  });
  await registering;
}

async function register() {
  const isClosed = (await call("GET", "info")).needs_signup_key;
  const signup_key = isClosed ? await ask(t("This server needs a sign-up key", "请输入注册密钥")) : undefined;
  keepToken((await call("POST", "players", { signup_key })).token, { isOwner: false });
}

/** Takes the owner's token, if the server says that it is one. @param {string} token */
export async function signIn(token) {
  const response = await fetch("v1/players/me", { headers: headers(token) }).catch(() => null);
  if (response?.ok && (await response.json()).id === "local") keepToken(token, { isOwner: true });
  else
    toast(
      t(
        "That is no token of this server's owner. `qiju token` prints one.",
        "这不是本服务器主人的令牌。可以用 `qiju token` 生成一个。",
      ),
    );
}

/**
 * Calls `show` with each state of a game. It uses `fetch`, since an `EventSource` cannot send the token.
 * @param {string} path @param {AbortSignal} signal @param {(game: import("./types.js").Game) => void} show
 */
export async function follow(path, signal, show) {
  while (!signal.aborted) {
    const { body } = await send("GET", path, undefined, signal);
    const reader = /** @type {NonNullable<typeof body>} */ (body)
      .pipeThrough(new TextDecoderStream())
      .getReader();
    for (let unread = ""; ; ) {
      const watchdog = setTimeout(() => reader.cancel(), LONGEST_SILENCE);
      const { value } = await reader.read().catch(() => ({ value: undefined }));
      clearTimeout(watchdog);
      if (value === undefined) break;
      const lines = (unread + value).split("\n");
      unread = lines.pop() ?? "";
      for (const line of lines.filter((line) => line.startsWith("data:")))
        show(JSON.parse(line.slice("data:".length)));
    }
    await pause(RETRY_DELAY / 4);
  }
}

/** @type {Promise<import("./types.js").Variant[]> | undefined} */
let knownVariants;

export function variants() {
  knownVariants ??= call("GET", "variants").then((list) => list.items);
  return knownVariants;
}

/** @param {string} id */
export const variantOf = async (id) =>
  /** @type {import("./types.js").Variant} */ ((await variants()).find((variant) => variant.id === id));

/** Starts a game and goes to it. @param {object} settings */
export async function openNewGame(settings) {
  location.hash = `#/game/${(await call("POST", "games?wait=false", settings)).id}`;
}
