import assert from "node:assert/strict";
import { test } from "node:test";
import { answer, click, newGame, playAll, press, reaches, sees, square, start } from "./support.js";

test("the page opens on xiangqi against the computer, and a game is undone, saved and reopened", async (context) => {
  const page = await (await start(context)).open();
  await square(page, "b0").click();
  assert.deepEqual(
    await page.locator("[data-target]").evaluateAll((all) => all.map((one) => one.dataset.square)),
    ["a2", "c2"],
  );
  page.expectedFailures = /status of 422/;
  await square(page, "d1").click();
  await sees(page, "blocks its leg");

  await square(page, "h2").dragTo(square(page, "e2"));
  await reaches(page, 2);
  await press(page, "Save");
  await page.locator("dialog input").fill("<b>中炮</b>");
  await answer(page, "OK");
  await sees(page, "Saved");
  await press(page, "Undo");
  await answer(page, "Undo");
  await reaches(page, 0);

  await page.getByRole("link", { name: "Saves" }).click();
  await page.locator(".face", { hasText: "<b>中炮</b>" }).click();
  await reaches(page, 2);
  assert.equal(await page.locator('[data-ply="1"]').textContent(), "炮二平五");
});

test("gomoku, chess and jieqi are played", async (context) => {
  const page = await (await start(context)).open();
  await newGame(page, { variant: "gomoku", mode: "hotseat" });
  await playAll(page, "h8 a1 h9 a2 h10 a3 h11 a4 h12");
  await sees(page, "Black wins · five in a row");

  await newGame(page, { variant: "chess", mode: "hotseat" });
  await playAll(page, "a2a4 b7b5 a4b5 h7h6 b5b6 h6h5 b6c7 h5h4");
  await click(page, "c7d8");
  await answer(page, "knight");
  await sees(page, "cxd8=N");

  await newGame(page, { variant: "jieqi" });
  await square(page, "e3").focus();
  for (const key of ["Enter", "ArrowUp", "Enter"]) await page.keyboard.press(key);
  await reaches(page, 2);
});

test("an imported file is replayed with its comments and variations, and reviewed", async (context) => {
  const page = await (await start(context)).open();
  await square(page, "a0").waitFor();
  await page.getByRole("link", { name: "Games" }).click();
  await press(page, "Import");
  const buffer = Buffer.from("1. 炮二平五 {当头炮} 马8进7 (1... 炮8平5 {顺炮局}) 2. 马二进三 1-0");
  await page.locator("[type=file]").setInputFiles({ name: "game.pgn", mimeType: "text/plain", buffer });
  await answer(page, "Import");
  await page.locator('[data-ply="1"]').click();
  await sees(page, "当头炮");
  await page.keyboard.press("ArrowRight");
  await press(page, "Variation 1");
  await sees(page, "顺炮局");
  assert.match(await square(page, "e7").getAttribute("aria-label"), /Black cannon/);
  await press(page, "Main line");
  await press(page, "Review");
  await page.getByRole("img", { name: "Score graph" }).waitFor();
});

test("a position is set up and a library problem is solved, in Chinese on a phone", async (context) => {
  const { server, open } = await start(context);
  const page = await open(`${server.url}/#/editor`, {
    locale: "zh-CN",
    viewport: { width: 360, height: 740 },
  });
  await press(page, "清空");
  await press(page, "红方 车");
  await square(page, "e4").click();
  await page.locator("[name=turn]").selectOption("b");
  await press(page, "同屏双人");
  await sees(page, "将军！");

  await page.getByRole("link", { name: "棋谱" }).click();
  await page.locator(".face", { hasText: "马后炮" }).click();
  await click(page, "b2e2");
  await sees(page, "挑战成功");
  assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= 360));
});

test("two browsers play online across a restart of the server, without a doubled move", async (context) => {
  const { server, open } = await start(context);
  const red = await open();
  await newGame(red, { mode: "online", clock: "2" });
  const black = await open(await red.locator("input[readonly]").inputValue());
  await sees(black, "Black has");
  await press(black, "Accept");
  await sees(red, "Your move");
  await click(red, "h2e2");
  await reaches(black, 1);

  red.expectedFailures = black.expectedFailures = /net::ERR_/;
  await server.kill();
  await click(black, "h9g7");
  await sees(red, "The connection is lost");
  await server.revive();
  await reaches(red, 2);
  await click(red, "h0g2");
  await black.reload();
  await reaches(black, 3);

  await press(black, "Offer draw");
  await press(red, "Accept");
  await sees(black, "Draw · agreement");
});

test("a guest's account outlives a visit to a server with another database", async (context) => {
  const { server, open } = await start(context);
  const page = await open();
  await newGame(page, { mode: "hotseat" });
  await playAll(page, "h2e2");
  const game = page.url();

  page.expectedFailures = /status of 40[14]|net::ERR_/;
  await server.kill();
  await server.revive("other.db");
  await page.goto(server.url);
  await square(page, "a0").waitFor();
  assert.notEqual(page.url(), game);

  await server.kill();
  await server.revive();
  await page.goto(game);
  await page.reload();
  await reaches(page, 1);
});

test("the owner's link shows the games that curl has made, and leaves the address", async (context) => {
  const { server, open } = await start(context);
  await fetch(`${server.url}/v1/games`, { method: "POST", body: '{"title": "made by curl"}' });
  const token = server.ownersToken();
  const page = await open(`${server.url}/#/sign-in/${token}`);
  await square(page, "a0").waitFor();
  assert.ok(!page.url().includes(token));
  await page.getByRole("link", { name: "Games" }).click();
  await sees(page, "made by curl");
});
