// The page's words in the player's language. Only that language's catalogue is loaded.

import { language } from "../state/preferences.js";

/** @type {typeof import("./en.js").default} */
export let words;

export async function loadWords() {
  words = (await (language.value === "zh" ? import("./zh.js") : import("./en.js"))).default;
  document.documentElement.lang = words.locale;
}

/** For the words of a screen that is loaded later, which come in both languages. @template T @param {{en: T, zh: T}} catalogues */
export const inLanguage = (catalogues) => catalogues[language.value];

/**
 * The word for a value of the API's. The server may add values, which have none.
 * @param {Record<string, string>} table @param {string | undefined} value @returns {string | undefined}
 */
export const wordFor = (table, value) =>
  value !== undefined && Object.hasOwn(table, value) ? table[value] : undefined;
