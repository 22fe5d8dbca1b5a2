// What the browser keeps. Where it refuses to (storage is blocked, or full), values last as long as the page.

/** @param {() => Storage} storage Merely naming a blocked storage throws. */
function shelf(storage) {
  /** @type {Map<string, string | null>} */
  const unstored = new Map();

  /** @param {string} name @returns {string | null} */
  function get(name) {
    if (unstored.has(name)) return unstored.get(name) ?? null;
    try {
      return storage().getItem(name);
    } catch {
      return null;
    }
  }

  /** @param {string} name @param {string | null} value Null removes it. */
  function set(name, value) {
    try {
      if (value === null) storage().removeItem(name);
      else storage().setItem(name, value);
      unstored.delete(name);
    } catch {
      unstored.set(name, value);
    }
  }

  return { get, set };
}

/** Shared by all tabs, and kept. */
export const local = shelf(() => localStorage);

/** This tab's own. It outlives a reload. */
export const session = shelf(() => sessionStorage);

/**
 * A stored map that forgets its oldest entries.
 * @template T @param {string} name @param {number} capacity
 * @returns {{get(key: string): T | undefined, set(key: string, value: T | undefined): void, all(): Map<string, T>}}
 */
export function storedMap(name, capacity) {
  /** @returns {Map<string, T>} */
  function all() {
    try {
      return new Map(JSON.parse(local.get(name) ?? "[]"));
    } catch {
      return new Map();
    }
  }
  return {
    all,
    get: (key) => all().get(key),
    set(key, value) {
      const entries = all();
      entries.delete(key);
      if (value !== undefined) entries.set(key, value);
      local.set(name, JSON.stringify([...entries].slice(-capacity)));
    },
  };
}
