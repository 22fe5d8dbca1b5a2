// The engine's best lines for the position on the board, and the bar that shows who stands better.

import { api, THINKING_PATIENCE } from "../api/api.js";
import { pause } from "../state/time.js";
import { scoreText } from "../study/annotations.js";
import { leadOf } from "../study/review.js";
import { useLoad } from "../ui/hooks.js";
import { h, useState } from "../ui/preact.js";
import text from "../words/annotating.js";
import { errorText } from "../words/refusals.js";
import { words } from "../words/words.js";

/** @import { Schemas, Setup, Side, Token } from "../api/types.js" */
/** @typedef {{lines?: Schemas["Line"][], ending?: Schemas["Endgame"], error?: unknown}} Analysis */

/** Positions that are only stepped through are not searched. */
const SETTLING_PAUSE = 150;

const THINKING_TIME = 3000;
const LINES = 3;

/** @param {Setup | null} setup Null while the engine is off. @param {Token} token @returns {Analysis} */
export function useEngine(setup, token) {
  const position = JSON.stringify(setup);
  const [found, setFound] = useState(/** @type {Analysis & {position?: string}} */ ({}));
  const { error } = useLoad(
    async (signal) => {
      if (!setup) return;
      await pause(SETTLING_PAUSE, signal);
      const call = { token, signal, patience: THINKING_PATIENCE };
      const { lines } = await api("POST /v1/analysis", {
        ...call,
        body: { ...setup, lines: LINES, time_ms: THINKING_TIME },
        onProgress: ({ lines }) => lines[0].exact || setFound({ position, lines }),
      });
      const ending = lines[0]?.exact ? await api("POST /v1/endgame", { ...call, body: setup }) : undefined;
      setFound({ position, lines, ending });
    },
    [position],
  );
  const { lines, ending } = found.position === position ? found : {};
  return { lines, ending, error };
}

/** The lines change as the search deepens, so they take no taps. @param {Analysis & {sides: Side[], mover: number}} props */
export function EngineLines({ lines, error, sides, mover }) {
  const sign = mover ? -1 : 1;
  const section = { class: "engine", "aria-label": text.lines };
  if (!lines?.length) {
    const remark = error ? errorText(error) : lines ? words.faults.game_over : words.game.thinking;
    return h("section", { ...section, tabIndex: 0 }, h("div", { class: "faint" }, remark));
  }
  const { score } = lines[0];
  const share = 50 + 50 * sign * leadOf(score);
  return h(
    "section",
    section,
    h(
      "div",
      {
        class: "shares",
        role: "img",
        "aria-label": `${words.study.evaluation} ${scoreText(score, sign)}`,
      },
      h("span", { class: sides[0], style: { width: `${share}%` } }),
      h("span", { class: sides[1], style: { width: `${100 - share}%` } }),
    ),
    lines.map(({ score, pv_notation }) =>
      h("p", null, h("strong", null, scoreText(score, sign)), " ", pv_notation.join(" ")),
    ),
  );
}
