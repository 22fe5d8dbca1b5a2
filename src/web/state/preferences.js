// What the player has chosen in the menu.

import { observable } from "./observable.js";
import { local } from "./storage.js";

/**
 * @template {string} T @param {string} name @param {T[]} choices @param {T} [usual] By default the first choice.
 * @returns {import("./observable.js").Observable<T> & {choices: T[]}}
 */
function preference(name, choices, usual = choices[0]) {
  const chosen = observable(choices.find((choice) => choice === local.get(name)) ?? usual);
  chosen.subscribe((value) => local.set(name, value));
  return Object.assign(chosen, { choices });
}

export const language = preference(
  "qiju.language",
  ["en", "zh"],
  navigator.language.startsWith("zh") ? "zh" : "en",
);
export const notationChoice = preference("qiju.notation", ["auto", "chinese", "traditional", "wxf", "iccs"]);
export const theme = preference("qiju.theme", ["auto", "light", "dark"]);
export const sound = preference("qiju.sound", ["on", "off"]);

/** Whether a stone takes a second tap on its point, which suits small screens. */
export const confirmStones = preference("qiju.confirm-stones", ["off", "on"]);

/** How xiangqi moves are written. @returns {import("../api/types.js").Notation} */
export function notation() {
  if (notationChoice.value !== "auto") return notationChoice.value;
  return language.value === "zh" ? "chinese" : "wxf";
}

export function followTheme() {
  const systemIsDark = matchMedia("(prefers-color-scheme: dark)");
  const apply = () => {
    const system = systemIsDark.matches ? "dark" : "light";
    document.documentElement.dataset.theme = theme.value === "auto" ? system : theme.value;
  };
  systemIsDark.addEventListener("change", apply);
  theme.subscribe(apply);
  apply();
}
