// One game that a search has found.

import { queryText } from "../api/request.js";
import { variantOf } from "../api/server.js";
import { Row } from "../lists/rows.js";
import { h } from "../ui/preact.js";
import { dateOf, joined, playersText, titleOf } from "../words/phrases.js";

/** @import { GameSummary } from "../api/types.js" */

/** @param {GameSummary} game */
function scoreOf({ result, variant }) {
  if (!result || result.reason === "aborted") return undefined;
  if (!result.winner) return "½–½";
  return result.winner === variantOf(variant).sides[0] ? "1–0" : "0–1";
}

/** One's own opens where it can be annotated, and at the position that was looked for. @param {GameSummary} game @param {import("./shelf.js").Shelf} shelf */
export function gameRow(game, { isOwn, key }) {
  const screen = isOwn && (game.mode === "record" || game.result) ? "study" : "game";
  const query = queryText({ key, ply: game.found_at });
  const [title, score] = [playersText(game) ?? titleOf(game), scoreOf(game)];
  return h(Row, {
    key: game.id,
    href: `#/${screen}/${game.id}${query && `?${query}`}`,
    title,
    detail: joined([
      game.title !== title && game.title,
      game.tags.Event?.replace(/^\?$/, ""),
      dateOf(game),
      game.opening?.name,
    ]),
    end: score && h("span", { class: "score" }, score),
  });
}
