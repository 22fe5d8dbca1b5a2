// One side of the table: who plays it, and the pieces that it has taken.

import { art, ownerOf } from "../board/art.js";
import { PieceIcon } from "../board/drawing.js";
import { classes, h } from "../ui/preact.js";
import { pieceName, playerName } from "../words/phrases.js";
import { words } from "../words/words.js";

/** @import { Participant, Side } from "../api/types.js" */

/** It leads to the profile only once the game is rated, so that no slip leaves a running game. @param {{player: Participant}} props */
function Rating({ player: { id, rating, rating_change: change } }) {
  if (change === undefined || !id) return h("span", { class: "rating" }, rating);
  const sign = change < 0 ? "−" : "+";
  return h(
    "a",
    { class: "rating", href: `#/players/${id}` },
    `${rating} `,
    h("span", { class: change < 0 ? "loss" : "gain" }, sign + Math.abs(change)),
  );
}

/** @param {{study: import("../study/study-table.js").Shown, side: Side, player?: Participant, isToMove: boolean, children?: import("../ui/preact.js").Children}} props */
export function Seat({ study, side, player, isToMove, children }) {
  const { family, variant, steps, ply } = study;
  const order = Object.keys(art.boards[family].pieces);
  const taken = steps
    .slice(0, ply + 1)
    .flatMap(({ captured }) =>
      captured && variant.sides[ownerOf(family, captured)] !== side ? captured : [],
    )
    .sort((a, b) => order.indexOf(a) - order.indexOf(b));
  return h(
    "div",
    { class: classes("player", isToMove && "to-move") },
    h("span", { class: `dot ${side}`, role: "img", "aria-label": words.sides[side] }),
    h("span", { class: "name" }, playerName(player, side)),
    player?.rating !== undefined && h(Rating, { player }),
    h(
      "span",
      {
        class: `taken ${family}`,
        ...(taken.length && {
          role: "img",
          "aria-label": words.game.taken(taken.map((letter) => pieceName(family, letter))),
        }),
      },
      taken.map((letter) => h(PieceIcon, { family, letter })),
    ),
    children,
  );
}
