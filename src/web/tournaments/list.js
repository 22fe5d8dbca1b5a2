// The tournaments that the player runs or plays in.

import { api } from "../api/api.js";
import { ownItems } from "../lists/pager.js";
import { Row, rowList } from "../lists/rows.js";
import { termsText } from "../lobby/phrases.js";
import { Sections } from "../lobby/sections.js";
import { useTitle } from "../ui/hooks.js";
import { h, useMemo } from "../ui/preact.js";
import { joined } from "../words/phrases.js";
import text from "../words/tournaments.js";

/** @import { Tournament } from "../api/types.js" */

const PAGE_SIZE = 50;

/** @param {Tournament} tournament */
export const summaryOf = (tournament) =>
  joined([
    tournament.status === "running"
      ? text.roundOf(tournament.round, tournament.rounds)
      : text.statuses[tournament.status],
    text.systems[tournament.system],
    termsText(tournament),
  ]);

/** @returns {import("../lists/pager.js").Pager<Tournament>} */
const ownTournaments = () =>
  ownItems(({ cursor, ...call }) => api("GET /v1/tournaments", { query: { cursor }, ...call }));

export function TournamentList() {
  useTitle(text.title);
  const pager = useMemo(ownTournaments, []);
  /** The browser's accounts are read as one list, so a cursor counts its items. @param {string | undefined} cursor @param {AbortSignal} signal */
  async function read(cursor, signal) {
    const start = Number(cursor ?? 0);
    const { items, hasMore } = await pager(start + PAGE_SIZE, signal);
    return { items: items.slice(start), next: hasMore ? String(items.length) : null };
  }
  return h(
    "div",
    { class: "page medium" },
    h(Sections, null),
    h(
      "div",
      { class: "form column" },
      h(
        "div",
        { class: "page-title" },
        h("h1", null, text.title),
        h("a", { class: "button primary", href: "#/tournaments/new" }, text.create),
      ),
      rowList({
        read,
        row: (one) =>
          h(Row, { key: one.id, href: `#/tournaments/${one.id}`, title: one.name, detail: summaryOf(one) }),
        empty: text.empty,
      }),
    ),
  );
}
