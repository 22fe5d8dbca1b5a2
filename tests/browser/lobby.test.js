// Finding a game, being told of one's turn, ratings, and premoves.

import assert from "node:assert/strict";
import { test } from "node:test";
import { PHONES, start } from "./support/stage.js";
import { eventually, movesOf } from "./support/user.js";

const CLOCK = { initial_ms: 600_000, increment_ms: 5000 };

test("two browsers are paired by one tap each, and play a rated game through a restart of the server", async (context) => {
  const { server, open, member } = await start(context);
  const [ann, bo] = [await member("Ann"), await member("Bo")];
  const users = [await open("#/play", { as: ann, ...PHONES.small }), await open("#/play", { as: bo })];
  for (const user of users) await user.choose("Rated");
  await users[0].doubleTap(users[0].button("10 min + 5 s"), () => users[0].sees("Looking for an opponent"));
  await users[1].row("Ann (1500)").waitFor();
  await users[1].press("10 min + 5 s");
  for (const user of users) await user.square("a0").waitFor();

  const [{ id, you, rated }] = (await ann.call("GET", "games")).items;
  assert.ok(rated);
  const [red, black] = you[0] === "red" ? users : users.toReversed();
  await red.playAll("h2e2");
  await black.reaches(1);
  await server.kill();
  await black.move("h9g7");
  await red.sees("No connection");
  await server.revive();
  await red.reaches(2);
  await red.move("h0g2");
  await black.reaches(3);
  await black.press("Resign");
  await black.answer("Resign");
  await red.sees("Red wins");
  assert.deepEqual(movesOf(await ann.call("GET", `games/${id}`)), ["h2e2", "h9g7", "h0g2"]);
  assert.deepEqual(await red.page.locator(".rating").allTextContents(), ["1500 −162", "1500 +162"]);

  await red.follow("1500 −162");
  await red.sees("0 won, 0 drawn, 1 lost");
  await red.sees("1338?");
  await red.follow("Players");
  await eventually(() => red.page.locator(".row .figure").allTextContents(), ["1662?", "1338?"]);
});

test("a challenge from a profile and each turn are told on any screen, over one connection", async (context) => {
  const { open, member, relay } = await start(context);
  const [ann, bo, network] = [await member("<b>Ann</b>", "ann"), await member("Bo"), await relay()];
  const other = await bo.call("POST", "games", {});
  const called = await open(`#/game/${other.id}`, { as: bo, via: network });
  const place = await called.centreOf(called.square("a0"));
  const caller = await open("#/players", { as: ann });
  async function challenge() {
    await caller.fill("Find a player", "bo");
    await caller.follow("Bo");
    await caller.press("Challenge");
    await caller.field("clock").selectOption("none");
    await caller.choose("Red");
    await caller.answer("Challenge");
    await caller.row("Your challenge").waitFor();
  }
  const count = () => called.page.locator(".header .count").allTextContents();

  await challenge();
  await called.sees("<b>Ann</b> challenges you");
  await eventually(
    async () => [await count(), (await called.page.title()).slice(0, 13)],
    [["1"], "(1) Your turn"],
  );
  assert.deepEqual(await called.centreOf(called.square("a0")), place);
  assert.equal(await caller.page.locator(".header .count").count(), 0);
  await called.follow("Play");
  await called.tap(called.row("challenges you"));
  await called.answer("Decline");
  await caller.sees("Your challenge was declined");

  await caller.follow("Players");
  await challenge();
  await called.tap(called.row("challenges you"));
  await called.answer("Play");
  await called.sees("Red to move");
  await called.follow("Train");
  await eventually(count, []);
  await caller.playAll("h2e2");
  await called.sees("is waiting for your move");
  await eventually(() => called.page.title(), "(1) Your turn · Endings · qiju");
  await called.follow("Play");
  await called.tap(called.row("Your move"));
  await called.move("h9g7");
  assert.doesNotMatch(await called.page.locator("main").textContent(), /is waiting for your move/);
  await caller.reaches(2);
  await eventually(count, []);

  await eventually(network.openSockets, 1);
});

test("a guest withdraws a seek, is told what a rated game needs, and takes another's seek", async (context) => {
  const { open, player } = await start(context);
  const rival = await player("Bo");
  const openClocks = async () =>
    (await rival.call("GET", "seeks")).items.map(({ clock }) => clock.initial_ms);
  const user = await open("#/play");
  await user.sees("Nobody is looking for a game");
  await user.press("3 min + 2 s");
  await user.button("3 min Tap to cancel").waitFor();
  await user.press("5 min + 3 s");
  await user.button("5 min Tap to cancel").waitFor();
  assert.deepEqual(await openClocks(), [300_000]);
  await user.press("5 min Tap to cancel");
  await eventually(openClocks, []);
  await user.choose("Rated");
  await user.sees("Rated games need a username");
  await user.choose("Casual");

  await user.press("3 min + 2 s");
  await user.button("3 min Tap to cancel").waitFor();
  await rival.call("POST", "seeks", { variant: "chess", side: "black", clock: CLOCK });
  await user.tap(user.row("Chess · 10 min + 5 s · takes Black"));
  await user.answer("Play");
  await user.sees("Your move");
  await eventually(openClocks, []);
});

test("a premove is played at once if it is legal, and never after it is cancelled or has lapsed", async (context) => {
  const { user, rivalDoes, game } = await (await start(context)).openOnlineGame({
    clock: CLOCK,
    side: "black",
  });
  async function premove(move) {
    await user.move(move);
    await user.sees("Your next move is set");
    assert.equal(await user.mark("premove").count(), 2);
  }
  await premove("h9g7");
  await rivalDoes("moves", { move: "h2e2" });
  await user.reaches(2);

  await premove("a6a5");
  await user.move("e4");
  await eventually(() => user.mark("premove").count(), 0);
  await rivalDoes("moves", { move: "a3a4" });
  await user.reaches(3);
  await user.move("i9h9");
  await user.reaches(4);

  await premove("e6e5");
  await rivalDoes("moves", { move: "e2e6" });
  await user.sees("The move that you had set is not possible now");
  await user.move("g7e6");
  await user.reaches(6);
  assert.deepEqual(movesOf(await game()), ["h2e2", "h9g7", "a3a4", "i9h9", "e2e6", "g7e6"]);
});
