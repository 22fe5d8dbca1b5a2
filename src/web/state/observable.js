// A value that tells its subscribers when it changes.

/**
 * @template T
 * @typedef {{readonly value: T, set(next: T): void, subscribe(listener: (value: T) => void): () => void}} Observable
 */

/** @template T @param {T} value @returns {Observable<T>} */
export function observable(value) {
  /** @type {Set<(value: T) => void>} */
  const listeners = new Set();
  return {
    get value() {
      return value;
    },
    set(next) {
      if (next === value) return;
      value = next;
      for (const listener of [...listeners]) listener(next);
    },
    subscribe(listener) {
      listeners.add(listener);
      return () => listeners.delete(listener);
    },
  };
}
