// A bad network is told at once, and loses nothing.

import assert from "node:assert/strict";
import { test } from "node:test";
import { start } from "./support/stage.js";
import { eventually, movesOf } from "./support/user.js";

async function onlineThroughRelay(context, prepare) {
  const stage = await start(context);
  const network = await stage.relay();
  prepare?.(network);
  return { ...stage, network, ...(await stage.openOnlineGame({}, { via: network })) };
}

const isConnected = (user) => eventually(() => user.page.locator(".trouble").count(), 0);

for (const way of ["a WebSocket", "polling, behind a proxy that passes no WebSocket"]) {
  test(`a stall without a reset is told within five seconds, and the game goes on (${way})`, async (context) => {
    const { user, network, rivalDoes, game } = await onlineThroughRelay(
      context,
      (relay) => way.startsWith("polling") && relay.refuseSockets(),
    );
    await user.playAll("h2e2");
    await rivalDoes("moves", { move: "h9g7" });
    await user.reaches(2);
    await isConnected(user);

    // Counted in the page's own timers, which a busy machine holds back as much as it does the page.
    network.stall();
    const isToldInTime = await user.page.evaluate(async () => {
      for (let waited = 0; waited < 5000 && !document.querySelector(".status .trouble"); waited += 100) {
        await new Promise((resolve) => setTimeout(resolve, 100));
      }
      return document.querySelector(".status .trouble") !== null;
    });
    assert.ok(isToldInTime);

    await user.move("h0g2");
    await user.mark("pending").waitFor();
    network.heal();
    await user.reaches(3);
    await rivalDoes("moves", { move: "i9h9" });
    await user.reaches(4);
    await isConnected(user);
    assert.deepEqual(movesOf(await game()), ["h2e2", "h9g7", "h0g2", "i9h9"]);
  });
}

test("on a slow link a move shows at once, marked as pending", async (context) => {
  const { user, network, game } = await onlineThroughRelay(context);
  network.delay(400);
  network.hold(/\/moves/);
  await user.move("h2e2");
  await user.mark("pending").waitFor();
  assert.equal(await user.labelOf("e2"), "e2 Red cannon");
  assert.equal((await game()).ply, 0);
  network.heal();
  network.delay(400);
  await user.reaches(1);
  assert.equal(await user.mark("pending").count(), 0);
});

test("a move whose answer is lost is played once", async (context) => {
  const { openGame, relay } = await start(context);
  const network = await relay();
  const { user, own } = await openGame({ variant: "gomoku" }, { via: network });
  network.loseAnswerTo(/\/moves/);
  await user.playAll("h8 h9");
  network.loseAnswerTo(/^POST \/v1\/saves/);
  await user.fromMenu("Save");
  await user.answer("Save");
  await user.sees("Saved as");
  assert.equal(network.requests.filter((request) => request.startsWith("POST /v1/saves")).length, 2);
  assert.deepEqual((await own.call("GET", "saves")).items.map(movesOf), [["h8", "h9"]]);
});

test("a move made offline outlives a proxy's 500, the opponent's offer and a reload", async (context) => {
  const { user, network, rivalDoes, game, id } = await onlineThroughRelay(context);
  network.fail();
  await user.move("h2e2");
  await user.sees("No connection");
  await rivalDoes("offers", { kind: "draw" });
  await user.page.goto("about:blank");
  network.heal();
  assert.equal((await game()).ply, 0);
  await user.go(`#/game/${id}`);
  await user.reaches(1);
  assert.deepEqual(movesOf(await game()), ["h2e2"]);

  network.fail();
  await user.sees("No connection");
  await rivalDoes("moves", { move: "h9g7" });
  network.heal();
  await user.reaches(2);
  await isConnected(user);
});

test("a move made offline is not played in another position, and the player is told", async (context) => {
  const { user, network, own, rivalDoes, game, id } = await onlineThroughRelay(context);
  network.fail();
  await user.move("a3a4");
  await user.mark("pending").waitFor();
  await own.call("POST", `games/${id}/moves`, { move: "h2e2" });
  await rivalDoes("moves", { move: "h9g7" });
  network.heal();
  await user.sees("Your move was not played");
  await user.reaches(2);
  assert.deepEqual(movesOf(await game()), ["h2e2", "h9g7"]);
});

test("seven open tabs leave a connection for a move", async (context) => {
  const { user, id } = await (await start(context)).openGame({});
  const tabs = [];
  while (tabs.length < 6) {
    tabs.push(await user.openTab(`#/game/${id}`));
    await tabs.at(-1).square("a0").waitFor();
  }
  await tabs.at(-1).playAll("h2e2");
  for (const tab of [user, ...tabs]) await tab.reaches(1);
});

test("a list says that it is loading, that it has failed, and that it is empty", async (context) => {
  const { open, relay, player } = await start(context);
  const network = await relay();
  const user = await open("#/games", { as: await player(), via: network });
  await user.sees("You have no games yet");
  await user.go("#/saves");
  await user.sees("You have no saves yet");

  network.hold(/\/v1\/games/);
  await user.go("#/games");
  await user.page.locator(".page .placeholder", { hasText: /Loading|cannot be reached/ }).waitFor();
  network.fail();
  await user.sees("The server cannot be reached");
  network.heal();
  await user.sees("You have no games yet");

  network.fail();
  await user.go("#/library");
  await user.sees("This screen could not be loaded");
  network.heal();
  await user.press("Try again");
  await user.sees("Seven Stars");
});
