// One player in a browser, whose games are never hidden and whose tokens are never lost.

import assert from "node:assert/strict";
import { test } from "node:test";
import { PLAIN_HOST, start } from "./support/stage.js";
import { eventually } from "./support/user.js";

const tokensOf = (user) =>
  user.page.evaluate(() => Object.keys(localStorage).filter((name) => name.startsWith("qiju.token")));

test("a double tap on an invitation makes one guest, who has the seat", async (context) => {
  const { open, player, relay } = await start(context);
  const [host, network] = [await player("<i>Ann</i>"), await relay()];
  const { id, invite } = await host.call("POST", "games", { mode: "online", handicap: "two_horses" });
  const guest = await open(`#/invite/${invite}`, { via: network });
  await guest.sees("<i>Ann</i> invites you");
  await guest.sees("Red gives: both horses");
  await guest.page.getByLabel("Your name").fill("Bo");
  network.hold(/^POST \/v1\/players/);
  await guest.doubleTap(guest.button("Accept"));
  network.heal();
  await guest.sees("Red to move");
  assert.deepEqual(await tokensOf(guest), ["qiju.token"]);
  assert.equal((await host.call("GET", `games/${id}`)).players.black.name, "Bo");
  await guest.page.reload();
  await guest.sees("Red to move");

  const latecomer = await open(`#/invite/${invite}`);
  await latecomer.sees("has been accepted already");
});

test("tabs that sign up at once are one player, also on plain HTTP", async (context) => {
  const { open, relay } = await start(context);
  const network = await relay();
  network.hold(/^POST \/v1\/players/);
  const first = await open("#/games", { via: { url: network.url.replace("127.0.0.1", PLAIN_HOST) } });
  await eventually(() => network.requests.some((request) => request.startsWith("POST /v1/players")), true);
  const second = await first.openTab("");
  await second.page.waitForRequest(/\/v1\/players/);
  network.heal();
  await second.sees("Your move");
  await first.page.reload();
  await first.sees("Computer, level 3");
  assert.deepEqual(await tokensOf(first), ["qiju.token"]);
});

test("a sign-up key is asked for in plain words, once for all tabs", async (context) => {
  const first = await (await start(context, ["--signup-key", "sesame"])).open("#/saves");
  const second = await first.openTab("");
  await second.page.getByLabel("Sign-up key").fill("wrong");
  await second.press("Join");
  await second.sees("That is not this server's key");
  await second.page.getByLabel("Sign-up key").fill("sesame");
  await second.press("Join");
  await second.sees("Your move");
  await first.sees("You have no saves yet");
  assert.deepEqual(await tokensOf(first), ["qiju.token"]);
});

test("on an open server, accepting an invitation hides no earlier game", async (context) => {
  const { open, call } = await start(context, ["--open"]);
  await call(null, "POST", "games", { title: "An earlier game" });
  const host = await open("#/new?mode=online");
  await host.press("Start");
  const invitation = new URL(await host.page.getByLabel("Send your friend").inputValue()).hash;
  await host.go(invitation);
  await host.sees("your own invitation");

  const guest = await open(invitation);
  await guest.press("Accept");
  await host.sees("Your move");
  await host.playAll("h2e2");
  await guest.page.reload();
  await guest.sees("Your move");
  await guest.follow("Games");
  await guest.sees("An earlier game");
  assert.equal(await guest.page.locator(".card").count(), 2);
});

test("a guest's account outlives a visit to a server with another database", async (context) => {
  const { server, openGame } = await start(context);
  const { user, id } = await openGame({ moves: ["h2e2"] });
  await user.page.goto("about:blank");
  await server.kill();
  await server.revive("other.db");
  await user.go("");
  await user.sees("does not know your account");
  await user.page.goto("about:blank");
  await server.kill();
  await server.revive();
  await user.go(`#/game/${id}`);
  await user.reaches(1);
  assert.equal((await tokensOf(user)).length, 2);
});

test("the owner's link leaves the address, and adds curl's games to the guest's", async (context) => {
  const { server, openGame, call } = await start(context);
  const { id } = await call(null, "POST", "games", { title: "Made by curl" });
  const { user } = await openGame({ title: "Made as a guest" });
  await user.go(`#/game/${id}`);
  await user.sees("Made by curl");

  await user.go("#/sign-in/not-a-token");
  await user.sees("no token of this server's owner");
  const token = server.ownersToken();
  await user.go(`#/sign-in/${token}`);
  await user.sees("Your move");
  assert.ok(!user.page.url().includes(token));
  await user.follow("Games");
  await eventually(
    () => user.page.locator(".card strong").allTextContents(),
    ["Red – Computer, level 3", "Made as a guest", "Made by curl"],
  );
});

test("what a browser has stored is found: its owner's token, its language and its silence", async (context) => {
  const { server, open, call } = await start(context);
  const { id } = await call(null, "POST", "games", { title: "主人的棋" });
  const stored = {
    "qiju.owner": "unknown",
    "qiju.owner.1": server.ownersToken(),
    "qiju.aside": "",
    "qiju.language": "zh",
    "qiju.sound": "off",
  };
  const user = await open("#/games", { stored });
  await user.follow("主人的棋");
  const notes = await user.listen();
  await user.playAll("h2e2");
  assert.ok(user.page.url().endsWith(id));
  assert.deepEqual([await notes(), await tokensOf(user)], [[], []]);
});
