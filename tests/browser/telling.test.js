// The page says what happened, in a player's words.

import assert from "node:assert/strict";
import { test } from "node:test";
import { PLAIN_HOST, start } from "./support/stage.js";
import { eventually } from "./support/user.js";

const CHINESE = { locale: "zh-CN" };

test("a check against the computer is still told after its reply", async (context) => {
  const { user } = await (await start(context)).openGame(
    { mode: "ai", level: 1, fen: "4k4/9/9/9/8p/9/9/9/R8/3K5 w" },
    CHINESE,
  );
  await user.page.evaluate(() => {
    const note = () => {
      globalThis.stamp ??= document.querySelector(".stamp")?.textContent;
    };
    new MutationObserver(note).observe(document.body, { childList: true, subtree: true });
  });
  await user.move("a1e1");
  await user.sees("你走车九平五将军，对方应以将5平6");
  assert.equal(await user.page.evaluate(() => globalThis.stamp), "将军");
  assert.deepEqual([await user.labelOf("d0"), await user.labelOf("f9")], ["d0 红方 帅", "f9 黑方 将"]);
  assert.equal(
    (await user.page.locator(".board .labels text").allTextContents()).join(""),
    "九八七六五四三二一123456789",
  );
});

test("every move that is refused gets its reason", async (context) => {
  const { user, game } = await (await start(context)).openOnlineGame({});
  await user.move("h7");
  await user.sees("That is the other side's piece");
  await user.move("b0");
  await eventually(
    () => user.page.locator("[data-target]").evaluateAll((all) => all.map((one) => one.dataset.square)),
    ["a2", "c2"],
  );
  await user.move("d1");
  await user.sees("blocks the horse's leg");
  assert.equal(await user.mark("culprit").getAttribute("data-at"), "c0");
  await user.drag("a0", "a3");
  await user.sees("Your own piece stands there");
  await user.move("a0a3");
  await user.sees("Your own soldier stands there");
  await user.move("a4");
  await user.reaches(1);
  await user.move("h2");
  await user.sees("It is not your turn");
  assert.equal((await game()).ply, 1);
  assert.equal(await user.page.locator('[data-ply="1"]').textContent(), "P9+1");
});

test("offers are heard, seen and answered, and a refusal is told", async (context) => {
  const { user, rivalDoes } = await (await start(context)).openOnlineGame({});
  await user.playAll("h2e2");
  await user.press("Draw");
  await user.answer("Offer a draw");
  await user.sees("You have offered a draw");
  await rivalDoes("offers/decline");
  await user.sees("Your draw offer was declined");
  await user.press("Undo");
  await user.answer("Ask");
  await user.sees("You have asked for an undo");
  await rivalDoes("offers/accept");
  await user.sees("The move was taken back");

  const notes = await user.listen();
  await rivalDoes("offers", { kind: "draw" });
  await user.sees("Black offers a draw");
  assert.notDeepEqual(await notes(), []);
  assert.match(await user.page.title(), /^Black offers a draw/);
  await user.press("Accept");
  await user.sees("Draw · agreement");
});

test("a rematch is cancelled, declined, and then played with the sides changed", async (context) => {
  const { open, openOnlineGame } = await start(context);
  const { user: ann, rival, rivalDoes, id } = await openOnlineGame({});
  await rivalDoes("resign");
  const bo = await open(`#/game/${id}`, { as: rival });
  await ann.press("Rematch");
  await bo.sees("wants a rematch");
  await ann.press("Cancel");
  await bo.sees("was withdrawn");
  await ann.press("Rematch");
  await bo.press("Decline");
  await ann.sees("The rematch was declined");
  await bo.press("Rematch");
  await ann.press("Accept");
  await bo.sees("Your move");
  await ann.sees("Red to move");
  assert.equal(ann.page.url(), bo.page.url());

  await ann.follow("Games");
  await ann.sees("Game aborted");
  assert.equal(await ann.page.locator(".card", { hasText: "Draw" }).count(), 0);
});

test("the cap on a move warns before it runs out", async (context) => {
  const { user, own, id } = await (await start(context)).openGame({
    clock: { initial_ms: 600_000, per_move_ms: 60_000 },
  });
  await user.page.clock.install();
  await user.page.reload();
  await user.move("h2");
  await own.call("POST", `games/${id}/moves`, { move: "h2e2" });
  await user.page.locator(".per-move:not(.short)").waitFor();
  const notes = await user.listen();
  await user.page.clock.fastForward(52_000);
  await eventually(async () => (await notes()).length > 0, true);
  assert.match(await user.page.locator(".unseen").textContent(), /^Only 0:0\d left/);
});

test("chess has its own words and moves: stalemate, castling and en passant", async (context) => {
  const { openGame, relay } = await start(context);
  const network = await relay();
  const { user, own } = await openGame(
    { variant: "chess", fen: "r3k3/8/8/3pP3/8/8/8/4K2R w Kq d6 0 9" },
    { via: network, ...CHINESE },
  );
  /** What is shown while a move is pending is what the server then confirms. */
  for (const [index, move] of ["e5d6", "e8a8", "e1g1"].entries()) {
    const labels = () =>
      user.page
        .locator("[data-square]")
        .evaluateAll((all) => all.map((one) => one.ariaLabel).filter((label) => label.includes(" ")));
    network.hold(/\/moves/);
    await user.move(move);
    await user.mark("pending").waitFor();
    const pending = await labels();
    network.heal();
    await user.reaches(index + 1);
    assert.deepEqual(await labels(), pending);
    if (index === 2)
      assert.deepEqual(pending, ["c8 黑方 王", "d8 黑方 车", "d6 白方 兵", "f1 白方 车", "g1 白方 王"]);
  }

  const { id } = await own.call("POST", "games", { variant: "chess", fen: "7k/8/5K2/8/8/8/8/6Q1 w" });
  await user.go(`#/game/${id}`);
  await user.reaches(0);
  await user.move("g1g6");
  await user.sees("和棋 · 逼和");
});

test("gomoku is won, renju's fouls are named, and jieqi is played by keyboard", async (context) => {
  const { user, own } = await (await start(context)).openGame({
    variant: "renju",
    moves: "h8 a1 h9 a3 i10 a5 j10 a7".split(" "),
  });
  await user.move("h10");
  await user.sees("two open threes");

  const gomoku = await own.call("POST", "games", {
    variant: "gomoku",
    moves: "h8 a1 h9 a2 h10 a3 h11 a4".split(" "),
    title: "Five",
  });
  await user.go(`#/game/${gomoku.id}`);
  await user.sees("Five");
  await user.move("h12");
  await user.sees("Black wins · five in a row");

  const jieqi = await own.call("POST", "games", { variant: "jieqi" });
  await user.go(`#/game/${jieqi.id}`);
  await user.reaches(0);
  await user.square("e3").focus();
  for (const key of ["Enter", "ArrowUp", "Enter"]) await user.page.keyboard.press(key);
  await user.reaches(1);
  assert.match(await user.labelOf("e4"), /^e4 Red (?!face-down)/);
  assert.match(await user.page.locator(".unseen").textContent(), /5\+1/);
});

test("Copy works over plain HTTP", async (context) => {
  const { server, openGame } = await start(context);
  const { user } = await openGame(
    { mode: "online" },
    { via: { url: server.url.replace("127.0.0.1", PLAIN_HOST) } },
  );
  assert.equal(await user.page.evaluate(() => navigator.clipboard), undefined);
  const link = await user.page.getByLabel("Send your friend").inputValue();
  await user.press("Copy");
  await user.go("#/import");
  await user.page.getByLabel("Paste a record").press("ControlOrMeta+v");
  assert.equal(await user.page.getByLabel("Paste a record").inputValue(), link);
});

test("a refusal names no field of the API", async (context) => {
  const { openGame, relay } = await start(context);
  const network = await relay();
  const { user, own, id } = await openGame({ moves: ["h2e2"] }, { via: network });
  network.hold(/\/undo/);
  await user.press("Undo");
  await user.answer("Undo");
  await own.call("POST", `games/${id}/moves`, { move: "h9g7" });
  network.heal();
  await user.sees("The game changed just then");
  await user.reaches(2);
  assert.doesNotMatch(await user.page.locator("main").textContent(), /version|`/);
});
