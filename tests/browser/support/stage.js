// One browser for a file of tests. Each test has a server of its own, and as many devices as it opens.

import assert from "node:assert/strict";
import { after } from "node:test";
import { chromium } from "playwright-core";
import { startServer } from "../../server.js";
import { startRelay } from "./relay.js";
import { userAt } from "./user.js";

const phone = (width, height) => ({ viewport: { width, height }, hasTouch: true, isMobile: true });

export const PHONES = { small: phone(375, 553), medium: phone(360, 740), large: phone(390, 844) };
export const SIDEWAYS = phone(667, 331);
export const DESKTOP = { viewport: { width: 1280, height: 800 } };

export const PASSWORD = "a long password";

/** A name for 127.0.0.1 that browsers do not trust as they do localhost, like a server on a home network. */
export const PLAIN_HOST = "qiju.test";

/** The browser itself logs each refusal and each failed connection. */
const NETWORK_NOISE = /^Failed to load resource|^WebSocket connection to/;

let launched;
after(async () => (await launched)?.close());

function browser() {
  launched ??= chromium.launch({
    executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium",
    // Chromium refuses to run as root with its sandbox on.
    chromiumSandbox: process.getuid?.() !== 0,
    args: [`--host-resolver-rules=MAP ${PLAIN_HOST} 127.0.0.1`, "--no-proxy-server", "--disable-gpu"],
  });
  return launched;
}

export async function start(context, flags = []) {
  const server = await startServer(flags);
  const [devices, relays, errors] = [[], [], []];
  context.after(async () => {
    await Promise.all(devices.map((device) => device.close()));
    for (const relay of relays) relay.stop();
    await server.stop();
    assert.deepEqual(errors, []);
  });

  /** Calls the API as a player of its own, or with the token that is given. */
  async function call(token, method, path, body) {
    const response = await fetch(`${server.url}/v1/${path}`, {
      method,
      headers: token ? { Authorization: `Bearer ${token}` } : {},
      body: typeof body === "string" ? body : JSON.stringify(body),
    });
    assert.ok(response.ok, `${method} ${path}: ${response.ok || (await response.text())}`);
    return response.status === 204 ? null : response.json();
  }

  async function player(name) {
    const { id, token } = await call(null, "POST", "players", { name });
    return { id, token, call: (...request) => call(token, ...request) };
  }

  /** A player with a login, whose password is `PASSWORD`. */
  async function member(name, username = name) {
    const own = await player(name);
    await own.call("PUT", "players/me/login", { username, password: PASSWORD });
    return own;
  }

  /** A browser profile of its own. `as` is a player whose token it holds, and `stored` anything else that it has kept. */
  async function open(address, { as, stored, via = server, ...options } = {}) {
    const entries = Object.entries({ ...(as && { "qiju.token": as.token }), ...stored });
    const origins = [{ origin: via.url, localStorage: entries.map(([name, value]) => ({ name, value })) }];
    const storageState = entries.length ? { cookies: [], origins } : undefined;
    const device = await (await browser()).newContext({
      locale: "en-US",
      ...PHONES.large,
      ...options,
      storageState,
    });
    devices.push(device);
    device.on("weberror", (error) => errors.push(error.error().stack));
    device.on(
      "console",
      (message) =>
        message.type() === "error" && !NETWORK_NOISE.test(message.text()) && errors.push(message.text()),
    );
    return userAt(device, via.url, address);
  }

  async function relay() {
    relays.push(await startRelay(server.url));
    return relays.at(-1);
  }

  /** A new player's game, open in a browser. */
  async function openGame(settings, options) {
    const own = await player();
    const { id } = await own.call("POST", "games", settings);
    const user = await open(`#/game/${id}`, { as: own, ...options });
    await user.square("a1").waitFor();
    return { user, own, id, game: () => own.call("GET", `games/${id}`) };
  }

  /** An online game. The host, who moves first, is in a browser, and the rival acts through the API. */
  async function openOnlineGame(settings, options) {
    const [own, rival] = [await player("Ann"), await player("Bo")];
    const { id, invite } = await own.call("POST", "games", { mode: "online", ...settings });
    await rival.call("POST", `invites/${invite}/accept`);
    const user = await open(`#/game/${id}`, { as: own, ...options });
    await user.square("a1").waitFor();
    const rivalDoes = (action, body) => rival.call("POST", `games/${id}/${action}`, body);
    return { user, own, rival, rivalDoes, id, game: () => own.call("GET", `games/${id}`) };
  }

  return { server, call, player, member, open, relay, openGame, openOnlineGame };
}
