// Study on one screen: records, reviews, saves and puzzles.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";
import { PHONES, SIDEWAYS, start } from "./support/stage.js";
import { eventually } from "./support/user.js";

const RECORD = `[Event "City Cup"]
[Date "1982.12.11"]
[White "Liu"]
[Black "Yang"]
[Result "1-0"]

1. e4 {[%clk 0:09:58] [%eval 0.25] The <b>king's</b> pawn} e5 (1... c5 {The Sicilian} 2. Nf3 (2. c3 d5) d6) (1... e6)
2. Bc4 Nc6 3. Qh5 Nf6 {Too late} 4. Qxf7# 1-0`;

async function openRecord(context, options, record = RECORD) {
  const { open, player } = await start(context);
  const own = await player();
  const { records } = await own.call("POST", "imports", record);
  const user = await open(`#/game/${records[0].game}`, { as: own, ...options });
  return { user, own, open, at: (ply) => user.page.locator(`[data-ply="${ply}"]`) };
}

/** Whether all of an element shows, neither off the screen nor scrolled out of its box. */
const isInView = (locator) =>
  locator.evaluate(
    (element) =>
      new Promise((resolve) =>
        new IntersectionObserver(([{ intersectionRatio }]) => resolve(intersectionRatio > 0.97)).observe(
          element,
        ),
      ),
  );

async function assertInViewTogether(user) {
  const allInView = async (...parts) => {
    for (const part of [".board", "[aria-current=step]", ...parts])
      await eventually(async () => [part, await isInView(user.page.locator(part))], [part, true]);
  };
  await user.sees("1982-12-11");
  await user.sees("Yang");
  await user.press("Start");
  await user.press("Forward");
  await user.sees("The <b>king's</b> pawn");
  await allInView(".said .comment");
  assert.deepEqual(await user.page.locator(".chip").allTextContents(), ["+0.25", "9:58"]);

  await user.press("Review");
  await user.sees("Blunder. Better was");
  await allInView(".verdict", ".said .comment");
  assert.equal(await user.page.locator('[data-ply="6"]').textContent(), "Nf6??");
}

// A debug build takes long over a review, so these share one.
test("a review", async (context) => {
  const { user, own, at, open } = await openRecord(context, PHONES.small);
  const address = new URL(user.page.url()).hash;
  const together = "has the board, the move and what is said of it in view together";
  await context.test(`${together} (upright)`, () => assertInViewTogether(user));
  await context.test(`${together} (sideways)`, async () =>
    assertInViewTogether(await open(address, { as: own, ...SIDEWAYS })),
  );
  await context.test("draws the better move, lets it be tried, and is there after a reload", () =>
    tryBetterMove(user, own, at),
  );
});

async function tryBetterMove(user, own, at) {
  await user.page.reload();
  await user.sees("Blunder. Better was");
  const better = await user.mark("advice").getAttribute("data-at");
  await user.press("Try it");
  await user.sees("You are trying moves");
  assert.match(await user.labelOf(better.slice(2)), /Black/);
  await user.move("a2a3");
  await eventually(() => at(7).textContent(), "a3");
  await user.page.reload();
  await eventually(() => at(7).textContent(), "a3");
  await user.press("Return");
  await user.sees("Blunder. Better was");
  assert.equal((await own.call("GET", "games")).items.length, 1);
}

test("variations are marked and followed, and Save keeps the position on the board", async (context) => {
  const { user, own, at } = await openRecord(context);
  async function save(name) {
    await user.fromMenu("Save");
    await user.page.getByRole("dialog").getByLabel("Name").fill(name);
    await user.answer("Save");
    await user.sees(`Saved as “${name}”`);
    return (await own.call("GET", "saves")).items[0].fen.split(" ")[0];
  }
  await at(1).getByRole("img", { name: "with a comment" }).waitFor();
  await at(2).getByRole("img", { name: "with a variation" }).waitFor();
  await user.tap(at(2));
  assert.equal(await save("Open game"), "rnbqkbnr/pppp1ppp/8/4p3/4P3/8/PPPP1PPP/RNBQKBNR");

  await user.button("e6").waitFor();
  await user.press("c5");
  await user.sees("The Sicilian");
  await user.page.keyboard.press("ArrowRight");
  await user.press("c3");
  await eventually(() => at(4).textContent(), "d5");
  await user.page.reload();
  await eventually(() => at(4).textContent(), "d5");
  assert.equal(await save("Alapin"), "rnbqkbnr/pp1ppppp/8/2p5/4P3/2P5/PP1P1PPP/RNBQKBNR");
  await user.press("Main line");
  await user.reaches(7);

  await user.go("#/saves");
  await user.follow("Open game");
  await user.reaches(2);
  assert.equal((await own.call("GET", "games")).items.length, 1);
  await user.press("Play");
  await user.page.waitForURL(/#\/game\//);
  await user.move("g1f3");
  await user.reaches(3);
});

test("Black's moves stay in Black's column, and checks are marked", async (context) => {
  const record = '[FEN "3k5/9/9/9/r8/9/9/9/8R/4K4 b"]\n\n1... 车1平5 2. 车一平五 车5进4';
  const { user, at } = await openRecord(context, { locale: "zh-CN" }, record);
  await user.reaches(3);
  const [first, second, third] = [
    await at(1).boundingBox(),
    await at(2).boundingBox(),
    await at(3).boundingBox(),
  ];
  assert.ok(first.x === third.x && second.x < third.x && second.y === third.y);
  assert.deepEqual(await user.page.locator("[data-ply]:has([aria-label=将军])").allTextContents(), [
    "车1平5",
    "车5进4",
  ]);
});

test("a file is imported, listed with its players and date, and exported", async (context) => {
  const user = await (await start(context)).open("#/import");
  await user.page
    .locator("[type=file]")
    .setInputFiles({ name: "cup.pgn", mimeType: "text/plain", buffer: Buffer.from(RECORD) });
  await user.press("Import");
  await user.reaches(7);
  await user.fromMenu("Export");
  const download = user.page.waitForEvent("download");
  await user.answer("PGN");
  assert.match(await readFile(await (await download).path(), "utf8"), /Qxf7#/);
  await user.follow("Games");
  await user.sees("Liu – Yang");
  await user.sees("1982-12-11");
});

test("a puzzle says its length, tells a miss at once, is marked solved, and leads to the next", async (context) => {
  const { open, player } = await start(context);
  const own = await player();
  const user = await open("#/library/thirteen-moves", { as: own });
  await user.reaches(25);
  await user.go("#/library/stable-horse");
  await user.sees("Win in 3 moves");
  assert.deepEqual((await own.call("GET", "games")).items, []);

  await user.move("d0d1");
  await user.sees("That move misses");
  await user.reaches(2);
  await user.press("Try again");
  await user.reaches(0);
  const id = user.page.url().split("/").at(-1);
  await user.move("d0d1");
  await user.reaches(2);
  await user.press("Show");
  await user.move(await user.mark("advice").getAttribute("data-at"));
  await user.sees("Right so far. 2 moves to go");
  await user.reaches(2);
  for (const ply of [4, 5]) {
    await user.move((await own.call("POST", `games/${id}/hint`)).move);
    await user.reaches(ply);
  }
  await user.sees("Solved!");
  await user.press("Next");
  await user.sees("Alternating Chariots");
  await user.go("#/library?q=manger");
  await user.page.locator(".card", { hasText: "Horse in the Manger" }).getByText("Solved").waitFor();
});

test("a file that is dropped on the page is imported, replays by itself, and is played on from any move", async (context) => {
  const { user, own } = await (await start(context)).openGame({});
  await user.page.evaluate((record) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([record], "cup.pgn"));
    dispatchEvent(new DragEvent("drop", { dataTransfer }));
  }, RECORD);
  await user.reaches(7);
  await user.press("Replay");
  await user.page.waitForURL(/ply=[1-6]/);
  await user.page.keyboard.press("Home");
  for (const ply of [1, 2]) {
    await user.press("Forward");
    await user.page.locator(`[data-ply="${ply}"][aria-current]`).waitFor();
  }
  await user.fromMenu("Play on from here");
  await user.sees("Your move");
  const [{ mode, ply, you }] = (await own.call("GET", "games")).items;
  assert.deepEqual({ mode, ply, you }, { mode: "ai", ply: 2, you: ["white"] });
});
