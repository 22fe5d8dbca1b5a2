// The standings, with the tie-breaks and each round's result.

import { classes, Fragment, h } from "../ui/preact.js";
import text from "../words/tournaments.js";
import { wordFor } from "../words/words.js";

/** @param {import("./follow.js").Followed} props */
export function Standings({ tournament, standings, entrants }) {
  if (standings.length === 0) return h("div", { class: "placeholder" }, text.entrants.empty);
  const labels = text.standings;
  const numbers = new Map(entrants.map(({ id, number }) => [id, number]));
  const rounds = Array.from({ length: tournament.round }, (_, index) => index + 1);
  const headings = [
    labels.rank,
    labels.name,
    labels.points,
    ...tournament.tiebreaks.map((name) => wordFor(labels.tiebreaks, name) ?? name),
    ...rounds.map(text.boards.round),
  ];

  /** @param {(typeof standings)[number]} standing */
  function row({ entrant, rank, name, team, points, tiebreaks, results, withdrawn }) {
    const cells = rounds.map((number) => {
      const played = results.find(({ round }) => round === number);
      return (
        played && `${wordFor(labels.fates, played.result) ?? ""} ${numbers.get(played.opponent ?? "") ?? ""}`
      );
    });
    const about = [`№ ${numbers.get(entrant) ?? ""}`, team, withdrawn && text.entrants.withdrawn];
    return h(
      "tr",
      { key: entrant, class: classes(entrant === tournament.entrant && "own") },
      h("td", null, rank),
      h(
        "th",
        { scope: "row" },
        h("strong", null, name),
        h("span", { class: "faint" }, about.filter(Boolean).join(" · ")),
      ),
      h("td", { class: "figure" }, points),
      [...tournament.tiebreaks.map((tiebreak) => tiebreaks[tiebreak]), ...cells].map((cell) =>
        h("td", null, cell),
      ),
    );
  }

  return h(
    Fragment,
    null,
    h(
      "div",
      { class: "crosstable", tabIndex: 0, role: "group", "aria-label": text.views.standings },
      h(
        "table",
        null,
        h(
          "thead",
          null,
          h(
            "tr",
            null,
            headings.map((heading) => h("th", { scope: "col" }, heading)),
          ),
        ),
        h("tbody", null, standings.map(row)),
      ),
    ),
    rounds.length > 0 && h("p", { class: "faint" }, labels.legend),
  );
}
