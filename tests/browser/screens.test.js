// Every screen, in both languages and themes: it fits a phone, and axe-core finds nothing serious in it.

import assert from "node:assert/strict";
import { test } from "node:test";
import axe from "axe-core";
import { DESKTOP, PHONES, start } from "./support/stage.js";

const FIRST_LOAD_BUDGET = 150_000;

const RECORD =
  '[Red "Liu"]\n[Black "Yang"]\n\n1. C2=5 {[%clk 0:09:58] Central cannon} H8+7 (1... C8=5) 2. C5+4 H7+5 1-0';

/** Each is an address, a selector that shows it has loaded, and any dialogs to open in it. */
async function screensOf({ member }) {
  const [own, rival] = [await member("Ann"), await member("Bo")];
  const online = await own.call("POST", "games", {
    mode: "online",
    variant: "chess",
    clock: { initial_ms: 600_000 },
  });
  await rival.call("POST", `invites/${online.invite}/accept`);
  await rival.call("POST", `games/${online.id}/offers`, { kind: "draw" });
  const game = await own.call("POST", "games", { variant: "gomoku", size: 9, moves: ["e5", "e6"] });
  const waiting = await own.call("POST", "games", { mode: "online" });
  const invitation = await rival.call("POST", "games", { mode: "online" });
  const { records } = await own.call("POST", "imports", RECORD);
  const save = await own.call("POST", "saves", { name: "Saved", game: game.id });
  // The engine keeps away from the positions of the online games, which are chess and xiangqi.
  const opening = await own.call("POST", "games", { mode: "record", variant: "gomoku", moves: ["h8", "h9"] });
  const terms = { rated: true, clock: { initial_ms: 600_000 } };
  const { id: seek } = await rival.call("POST", "seeks", { ...terms, opponent: own.id });
  const cup = await own.call("POST", "tournaments", { name: "Cup", rounds: 2, ...terms });
  const league = await rival.call("POST", "tournaments", { name: "League", rounds: 2 });
  const cupDoes = (who, action, body) => who.call("POST", `tournaments/${cup.id}/${action}`, body);
  const entrant = await cupDoes(own, "entrants", { invite: cup.invite });
  await cupDoes(rival, "entrants", { invite: cup.invite });
  const { pairings } = await cupDoes(own, "rounds", {});
  const ending = { fen: "3k5/9/3P5/9/9/9/9/9/9/5K3 w" };
  const tabled = await own.call("POST", "games", { mode: "record", ...ending });
  const problem = await own.call("POST", "saves", { name: "Homework", goal: "win", ...ending });
  const { key } = await own.call("POST", `saves/${problem.id}/share`, {});
  await rival.call("POST", "games", { from: { save: problem.id, key } });
  const screens = [
    ["#/train?difficulty=1", ".exercise"],
    ["#/train/problems", ".row"],
    [`#/problem/${problem.id}`, ".row", ["share"]],
    [`#/problem/${problem.id}?key=${key}`, "form"],
    [`#/study/${tabled.id}?engine=1`, ".verdicts button"],
    ["#/database", ".row", ["filters", "create"]],
    ["#/explorer", ".explored button"],
    [`#/study/${opening.id}?ply=2&engine=1`, ".engine strong", ["edit", "comment", "header"]],
    ["#/account", ".row", ["login", "remove"]],
    ["#/play", ".row", ["seek", `seek ${seek}`]],
    ["#/players?q=b", ".row"],
    [`#/players/${rival.id}`, "h2"],
    ["#/tournaments", ".row"],
    ["#/tournaments/new", "form"],
    [`#/tournaments/${league.id}?invite=${league.invite}`, "form"],
    [`#/tournaments/${cup.id}?view=entrants`, ".row", ["invite", `entrant ${entrant.id}`]],
    [`#/tournaments/${cup.id}`, ".thumbnail", [`result ${pairings[0].id}`, `rule ${pairings[0].id}`]],
    [`#/tournaments/${cup.id}?view=standings`, "table"],
    [`#/game/${online.id}`, ".asking"],
    [`#/game/${waiting.id}`, ".link-box"],
    [`#/game/${game.id}`, ".board", ["more", "menu", "resign", "mode", "save", "share", "guide"]],
    [`#/game/${records[0].game}?ply=2`, ".said .button"],
    [`#/saves/${save.id}`, ".board"],
    ["#/library/horse-cannon", ".board"],
    ["#/editor/chess", ".board"],
    ["#/games", ".card"],
    ["#/saves", ".card"],
    ["#/library?kind=composition", ".card"],
    ["#/new", "form"],
    ["#/import", "form"],
    [`#/invite/${invitation.invite}`, "form"],
    ["#/sign-in", "form"],
    ["#/game/missing", ".failed"],
  ];
  return { own, screens };
}

async function faultsOf(page) {
  const { violations } = await page.evaluate(() => globalThis.axe.run({ resultTypes: ["violations"] }));
  const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
  const overflows = await page.evaluate(
    () => document.documentElement.scrollWidth > document.documentElement.clientWidth,
  );
  return [
    ...serious.map(({ id, nodes }) => `${id}: ${nodes[0].html}`),
    ...(overflows ? ["wider than the window"] : []),
  ];
}

const LOOKS = {
  "English, dark, on a small phone": { locale: "en-US", colorScheme: "dark", ...PHONES.small },
  "Chinese, light, on a desktop": { locale: "zh-CN", colorScheme: "light", ...DESKTOP },
};

for (const [name, look] of Object.entries(LOOKS)) {
  test(`every screen is accessible (${name})`, async (context) => {
    const stage = await start(context);
    const { own, screens } = await screensOf(stage);
    const { page, go } = await stage.open("#/nowhere", { as: own, ...look });
    await page.evaluate(axe.source);
    const faults = [];
    for (const [address, sign, dialogs = []] of screens) {
      await go("#/nowhere");
      await page.locator("main .placeholder a[href='#/']").waitFor();
      await go(address);
      await page.locator(sign).first().waitFor();
      faults.push(...(await faultsOf(page)).map((fault) => `${address}: ${fault}`));
      for (const dialog of dialogs) {
        await page.evaluate(
          async (dialog) => (await import("/web/state/router.js")).openDialog(dialog),
          dialog,
        );
        await page.locator("dialog:not(:has(.placeholder))").waitFor();
        faults.push(...(await faultsOf(page)).map((fault) => `${dialog}: ${fault}`));
      }
    }
    assert.deepEqual(faults, []);
  });
}

test("the first load comes from this server alone, and is small", async (context) => {
  const { server, open } = await start(context);
  for (const locale of ["en-US", "zh-CN"]) {
    const { page, square } = await open("", { locale });
    await square("a0").waitFor();
    const loads = await page.evaluate(() =>
      ["navigation", "resource"]
        .flatMap((kind) => performance.getEntriesByType(kind))
        .map((entry) => entry.toJSON()),
    );
    assert.deepEqual(
      loads.filter(({ name }) => !name.startsWith(server.url)),
      [],
    );
    const bytes = loads.reduce((sum, { encodedBodySize }) => sum + encodedBodySize, 0);
    context.diagnostic(`${locale}: ${bytes} bytes in ${loads.length} requests`);
    assert.ok(bytes > 0 && bytes < FIRST_LOAD_BUDGET, `${bytes} bytes`);
  }
});
