// What you tap is what happens: nothing moves under a finger, and one tap is one action.

import assert from "node:assert/strict";
import { test } from "node:test";
import { PHONES, SIDEWAYS, start } from "./support/stage.js";
import { eventually, movesOf } from "./support/user.js";

const FILES = [..."abcdefgh"];
const PIECES = { q: "queen", n: "knight", r: "rook", b: "bishop" };

for (const [name, phone] of Object.entries(PHONES)) {
  test(`pawns promote on every file, at both ends, to the piece that is tapped (${name} phone)`, async (context) => {
    const { openGame } = await start(context);
    // Each king shelters among pieces of its own, so that no promotion gives check.
    const fen = "8/PPPPPPPP/bbn5/k1n3N1/1n3N1K/5NBB/pppppppp/8 w - - 0 1";
    const { user, game } = await openGame({ variant: "chess", fen }, phone);
    const expected = [];
    for (const [index, file] of FILES.entries()) {
      for (const [from, to] of ["78", "21"]) {
        const letter = "qnrb"[(index + Number(to) + Object.keys(PHONES).indexOf(name)) % 4];
        await user.move(file + from + file + to);
        const queen = await user.centreOf(user.button("queen"));
        const square = await user.centreOf(user.square(file + to));
        assert.ok(Math.hypot(queen.x - square.x, queen.y - square.y) < 1, "the queen comes first");
        await user.press(PIECES[letter]);
        await user.reaches(expected.push(file + from + file + to + letter));
      }
    }
    assert.deepEqual(movesOf(await game()), expected);
  });
}

for (const [name, phone] of Object.entries({ ...PHONES, sideways: SIDEWAYS })) {
  test(`the board and the toolbar never move during a game (${name} phone)`, async (context) => {
    const { player, open, relay } = await start(context);
    const [own, rival, network] = [
      await player("Ann"),
      await player("A very long name ".repeat(2)),
      await relay(),
    ];
    const { id, invite } = await own.call("POST", "games", {
      mode: "online",
      clock: { initial_ms: 900_000, per_move_ms: 300_000 },
    });
    const rivalDoes = (action, body) => rival.call("POST", `games/${id}/${action}`, body);
    const user = await open(`#/game/${id}`, { as: own, via: network, ...phone });
    await user.sees("Waiting for an opponent");
    await user.page.evaluate(() => {
      globalThis.places = new Set();
      const measure = () => {
        globalThis.places.add(
          JSON.stringify(
            [".board", ".toolbar"].map((part) => document.querySelector(part).getBoundingClientRect()),
          ),
        );
        requestAnimationFrame(measure);
      };
      measure();
    });

    await rival.call("POST", `invites/${invite}/accept`);
    await user.sees("Your move");
    await user.move("b0d1");
    await user.sees("blocks the horse's leg");
    await user.drag("h2", "e2");
    await user.reaches(1);
    await rivalDoes("moves", { move: "h7e7" });
    await rivalDoes("offers", { kind: "draw" });
    await user.sees("Black offers a draw");
    network.fail();
    await user.sees("No connection");
    await user.move("e2e6");
    await user.sees("Sending your move");
    network.heal();
    await user.reaches(3);
    await user.press("Back");
    await user.press("More");
    await user.answer("Close");
    await rivalDoes("resign");
    await user.press("Forward");
    await user.sees("Red wins");

    const places = await user.page.evaluate(() => [...globalThis.places]);
    assert.equal(places.length, 1, places.join("\n"));
    const [board, toolbar] = JSON.parse(places[0]);
    assert.ok(
      board.left >= 0 && board.right <= phone.viewport.width && toolbar.bottom <= phone.viewport.height,
    );
  });
}

test("an offer's buttons cover no other button, and a double tap on Decline only declines", async (context) => {
  const { user, rivalDoes, game } = await (await start(context)).openOnlineGame({}, PHONES.small);
  const boxes = () =>
    user.page
      .locator("main button")
      .evaluateAll((all) => all.map((one) => one.getBoundingClientRect().toJSON()));
  const before = await boxes();
  await rivalDoes("offers", { kind: "draw" });
  for (const name of ["Accept", "Decline"]) {
    const { x, y, width, height } = await user.button(name).boundingBox();
    assert.ok(
      before.every(
        (old) => old.right <= x || old.left >= x + width || old.bottom <= y || old.top >= y + height,
      ),
    );
  }
  await user.doubleTap(user.button("Decline"), () => user.sees("You have declined"));
  await user.move("h2e2");
  await user.reaches(1);
  const { offer, result } = await game();
  assert.deepEqual({ offer, result }, { offer: null, result: null });
});

test("the second half of a double tap reaches neither a dialog that has opened nor the board behind one", async (context) => {
  const { user, game } = await (await start(context)).openGame({ variant: "gomoku", moves: ["a1", "a2"] });
  await user.doubleTap(user.button("Undo"), () => user.sees("Take the move back?"));
  await user.doubleTap(user.page.getByRole("dialog").getByRole("button", { name: "Undo" }), () =>
    user.reaches(1),
  );
  await user.move("o15");
  await user.reaches(2);
  assert.deepEqual(movesOf(await game()), ["a1", "o15"]);
});

test("a finger that was down while the position changed plays nothing", async (context) => {
  const { user, rivalDoes, game } = await (await start(context)).openOnlineGame({
    variant: "gomoku",
    side: "white",
  });
  await user.touch("touchStart", await user.centreOf(user.square("c3")), 1000);
  await rivalDoes("moves", { move: "h8" });
  await user.reaches(1);
  await user.touch("touchEnd", null, 100);
  await user.move("h9");
  await user.reaches(2);
  assert.deepEqual(movesOf(await game()), ["h8", "h9"]);
});

test("Enter in the Share dialog revokes nothing, and revoking asks first", async (context) => {
  const { openGame, open } = await start(context);
  const { user } = await openGame({});
  await user.fromMenu("Share");
  await user.button("Revoke these links").waitFor();
  const link = user.page.getByLabel("To watch");
  const address = new URL(await link.inputValue()).hash;
  await link.press("Enter");
  const spectator = await open(address);
  await spectator.move("h2");
  await spectator.sees("You are watching");
  await user.answer("Revoke these links");
  await user.answer("Revoke");
  await spectator.sees("This link no longer works");
});

test("a draw is offered only after a question, and two players at one device say who resigns", async (context) => {
  const { user, game } = await (await start(context)).openGame(
    { mode: "ai", fen: "4k4/9/9/9/9/9/9/9/R8/R2K5 w" },
    { locale: "zh-CN" },
  );
  await user.press("提和");
  await user.sees("本局立即以和棋结束");
  await user.answer("取消");
  await user.fromMenu("模式", "更多");
  await user.choose("同屏双人");
  await user.answer("更改");
  await user.sees("轮到红方走");
  assert.equal((await game()).result, null);
  await user.press("认输");
  await user.answer("黑方认输");
  await user.sees("红方胜 · 认输");
});

test("a slow hint is not drawn on a later position", async (context) => {
  const { openGame, relay } = await start(context);
  const network = await relay();
  const { user } = await openGame({ think_ms: 50 }, { via: network });
  network.hold(/\/hint/);
  const givenUp = user.page.waitForEvent("requestfailed", (request) => request.url().includes("/hint"));
  await user.press("Hint");
  await user.playAll("h2e2");
  await givenUp;
  network.heal();
  assert.equal(await user.mark("advice").count(), 0);
  await user.press("Hint");
  const from = (await user.mark("advice").getAttribute("data-at")).slice(0, 2);
  assert.match(await user.labelOf(from), /Black/);
  await user.press("Back");
  await eventually(() => user.mark("advice").count(), 0);
});

test("a stone can be made to wait for a second tap", async (context) => {
  const { user, game } = await (await start(context)).openGame({ variant: "gomoku" });
  await user.press("Menu");
  await user.tap(user.page.getByLabel("Tap twice"));
  await user.answer("Close");
  await user.move("h9 h8");
  await user.page.locator('[data-square="h8"][aria-pressed]').waitFor();
  await user.move("h8");
  await user.reaches(1);
  assert.deepEqual(movesOf(await game()), ["h8"]);
});
