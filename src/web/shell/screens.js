// Every screen, by the first part of its address. Its code is loaded when it is first opened.

import { words } from "../words/words.js";

/** @typedef {{argument: string, query: URLSearchParams}} ScreenProps From `#/screen/argument?query`. */
/** @typedef {(props: ScreenProps) => import("../ui/preact.js").Children} Screen */
/**
 * @typedef {object} Listing
 * @property {() => Promise<{default: Screen}>} load
 * @property {() => string} [label] Puts it in the menu, and in the header of a wide window.
 * @property {boolean} [isProminent] Puts it in a phone's header too.
 */

/** @type {Record<string, Listing>} */
export const SCREENS = {
  "": { load: () => import("../screens/home.js") },
  game: { load: () => import("../screens/game.js") },
  new: { load: () => import("../screens/new-game.js") },
  invite: { load: () => import("../screens/invite.js") },
  "sign-in": { load: () => import("../screens/sign-in.js") },
  games: { load: () => import("../screens/games.js"), label: () => words.menu.games, isProminent: true },
  library: {
    load: () => import("../screens/library.js"),
    label: () => words.menu.library,
    isProminent: true,
  },
  saves: { load: () => import("../screens/saves.js"), label: () => words.menu.saves },
  editor: { load: () => import("../screens/editor.js"), label: () => words.menu.editor },
  import: { load: () => import("../screens/import.js"), label: () => words.menu.import },
};

/** @type {Map<string, Screen>} */
const loaded = new Map();

/** Undefined if no screen has this name. @param {string} name */
export async function loadScreen(name) {
  if (Object.hasOwn(SCREENS, name) && !loaded.has(name))
    loaded.set(name, (await SCREENS[name].load()).default);
  return loaded.get(name);
}

/** A failure is told when the screen is opened. @param {string} name */
export function preloadScreen(name) {
  loadScreen(name).catch(() => {});
}
