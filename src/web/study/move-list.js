// The moves of the line: two columns, one for each side, or a single strip where there is no room for them.

import { Icon } from "../ui/icons.js";
import { classes, h, useLayoutEffect, useRef } from "../ui/preact.js";
import { words } from "../words/words.js";
import { markOf, notesOf, roundOf } from "./annotations.js";

/** @import { ReviewedMove } from "../api/types.js" */
/** @import { Study } from "./line.js" */

/** Scrolls only if it must, so that a move that is tapped stays under the finger. @param {HTMLElement} list @param {Element} move */
function reveal(list, move) {
  const [frame, box] = [list.getBoundingClientRect(), move.getBoundingClientRect()];
  if (box.top < frame.top || box.bottom > frame.bottom)
    list.scrollTop += (box.top + box.bottom - frame.top - frame.bottom) / 2;
  if (box.left < frame.left || box.right > frame.right)
    list.scrollLeft += (box.left + box.right - frame.left - frame.right) / 2;
}

/** @param {{study: Study, verdictAt: (ply: number) => ReviewedMove | undefined}} props */
export function MoveList({ study, verdictAt }) {
  const { steps, ply, lastPly, firstMover } = study;
  const list = useRef(/** @type {HTMLDivElement | null} */ (null));
  const tabStop = Math.max(ply, 1);

  function showCurrent() {
    const current = list.current?.querySelector(/** @type {"button"} */ (`[data-ply="${study.ply || 1}"]`));
    if (!list.current || !current) return;
    reveal(list.current, current);
    if (list.current.contains(document.activeElement)) current.focus({ preventScroll: true });
  }
  useLayoutEffect(() => {
    showCurrent();
    const resizes = new ResizeObserver(showCurrent);
    if (list.current) resizes.observe(list.current);
    return () => resizes.disconnect();
  }, [ply, steps[ply].notation, verdictAt(ply), steps[ply].comment]);

  /** @param {number} at */
  function cell(at) {
    const step = steps[at];
    if (!step?.move) return h("span", { class: "no-move" }, at === 0 && "…");
    const verdict = verdictAt(at);
    // Chess notation has its own signs for check.
    const needsCheckSign = step.check && study.family !== "chess";
    return h(
      "button",
      {
        type: "button",
        class: classes("move", verdict?.grade, at > study.lastMainPly && "aside"),
        "data-ply": at,
        "aria-current": at === ply ? "step" : undefined,
        tabIndex: at === tabStop ? 0 : -1,
        onClick: () => study.go(at),
      },
      (step.notation ?? "…") + markOf(step, verdict),
      needsCheckSign &&
        h("span", {
          class: "check-sign",
          role: "img",
          "aria-label": words.study.check,
          "data-sign": words.study.checkSign,
        }),
      notesOf(step).text && h(Icon, { name: "comment", label: words.study.hasComment }),
      study.forksAt(at).length > 0 && h(Icon, { name: "fork", label: words.study.hasVariation }),
    );
  }

  const rounds = Array.from({ length: Math.ceil((firstMover + lastPly) / 2) }, (_, index) => {
    const first = 2 * index + 1 - firstMover;
    return h(
      "li",
      null,
      h("span", { class: "round" }, roundOf(study, first + 1)),
      cell(first),
      cell(first + 1),
    );
  });
  return h(
    "div",
    { class: "moves", ref: list },
    lastPly
      ? h("ol", { "aria-label": words.study.moves }, rounds)
      : h("p", { class: "faint" }, words.study.noMoves),
  );
}
