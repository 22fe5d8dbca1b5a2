// Every move of a position that is in an endgame table, with its exact verdict. A tap plays it.

import { h } from "../ui/preact.js";
import text from "../words/annotating.js";

/** @import { Schemas } from "../api/types.js" */

/** @param {Schemas["Worth"]} worth For the side to move. */
function verdictText({ verdict, plies }) {
  if (verdict !== "win" && verdict !== "loss") return text.table[verdict];
  const { inMoves, byRule } = text.table[verdict];
  return plies === null ? byRule : inMoves(Math.ceil(plies / 2));
}

/** @param {{ending: Schemas["Endgame"], onMove: (move: string) => void}} props */
export const Verdicts = ({ ending: { name, moves, passes_move_limit }, onMove }) =>
  h(
    "section",
    { class: "verdicts", "aria-label": text.table.title },
    h(
      "ul",
      null,
      moves.map((one) =>
        h(
          "li",
          { key: one.move },
          h(
            "button",
            { type: "button", class: one.verdict, onClick: () => onMove(one.move) },
            h("strong", null, one.notation),
            " ",
            h("span", null, verdictText(one)),
          ),
        ),
      ),
    ),
    h("p", { class: "faint" }, text.table.source(name)),
    moves.some((one) => one.by_perpetual_check) && h("p", { class: "faint" }, text.table.rule),
    passes_move_limit && h("p", { class: "faint" }, text.table.moveLimit),
  );
