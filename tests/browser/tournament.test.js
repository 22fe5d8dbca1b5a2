// A tournament from its entry list to its booklet, as the organiser, a player and a parent see it.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";
import jsQR from "jsqr";
import { PHONES, start } from "./support/stage.js";
import { eventually } from "./support/user.js";

/** Reads the QR code from the screen's pixels, as a camera would. */
async function scan({ page }) {
  const picture = await page.getByRole("img", { name: "QR code" }).screenshot();
  const { width, height, pixels } = await page.evaluate(
    async (bytes) => {
      const image = await createImageBitmap(new Blob([new Uint8Array(bytes)]));
      const { width, height } = image;
      const canvas = new OffscreenCanvas(width, height).getContext("2d");
      canvas.drawImage(image, 0, 0);
      return { width, height, pixels: canvas.getImageData(0, 0, width, height).data.join() };
    },
    [...picture],
  );
  return new URL(jsQR(Uint8ClampedArray.from(pixels.split(",")), width, height).data).hash;
}

const board = (user, name) => user.page.locator(".pairing", { hasText: name });

async function enterResult(organiser, name, result) {
  await organiser.tap(board(organiser, name).getByRole("button", { name: "Result" }));
  await organiser.answer(result);
  await board(organiser, name).getByText(result).waitFor();
}

test("a tournament is run from its entries to its booklet, while a parent watches", async (context) => {
  const { open, player } = await start(context);
  const organiser = await open("#/tournaments", { ...PHONES.small, colorScheme: "dark" });
  await organiser.sees("You run no tournament");
  await organiser.follow("New tournament");
  await organiser.fill("Name", "校赛 <i>Cup</i>");
  await organiser.fill("Rounds", "2");
  await organiser.page.reload();
  await organiser.press("Create");
  await organiser.sees("Nobody has entered yet");

  await organiser.press("Invite players");
  const invitation = await scan(organiser);
  await organiser.answer("Close");
  const ann = await open(invitation);
  await ann.sees("校赛 <i>Cup</i>");
  await ann.sees(/Swiss.*Xiangqi/);
  await ann.fill("Your name", "Ann");
  await ann.press("Enter");
  await organiser.row("Ann").waitFor();
  const bo = await player("Bo");
  const [, id, invite] = /tournaments\/(\w+)\?invite=(\w+)/.exec(invitation);

  await organiser.fill("Players at real boards", "甲，一班\n\n乙");
  await organiser.page.reload();
  await organiser.tap(organiser.row("Ann"));
  await organiser.fill(/^Rating/, "2000");
  await organiser.answer("Save");
  await organiser.row("2000").waitFor();
  await organiser.press("Add");
  await organiser.row("一班").waitFor();
  await organiser.row("乙").waitFor();
  await organiser.fill("Players at real boards", "丙, 1900\n丁\t1800");
  await organiser.press("Add");
  await organiser.row("1800").waitFor();
  for (const name of ["甲", "丁"]) {
    await organiser.tap(organiser.row(name));
    await organiser.tap(organiser.page.getByLabel("Withdrawn"));
    await organiser.answer("Save");
    await organiser.row(name).getByText("Withdrawn").waitFor();
  }
  // Seeded third of the four who are left, Bo meets the first.
  await bo.call("POST", `tournaments/${id}/entrants`, { invite, rating: 1700 });

  await organiser.fromMenu("Link for spectators");
  const parent = await open(await scan(organiser));
  await organiser.answer("Close");
  await parent.choose("Boards");
  await parent.sees("No round has been paired yet");
  assert.equal(await parent.button("Pair round 1").count(), 0);

  await organiser.choose("Boards");
  await organiser.press("Pair round 1");
  await organiser.answer("Pair");
  await ann.press("Go to your game");
  await ann.sees("Your move");
  const game = ann.page.url().split("/").at(-1);
  await ann.playAll("h2e2");
  await board(parent, "Ann").getByText("C2=5").waitFor();

  await organiser.tap(board(organiser, "Ann").getByRole("button", { name: "Rule" }));
  await organiser.field("action").selectOption("add_time");
  await organiser.fill("Note", "Noise in the hall");
  await organiser.answer("Apply");
  await organiser.sees("The ruling is made");
  await ann.sees("The arbiter has added time · Red +1:00 · Noise in the hall");
  await organiser.tap(board(organiser, "Ann").getByRole("link"));
  await organiser.sees("Watching");
  await organiser.fromMenu("Tournament");

  await bo.call("POST", `games/${game}/moves`, { move: "h9g7" });
  await bo.call("POST", `games/${game}/resign`);
  await board(parent, "Ann").getByText("Ann wins").waitFor();
  await ann.press("Tournament");
  await enterResult(organiser, "乙", "乙 wins");
  await enterResult(organiser, "乙", "丙 wins");
  await organiser.press("Pair round 2");
  await organiser.answer("Pair");
  await parent.sees("Round 2 of 2");
  await organiser.sees("Round 2 of 2");
  await enterResult(organiser, "Ann", "丙 wins");
  await enterResult(organiser, "乙", "Draw");

  await parent.choose("Standings");
  await parent.sees("Finished");
  const column = (selector) => parent.page.locator(`tbody ${selector}`).allTextContents();
  assert.deepEqual((await column("th strong")).slice(0, 2), ["丙", "Ann"]);
  assert.deepEqual(await column(".figure"), ["4", "2", "1", "1"]);
  const download = parent.page.waitForEvent("download");
  await parent.fromMenu("Booklet to print");
  assert.match(await readFile(await (await download).path(), "utf8"), /C2=5/);

  await organiser.fromMenu("Link for spectators");
  await organiser.answer("Revoke");
  await organiser.sees("Revoke the links?");
  await organiser.answer("Revoke");
  await parent.sees("This tournament is not here");
});

test("a refused name stays in the box, and a round has its clocks started or is taken back", async (context) => {
  const { open, player } = await start(context);
  const [own, ann, bo] = [await player(), await player("Ann"), await player("Bo")];
  const settings = { name: "Cup", system: "round_robin", clock: { initial_ms: 600_000 } };
  const { id, invite } = await own.call("POST", "tournaments", settings);
  for (const one of [ann, bo]) await one.call("POST", `tournaments/${id}/entrants`, { invite });
  const organiser = await open(`#/tournaments/${id}`, { as: own });
  const rest = `${"x".repeat(300)}\nDi`;
  await organiser.fill("Players at real boards", `Cy\n${rest}`);
  await organiser.press("Add");
  await organiser.page.locator("form [role=alert]").waitFor();
  assert.equal(await organiser.page.locator("textarea").inputValue(), rest);
  await organiser.tap(organiser.row("Cy"));
  await organiser.fill("Name", "Cyd");
  await organiser.answer("Save");
  await organiser.row("Cyd").waitFor();

  await organiser.choose("Boards");
  await organiser.press("Pair round 1");
  await organiser.answer("Pair");
  await organiser.sees("Bye");
  await organiser.press("Take the round back");
  await organiser.answer("Take the round back");
  await organiser.sees("No round has been paired yet");

  const entrants = (await own.call("GET", `tournaments/${id}/entrants`)).items.map(({ id }) => id);
  const pairings = [[entrants[2], null], entrants.slice(0, 2)];
  const round = await own.call("POST", `tournaments/${id}/rounds`, { pairings });
  await organiser.press("Start the clocks");
  await organiser.answer("Start the clocks");
  const { game } = round.pairings.find(({ game }) => game);
  await eventually(async () => (await ann.call("GET", `games/${game}`)).clock.running, "red");

  await organiser.fromMenu("Delete tournament");
  await organiser.answer("Delete");
  await organiser.sees("You run no tournament");
});

test("namesakes are told apart, a player hears of a real board, and the lobby's terms stay in the lobby", async (context) => {
  const { open, player } = await start(context);
  const [own, ann] = [await player(), await player("Ann")];
  const { id, invite } = await own.call("POST", "tournaments", { name: "Cup", rounds: 1 });
  await ann.call("POST", `tournaments/${id}/entrants`, { invite });
  await own.call("POST", `tournaments/${id}/entrants`, { name: "Ann", team: "2B" });
  await own.call("POST", `tournaments/${id}/rounds`, {});
  const user = await open(`#/tournaments/${id}`, { as: ann });
  await user.sees("You play in the room, at board 1");
  assert.deepEqual((await user.page.locator(".entrant").allTextContents()).sort(), [
    "Ann (#1)",
    "Ann (#2 2B)",
  ]);

  await user.go("#/play?kind=rated");
  await user.page.evaluate(async () => (await import("/web/lobby/terms.js")).rememberTerms());
  await user.go("#/tournaments/new");
  await user.button("Create").waitFor();
  assert.ok(await user.page.getByRole("radio", { name: "Casual" }).isChecked());
});
