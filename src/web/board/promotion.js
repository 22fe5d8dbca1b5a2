// The choice of a piece for a pawn: a column on the board itself, with the queen on the promotion square.

import { useWindowEvent } from "../ui/hooks.js";
import { h, useLayoutEffect, useRef } from "../ui/preact.js";
import { words } from "../words/words.js";
import { PieceIcon } from "./drawing.js";

const CHOICES = /** @type {const} */ (["q", "n", "r", "b"]);

/**
 * @param {{grid: import("./grid.js").Grid, point: string, mover: number, onChoose: (letter: string) => void,
 *   onCancel: () => void}} props
 */
export function Promotion({ grid, point, mover, onChoose, onCancel }) {
  const queen = useRef(/** @type {HTMLButtonElement | null} */ (null));
  useLayoutEffect(() => {
    const before = /** @type {HTMLElement | null} */ (document.activeElement);
    queen.current?.focus({ preventScroll: true });
    return () => before?.focus({ preventScroll: true });
  }, []);
  useWindowEvent("keydown", (event) => event.key === "Escape" && onCancel());

  const { x, y } = grid.placeOf(point);
  const choices = CHOICES.map((letter, index) =>
    h(
      "button",
      {
        type: "button",
        class: "choice",
        ref: index === 0 ? queen : undefined,
        style: { gridColumn: x + 1, gridRow: 1 + (y === 0 ? index : y - index) },
        "aria-label": words.pieces.chess[letter],
        "data-second-tap": "",
        onClick: () => onChoose(letter),
      },
      h(PieceIcon, { family: "chess", letter: mover ? letter : letter.toUpperCase() }),
    ),
  );
  return h(
    "div",
    { class: "promotion", role: "group", "aria-label": words.board.promoteTo },
    choices,
    h("button", { type: "button", class: "backdrop", "aria-label": words.cancel, onClick: onCancel }),
  );
}
