// What can be told from the page's files, without a browser.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

// The catalogues of later screens ask for the browser's language, which Node 20 lacks.
globalThis.navigator ??= { language: "en" };
const wordsOf = (name) => import(`../../src/web/words/${name}.js`);
const [english, chinese] = [(await wordsOf("en")).default, (await wordsOf("zh")).default];
for (const screen of ["account", "lobby", "tournaments", "database", "annotating", "training"]) {
  const { en, zh } = await wordsOf(screen);
  [english[`${screen}Screen`], chinese[`${screen}Screen`]] = [en, zh];
}

const read = (path) => readFileSync(new URL(path, import.meta.url), "utf8");

test("the vendored libraries are the npm packages'", () => {
  assert.equal(read("../../src/web/vendor/lean-qr.js"), read("../node_modules/lean-qr/nano.mjs"));
  assert.equal(read("../../src/web/vendor/lean-qr.LICENSE"), read("../node_modules/lean-qr/LICENSE"));
  assert.equal(read("../../src/web/vendor/preact.js"), read("../node_modules/preact/dist/preact.mjs"));
  assert.equal(read("../../src/web/vendor/LICENSE"), read("../node_modules/preact/LICENSE"));
  // A bare name would need an import map, which is an inline script.
  const hooks = read("../node_modules/preact/hooks/dist/hooks.mjs").replace(
    'from"preact"',
    'from"./preact.js"',
  );
  assert.equal(read("../../src/web/vendor/hooks.js"), hooks);
});

/** Each phrase of a catalogue under its full key, with a function as its source. */
const phrasesOf = (catalogue, prefix = "") =>
  Object.entries(catalogue).flatMap(([key, value]) =>
    typeof value === "object" ? phrasesOf(value, `${prefix}${key}.`) : [[prefix + key, String(value)]],
  );

test("the catalogues have the same keys, and each is in its own language", () => {
  const keysOf = (catalogue) => phrasesOf(catalogue).map(([key]) => key);
  assert.deepEqual(keysOf(chinese), keysOf(english));
  const withChinese = phrasesOf(english).filter(([, phrase]) => /\p{Script=Han}/u.test(phrase));
  assert.deepEqual(
    withChinese.map(([key]) => key),
    ["otherLanguage.name", "menu.notations.chinese", "menu.notations.traditional"],
  );
});

test("the page has a word for each value of the API's that it shows", () => {
  const { schemas } = JSON.parse(read("../../openapi/openapi.json")).components;
  const tables = {
    Ending: { ...english.endings, recorded: "" },
    Fault: english.faults,
    Status: english.statuses,
    Side: english.sides,
    ArbiterAction: english.rulings,
    Fate: english.tournamentsScreen.standings.fates,
    Tiebreak: english.tournamentsScreen.standings.tiebreaks,
    TournamentFormat: english.tournamentsScreen.formats,
    TournamentStatus: english.tournamentsScreen.statuses,
    TournamentSystem: english.tournamentsScreen.systems,
    GoalKind: english.puzzle.goals,
    GoalState: english.trainingScreen.states,
    EntryKind: english.library.kinds,
  };
  for (const [name, table] of Object.entries(tables))
    assert.deepEqual(
      schemas[name].enum.filter((value) => !(value in table)),
      [],
      name,
    );
});
