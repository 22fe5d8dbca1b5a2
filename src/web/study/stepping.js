// Going through a line: by buttons, by keys, or by itself.

import { useInterval, useWindowEvent } from "../ui/hooks.js";
import { useState } from "../ui/preact.js";
import { words } from "../words/words.js";

/** @import { Action } from "../ui/button.js" */

const AUTOPLAY_INTERVAL = 1100;

/** @type {Record<string, number | undefined>} */
const KEYS = { ArrowLeft: -1, ArrowRight: 1, Home: -Infinity, End: Infinity };

/** @param {Pick<import("./line.js").Study, "ply" | "lastPly" | "go">} study @returns {Record<"first" | "autoplay" | "previous" | "next", Action>} */
export function useStepping({ ply, lastPly, go }) {
  const [isPlaying, setPlaying] = useState(false);
  useInterval(
    () => {
      if (ply + 1 >= lastPly) setPlaying(false);
      go(ply + 1);
    },
    isPlaying ? AUTOPLAY_INTERVAL : null,
  );

  /** @param {number} plies */
  function step(plies) {
    setPlaying(false);
    go(ply + plies);
  }

  useWindowEvent("keydown", (event) => {
    const plies = KEYS[event.key];
    const isTaken =
      event.defaultPrevented ||
      event.altKey ||
      event.metaKey ||
      /** @type {Element} */ (event.target).closest("input, dialog");
    if (!plies || isTaken) return;
    event.preventDefault();
    step(plies);
  });

  function toggleAutoplay() {
    if (!isPlaying && ply === lastPly) go(0);
    setPlaying(!isPlaying);
  }

  return {
    first: { label: words.actions.first, icon: "first", isDisabled: ply === 0, run: () => step(-ply) },
    autoplay: {
      label: isPlaying ? words.actions.stop : words.actions.autoplay,
      icon: isPlaying ? "pause" : "play",
      isDisabled: lastPly === 0,
      run: toggleAutoplay,
    },
    previous: { label: words.actions.previous, icon: "previous", isDisabled: ply === 0, run: () => step(-1) },
    next: { label: words.actions.next, icon: "next", isDisabled: ply === lastPly, run: () => step(1) },
  };
}
