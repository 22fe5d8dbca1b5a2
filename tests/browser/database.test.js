// The database: importing a zip, its tree of collections, searching, and the explorer.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";
import { PHONES, start } from "./support/stage.js";
import { eventually } from "./support/user.js";
import { zip } from "./support/zip.js";

const record = (red, black, date, moves, result) =>
  `[Red "${red}"]\n[Black "${black}"]\n[Date "${date}"]\n[Result "${result}"]\n\n${moves} ${result}\n\n`;

const ARCHIVE = zip({
  "League/1998.pgn":
    record("許甲", "乙", "1998.05.01", "1. 炮二平五 马8进7 2. 马二进三", "1-0") +
    record("乙", "許甲", "1998.06.01", "1. 炮二平五 炮8平5", "1/2-1/2"),
  "Cup/2001.pgn": record("<b>丙</b>", "乙", "2001.01.01", "1. 相三进五 马8进7", "0-1"),
  "Cup/torn.pgn": record("丁", "戊", "2001.01.02", "1. 炮二平五 车9进9", "1-0"),
});

const drop = (user, name, bytes) =>
  user.page.evaluate(
    ([name, bytes]) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
      dispatchEvent(new DragEvent("drop", { dataTransfer }));
    },
    [name, [...bytes]],
  );

const listed = (user) => () => user.page.locator(".row strong").allTextContents();

test("a dropped zip becomes collections, which are searched, explored, shared and deleted", async (context) => {
  const { open } = await start(context);
  const user = await open("#/database", PHONES.small);
  await user.sees("There are no games here yet");
  await drop(user, "Masters.zip", ARCHIVE);
  await user.sees("3 imported, 0 there already, 1 failed");
  await user.sees(/^Cup\/torn\.pgn: .*车9进9/);
  await user.sees("3 games");
  const tree = () => user.page.locator(".collection-tree li > a").allTextContents();
  await eventually(tree, ["▾Masters3", "League2", "Cup1"]);
  await user.page
    .locator("[type=file]")
    .setInputFiles({ name: "again.zip", mimeType: "application/zip", buffer: ARCHIVE });
  await user.sees("0 imported, 3 there already, 1 failed");
  await user.press("Close");

  await user.follow("Cup");
  await eventually(listed(user), ["<b>丙</b> – 乙"]);
  await user.follow("Masters");
  await user.press("Filters");
  await user.fill("Player", "xujia");
  await user.answer("OK");
  await user.sees("2 games");
  await user.press("Filters (1)");
  await user.fill("From", "1998-05-15");
  await user.answer("OK");
  await eventually(listed(user), ["乙 – 許甲"]);
  await user.page.reload();
  await eventually(listed(user), ["乙 – 許甲"]);
  const download = user.page.waitForEvent("download");
  await user.fromMenu("Export these games");
  assert.deepEqual((await readFile(await (await download).path(), "utf8")).match(/\[Date .*/g), [
    '[Date "1998.06.01"]',
  ]);
  await user.press("Filters (2)");
  await user.answer("Clear");
  await user.answer("OK");
  await user.sees("3 games");

  await user.follow("Explorer");
  const moves = () => user.page.locator(".explored strong").allTextContents();
  await eventually(moves, ["C2=5", "E3+5"]);
  await user.page.getByRole("img", { name: "1 won by Red, 1 drawn, 0 won by Black" }).waitFor();
  await user.move("h2e2");
  await eventually(listed(user), ["乙 – 許甲", "許甲 – 乙"]);
  await user.tap(user.page.locator(".explored button", { hasText: "H8+7" }));
  await eventually(listed(user), ["許甲 – 乙"]);
  await user.tap(user.row("許甲 – 乙"));
  await user.page.locator('[data-ply="2"][aria-current]').waitFor();
  await user.page.goBack();
  await eventually(moves, ["H2+3"]);
  await user.press("List");

  await user.fromMenu("Share");
  await user.button("Revoke").waitFor();
  const pupil = await open(new URL(await user.page.getByLabel("Anyone with this link").inputValue()).hash);
  await user.answer("Close");
  await pupil.follow("League");
  await pupil.sees("2 games");
  await pupil.follow("Explorer");
  await pupil.tap(pupil.row("許甲 – 乙"));
  await pupil.reaches(3);

  await user.follow("Cup");
  await user.sees("1 game");
  await user.fromMenu("Rename or move");
  await user.fill("Name", "Cups");
  await user.field("parent").selectOption("");
  await user.answer("OK");
  await eventually(tree, ["▸Masters2", "Cups1"]);
  await user.fromMenu("Delete");
  await user.answer("Delete the games too");
  await eventually(tree, ["▸Masters2"]);
  await user.sees("2 games");
});

test("an import that ends while its collection is being opened shows in the tree", async (context) => {
  const user = await (await start(context)).open("#/database");
  const { page } = user;
  await user.sees("There are no games here yet");
  const imported = page.waitForResponse(/imports\?.*collection=/);
  let letImportBegin;
  const treeIsRead = new Promise((resolve) => {
    letImportBegin = resolve;
  });
  await page.route(/imports\?.*collection=/, (route) => treeIsRead.then(() => route.continue()));
  await page.route(/v1\/collections\?.*limit=/, async (route) => {
    const response = await route.fetch();
    letImportBegin();
    await (await imported).finished();
    await route.fulfill({ response });
  });
  await drop(user, "Masters.zip", ARCHIVE);
  await eventually(() => page.locator(".collection-tree li > a").first().textContent(), "▾Masters3");
});

test("a file without games leaves no collection, and another's public record can only be read", async (context) => {
  const { open, player, call, server } = await start(context);
  const reader = await player();
  const user = await open("#/database", { as: reader });
  await user.sees("There are no games here yet");
  await drop(user, "notes.txt", Buffer.from("Nothing to see"));
  await user.sees("0 imported");
  assert.deepEqual((await reader.call("GET", "collections")).items, []);

  const owner = server.ownersToken();
  const { id } = await call(owner, "POST", "collections", { name: "Open to all", public: true });
  const { records } = await call(owner, "POST", `imports?collection=${id}`, "1. e4 e5 1-0");
  await user.go(`#/study/${records[0].game}`);
  await user.page.waitForURL(/#\/game\//);
  await user.press("More");
  await user.button("Export").waitFor();
  assert.equal((await user.button("Rename").count()) + (await user.button("Annotate").count()), 0);
});

test("a long list is read a page at a time, and Back returns to the place in it", async (context) => {
  const { open, player } = await start(context);
  const own = await player();
  await own.call(
    "POST",
    "imports",
    Array.from({ length: 120 }, (_, round) => `[White "No ${round}"]\n\n1. e4 *\n\n`).join(""),
  );
  const user = await open("#/database?sort=order", { as: own });
  await user.sees("120 games");
  assert.equal(await user.page.locator(".row").count(), 50);
  await user.press("Show more");
  await eventually(() => user.page.locator(".row").count(), 100);
  const place = await user.centreOf(user.row("No 70 –"));
  await user.tapAt(place);
  await user.reaches(1);
  await user.page.goBack();
  const { y, height } = await user.row("No 70 –").boundingBox();
  assert.ok(y < place.y && place.y < y + height);
});
