// Writing a record: its variations, comments and marks, with the engine beside the board.

import assert from "node:assert/strict";
import { test } from "node:test";
import { PHONES, start } from "./support/stage.js";
import { eventually, movesOf } from "./support/user.js";

const paragraphs = (user) => () =>
  user.page
    .locator(".move-tree p")
    .evaluateAll((all) => all.map((line) => [...line.children].map((part) => part.textContent).join(" ")));

const isAt = (user, move) => eventually(() => user.page.locator(".status h1").textContent(), move);

async function write(user, move, shown) {
  await user.move(move);
  await isAt(user, shown);
}

test("a record is typed in, given variations, comments and marks, and is the same in the API", async (context) => {
  const { open, player } = await start(context);
  const own = await player();
  const user = await open("#/study", { as: own, ...PHONES.small });
  await user.field("variant").selectOption("chess");
  await user.press("Start");
  await write(user, "e2e4", "1. e4");
  const id = /study\/(\w+)/.exec(user.page.url())[1];
  const place = await user.centreOf(user.square("a1"));
  await write(user, "e7e5", "1… e5");
  await write(user, "g1f3", "2. Nf3");
  await user.press("1. e4");
  await write(user, "c7c5", "1… c5");
  await write(user, "c2c3", "2. c3");
  await eventually(paragraphs(user), ["1. e4 e5", "1… c5 2. c3", "2. Nf3"]);

  await user.press("1… c5");
  await user.press("1… c5");
  await user.answer("!? Interesting");
  await isAt(user, "1… c5!?");
  await user.press("Comment");
  await user.page.locator("textarea").fill("The <b>Sicilian</b>");
  await user.page.reload();
  await user.answer("Save");
  await user.page.locator(".said .comment", { hasText: "The <b>Sicilian</b>" }).waitFor();
  await user.fromMenu("Promote", "Edit");
  await eventually(paragraphs(user), ["1. e4 c5!? The <b>Sicilian</b>", "1… e5 2. Nf3", "2. c3"]);

  await user.press("1… e5");
  await user.fromMenu("Delete from here", "Edit");
  await user.sees("The move after it will go too");
  await user.answer("Delete");
  await eventually(paragraphs(user), ["1. e4 c5!? The <b>Sicilian</b> 2. c3"]);
  await isAt(user, "1. e4");

  await user.fromMenu("Players and event");
  await user.fill(/^White/, "Liu");
  await user.field("result").selectOption("0-1");
  await user.answer("Save");
  await user.sees("Liu");
  const { id: collection } = await own.call("POST", "collections", { name: "Openings" });
  await user.fromMenu("Add to a collection");
  await user.answer("OK");
  await user.sees("Added to “Openings”");

  assert.deepEqual(await user.centreOf(user.square("a1")), place);
  const game = await own.call("GET", `games/${id}`);
  assert.deepEqual([movesOf(game), game.result.winner], [["e2e4", "c7c5", "c2c3"], "black"]);
  assert.equal((await own.call("GET", `collections/${collection}`)).games, 1);
});

test("a played game keeps its moves, the engine finds a mate, and another device's comment is not written over", async (context) => {
  const { user, own, id } = await (await start(context)).openGame({
    variant: "chess",
    moves: ["f2f3", "e7e5", "g2g4", "d8h4"],
  });
  await user.press("Back");
  await user.fromMenu("Annotate");
  await user.press("Engine");
  await user.page.locator(".engine p", { hasText: "#−1 Qh4#" }).waitFor();
  assert.equal(await user.mark("advice").getAttribute("data-at"), "d8h4");
  assert.equal(await user.page.locator(".engine .black").evaluate(({ style }) => style.width), "100%");
  await user.press("Engine");
  await eventually(() => user.mark("advice").count(), 0);

  await write(user, "d7d5", "2… d5");
  await user.press("Edit");
  await user.button("Delete from here").waitFor();
  assert.equal(await user.button("Promote").count(), 0);
  await user.answer("Comment");
  await user.page.locator("textarea").fill("Mine");
  const node = async () =>
    (await own.call("GET", `games/${id}/tree`)).nodes.find(({ move }) => move === "d7d5");
  await own.call("PATCH", `games/${id}/tree/${(await node()).id}`, { comment: "Theirs" });
  await user.answer("Save");
  await user.sees("Another device has changed this comment to “Theirs”");
  await user.answer("Save");
  await eventually(async () => (await node()).comment, "Mine");
});

test("in a tabled ending every move shows its exact verdict, and a tap plays it", async (context) => {
  const { open, player } = await start(context);
  const own = await player();
  const position = { fen: "3k5/9/3P5/9/9/9/9/9/9/5K3 w" };
  const { id } = await own.call("POST", "games", { mode: "record", ...position });
  const user = await open(`#/study/${id}?engine=1`, { as: own, ...PHONES.small });
  const { moves } = await own.call("POST", "endgame", position);
  const verdicts = user.page.locator(".verdicts button");
  await eventually(() => verdicts.count(), moves.length);
  assert.match(await verdicts.first().textContent(), /wins in 1$/);
  assert.match(await verdicts.last().textContent(), /draws$/);
  await user.tap(verdicts.first());
  await eventually(async () => movesOf(await own.call("GET", `games/${id}`)), ["f0e0"]);
});
