// Every screen, by the first part of its address. Its code is loaded when it is first opened.

import { words } from "../words/words.js";

/** @typedef {{argument: string, query: URLSearchParams}} ScreenProps From `#/screen/argument?query`. */
/** @typedef {(props: ScreenProps) => import("../ui/preact.js").Children} Screen */
/**
 * @typedef {object} Listing
 * @property {() => Promise<{default: Screen}>} load
 * @property {() => string} [label] Puts it in the menu, and in the header of a wide window.
 * @property {"prominent" | "minor"} [rank] Puts it in a phone's header too, or in the menu alone.
 * @property {string[]} [styles] Style sheets that the first load does without.
 */

/** @type {Record<string, Listing>} */
export const SCREENS = {
  "": { load: () => import("../screens/home.js") },
  game: { load: () => import("../screens/game.js") },
  new: { load: () => import("../screens/new-game.js") },
  invite: { load: () => import("../screens/invite.js") },
  "sign-in": { load: () => import("../screens/sign-in.js") },
  play: {
    load: () => import("../screens/play.js"),
    label: () => words.menu.play,
    rank: "prominent",
    styles: ["club"],
  },
  games: { load: () => import("../screens/games.js"), label: () => words.menu.games, rank: "prominent" },
  train: {
    load: () => import("../screens/train.js"),
    label: () => words.menu.train,
    rank: "prominent",
    styles: ["club", "train"],
  },
  problem: { load: () => import("../screens/problem.js"), styles: ["club", "train"] },
  library: { load: () => import("../screens/library.js"), label: () => words.menu.library },
  tournaments: {
    load: () => import("../screens/tournaments.js"),
    label: () => words.menu.tournaments,
    styles: ["club", "tournament"],
  },
  players: {
    load: () => import("../screens/players.js"),
    label: () => words.menu.players,
    rank: "minor",
    styles: ["club"],
  },
  database: {
    load: () => import("../screens/database.js"),
    label: () => words.menu.database,
    styles: ["club", "database"],
  },
  explorer: { load: () => import("../screens/explorer.js"), styles: ["club", "database"] },
  study: {
    load: () => import("../screens/study.js"),
    label: () => words.menu.study,
    rank: "minor",
    styles: ["database"],
  },
  saves: { load: () => import("../screens/saves.js"), label: () => words.menu.saves },
  editor: { load: () => import("../screens/editor.js"), label: () => words.menu.editor },
  import: { load: () => import("../screens/import.js"), label: () => words.menu.import },
  account: { load: () => import("../screens/account.js"), label: () => words.menu.account, styles: ["club"] },
};

/** @type {Map<string, Screen>} */
const loaded = new Map();

/** @type {Map<string, Promise<unknown>>} */
const sheets = new Map();

/** @param {string} name */
function loadStyles(name) {
  const add = () =>
    new Promise((onload, onerror) => {
      const href = `web/styles/${name}.css`;
      document.head.append(
        Object.assign(document.createElement("link"), { rel: "stylesheet", href, onload, onerror }),
      );
    });
  sheets.set(name, sheets.get(name) ?? add());
  return sheets.get(name);
}

/** Undefined if no screen has this name. @param {string} name */
export async function loadScreen(name) {
  if (Object.hasOwn(SCREENS, name) && !loaded.has(name)) {
    const { load, styles = [] } = SCREENS[name];
    const [module] = await Promise.all([load(), ...styles.map(loadStyles)]);
    loaded.set(name, module.default);
  }
  return loaded.get(name);
}

/** A failure is told when the screen is opened. @param {string} name */
export function preloadScreen(name) {
  loadScreen(name).catch(() => {});
}
