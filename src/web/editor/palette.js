// The editor's tools: a hand that moves pieces, an eraser, and each piece to put down.

import { art, familyOf } from "../board/art.js";
import { PieceIcon } from "../board/drawing.js";
import { EMPTY } from "../board/position.js";
import { Icon } from "../ui/icons.js";
import { h } from "../ui/preact.js";
import { pieceText } from "../words/phrases.js";
import { words } from "../words/words.js";

/** Any other tool is the letter that it leaves on a point. */
export const HAND = "hand";

/** @param {{variant: import("../api/types.js").VariantInfo, tool: string, onPick: (tool: string) => void}} props */
export function Palette({ variant, tool, onPick }) {
  const family = familyOf(variant.id);
  /** @param {string} own @param {string} label @param {import("../ui/preact.js").Children} face */
  const swatch = (own, label, face) =>
    h(
      "button",
      {
        type: "button",
        class: "swatch",
        "aria-label": label,
        title: label,
        "aria-pressed": own === tool,
        onClick: () => onPick(own),
      },
      face,
    );
  /** @param {number} side */
  const piecesOf = (side) =>
    Object.entries(art.boards[family].pieces)
      .filter(([letter, piece]) => piece.side === side && letter.toLowerCase() !== "x")
      .map(([letter]) => swatch(letter, pieceText(variant, letter), h(PieceIcon, { family, letter })));
  return h(
    "div",
    { class: `palette ${family}`, role: "group", "aria-label": words.editor.pieces },
    piecesOf(0),
    swatch(HAND, words.editor.hand, h(Icon, { name: "move" })),
    piecesOf(1),
    swatch(EMPTY, words.editor.eraser, h(Icon, { name: "trash" })),
  );
}
