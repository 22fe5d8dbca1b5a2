// A long list opens where it was left.

import { useWindowEvent } from "../ui/hooks.js";
import { useLayoutEffect } from "../ui/preact.js";

/** How far each list was read and scrolled. @type {Map<string, {count: number, scroll: number}>} */
const places = new Map();

/** @param {string} place */
export const countLeftIn = (place) => places.get(place)?.count;

/** @param {string} place Names the list; without a name nothing is kept. @param {number} count 0 while it is loading. */
export function useKeptPlace(place, count) {
  useWindowEvent("scroll", () => place && count > 0 && places.set(place, { count, scroll: scrollY }));
  useLayoutEffect(() => {
    const left = places.get(place);
    if (left && count > 0) scrollTo(0, left.scroll);
  }, [count > 0]);
}
