// The moves that were played in a position, each with how its games ended.

import { h } from "../ui/preact.js";
import text from "../words/database.js";
import { words } from "../words/words.js";

/** @import { Schemas, Side } from "../api/types.js" */

/** A narrower part of the bar has no room for its figure. */
const LEAST_LABELLED_PERCENT = 18;

/** @param {{tally: Schemas["GameTally"], sides: Side[]}} props */
function Outcomes({ tally: { games, first_wins, draws, second_wins }, sides: [first, second] }) {
  const { outcomes, won } = text.explorer;
  const label = outcomes(won(words.sides[first], first_wins), draws, won(words.sides[second], second_wins));
  /** @param {string} name @param {number} count */
  function part(name, count) {
    const percent = (100 * count) / games;
    return h(
      "span",
      { class: name, style: { width: `${percent}%` } },
      percent >= LEAST_LABELLED_PERCENT && `${Math.round(percent)}%`,
    );
  }
  return h(
    "span",
    { class: "shares", role: "img", "aria-label": label },
    part(first, first_wins),
    part("drawn", draws),
    part(second, second_wins),
  );
}

/** @param {{moves: Schemas["ExploredMove"][], sides: Side[], onMove: (move: string) => void}} props */
export const ExploredMoves = ({ moves, sides, onMove }) =>
  h(
    "ul",
    { class: "explored", "aria-label": text.explorer.moves },
    moves.map((tally) =>
      h(
        "li",
        { key: tally.move },
        h(
          "button",
          { type: "button", onClick: () => onMove(tally.move) },
          h("strong", null, tally.notation),
          h("span", null, tally.games),
          h(Outcomes, { tally, sides }),
        ),
      ),
    ),
  );
