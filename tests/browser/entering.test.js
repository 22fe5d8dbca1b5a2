// What you entered stays, and every screen has an address.

import assert from "node:assert/strict";
import { test } from "node:test";
import { DESKTOP, PHONES, start } from "./support/stage.js";
import { eventually, movesOf } from "./support/user.js";

test("the page opens on a game against the computer, played with a mouse, and comes back to it", async (context) => {
  const user = await (await start(context)).open("", { ...DESKTOP, hasTouch: false, isMobile: false });
  await user.square("h2").dragTo(user.square("e2"));
  await user.reaches(2);
  await user.square("h0").click();
  await user.square("g2").click();
  await user.reaches(4);
  await user.go("#/");
  await user.reaches(4);
});

test("the New game form keeps its choices through other choices and a reload", async (context) => {
  const { open, player } = await start(context);
  const own = await player();
  const user = await open("#/new", { as: own });
  await user.field("handicap").selectOption("two_horses");
  await user.sees("You give this handicap");
  await user.field("handicap").selectOption("two_moves");
  await user.sees("Your opponent gives you this handicap");
  for (const [name, value] of Object.entries({
    variant: "gomoku",
    size: "9",
    undo: "off",
    level: "1",
    clock: "custom",
  })) {
    await user.field(name).selectOption(value);
  }
  await user.page.getByLabel("Minutes each").fill("7");
  await user.choose("Two players");
  await user.page.reload();
  await user.choose("Computer");
  await user.doubleTap(user.button("Start"));
  await user.square("i9").waitFor();
  const games = (await own.call("GET", "games")).items.map(({ size, undo, clock, players }) => [
    size,
    undo,
    clock.initial_ms,
    players.white.level,
  ]);
  assert.deepEqual(games, [[9, "off", 420_000, 1]]);
});

test("Mode remembers the level, and turns the board", async (context) => {
  const { user, game } = await (await start(context)).openGame({ mode: "ai", level: 1 });
  await user.fromMenu("Mode");
  await user.choose("Two players");
  await user.answer("Change");
  await user.sees("Red to move");
  await user.page.reload();
  await user.fromMenu("Mode");
  await user.choose("Computer");
  await user.choose("Black");
  await user.answer("Change");
  await user.reaches(1);
  assert.equal((await game()).players.red.level, 1);
  assert.ok((await user.centreOf(user.square("e9"))).y > (await user.centreOf(user.square("e0"))).y);

  await user.fromMenu("Pause");
  await user.press("Resume");
  await user.sees("Your move");
  await user.fromMenu("Restart");
  const before = user.page.url();
  await user.answer("Restart");
  await user.page.waitForURL((url) => url.href !== before);
});

test("the editor keeps its position, castling and en passant", async (context) => {
  const { open, player } = await start(context);
  const own = await player();
  const user = await open("#/editor/chess", { as: own, ...PHONES.small });
  const fen = () => user.page.getByLabel("FEN").inputValue();
  await user.page.getByLabel("FEN").fill("r3k2r/8/8/3pP3/8/8/8/R3K2R w Kq d6 0 9");
  await user.press("Black knight");
  await user.move("b6");
  await user.drag("e1", "e2");
  await eventually(fen, "r3k2r/8/1n6/3pP3/8/8/4K3/R6R w q d6 0 9");
  await user.press("Undo");
  await user.tap(user.page.getByLabel("White O-O-O"));
  await user.choose("Black");
  await user.choose("White");
  const expected = "r3k2r/8/1n6/3pP3/8/8/8/R3K2R w KQq d6 0 9";
  await eventually(fen, expected);

  await user.page.reload();
  await eventually(fen, expected);
  await user.press("Play");
  await user.sees("Opponent");
  await user.page.goBack();
  await eventually(fen, expected);
  await user.go("#/editor");
  await eventually(fen, expected);
  await user.press("Play");
  await user.press("Start");
  await user.sees("Your move");
  assert.equal((await own.call("GET", "games")).items[0].start_fen, expected);
});

test("the editor has board sizes, and says what is wrong with a position", async (context) => {
  const user = await (await start(context)).open("#/editor/gomoku");
  await user.move("h8");
  await user.field("size").selectOption("9");
  await eventually(() => user.page.getByLabel("FEN").inputValue(), "9/9/9/9/4b4/9/9/9/9 w");

  await user.field("variant").selectOption("xiangqi");
  await user.square("e0").waitFor();
  await user.press("Clear");
  await user.page.locator(".status.alarm").waitFor();
  await user.press("Play");
  await user.sees("Mend the position first");
  await user.move("e0d0");
  await user.press("Save");
  await user.page.getByRole("dialog").getByLabel("Name").fill("<b>Bare</b>");
  await user.page.keyboard.press("Enter");
  await user.sees("Saved as “<b>Bare</b>”");
});

test("a pasted record with a bad move keeps its text, and its good moves can be kept", async (context) => {
  const { open, player } = await start(context);
  const own = await player();
  const user = await open("#/import", { as: own, ...PHONES.small });
  const text = "1. 炮二平五 马8进7 2. 马二进三 车9进9 3. 车一平二";
  await user.page.getByLabel("Paste a record").fill(text);
  await user.press("Import");
  await user.sees("车9进9");
  assert.deepEqual((await own.call("GET", "games")).items, []);
  await user.page.reload();
  assert.equal(await user.page.getByLabel("Paste a record").inputValue(), text);
  await user.press("Import");
  await user.press("Keep the 3 good moves");
  await user.reaches(3);
  const { items } = await own.call("GET", "games");
  assert.deepEqual(movesOf(await own.call("GET", `games/${items[0].id}`)), ["h2e2", "h9g7", "h0g2"]);
  assert.equal(items.length, 1);
});

test("Back keeps a list's search, filter and place, and closes a dialog", async (context) => {
  const { open, player } = await start(context);
  const own = await player();
  const record = (round) => `[Event "Cup ${round}"]\n\n1. e4 e5 *\n\n`;
  await own.call("POST", "imports", Array.from({ length: 30 }, (_, round) => record(round)).join(""));
  await own.call("POST", "games", { title: "Cup of xiangqi" });
  await own.call("POST", "games", { title: "Friendly", variant: "chess" });
  const user = await open("#/games", { as: own });
  const cards = user.page.locator(".card");
  await user.field("q").fill("cup");
  await user.field("variant").selectOption("chess");
  await eventually(
    () =>
      cards
        .first()
        .textContent()
        .then((text) => text.startsWith("Cup") && text.includes("Chess")),
    true,
  );
  await user.press("Show more");
  await eventually(() => cards.count(), 30);
  const place = await user.centreOf(cards.last().getByRole("link"));
  await user.tapAt(place);
  await user.reaches(2);

  await user.fromMenu("Details");
  await user.sees("Event");
  await user.page.goBack();
  await user.page.getByRole("dialog").waitFor({ state: "detached" });
  await user.reaches(2);
  await user.page.goBack();
  await eventually(() => cards.count(), 30);
  assert.deepEqual(
    [await user.field("q").inputValue(), await user.field("variant").inputValue()],
    ["cup", "chess"],
  );
  const { y, height } = await cards.last().boundingBox();
  assert.ok(y < place.y && place.y < y + height);

  await user.tap(cards.last().getByRole("button"));
  await user.answer("Delete");
  await eventually(() => cards.count(), 29);
  await user.field("q").fill("nothing like it");
  await user.sees("Nothing matches");
});

test("the menu's choices are kept, and a change of language keeps the place", async (context) => {
  const { user, own } = await (await start(context)).openGame({ moves: ["h2e2", "h9g7"] });
  await user.press("Back");
  await user.fromMenu("My name", "Menu");
  await user.page.getByLabel("Your name").fill("Ann");
  await user.answer("OK");
  await eventually(async () => (await own.call("GET", "players/me")).name, "Ann");
  await user.page.getByRole("dialog").waitFor({ state: "detached" });
  await user.press("Menu");
  await user.field("theme").selectOption("dark");
  await user.field("language").selectOption("zh");
  await user.answer("关闭");
  await user.sees("1. 炮二平五");
  assert.equal(await user.page.locator("html").getAttribute("data-theme"), "dark");
});

test("an invitation is withdrawn, and its link then says so", async (context) => {
  const { open, openGame } = await start(context);
  const { user } = await openGame({ mode: "online" });
  const invitation = new URL(await user.page.getByLabel("Send your friend").inputValue()).hash;
  await user.press("Withdraw");
  await user.answer("Withdraw");
  await user.sees("Opponent");
  await (await open(invitation)).sees("has been withdrawn");
});
