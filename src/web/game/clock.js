// One side's clock, with the cap on its present move (步时). It only counts down: the server ends the game.

import { clockText } from "../state/time.js";
import { useChange, useInterval, useRedraw } from "../ui/hooks.js";
import { announcement } from "../ui/notices.js";
import { classes, Fragment, h } from "../ui/preact.js";
import { playSound } from "../ui/sound.js";
import { words } from "../words/words.js";

const TICK = 200;

/** Time is short below these, or below a third of the allowance if that is less. */
const SHORT_TOTAL = 20_000;
const SHORT_MOVE = 10_000;

/**
 * @param {{clock: import("../api/types.js").Clock, side: import("../api/types.js").Side, arrivedAt: number,
 *   isOwn: boolean}} props
 */
export function Clock({ clock, side, arrivedAt, isOwn }) {
  const isRunning = clock.running === side;
  useInterval(useRedraw(), isRunning ? TICK : null);

  const elapsed = isRunning ? performance.now() - arrivedAt : 0;
  const [total, forMove] = [clock.remaining_ms[side] - elapsed, clock.move_remaining_ms - elapsed];
  const isTotalShort = total < Math.min(SHORT_TOTAL, clock.initial_ms / 3);
  const isMoveShort =
    isRunning && clock.per_move_ms !== null && forMove < Math.min(SHORT_MOVE, clock.per_move_ms / 3);

  /** @param {boolean} wasShort */
  function warnOnce(wasShort) {
    if (wasShort || !isOwn || !isRunning) return;
    playSound("hurry");
    announcement.set(words.clock.hurry(clockText(forMove)));
  }
  useChange(isTotalShort, warnOnce);
  useChange(isMoveShort, warnOnce);

  return h(
    Fragment,
    null,
    isRunning &&
      clock.per_move_ms !== null &&
      h(
        "span",
        { class: classes("clock per-move", isMoveShort && "short"), role: "timer" },
        h("small", null, words.clock.thisMove),
        clockText(forMove),
      ),
    h(
      "span",
      { class: classes("clock", isRunning && "running", isTotalShort && "short"), role: "timer" },
      clockText(total),
    ),
  );
}
