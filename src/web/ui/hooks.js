// Ties components to what changes outside them: observables, loads, actions and events.

import { screenTitle } from "../state/title.js";
import { useLayoutEffect, useMemo, useRef, useState } from "./preact.js";

/** @template T @typedef {{value?: T, error?: unknown, retry: () => void}} Load */

export function useRedraw() {
  const [, setCount] = useState(0);
  return () => setCount((count) => count + 1);
}

/** @template T @param {import("../state/observable.js").Observable<T>} source */
export function useObserved(source) {
  const [redraw, drawn] = [useRedraw(), source.value];
  useLayoutEffect(() => {
    if (source.value !== drawn) redraw();
    return source.subscribe(redraw);
  }, [source]);
  return drawn;
}

/** For callbacks that outlive a render. @template T @param {T} value */
export function useLatest(value) {
  const latest = useRef(value);
  latest.current = value;
  return latest;
}

/** The last value that was defined. @template T @param {T | undefined} value */
export function useKept(value) {
  const kept = useRef(value);
  if (value !== undefined) kept.current = value;
  return kept.current;
}

/**
 * An answer belongs to the `inputs` that it was asked with, and is never shown for others.
 * @template T @param {(signal: AbortSignal) => Promise<T> | T} load @param {unknown[]} inputs @returns {Load<T>}
 */
export function useLoad(load, inputs) {
  const [redraw, [tries, setTries]] = [useRedraw(), useState(0)];
  /** @type {Load<T>} */
  const state = useMemo(() => ({ retry: () => setTries(tries + 1) }), [...inputs, tries]);
  useLayoutEffect(() => {
    const loading = new AbortController();
    const settle = (/** @type {Partial<Load<T>>} */ outcome) => {
      if (loading.signal.aborted) return;
      Object.assign(state, outcome);
      redraw();
    };
    (async () => load(loading.signal))().then(
      (value) => settle({ value }),
      (error) => settle({ error }),
    );
    return () => loading.abort();
  }, [state]);
  return state;
}

/**
 * Runs one piece of work at a time, so a second tap does nothing. Its signal aborts when the component goes.
 * @param {(error: unknown) => void} onError
 */
export function useAction(onError) {
  const [redraw, isBusy] = [useRedraw(), useRef(false)];
  const mounted = useMemo(() => new AbortController(), []);
  useLayoutEffect(() => () => mounted.abort(), []);

  /** @param {(signal: AbortSignal) => unknown} work */
  async function run(work) {
    if (isBusy.current) return;
    try {
      const result = work(mounted.signal);
      if (!(result instanceof Promise)) return;
      isBusy.current = true;
      redraw();
      await result;
    } catch (error) {
      if (!(error instanceof DOMException && error.name === "AbortError")) onError(error);
    }
    isBusy.current = false;
    redraw();
  }
  return { run, isBusy: isBusy.current };
}

/** @template {keyof WindowEventMap} K @param {K} type @param {(event: WindowEventMap[K]) => void} listener */
export function useWindowEvent(type, listener) {
  const latest = useLatest(listener);
  useLayoutEffect(() => {
    const call = (/** @type {WindowEventMap[K]} */ event) => latest.current(event);
    addEventListener(type, call);
    return () => removeEventListener(type, call);
  }, [type]);
}

/** @param {() => void} tick @param {number | null} interval Null stops it. */
export function useInterval(tick, interval) {
  const latest = useLatest(tick);
  useLayoutEffect(() => {
    if (interval === null) return;
    const timer = setInterval(() => latest.current(), interval);
    return () => clearInterval(timer);
  }, [interval]);
}

/** Follows `value` once that has kept still for a while. @template T @param {T} value @param {number} milliseconds @param {T} [first] */
export function useSettled(value, milliseconds, first = value) {
  const [settled, setSettled] = useState(first);
  useLayoutEffect(() => {
    const timer = setTimeout(() => setSettled(value), milliseconds);
    return () => clearTimeout(timer);
  }, [value]);
  return settled;
}

/** @param {unknown} value @param {number} milliseconds */
export const useJustChanged = (value, milliseconds) => useSettled(value, milliseconds) !== value;

/** Calls `onChange` after each render but the first in which `value` is new. @template T @param {T} value @param {(old: T) => void} onChange */
export function useChange(value, onChange) {
  const known = useRef(value);
  useLayoutEffect(() => {
    const old = known.current;
    known.current = value;
    if (old !== value) onChange(old);
  }, [value]);
}

/** @param {string} title */
export function useTitle(title) {
  useLayoutEffect(() => screenTitle.set(title), [title]);
}
