// Training: the course and the mates with their progress, and a teacher's problem with its pupils' tries.

import assert from "node:assert/strict";
import { test } from "node:test";
import { DESKTOP, PHONES, start } from "./support/stage.js";
import { eventually } from "./support/user.js";

/** The king mates by stepping to e0, and pushing the soldier lets the win go. */
const SOLDIER = "3k5/9/3P5/9/9/9/9/9/9/5K3 w";

/** Plays the server's hints on the board until the game is over. */
async function solve(user, own) {
  const entry = await own.call("GET", `library/${user.page.url().split("/").at(-1)}`);
  const { lines } = await own.call("POST", "analysis", { variant: entry.variant, fen: entry.start_fen });
  await user.move(lines[0].move);
  await user.page.waitForURL(/#\/game\//);
  const path = `games/${user.page.url().split("/").at(-1)}`;
  for (let ply = 1; ; ply += 2) {
    await eventually(async () => {
      const game = await own.call("GET", path);
      return game.ply > ply || game.result !== null;
    }, true);
    if ((await own.call("GET", path)).result) return;
    await user.reaches(ply + 1);
    await user.move((await own.call("POST", `${path}/hint`)).move);
  }
}

test("the course and the mates show the progress on every device, and lead to the next unsolved", async (context) => {
  const { open, player } = await start(context);
  const own = await player();
  const user = await open("#/games", { as: own, ...PHONES.small });
  await user.follow("Train");
  await user.sees("0 of 230 solved");
  await user.press("Next unsolved");
  await user.square("a1").waitFor();
  const first = user.page.url();
  await solve(user, own);
  await user.sees("Solved!");
  await user.press("Next");
  await user.page.waitForURL(/#\/library\//);
  const second = user.page.url();
  assert.notEqual(second, first);

  const elsewhere = await open("#/train", { as: own, ...DESKTOP });
  await elsewhere.sees("1 of 230 solved");
  assert.ok(first.endsWith(await elsewhere.page.locator(".exercise.solved").getAttribute("href")));
  await elsewhere.page.getByRole("button", { name: "Next unsolved" }).click();
  await elsewhere.page.waitForURL(second);

  await user.go("#/train");
  await user.follow("Mates");
  await user.choose("3");
  const { items } = await own.call("GET", "library?kind=mate&variant=xiangqi&difficulty=3&limit=100");
  await user.sees(`0 of ${items.length} solved`);
  await user.page.reload();
  await user.press("Next unsolved");
  await user.page.waitForURL(new RegExp(`library/${items[0].id}$`));
  await user.press("Skip");
  await user.page.waitForURL(new RegExp(`library/${items[1].id}$`));
});

test("the course opens where it was left, and so does a try", async (context) => {
  const { open, player } = await start(context);
  const own = await player();
  const { items } = await own.call("GET", "library?material=KN-KA");
  const { id } = await own.call("POST", "games", { from: { library: items[4].id } });
  await own.call("POST", `games/${id}/moves`, { move: (await own.call("POST", `games/${id}/hint`)).move });
  const user = await open("#/train", { as: own });
  const tried = user.page.locator(".exercise.tried");
  const place = await user.centreOf(tried);
  await eventually(() => user.page.evaluate(() => scrollY > 0), true);
  await user.tapAt(place);
  await user.press("Go on with your try");
  await user.reaches(2);
  await user.press("More");
  await user.button("Restart").waitFor();
  assert.equal(await user.button("Mode").count(), 0);
  await user.page.goBack();
  await user.page.goBack();
  const { y, height } = await tried.boundingBox();
  assert.ok(y < place.y && place.y < y + height);
});

test("a teacher sets a problem, shares it, and watches a pupil fail and then solve it", async (context) => {
  const { open } = await start(context);
  const teacher = await open("#/train/problems");
  await teacher.follow("Set a problem");
  await teacher.fill("FEN", "P2k5/9/9/9/9/9/9/9/9/5K3 w");
  await teacher.press("Save");
  await teacher.answer("Save");
  await teacher.sees("The side to move cannot reach that goal");
  await teacher.page.goBack();
  await teacher.fill("FEN", SOLDIER);
  await teacher.press("Save");
  await teacher.fill("A note for the solver", "Use the <i>king</i>");
  await teacher.page.reload();
  await teacher.fill("Name", "<b>Homework</b>");
  await teacher.answer("Save");
  await teacher.sees("Nobody has tried it yet");
  await teacher.press("Share");
  const box = teacher.page.locator(".link-box input");
  await eventually(async () => (await box.inputValue()).includes("?key="), true);
  const address = new URL(await box.inputValue()).hash;
  await teacher.page.goBack();

  const pupil = await open(address, PHONES.small);
  await pupil.sees("<b>Homework</b>");
  await pupil.sees("Use the <i>king</i>");
  await pupil.fill("Your name", "Ming");
  await pupil.press("Start");
  await pupil.sees("Find the win · Use the <i>king</i>");
  await pupil.move("d7d8");
  await pupil.sees("That move misses");
  assert.doesNotMatch(await pupil.page.locator(".status").textContent(), /Better/);
  await teacher.row("Ming").getByText("Failed").waitFor();
  await pupil.press("Show");
  assert.equal(await pupil.mark("advice").getAttribute("data-at"), "f0e0");
  await pupil.press("Try again");
  await pupil.reaches(0);
  await pupil.move("f0e0");
  await pupil.sees("Solved!");

  await eventually(() => teacher.page.locator(".row .tag").allTextContents(), ["Solved", "Failed"]);
  await teacher.tap(teacher.row("Ming").first());
  await teacher.reaches(1);
  await teacher.press("More");
  await teacher.button("Export").waitFor();
  assert.equal(await teacher.button("Rename").count(), 0);

  await teacher.go("#/train/problems");
  await teacher.tap(teacher.row("Homework"));
  await teacher.press("Share");
  await teacher.answer("Revoke the link");
  await teacher.answer("Revoke");
  await teacher.sees("The link is revoked");
  await pupil.go(address);
  await pupil.sees("This problem is not here");
});
