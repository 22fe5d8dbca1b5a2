// A form's choices, kept in the address so that they outlive a reload.

import { route, setQuery } from "../state/router.js";

/**
 * A choice that does not fit the others gives way to the usual one, and returns when it fits again.
 * @param {(name: string) => string | undefined} [remembered] What was chosen last time.
 * @returns {(name: string, label: string, options: string[][], usual?: unknown) => import("./fields.js").Choice}
 */
export const choices =
  (remembered) =>
  (name, label, options, usual = options[0]?.[0]) => {
    const chosen = route.value.query.get(name) ?? remembered?.(name);
    const value = options.find(([option]) => option === chosen)?.[0] ?? String(usual);
    return { name, label, options, value, onChange: (next) => setQuery({ [name]: next }) };
  };

/** A text that is kept in the address. @param {string} name @param {string} label */
export const typed = (name, label) => ({
  label,
  value: route.value.query.get(name) ?? "",
  onChange: (/** @type {string} */ next) => setQuery({ [name]: next }),
});
