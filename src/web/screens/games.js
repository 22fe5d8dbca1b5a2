// `#/games`: the player's games and imported records.

import { api, deleted } from "../api/api.js";
import { variantOf } from "../api/server.js";
import { cardList, PAGE_SIZE } from "../lists/card-list.js";
import { ownItems } from "../lists/pager.js";
import { h } from "../ui/preact.js";
import { dateOf, joined, playersText, resultText, titleOf } from "../words/phrases.js";
import { wordFor, words } from "../words/words.js";

/** @import { GameSummary, Token } from "../api/types.js" */

/** @param {GameSummary} game */
function standingOf({ result, variant, status, mode, you, turn }) {
  if (result) return resultText(result, variant);
  return status === "playing" && mode === "online" && you.includes(turn)
    ? words.game.yourMove
    : wordFor(words.statuses, status);
}

/** @param {GameSummary & {token: Token}} game @returns {import("../lists/card-list.js").Card} */
function describe(game) {
  const { id, token } = game;
  const title = titleOf(game);
  const players = playersText(game);
  // An online game cannot be deleted while it is played.
  const isBinding = game.mode === "online" && game.status === "playing";
  return {
    address: `#/game/${id}`,
    title,
    lines: [
      players === title ? undefined : players,
      standingOf(game),
      joined([variantOf(game.variant).name, dateOf(game)]),
    ],
    remove: isBinding ? undefined : () => deleted(api("DELETE /v1/games/{id}", { path: { id }, token })),
    removalEffect: game.goal?.save ? words.puzzle.leavesTries : undefined,
  };
}

export default function GamesScreen() {
  return cardList({
    title: words.games.title,
    tool: h("a", { class: "button", href: "#/import" }, words.import.title),
    filter: {
      name: "status",
      label: words.games.status,
      all: words.games.anyStatus,
      options: Object.entries(words.statuses),
    },
    open: ({ q, variant, own }) =>
      ownItems(({ cursor, ...call }) =>
        api("GET /v1/games", {
          query: { q, variant, status: /** @type {GameSummary["status"]} */ (own), cursor, limit: PAGE_SIZE },
          ...call,
        }),
      ),
    describe,
    empty: [
      h("p", null, words.games.empty),
      h("a", { class: "button primary", href: "#/new" }, words.setup.title),
    ],
  });
}
