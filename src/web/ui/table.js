// The frame of every screen that has a board. The board's place depends on the window and on nothing else:
// whatever comes and goes does so in the panel, which has a size of its own.

import { linkTrouble } from "../api/link.js";
import { words } from "../words/words.js";
import { buttons } from "./button.js";
import { useJustChanged, useObserved } from "./hooks.js";
import { clearNotice, notice } from "./notices.js";
import { classes, h, useLayoutEffect, useRef } from "./preact.js";

/** @import { Actions } from "./button.js" */
/** @import { Children } from "./preact.js" */

/** A finger that is already on its way cannot be meant for a button that has only just appeared. */
const ARMING_DELAY = 600;

/**
 * @param {{grid: import("../board/grid.js").Grid, board: Children, top?: Children, bottom?: Children, tools: Actions,
 *   kind?: string, phase?: string, children: Children}} props A change of `phase` brings other tools.
 */
export function Table({ grid, board, top, bottom, tools, kind, phase, children }) {
  const isArming = useJustChanged(phase, ARMING_DELAY);
  return h(
    "div",
    { class: classes("table", kind), style: { "--ratio": grid.box.width / grid.box.height } },
    top && h("div", { class: "seat top" }, top),
    h("div", { class: "stage" }, board),
    bottom && h("div", { class: "seat bottom" }, bottom),
    h("div", { class: "panel" }, h("div", { class: "panel-content" }, children)),
    h("div", { class: "toolbar", role: "group", "aria-label": words.tools }, buttons(tools, isArming)),
  );
}

/**
 * How things stand, and the buttons that answer it. Notices and a bad link are told here too.
 * @param {{headline: string, tone?: string | false, actions?: Actions, prompt?: string, children?: Children}} props
 *   A change of `prompt` says that the actions have changed by themselves, and not by the player's doing.
 */
export function Status({ headline, tone, actions = [], prompt, children }) {
  const [told, trouble] = [useObserved(notice), useObserved(linkTrouble)];
  const isArming = useJustChanged(prompt, ARMING_DELAY);
  const said = useRef(/** @type {HTMLDivElement | null} */ (null));
  useLayoutEffect(() => said.current?.scrollTo(0, 0), [headline, told, trouble]);
  useLayoutEffect(() => clearNotice, []);
  return h(
    "section",
    { class: classes("status", trouble ? "troubled" : tone) },
    h(
      "div",
      { ref: said, class: "said", tabIndex: 0, role: "group", "aria-label": words.status },
      trouble && h("p", { class: "trouble" }, words.link[trouble]),
      h("h1", null, headline),
      told && h("p", { class: `notice ${told.tone}` }, told.text),
      children,
    ),
    h("div", { class: "answers" }, buttons(actions, isArming)),
  );
}
