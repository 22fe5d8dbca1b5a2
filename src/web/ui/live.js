// Something that is read again when it may have changed, and stays on the screen meanwhile.

import { useInterval, useLatest, useRedraw } from "./hooks.js";
import { useLayoutEffect, useMemo } from "./preact.js";

/**
 * Reads follow one another, so an older answer never replaces a newer one.
 * @template T @param {(signal: AbortSignal) => Promise<T>} read
 * @param {number | null} [interval] Reads by itself this often, while the tab is in view.
 * @returns {import("./hooks.js").Load<T> & {refresh: () => Promise<void>}} `refresh` resolves after a read that began after the call.
 */
export function useLive(read, interval = null) {
  const [redraw, latest] = [useRedraw(), useLatest(read)];
  const { live, mounted } = useMemo(() => {
    const mounted = new AbortController();
    let last = Promise.resolve();
    let isQueued = false;

    async function readOnce() {
      isQueued = false;
      if (mounted.signal.aborted) return;
      try {
        Object.assign(live, { value: await latest.current(mounted.signal), error: undefined });
      } catch (error) {
        Object.assign(live, { value: undefined, error });
      }
      if (!mounted.signal.aborted) redraw();
    }

    function refresh() {
      if (!isQueued) last = last.then(readOnce);
      isQueued = true;
      return last;
    }
    const live = { refresh, retry: refresh };
    return { live, mounted };
  }, []);

  useLayoutEffect(() => {
    live.refresh();
    return () => mounted.abort();
  }, []);
  useInterval(() => document.hidden || live.refresh(), interval);
  return live;
}
