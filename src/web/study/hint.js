// The computer's advice for the position on the board. It is dropped with that position, even while on its way.

import { api, THINKING_PATIENCE } from "../api/api.js";
import { useRedraw } from "../ui/hooks.js";
import { clearNotice, tell } from "../ui/notices.js";
import { useLayoutEffect, useMemo } from "../ui/preact.js";
import { words } from "../words/words.js";

/** @typedef {{move: string, notation: string}} Advice */
/** @typedef {{signal: AbortSignal, patience: number}} Waiting */

/** @param {import("../api/types.js").Setup} setup @returns {(waiting: Waiting) => Promise<Advice | undefined>} */
export const bestMoveIn = (setup) => async (waiting) =>
  (await api("POST /v1/analysis", { body: setup, ...waiting })).lines[0];

/** @param {string} position Names what is on the board. @param {(waiting: Waiting) => Promise<Advice | undefined>} ask */
export function useHint(position, ask) {
  const redraw = useRedraw();
  const state = useMemo(
    () => ({ asking: new AbortController(), advice: /** @type {Advice | undefined} */ (undefined) }),
    [position],
  );
  useLayoutEffect(() => () => state.asking.abort(), [state]);

  /** @type {import("../ui/button.js").Action} */
  const action = {
    label: words.actions.hint,
    icon: "hint",
    async run() {
      clearNotice();
      state.advice = await ask({ signal: state.asking.signal, patience: THINKING_PATIENCE });
      if (!state.advice) tell(words.faults.game_over);
      redraw();
    },
  };
  return { advice: state.advice, action };
}
