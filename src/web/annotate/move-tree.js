// All of a record's moves as running text, with each variation set in under the move that it stands in for.

import { openDialog } from "../state/router.js";
import { markOf, notesOf } from "../study/annotations.js";
import { classes, h, useLayoutEffect, useRef } from "../ui/preact.js";
import { words } from "../words/words.js";
import { goTo } from "./record.js";

/** @import { Children } from "../ui/preact.js" */
/** @import { Node } from "./tree.js" */
/** @typedef {(node: Node, isAlone: boolean) => string} Numbering What stands before a move. The second side's has its number only where it is alone. */

/** Deeper variations are set in no further. */
const DEEPEST_INDENT = 5;

/** @param {{root: Node, current: Node, numberOf: Numbering}} props */
export function MoveTree({ root, current, numberOf }) {
  const frame = useRef(/** @type {HTMLDivElement | null} */ (null));
  useLayoutEffect(() => {
    const shown = frame.current?.querySelector(/** @type {"button"} */ ("[aria-current]"));
    shown?.scrollIntoView({ block: "nearest" });
    if (!shown) frame.current?.scrollTo(0, 0);
    if (frame.current?.contains(document.activeElement)) shown?.focus({ preventScroll: true });
  }, [current]);
  const tabStop = current === root ? root.below[0] : current;

  /** @param {Node} node @param {boolean} isAlone */
  const move = (node, isAlone) =>
    h(
      "button",
      {
        key: node.id,
        type: "button",
        class: "move",
        "data-node": node.id,
        "data-ply": node.main ? node.ply : undefined,
        "aria-current": node === current ? "step" : undefined,
        tabIndex: node === tabStop ? 0 : -1,
        onClick: () => (node === current ? openDialog("edit") : goTo(node)),
      },
      numberOf(node, isAlone) + node.notation + markOf(node),
    );
  const remark = (/** @type {string | null} */ text) => text && h("span", { class: "note" }, text);

  /** @type {Children[]} */
  const paragraphs = [];
  // A stack of the lines that are still to write, as variations can nest deeper than calls may.
  const waiting = root.below.slice(0, 1).map((start) => ({ start, depth: 0 }));
  for (let line = waiting.pop(); line; line = waiting.pop()) {
    const { start, depth } = line;
    /** @type {Children[]} */
    const parts = [remark(start.introduction)];
    let isAlone = true;
    for (let node = /** @type {Node | undefined} */ (start); node; node = node.below[0]) {
      const { text } = notesOf(node);
      parts.push(move(node, isAlone), remark(text));
      isAlone = Boolean(text);
      const [first, ...others] = node.above?.below ?? [];
      if (node !== first || others.length === 0) continue;
      if (node.below[0]) waiting.push({ start: node.below[0], depth });
      waiting.push(...others.reverse().map((other) => ({ start: other, depth: depth + 1 })));
      break;
    }
    const style = { "--depth": Math.min(depth, DEEPEST_INDENT) };
    paragraphs.push(h("p", { key: start.id, class: classes(!start.main && "variation"), style }, parts));
  }

  return h(
    "div",
    { class: "move-tree", ref: frame, role: "group", "aria-label": words.study.moves },
    paragraphs.length ? paragraphs : h("p", { class: "faint" }, words.study.noMoves),
  );
}
